"""This server under load: its processes, and a client that plays both seats of a match."""

import asyncio
import json
import os
import time
import uuid
from collections.abc import Awaitable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Self

import httpx

from benchmarks.throughput.choosing import play_or_draw
from benchmarks.throughput.crowd import Crowd, Seating
from benchmarks.throughput.database import ask, execute
from benchmarks.throughput.load import CLIENTS, repeat
from benchmarks.throughput.wire import EventStream, Http, OurSocket
from tests.support.client import Json
from tests.support.processes import Site, production


@contextmanager
def our_site(*, prepares: bool = True, **variables: str) -> Iterator[Site]:
    with production(**variables) as site:
        site.prepares = prepares
        site.serve("--workers", str(os.cpu_count()))
        site.work()
        yield site


class Table:
    def __init__(self, http: Http, port: int, seating: Seating) -> None:
        self._http, self._port = http, port
        self._streams: list[EventStream] = []
        self._sockets: list[OurSocket] = []
        self._seating = seating
        self.seen_after: list[float] = []
        self._path = f"/api/v1/matches/{seating.match_id}"
        self._seats = [{"Authorization": f"Bearer {token}"} for token in seating.tokens]
        # By seat, the round in which it last saw its hand, and that hand.
        self._seen: dict[int, tuple[int, list[str]]] = {}

    @classmethod
    async def open(cls, site: Site, seating: Seating) -> Self:
        port = httpx.URL(site.servers[0].url).port or 80
        table = cls(await Http.open(port), port, seating)
        await table._look(1)
        await table._look(0)
        return table

    def close(self) -> None:
        for connection in (self._http, *self._streams, *self._sockets):
            connection.close()

    async def reconnect(self) -> None:
        self._http.close()
        self._http = await Http.open(self._port)

    async def watch(self) -> None:
        """Give each seat a stream."""
        for headers in self._seats:
            self._streams.append(stream := await EventStream.open(self._port))
            await stream.follow(f"{self._path}/stream", headers)
            await stream.view(self.view["version"])

    async def connect(self) -> None:
        """Give each seat a socket."""
        for token in self._seating.tokens:
            self._sockets.append(line := await OurSocket.open(self._port))
            await line.follow(token, self._seating.match_id)
            await line.view(self.view["version"])

    async def move(self, headers: dict[str, str] | None = None) -> float:
        seat = self.view["round"]["to_move"]
        # Within a round a hand can only have grown, so what the seat last saw is enough to play.
        if self._seen[seat][0] != self.view["round"]["number"]:
            await self._look(seat)
        move = self._choose(self._seen[seat][1]) | {"expected_turn": self.view["turn"]}
        headers = self._seats[seat] | (headers or {})
        start = time.perf_counter()
        answer = await self._http.request(f"POST {self._path}/moves", headers, move)
        wait = time.perf_counter() - start
        self._see(seat, json.loads(answer.body))
        return wait

    async def keyed_move(self) -> float:
        return await self.move({"Idempotency-Key": str(uuid.uuid4())})

    async def watched_move(self) -> float:
        """As at the peer's tables, the next move waits until both seats have seen this one."""
        seat, start = self.view["round"]["to_move"], time.perf_counter()
        seeing = asyncio.ensure_future(self._seen_by(self._streams, 1 - seat, start))
        wait = await self.keyed_move()
        await self._streams[seat].view(self.view["version"])
        await seeing
        return wait

    async def socket_move(self) -> float:
        """The next move waits until the other seat has seen this one."""
        seat, key = self.view["round"]["to_move"], str(uuid.uuid4())
        move, start = self._choose(self._seen[seat][1]), time.perf_counter()
        seeing = asyncio.ensure_future(self._seen_by(self._sockets, 1 - seat, start))
        asked = {"match_id": self._seating.match_id, "move": move, "key": key}
        view = await self._sockets[seat].ask("move", **asked)
        wait = time.perf_counter() - start
        await seeing
        self._see(seat, view)
        return wait

    def _seen_by(
        self, lines: Sequence[EventStream | OurSocket], seat: int, start: float
    ) -> Awaitable[None]:
        return self._note_view(lines[seat].view(self.view["version"] + 1), seat, start)

    async def _note_view(self, coming: Awaitable[Json], seat: int, start: float) -> None:
        view = await coming
        self.seen_after.append(time.perf_counter() - start)
        self._seen[seat] = view["round"]["number"], view["you"]["hand"]

    async def unchanged_view(self) -> float:
        return await self._get(self._path, self._unchanged, expect=304)

    async def inbox(self) -> float:
        return await self._get("/api/v1/me/inbox", self._seats[self.view["round"]["to_move"]])

    async def _get(self, path: str, headers: dict[str, str], expect: int = 200) -> float:
        start = time.perf_counter()
        await self._http.request(f"GET {path}", headers, expect=expect)
        return time.perf_counter() - start

    async def _look(self, seat: int) -> None:
        answer = await self._http.request(f"GET {self._path}", self._seats[seat])
        self._unchanged = self._seats[seat] | {"If-None-Match": answer.headers["etag"]}
        self._see(seat, json.loads(answer.body))

    def _see(self, seat: int, view: Json) -> None:
        self.view = view
        self._seen[seat] = self.view["round"]["number"], self.view["you"]["hand"]

    def _choose(self, hand: list[str]) -> Json:
        now = self.view["round"]
        if now["phase"] == "color":
            return {"type": "choose_color", "color": "red"}
        if now["phase"] == "respond":
            return {"type": "draw"}
        cards = [self.view["you"]["drawn"]] if now["phase"] == "drawn" else hand
        move = play_or_draw(cards, now["top"], now["color"])
        if move["type"] == "draw" and now["phase"] == "drawn":
            return {"type": "pass"}
        if move["type"] == "play" and self.view["seats"][now["to_move"]]["cards"] == 2:
            move["uno"] = True
        return move


async def open_tables(site: Site, seatings: Iterable[Seating]) -> list[Table]:
    return await asyncio.gather(*(Table.open(site, seating) for seating in seatings))


class Ours:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.crowd = Crowd(site, 2 * CLIENTS)

    async def play_original(self, moves: int) -> Seating:
        seating = self.crowd.start_original()
        table = await Table.open(self.site, seating)
        await repeat(table.move, moves)
        table.close()
        self.stop_clocks()
        return seating

    async def open_tables(self, original: Seating) -> list[Table]:
        self.stop_clocks()
        seatings = map(self.crowd.copy(original, CLIENTS), range(CLIENTS))
        return await open_tables(self.site, seatings)

    def stop_clocks(self) -> None:
        """Matches that are left behind would otherwise time out under a later measure."""
        execute(self.site, "UPDATE games_match SET due_at = NULL WHERE due_at IS NOT NULL")

    def moves_stored(self) -> int:
        return int(ask(self.site, "SELECT count(*) FROM games_move"))
