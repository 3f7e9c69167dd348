"""Limits what one connection can make the server hold, since there may be no proxy in front.

uvicorn has no options for these limits. It waits for a request for ever, keeps an answer that
nobody reads, and reads pipelined requests ahead without end. `Connection` adds the limits through
the methods of `asyncio.Protocol` alone.
"""

import asyncio
import json
import re
import socket
import sys
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any, cast

from uvicorn.protocols.http.h11_impl import H11Protocol

from uno_api.api.errors import ApiError
from uno_api.language.sentences import say

URL_BYTES = 16 * 1024
HEAD_BYTES = 64 * 1024
HEADERS = 200
PIPELINED = 32
PIPELINED_BYTES = 256 * 1024
REQUEST_SECONDS: float = 30
UNFINISHED = 1000
UNREAD_SECONDS = 60.0
_END_OF_HEAD = re.compile(rb"\n\r?\n")


class _Waiting:
    """A set of connections that owe a request, which drops some when there are too many.

    It drops the oldest from the address that has the most, unless that is under `spared_seconds`.
    """

    def __init__(self, *, spared_seconds: float) -> None:
        self._spared_seconds = spared_seconds
        self._since: dict[str, dict[Connection, float]] = {}
        self._count = 0

    def add(self, connection: "Connection") -> None:
        self._since.setdefault(connection.address, {})[connection] = time.monotonic()
        self._count += 1
        while self._count > UNFINISHED:
            oldest, since = next(iter(max(self._since.values(), key=len).items()))
            if time.monotonic() - since < self._spared_seconds:
                break
            oldest.cut()

    def remove(self, connection: "Connection") -> None:
        del self._since[connection.address][connection]
        self._count -= 1
        if not self._since[connection.address]:
            del self._since[connection.address]


# In a rush, connections are accepted faster than their first bytes are read.
_silent = _Waiting(spared_seconds=2)
_sending = _Waiting(spared_seconds=0)


