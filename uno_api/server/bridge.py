"""Answers an HTTP request, or a WebSocket's handshake, with Django on a request thread."""

import asyncio
import time
from functools import partial
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.core.wsgi import get_wsgi_application

from uno_api.monitoring.logs import current_request
from uno_api.server.connections import Connection, connection_of
from uno_api.server.middleware import is_admin
from uno_api.server.open_answers import WRITE_REST, Message, OpenAnswer, Receive, Send
from uno_api.server.request_log import ID_HEADER, describe_request, log_answer
from uno_api.server.sockets import TALK, Socket
from uno_api.server.threads import on_request_thread

# Django's ASGI handler would start a thread for each request, and hop threads in each middleware.
_django = get_wsgi_application()
_LABEL = b"content-type"


async def answer_request(scope: Message, receive: Receive, send: Send) -> None:
    connection = connection_of(scope)
    try:
        await _answer(connection, scope, receive, send)
    except asyncio.CancelledError:
        # The server is stopping and has waited long enough. uvicorn would answer 500.
        connection.cut()
        await OpenAnswer(connection, receive, send).wait_until_over()


async def _answer(connection: Connection, scope: Message, receive: Receive, send: Send) -> None:
    with connection.request(scope):
        # The body is read here, so that a slow upload holds no thread.
        body, more = b"", True
        while more and len(body) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE and not connection.is_over:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body, more = body + message["body"], message["more_body"]
        if connection.is_over:
            await OpenAnswer(connection, receive, send).wait_until_over()
            return
        connection.body_read(whole=not more)

        start, content, write_rest = await _run_view(scope, body, WRITE_REST)
        goes_on = write_rest is not None and scope["method"] != "HEAD"
        if not (
            write_rest
            or start["status"] in (204, 304)
            or b"content-length" in dict(start["headers"])
        ):
            start["headers"].append((b"content-length", b"%d" % len(content)))
        if connection.has_pipelined_enough:
            start["headers"].append((b"connection", b"close"))
        await send(start)
        await send({"type": "http.response.body", "body": content, "more_body": goes_on})
        if goes_on:
            await write_rest(OpenAnswer(connection, receive, send))


async def answer_handshake(scope: Message, receive: Receive, send: Send) -> None:
    """Treat a handshake as a GET, whose answer is sent unless the view accepts the socket."""
    await receive()
    start, content, talk = await _run_view(scope | {"method": "GET"}, b"", TALK)
    try:
        if not talk:
            await send(start | {"type": "websocket.http.response.start"})
            await send({"type": "websocket.http.response.body", "body": content})
            return
        await send({"type": "websocket.accept"})
    except OSError:
        return
    del start
    socket = Socket(scope, receive, send)
    try:
        await talk(socket)
    finally:
        socket.let_go()


async def _run_view(scope: Message, body: bytes, sequel: str) -> tuple[Message, bytes, Any]:
    """Return the start of the answer, its body, and what the view left under `sequel` in META."""
    began, request = time.perf_counter(), describe_request(scope)
    outer = current_request.set(request)
    try:
        answer = await on_request_thread(partial(_call_django, scope, body, sequel), scope["path"])
        answer[0]["headers"].append((ID_HEADER, request.request_id.encode()))
        log_answer(request, answer[0]["status"], time.perf_counter() - began)
    finally:
        current_request.reset(outer)
    return answer


def _call_django(scope: Message, body: bytes, sequel: str) -> tuple[Message, bytes, Any]:
    # Django writes `-` in a name as `_`, which would let one header pose as another.
    headers = [pair for pair in scope["headers"] if b"_" not in pair[0] and pair[0] != _LABEL]
    # A body is JSON, or in the admin a form, whatever its label. Django would decode the query by
    # a label's charset, and raise for a malformed one.
    if is_admin(scope["path"]):
        headers.append((_LABEL, b"application/x-www-form-urlencoded"))
    scheme = "https" if settings.HTTPS else "http"
    request = ASGIRequest(scope | {"headers": headers, "scheme": scheme}, BytesIO(body))
    request.META |= {"CONTENT_LENGTH": str(len(body)), sequel: None}
    response = _django.get_response(request)
    try:
        content = b"".join(response)
    finally:
        response.close()
    fields = [*response.items()]
    fields += (("set-cookie", one.output(header="").strip()) for one in response.cookies.values())
    start = {
        "type": "http.response.start",
        "status": response.status_code,
        "headers": [(name.lower().encode(), text.encode("latin-1")) for name, text in fields],
    }
    return start, content, request.META[sequel]
