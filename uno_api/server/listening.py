"""Runs uvicorn on a port, in one process or in several."""

import resource
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import uvicorn
import uvloop

from uno_api.server.connections import HEAD_BYTES, Connection
from uno_api.server.sockets import FRAME_BYTES, SocketConnection

# A load balancer commonly reuses a connection for 60 s, and fails if the server has just closed it.
KEEP_ALIVE_SECONDS = 75
# A server that stops gives its open requests this long.
STOP_SECONDS = 10


def serve_http(host: str, port: int, processes: int) -> None:
    """Serve until a signal stops the server."""
    _allow_more_sockets()
    shares_port = processes > 1 and sys.platform == "linux"
    uvicorn.run(
        "uno_api.asgi:application",
        host=host,
        port=port,
        workers=processes,
        loop=f"{__name__}:OwnSocketLoop" if shares_port else "uvloop",
        http=Connection,
        h11_max_incomplete_event_size=HEAD_BYTES,
        ws=SocketConnection,
        ws_max_size=FRAME_BYTES,
        # A compressor would take more memory than all the rest of an idle socket.
        ws_per_message_deflate=False,
        # Sockets have heartbeats, and TCP gives up on a client that does not acknowledge them.
        ws_ping_interval=None,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=STOP_SECONDS,
        lifespan="on",
        log_config=None,
        # It would warn of every request that offers HTTP/2.
        log_level="error",
        # URLs can hold invite codes.
        access_log=False,
        # UNO_TRUSTED_PROXIES decides whom to believe.
        proxy_headers=False,
        server_header=False,
    )


class OwnSocketLoop(uvloop.Loop):
    """An event loop that listens on a socket of its own, so that Linux spreads the connections.

    uvicorn gives its processes one socket, and one of them often takes all that a proxy opens.
    """

    async def create_server(self, factory: Any, *, sock: socket.socket, **options: Any) -> Any:  # type: ignore[override]
        ipv6 = sock.family == socket.AF_INET6
        own = socket.create_server(
            sock.getsockname(), family=sock.family, reuse_port=True, dualstack_ipv6=ipv6
        )
        return await super().create_server(factory, sock=own, **options)


@contextmanager
def claim_address(host: str, port: int) -> Iterator[None]:
    """Reserve the address, or raise OSError if another server listens there or is about to."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, port), family=family) as trial:
        address = trial.getsockname()[0]
    with socket.socket(socket.AF_UNIX) as claim:
        if sys.platform == "linux":
            # Two servers that start together would otherwise share the port, and both succeed.
            claim.bind(f"\0uno-api {address} {port}")
        yield


def _allow_more_sockets() -> None:
    """Raise the limit on open files, which many systems set at 1,024 until a process asks."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 65_536 if hard == resource.RLIM_INFINITY else hard
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