# uvicorn's faster parser, httptools, drops the body of a request that offers `Upgrade: h2c`.
class Connection(H11Protocol):
    """A client's connection. A request finds its own with `connection_of`."""

    address = ""
    _waiting: tuple[_Waiting, asyncio.TimerHandle] | None = None
    _unread_timer: asyncio.TimerHandle | None = None
    # This is the next request's line and headers so far, or None once they are whole.
    _head: bytes | None = b""
    _deadline = 0.0
    _open_requests = _pipelined = _pipelined_bytes = 0
    _refused = _body_is_whole = False

    def __init__(self, *, app_state: dict[str, Any], **options: Any) -> None:
        super().__init__(app_state=app_state | {"connection": weakref.ref(self)}, **options)

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.client_transport = transport
        self.address = (transport.get_extra_info("peername") or [""])[0]
        self._wait(_silent, REQUEST_SECONDS)
        if sys.platform == "linux":
            # A phone that loses its signal never closes its connection.
            self.set_option(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(UNREAD_SECONDS * 1000))

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        self.resume_writing()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._refused or self._pipelined_bytes > PIPELINED_BYTES:
            return
        if self._open_requests and self._body_is_whole:
            self._pipelined_bytes += len(data)
        elif self._head is not None:
            self._add_to_head(self._head, data)
        if not self._refused:
            super().data_received(data)
        if self.client_transport.get_protocol() is not self:
            # The connection has become a WebSocket, which has limits of its own.
            self._stop_waiting()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._cut_unless_read(None)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._unread_timer:
            self._unread_timer.cancel()

    @contextmanager
    def request(self, scope: dict[str, Any]) -> Iterator[None]:
        """Hold a request open. Its time to arrive runs until `body_read` is called."""
        if self._head is None:
            self._pipelined = self._pipelined_bytes = 0
        else:
            self._pipelined += 1
        self._head, self._body_is_whole = None, False
        self._open_requests += 1
        self._wait(
            _sending, self._deadline - time.monotonic() if self._deadline else REQUEST_SECONDS
        )
        headers, query = list(scope["headers"]), scope["query_string"]
        if len(scope["raw_path"]) + bool(query) + len(query) > URL_BYTES:
            self._refuse(_url_too_long())
        elif len(headers) > HEADERS or sum(len(value) for _, value in headers) > HEAD_BYTES:
            self._refuse(_headers_too_large())
        try:
            yield
        finally:
            self._open_requests -= 1
            self._deadline = 0
            if not (self._open_requests or self._refused):
                if self._body_is_whole:
                    self._head = b""
                else:
                    # uvicorn discards the rest of the body as it comes, for however long.
                    self._wait(_silent, REQUEST_SECONDS)

    def body_read(self, *, whole: bool) -> None:
        self._body_is_whole = whole
        self._stop_waiting()

    @property
    def is_over(self) -> bool:
        return self._refused or self.client_transport.is_closing()

    @property
    def has_pipelined_enough(self) -> bool:
        return self._pipelined >= PIPELINED

    def cut(self) -> None:
        self._stop_waiting()
        self.client_transport.abort()

    def set_option(self, level: int, option: int, value: int) -> None:
        if not self.client_transport.is_closing():
            self.client_transport.get_extra_info("socket").setsockopt(level, option, value)

    def _add_to_head(self, before: bytes, data: bytes) -> None:
        self._head = head = before + data
        if not before:
            self._deadline = time.monotonic() + REQUEST_SECONDS
        if _END_OF_HEAD.search(head, max(0, len(before) - 2), HEAD_BYTES):
            self._head = None
        elif len(head) >= HEAD_BYTES:
            self._refuse(_headers_too_large() if b"\n" in head[:HEAD_BYTES] else _url_too_long())
        elif not before:
            self._wait(_sending, REQUEST_SECONDS)

    def _cut_unless_read(self, unread_before: int | None) -> None:
        unread = self.client_transport.get_write_buffer_size()
        if unread == unread_before:
            self.cut()
        else:
            loop = asyncio.get_running_loop()
            self._unread_timer = loop.call_later(UNREAD_SECONDS, self._cut_unless_read, unread)

    def _wait(self, among: _Waiting, seconds: float) -> None:
        self._stop_waiting()
        if not self.client_transport.is_closing():
            self._waiting = (
                among,
                asyncio.get_running_loop().call_later(seconds, self._give_up, among),
            )
            among.add(self)

    def _stop_waiting(self) -> None:
        if self._waiting:
            among, timer = self._waiting
            among.remove(self)
            timer.cancel()
            self._waiting = None

    def _give_up(self, among: _Waiting) -> None:
        if self._refused or among is _silent:
            self.cut()
        else:
            detail = say("Send the whole request within {seconds} s.", seconds=REQUEST_SECONDS)
            self._refuse(ApiError("request_timeout", detail))

    def _refuse(self, error: ApiError) -> None:
        if self.is_over:
            return
        self._refused, self._head = True, None
        problem = error.as_problem()
        body, status = json.dumps(problem), HTTPStatus(problem["status"])
        self.client_transport.write(
            f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: application/problem+json\r\n"
            f"content-length: {len(body)}\r\naccess-control-allow-origin: *\r\n"
            f"content-language: en\r\nconnection: close\r\n\r\n{body}".encode()
        )
        # Closing at once would reset a client that is still sending, and it would lose the answer.
        self.client_transport.write_eof()
        self._wait(_sending, 5)


def connection_of(scope: dict[str, Any]) -> Connection:
    return cast(Connection, scope["state"]["connection"]())


def _url_too_long() -> ApiError:
    return ApiError("url_too_long", say("Keep the URL to {limit} bytes.", limit=URL_BYTES))


def _headers_too_large() -> ApiError:
    detail = say(
        "Keep to {most} headers, and with the URL to {limit} bytes.", most=HEADERS, limit=HEAD_BYTES
    )
    return ApiError("headers_too_large", detail)
