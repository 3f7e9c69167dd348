"""What each stream has been sent, and so what it must be sent next.

A subscription moves on only after its last query, so a read that fails can be repeated.
"""

from abc import ABC, abstractmethod
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from games.live.changes import Settled, live_tokens
from games.live.frames import Frame, Removed, UpToDate, frame
from games.live.reading import LATENESS, Handed, Interest, Poll, Reading
from games.matches.access import hidden_by, may_see
from games.matches.models.match import Match
from games.matches.presence import Seating, seating_of
from uno_api.api.times import rfc3339

VIEWS_AT_ONCE = 50
# This is the revision that a reader was last sent, and whose texts were hidden in it.
Sent = tuple[int, frozenset[int]]


class Batch(NamedTuple):
    frames: list[Frame]
    # There is more to read at once.
    more: bool = False
    last: bool = False


class Subscription(ABC):
    def __init__(self, interest: Interest) -> None:
        self.interest = interest
        # This holds the seating of each unfinished live match in which the reader has a seat.
        self.seatings: dict[UUID, Seating] = {}
        self._since = timezone.now() - LATENESS
        # These receipts and ends of matches were sent already, though a poll may still find them.
        self._told: dict[UUID, datetime] = {}

    def open(self) -> Batch:
        """Read the first batch, leaving out receipts and ends of matches from before now."""
        reading = Reading([self.interest], self._since)
        self._told = {each.id: each.at for each in self._new_receipts(reading)}
        for held in reading.held.get(self.interest.player_id or 0, ()):
            if held.ended_at:
                self._told[held.match_id] = held.ended_at
        return self.read(reading)

    def is_behind(self, poll: Poll) -> bool:
        return self._revoked(poll) or bool(self._new_receipts(poll)) or self._changed(poll)

    def read(self, reading: Reading) -> Batch:
        if self._revoked(reading):
            return Batch([], last=True)
        settled = self._new_receipts(reading)
        batch = self._read(reading, reading.receipts(settled, self.interest.language))
        self._since = max(self._since, reading.since)
        told = self._told | {each.id: each.at for each in settled}
        self._told = {key: at for key, at in told.items() if at >= self._since}
        return batch

    def take(self, handed: Handed) -> Batch:
        """Show a move without any query. After a gap the batch is empty, and asks for a read."""
        sent = self._last_sent(handed.match.pk)
        if sent and handed.match.revision <= sent[0]:
            return Batch([])
        if not sent or sent[0] != handed.follows or not handed.vouches_for(self.interest):
            return Batch([], more=True)
        return self._take(handed, blocked=sent[1])

    def pass_over(self, handed: Handed) -> None:
        """Count a move as sent if it is the next one, since the reader has had its answer."""
        return

    def _last_sent(self, match_id: UUID) -> Sent | None:
        return None

    def _take(self, handed: Handed, blocked: frozenset[int]) -> Batch:
        return Batch([], more=True)

    @abstractmethod
    def _changed(self, poll: Poll) -> bool: ...

    @abstractmethod
    def _read(self, reading: Reading, receipts: list[Frame]) -> Batch: ...

    def _revoked(self, poll: Poll) -> bool:
        return self.interest.token_id is not None and self.interest.token_id not in poll.tokens

    def _sent(self, poll: Poll, revision: int) -> Sent:
        return revision, poll.blocks(self.interest.player_id).blocked

    def _is_news(self, key: UUID, at: datetime) -> bool:
        return at >= self._since and key not in self._told

    def _new_receipts(self, poll: Poll) -> list[Settled]:
        return [
            each
            for each in poll.settled.get(self.interest.player_id or 0, ())
            if self.interest.match_id in (None, each.match_id) and self._is_news(each.id, each.at)
        ]


class TokenSubscription(Subscription):
    """Follows nothing, and ends when its token stops working. Every socket has one."""

    def __init__(self, interest: Interest) -> None:
        super().__init__(interest._replace(token_only=True))

    def _new_receipts(self, poll: Poll) -> list[Settled]:
        return []

    def _changed(self, poll: Poll) -> bool:
        return False

    def _read(self, reading: Reading, receipts: list[Frame]) -> Batch:
        return Batch([])


