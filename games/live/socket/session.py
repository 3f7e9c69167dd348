"""One socket from its opening to its end. It answers frames one at a time, in their order."""

import asyncio
import logging
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import Any
from uuid import UUID

import orjson
from django.conf import settings

from games.live.frames import Frame, as_socket_text
from games.live.hub import hub
from games.live.socket import actions
from games.live.socket.actions import Answer, Opened
from games.live.socket.caller import Caller
from games.live.stream import Ending, Stream
from uno_api.api.bodies import parse_json
from uno_api.api.errors import ApiError, invalid
from uno_api.api.problems import as_api_error, unavailable
from uno_api.db.json_text import json_text
from uno_api.db.watchdog import database_is_down
from uno_api.language.sentences import say
from uno_api.monitoring.logs import current_request
from uno_api.server.request_log import describe_action, log_answer
from uno_api.server.sockets import Socket
from uno_api.server.threads import on_request_thread

logger = logging.getLogger(__name__)

HELLO_SECONDS: float = 10
_LONGEST_ID = 255
_CLOSE_CODES: dict[Ending, int] = {"complete": 1000, "refused": 1008, "stopping": 1012}
# This counts each address's sockets that have yet to say hello.
strangers: Counter[str] = Counter()


class Session:
    """A session is also the outlet of the stream that watches its token."""

    def __init__(self, socket: Socket, address: str, accepted: str) -> None:
        self.socket = socket
        self.following: dict[UUID | str | None, Stream] = {}
        self._caller = Caller(address, accepted)
        self._own: Stream | None = None

    async def run(self) -> None:
        self._caller.speak()
        try:
            await self._wait_for_hello()
            while self._own and await self._answer_next():
                # Frames that arrived together must not keep other sockets waiting.
                await asyncio.sleep(0)
        finally:
            for stream in (self._own, *self.following.values()):
                if stream:
                    hub.remove(stream)
            self._own = None
            self.following.clear()

    async def write(self, frames: list[Frame]) -> None:
        # Whatever the socket follows has heartbeats of its own.
        for frame in () if self.following else frames:
            await self.socket.write(as_socket_text(frame, "", None))

    async def end(self, why: Ending) -> None:
        await self.socket.close(_CLOSE_CODES[why], "Connect again, and `hello` will say more.")

    def unfollow(self, subject: UUID | str | None) -> None:
        if stream := self.following.pop(subject, None):
            hub.remove(stream)

    async def _wait_for_hello(self) -> None:
        address = self._caller.address
        strangers[address] += 1
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                while not self._own and await self._answer_next():
                    await asyncio.sleep(0)
        except TimeoutError:
            late = ApiError(
                "request_timeout", say("Send `hello` within {seconds} s.", seconds=HELLO_SECONDS)
            )
            await self._refuse(None, late)
            await self.end("refused")
        finally:
            strangers[address] -= 1
            if not strangers[address]:
                del strangers[address]

    async def _answer_next(self) -> bool:
        """Wait for a frame and answer it. Return False once the socket has closed."""
        if (text := await self.socket.read()) is None:
            return False
        frame_id, began, logged = None, time.perf_counter(), describe_action()
        outer = current_request.set(logged)
        try:
            sent = _parse(text)
            frame_id = _id_in(sent)
            logged.route, fields = actions.read_action(sent)
            status = await self._act(frame_id, logged.route, fields)
        except Exception as fault:
            error = as_api_error(fault) or _our_fault()
            status = await self._refuse(_likely_id(text) if frame_id is None else frame_id, error)
        log_answer(logged, status, time.perf_counter() - began)
        current_request.reset(outer)
        if status == 401 and (self._caller.secret is not None or not self._own):
            await self.end("refused")
            return False
        return True

    async def _act(self, frame_id: object, action: str, fields: dict[str, Any]) -> int:
        if action == "hello":
            return await self._hello(frame_id, **fields)
        if not self._own:
            raise ApiError("unauthenticated", say("Send `hello` first, with a `token` or without."))
        if action == "ping":
            return await self._answer(frame_id, Answer(200, actions.time_now()))
        if action == "react":
            return await self._answer(frame_id, await self._run(actions.send_reaction, fields))
        if action == "move":
            return await self._move(frame_id, fields)
        if action == "follow":
            return await self._follow(frame_id, fields)
        self.unfollow(actions.subject_of(fields))
        return await self._answer(frame_id, Answer(200))

    async def _hello(self, frame_id: object, token: str | None, locale: str) -> int:
        if self._own:
            detail = say("This socket has said `hello`. Open another for a new token.")
            raise invalid("action", detail, "second_hello")
        self._caller = Caller(self._caller.address, f"{locale},{self._caller.accepted}", token)
        self._caller.speak()
        answer = await self._run(actions.hello)
        assert answer.opened
        self._caller.speak()
        self._own = hub.add(answer.opened.subscription, answer.opened.owner, self)
        return await self._answer(frame_id, answer)

    async def _follow(self, frame_id: object, fields: dict[str, Any]) -> int:
        answer, subject = await self._run(actions.follow, fields), actions.subject_of(fields)
        self.unfollow(subject)
        await self._answer(frame_id, answer)
        if answer.opened:
            field = "tournament_id" if fields["tournament_id"] else "match_id"
            await self._carry(answer.opened, field)
        return answer.status

    async def _carry(self, opened: Opened, field: str) -> None:
        subject = opened.subscription.interest.match_id
        outlet = _Following(self, field, subject)
        await outlet.write(opened.first.frames)
        if not opened.first.last:
            self.following[subject] = hub.add(opened.subscription, opened.owner, outlet)

    async def _move(self, frame_id: object, fields: dict[str, Any]) -> int:
        stream, version = self.following.get(actions.subject_of(fields)), None
        if stream:
            stream.hold()
        try:
            answer = await self._run(actions.move, fields)
            version = answer.data["version"] if answer.status == 200 else None
            return await self._answer(frame_id, answer)
        finally:
            if stream:
                stream.release(version)

    async def _run(self, action: Any, *fields: dict[str, Any]) -> Answer:
        if database_is_down():
            raise unavailable()
        return await on_request_thread(partial(actions.perform, action, self._caller, *fields))

    async def _answer(self, frame_id: object, answer: Answer, **more: int) -> int:
        frame = {"event": "answer", "id": frame_id, "status": answer.status, "data": answer.data}
        await self.socket.write(json_text(frame | more).decode())
        return answer.status

    async def _refuse(self, frame_id: object, error: ApiError) -> int:
        problem = error.as_problem()
        more = {} if error.retry_after is None else {"retry_after": error.retry_after}
        return await self._answer(frame_id, Answer(problem["status"], problem), **more)


