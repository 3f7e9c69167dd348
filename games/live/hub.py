"""The streams of this process: it hands them news, polls for them, and ends them at a stop."""

import asyncio
import signal
import time
from collections.abc import Hashable, Iterable
from contextvars import Context
from functools import partial
from types import FrameType
from typing import Any
from uuid import UUID

from django.conf import settings

from games.live.frames import Frame, UpToDate, frame
from games.live.reading import Handed
from games.live.stream import Outlet, Stream
from games.live.subscriptions import Subscription
from games.live.tables import Tables
from games.live.threads import Readers
from games.store.news import News
from uno_api.api.times import rfc3339
from uno_api.workers.wakeups import Subscription as Wakeups
from uno_api.workers.wakeups import Wakeup

POLL_SECONDS = 4.0
POLL_SECONDS_WITHOUT_REDIS = 1.0
HEARTBEAT_SECONDS = 10.0
_STREAMS_AT_ONCE = 25


class Hub:
    """The hub holds the open streams. Every method but `count` runs on the event loop."""

    def __init__(self) -> None:
        self._streams: set[Stream] = set()
        # `_keys_of` says under which keys a stream is found.
        self._groups: dict[Hashable, set[Stream]] = {}
        self._tasks: list[asyncio.Task[None]] = []
        self._stopping = False

    def count(self, owner: str) -> int:
        return len(self._groups.get(owner, ()))

    def add(self, subscription: Subscription, owner: str, outlet: Outlet) -> Stream:
        """Go on with a subscription that has been opened, until it is removed."""
        if not self._tasks:
            self._start()
        stream = Stream(subscription, owner, outlet, self._readers, self._after_read)
        self._streams.add(stream)
        for key in _keys_of(stream):
            self._groups.setdefault(key, set()).add(stream)
        if self._stopping:
            stream.stop()
        # No wake-up could reach it between its opening and now.
        stream.wake()
        return stream

    def remove(self, stream: Stream) -> None:
        stream.abandon()
        self._streams.remove(stream)
        for key in _keys_of(stream):
            self._groups[key].remove(stream)
            if not self._groups[key]:
                del self._groups[key]
        self._refresh_tables(stream)

    def _start(self) -> None:
        self._readers, self._wakeups = Readers(), Wakeups(self._wake)
        self._tables = Tables(self._readers, self._streams_of)
        jobs = [self._readers.serve() for _ in range(settings.STREAM_THREADS)]
        jobs += [self._wakeups.run(), self._tables.run(), self._keep_polling()]
        # A task would otherwise log under the request that happened to start the hub.
        self._tasks = [asyncio.create_task(job, context=Context()) for job in jobs]

    def watch_for_stop(self) -> None:
        """End the streams at a signal to stop, which uvicorn passes on only once they are over."""
        loop = asyncio.get_running_loop()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, partial(self._on_signal, loop, signal.getsignal(number)))

    def _on_signal(
        self, loop: asyncio.AbstractEventLoop, stop_server: Any, number: int, at: FrameType | None
    ) -> None:
        loop.call_soon_threadsafe(self._stop)
        stop_server(number, at)

    def _stop(self) -> None:
        if not self._stopping:
            self._stopping = True
            for stream in self._streams:
                stream.stop()

    def _streams_of(self, match_id: UUID, player_ids: Iterable[int | None]) -> set[Stream]:
        return {stream for key in (match_id, *player_ids) for stream in self._groups.get(key, ())}

    def _wake(self, wakeup: Wakeup) -> None:
        kind, match_id, player_ids, body = wakeup
        if match_id is None:
            streams = {one for key in player_ids for one in self._groups.get(("reader", key), ())}
        elif not (streams := self._streams_of(match_id, player_ids)):
            return
        # While Redis is down, word of a revoked token or a block could have been missed.
        if kind == "move" and self._wakeups.hearing:
            handed = Handed(body if isinstance(body, News) else News.from_json(body))
            for stream in streams:
                stream.offer(handed)
        elif kind == "reaction":
            _pass_on_reaction(streams, frame("reaction", body["said"], match_id), body["kept_from"])
        elif kind == "presence" and match_id:
            self._tables.refresh(match_id, tuple(player_ids))
        else:
            for stream in streams:
                stream.wake()

    def _after_read(self, stream: Stream) -> None:
        for match_id in stream.seats_told.keys() - stream.subscription.seatings.keys():
            del stream.seats_told[match_id]
            self._tables.refresh(match_id, ())
        self._refresh_tables(stream)

    def _refresh_tables(self, stream: Stream) -> None:
        for match_id, seating in stream.subscription.seatings.items():
            self._tables.refresh(match_id, seating)

    async def _keep_polling(self) -> None:
        polled_at, deaf = time.monotonic(), False
        while True:
            await asyncio.sleep(POLL_SECONDS_WITHOUT_REDIS)
            was_deaf, deaf = deaf, not self._wakeups.hearing
            if was_deaf or deaf or time.monotonic() - polled_at >= POLL_SECONDS:
                polled_at = time.monotonic()
                await self._poll()

    async def _poll(self) -> None:
        """Make up for lost wake-ups. Only a stream found to be up to date gets a heartbeat."""
        streams = list(self._streams)
        poll = await self._readers.poll([stream.subscription for stream in streams])
        if poll is None:
            return
        heartbeat = frame("heartbeat", UpToDate(now=rfc3339(poll.now)))
        quiet_since = time.monotonic() - HEARTBEAT_SECONDS
        for number, stream in enumerate(streams):
            # Thousands of tasks at once would hold up moves, and set off full garbage collections.
            if number % _STREAMS_AT_ONCE == 0:
                await asyncio.sleep(0)
            # The subscription of a stream in doubt may be changing on another thread.
            if stream.in_doubt or stream.subscription.is_behind(poll):
                stream.wake()
                continue
            if stream.wrote_at <= quiet_since and not stream.busy:
                stream.offer(heartbeat)
            self._refresh_tables(stream)


def _pass_on_reaction(streams: set[Stream], reaction: Frame, kept_from: list[int]) -> None:
    for stream in streams:
        if stream.subscription.interest.player_id not in kept_from:
            stream.offer(reaction)


def _keys_of(stream: Stream) -> list[Hashable]:
    """List whose limit a stream counts against, who reads it, and the match or player followed."""
    interest = stream.subscription.interest
    keys: list[Hashable] = [stream.owner]
    if interest.player_id:
        keys.append(("reader", interest.player_id))
    if not interest.token_only:
        keys.append(interest.match_id or interest.player_id)
    return keys


hub = Hub()
