"""One open stream. It has a task only while it has something to read or write."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from typing import Literal, Protocol
from uuid import UUID

from games.live.frames import Frame
from games.live.reading import Handed
from games.live.subscriptions import Batch, Subscription
from games.live.threads import Readers

logger = logging.getLogger(__name__)

# A stream has sent all that there will be, or may not go on, or its server is stopping.
Ending = Literal["complete", "refused", "stopping"]
# A reader that falls further behind loses the oldest, and the gap is then read from the database.
_MOST_WAITING = 32


class Outlet(Protocol):
    """An outlet takes a stream's frames to its reader, as server-sent events or over a socket."""

    async def write(self, frames: list[Frame]) -> None: ...

    async def end(self, why: Ending) -> None: ...


class Stream:
    """A stream writes each batch before it makes the next, so none pile up for a slow reader."""

    def __init__(
        self,
        subscription: Subscription,
        owner: str,
        outlet: Outlet,
        readers: Readers,
        after_read: Callable[["Stream"], None],
    ) -> None:
        self.subscription, self.owner = subscription, owner
        self.wrote_at = time.monotonic()
        # This holds the presence that it was last sent of each match.
        self.seats_told: dict[UUID, list[int]] = {}
        # This is True from the start of a read until one succeeds.
        self.in_doubt = False
        self._outlet, self._readers, self._after_read = outlet, readers, after_read
        # Most streams are idle, and an empty deque takes 600 bytes.
        self._waiting: deque[Handed | Frame] | None = None
        self._due = self._held = self._over = False
        self._task: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None or self._held

    def wake(self) -> None:
        """Have the stream read the database before it sends anything more."""
        self._due = True
        self._go_on()

    def offer(self, item: Handed | Frame) -> None:
        """Queue a move to be shown, or a frame to be sent as it is."""
        self._waiting = self._waiting or deque(maxlen=_MOST_WAITING)
        self._waiting.append(item)
        self._go_on()

    def hold(self) -> None:
        """Send nothing new until `release`, since the reader is making a move."""
        self._held = True

    def release(self, answered: int | None) -> None:
        """Go on, leaving out the move whose answer had this version, if it is next in line."""
        self._held = False
        if self._waiting and not (self.busy or self._due or self.in_doubt):
            item = self._waiting[0]
            if isinstance(item, Handed) and item.match.version == answered:
                self.subscription.pass_over(item)
        self._go_on()

    def stop(self) -> None:
        if not self._over:
            self.abandon()
            self._task = asyncio.create_task(self._outlet.end("stopping"))

    def abandon(self) -> None:
        self._over = True
        if self._task and self._task is not asyncio.current_task():
            self._task.cancel()

    def _go_on(self) -> None:
        if not (self.busy or self._over) and (self._due or self._waiting):
            self._task = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        while not (self._held or self._over) and (self._due or self._waiting):
            batch = await self._read() if self._due else self._take()
            if batch.frames:
                await self._outlet.write(batch.frames)
                self.wrote_at = time.monotonic()
            if batch.last:
                await self._outlet.end("complete" if batch.frames else "refused")
                self._over = True
            self._due |= batch.more
        self._task, self._waiting = None, self._waiting or None

    async def _read(self) -> Batch:
        self._due, self.in_doubt = False, True
        if (batch := await self._readers.read(self.subscription)) is None:
            # The database is down. The next poll that succeeds wakes this stream again.
            return Batch([])
        self.in_doubt = False
        self._after_read(self)
        return batch

    def _take(self) -> Batch:
        assert self._waiting
        item = self._waiting.popleft()
        if self.in_doubt:
            return Batch([], more=isinstance(item, Handed))
        if isinstance(item, Frame):
            return Batch([item])
        try:
            return self.subscription.take(item)
        except Exception:
            logger.exception("A move could not be handed to a stream")
            return Batch([], more=True)