class MatchSubscription(Subscription):
    """Follows one match from the event `after`, or else from now. A `shared` one has finished."""

    def __init__(self, interest: Interest, after: int | None, *, shared: bool = False) -> None:
        super().__init__(interest)
        assert interest.match_id
        self._shared = shared
        self._match_id = interest.match_id
        self._after = after
        self._viewed: Sent | None = None
        self._hidden_by: set[int] = set()

    def pass_over(self, handed: Handed) -> None:
        if self._viewed and self._viewed[0] == handed.follows:
            self._after = handed.match.version
            self._viewed = handed.match.revision, self._viewed[1]

    def _last_sent(self, match_id: UUID) -> Sent | None:
        return self._viewed

    def _take(self, handed: Handed, blocked: frozenset[int]) -> Batch:
        match, player_id = handed.match, self.interest.player_id
        # Only the database knows whether a tournament still lets this reader in.
        if not (match.visibility == "public" or player_id in match.snapshot.player_ids):
            return Batch([], more=True)
        frames = [*handed.events(player_id, blocked), handed.view(player_id, blocked)]
        self.pass_over(handed)
        return Batch(frames)

    def _changed(self, poll: Poll) -> bool:
        revision = poll.revisions.get(self._match_id, 0)
        return self._sent(poll, revision) != self._viewed or self._is_kept_out(poll)

    def _is_kept_out(self, poll: Poll) -> bool:
        return bool(self._hidden_by & poll.blocks(self.interest.player_id).apart)

    def _read(self, reading: Reading, receipts: list[Frame]) -> Batch:
        match, player_id = reading.matches.get(self._match_id), self.interest.player_id
        if match and not self._shared:
            self._hidden_by = hidden_by(match, player_id)
        admitted = match and (self._shared or may_see(match, player_id))
        if match is None or not admitted or self._is_kept_out(reading):
            return Batch([*receipts, _removed(self._match_id)], last=True)
        self.seatings = _seatings([match], player_id)
        sent = self._sent(reading, match.revision)
        if sent == self._viewed:
            return Batch(receipts)
        after = match.version if self._after is None else min(self._after, match.version)
        events = reading.events(match, player_id, after) if after < match.version else []
        if after + len(events) < match.version:
            self._after, self._viewed = after + len(events), None
            return Batch([*events, *receipts], more=True)
        # With no event before it, the view's id is all that an EventSource can resume from.
        view = reading.view(match, player_id, numbered=not events)
        self._after, self._viewed = match.version, sent
        return Batch([*events, *receipts, view], last=match.ended_at is not None)


class PlayerSubscription(Subscription):
    def __init__(self, interest: Interest) -> None:
        super().__init__(interest)
        # This holds what was last sent of each unfinished match.
        self._viewed: dict[UUID, Sent] = {}
        self._synced = False

    def _last_sent(self, match_id: UUID) -> Sent | None:
        return self._viewed.get(match_id)

    def _take(self, handed: Handed, blocked: frozenset[int]) -> Batch:
        if self.interest.player_id not in handed.match.snapshot.player_ids:
            return Batch([], more=True)
        view = handed.view(self.interest.player_id, blocked)
        self._viewed[handed.match.pk] = handed.match.revision, blocked
        return Batch([view])

    def _changed(self, poll: Poll) -> bool:
        return not self._synced or bool(self._stale(poll))

    def _stale(self, poll: Poll) -> list[UUID]:
        current = {
            held.match_id: self._sent(poll, held.revision)
            for held in poll.held.get(self.interest.player_id or 0, ())
            if held.ended_at is None or self._is_news(held.match_id, held.ended_at)
        }
        return [key for key in self._viewed | current if self._viewed.get(key) != current.get(key)]

    def _revoked_while_loading(self, reading: Reading, loaded: list[UUID]) -> bool:
        """Check the token again if a match was loaded with a move that came after the check."""
        assert self.interest.token_id
        held = reading.held.get(self.interest.player_id or 0, ())
        checked = {one.match_id: one.revision for one in held}
        matches = filter(None, map(reading.matches.get, loaded))
        moved_on = any(match.revision > checked.get(match.pk, 0) for match in matches)
        return moved_on and not live_tokens([self.interest.token_id])

    def _read(self, reading: Reading, receipts: list[Frame]) -> Batch:
        player_id, stale = self.interest.player_id, self._stale(reading)
        # Matches not yet shown go first, or busy ones could keep them waiting for ever.
        stale.sort(key=self._viewed.__contains__)
        stale, more = stale[:VIEWS_AT_ONCE], len(stale) > VIEWS_AT_ONCE
        reading.load(stale)
        if self._revoked_while_loading(reading, stale):
            return Batch([], last=True)
        frames, viewed, ended = [*receipts], dict(self._viewed), {}
        for match_id in stale:
            match, shown = reading.matches.get(match_id), viewed.pop(match_id, None)
            if match is None or player_id not in match.snapshot.player_ids:
                frames += [_removed(match_id)] if shown else []
                continue
            sent = self._sent(reading, match.revision)
            if sent != shown:
                frames.append(reading.view(match, player_id))
            if match.ended_at:
                ended[match_id] = match.ended_at
            else:
                viewed[match_id] = sent
        self._viewed, self._told = viewed, self._told | ended
        kept = {key: seating for key, seating in self.seatings.items() if key not in stale}
        read = [reading.matches[key] for key in stale if key in viewed]
        self.seatings = kept | _seatings(read, player_id)
        if not self._synced and all(key in viewed for key in self._stale(reading)):
            self._synced = True
            frames.append(frame("synced", UpToDate(now=rfc3339(reading.now))))
        return Batch(frames, more=more or not self._synced)


def _seatings(matches: list[Match], player_id: int | None) -> dict[UUID, Seating]:
    found = ((match.pk, seating_of(match, player_id)) for match in matches if not match.ended_at)
    return {match_id: seating for match_id, seating in found if seating}


def _removed(match_id: UUID) -> Frame:
    return frame("removed", Removed(match_id=str(match_id)), match_id)
