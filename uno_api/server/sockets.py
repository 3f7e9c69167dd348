"""WebSockets: the limits on their connections, and reading and writing their frames."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from rest_framework.request import Request
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from uno_api.server import open_answers
from uno_api.server.open_answers import Message, Receive, Send

# A frame that is too large is still read and answered, up to this size.
FRAME_BYTES = 256 * 1024
# This is the key in `request.META` of the function that takes the socket over.
TALK = "uno_api.talk"


class SocketConnection(WebSocketsSansIOProtocol):
    """Cuts a client that stops reading, or that sends much without ever finishing a frame.

    uvicorn would keep all that such a client is owed or has sent. As `Connection` does for HTTP,
    this adds the limits through the methods of `asyncio.Protocol` alone.
    """

    unframed_bytes = 0
    accepted = False
    _stall_timer: asyncio.TimerHandle | None = None

    def __init__(self, *, app_state: dict[str, Any], **options: Any) -> None:
        super().__init__(app_state=app_state | {"connection": self}, **options)

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self.client_transport: asyncio.Transport = transport
        # Below this limit, the frames of one move leave in one write.
        transport.set_write_buffer_limits(8192)
        # The kernel would otherwise keep megabytes for each reader that stalls.
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)

    def connection_lost(self, exc: Exception | None) -> None:
        self.resume_writing()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self.unframed_bytes += len(data)
        if self.unframed_bytes > 4 * FRAME_BYTES:
            self.client_transport.abort()
        else:
            super().data_received(data)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stall_timer = self.cut_later()

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stall_timer:
            self._stall_timer.cancel()

    def shutdown(self) -> None:
        """End the socket as the server stops.

        uvicorn would answer 500 to a handshake, and raise for a socket that its client has closed.
        """
        if self.client_transport.is_closing():
            self.client_transport.abort()
        elif self.accepted:
            super().shutdown()
        else:
            self.client_transport.close()

    def cut_later(self) -> asyncio.TimerHandle:
        patience, cut = open_answers.STALL_SECONDS, self.client_transport.abort
        return asyncio.get_running_loop().call_later(patience, cut)


class Socket:
    """An open WebSocket. Once it has closed, writing to it does nothing."""

    def __init__(self, scope: Message, receive: Receive, send: Send) -> None:
        self._connection: SocketConnection = scope["state"]["connection"]
        self._connection.accepted = True
        self._receive, self._send = receive, send
        self._closed = False

    async def read(self) -> str | bytes | None:
        """Return the next frame, or None once the socket has closed."""
        message = await self._receive()
        self._connection.unframed_bytes = 0
        if self._closed or message["type"] == "websocket.disconnect":
            self._closed = True
            return None
        frame: str | bytes = message["text"] if "text" in message else message["bytes"]
        return frame

    async def write(self, text: str) -> None:
        """Send a frame. This waits while the client is far behind with those before it."""
        await self._write({"type": "websocket.send", "text": text})

    async def close(self, code: int, reason: str) -> None:
        await self._write({"type": "websocket.close", "code": code, "reason": reason})
        self._closed = True

    def let_go(self) -> None:
        """Limit how long the client may take over the last frames, since a close waits for them."""
        if self._connection.client_transport.get_write_buffer_size():
            self._connection.cut_later()

    async def _write(self, message: Message) -> None:
        if not (self._closed or self._connection.client_transport.is_closing()):
            # uvicorn raises these if the client left, or the socket was closed, during the wait.
            with suppress(OSError, RuntimeError):
                await self._send(message)


def wants_socket(request: Request) -> bool:
    return TALK in request.META


def accept_socket(request: Request, talk: Callable[[Socket], Awaitable[None]]) -> None:
    """Have `talk` take the connection over as a WebSocket, in place of the view's answer."""
    request.META[TALK] = talk