class _Following:
    """This is the outlet of one match, tournament or player that a socket follows."""

    def __init__(self, session: Session, field: str, subject: UUID | None) -> None:
        self._session, self._field, self._subject = session, field, subject

    async def write(self, frames: list[Frame]) -> None:
        for frame in frames:
            # A view that comes twice does no harm, but a reaction would be shown twice.
            twice = frame.kind in ("reaction", "presence") and self._subject is None
            if not (twice and frame.match_id in self._session.following):
                await self._session.socket.write(as_socket_text(frame, self._field, self._subject))

    async def end(self, why: Ending) -> None:
        if why == "complete":
            self._session.unfollow(self._subject)
        else:
            await self._session.end(why)


def _parse(text: str | bytes) -> dict[str, Any]:
    if isinstance(text, bytes):
        raise invalid("body", say("Send a text frame, not a binary one."), "binary_frame")
    if len(sent := text.encode()) > (limit := settings.DATA_UPLOAD_MAX_MEMORY_SIZE):
        raise ApiError("too_large", say("Keep a frame to {limit} bytes.", limit=limit))
    return parse_json(sent)


def _id_in(sent: dict[str, Any]) -> object:
    given = sent.get("id")
    is_number = isinstance(given, int | float) and abs(given) < 2**63
    if given is None or is_number or (isinstance(given, str) and len(given) <= _LONGEST_ID):
        return given
    detail = say("Use a number, or a string of up to {most} characters.", most=_LONGEST_ID)
    raise invalid("id", detail, "not_an_id")


def _likely_id(text: str | bytes) -> object:
    """Find the id of a frame that was refused as a whole, so that its sender can tell which."""
    with suppress(orjson.JSONDecodeError, ApiError):
        if isinstance(sent := orjson.loads(text), dict):
            return _id_in(sent)
    return None


def _our_fault() -> ApiError:
    logger.exception("A socket's action failed")
    return ApiError("server_error", say("The server failed. Repeat a move with its `key`."))
