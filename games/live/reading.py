"""What many streams share: one look at the database, or one move that was handed to them."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.utils import timezone, translation

from games.blocks.finding import Blocks, blocks_of
from games.blocks.hiding import without_texts_of
from games.live import changes
from games.live.frames import Frame, Kind, frame
from games.matches.models.match import Match, Move
from games.matches.models.queue import QueuedMove
from games.matches.views.drawing import draw_view, names_in
from games.matches.views.events import events_in, events_of
from games.matches.views.receipts import receipt_view
from games.matches.views.shapes import MatchView
from games.rules.events import Event
from games.store.moves import read_moves
from games.store.news import News
from players.directory.finding import PlayerView

# A row is stamped before it is committed, and by another machine's clock. So what is new is found
# by looking this far back and leaving out what has been sent.
LATENESS = timedelta(minutes=1)
EVENTS_AT_ONCE = 500


class Interest(NamedTuple):
    """An interest names a stream's reader and its match, or no match for all of the player's."""

    player_id: int | None
    token_id: int | None
    match_id: UUID | None
    expires_at: datetime | None = None
    language: str = settings.LANGUAGE_CODE
    # A socket's own interest is only in whether its token still works.
    token_only: bool = False

    @property
    def in_own_matches(self) -> bool:
        return not (self.match_id or self.token_only)


class Poll:
    """A poll finds what has changed, in five queries at most for any number of streams."""

    def __init__(self, interests: Collection[Interest], since: datetime) -> None:
        self.now, self.since = timezone.now(), since
        players = {each.player_id for each in interests if each.player_id}
        followers = {each.player_id for each in interests if each.player_id and each.in_own_matches}
        self.revisions = self._revisions({each.match_id for each in interests if each.match_id})
        self.held = changes.matches_held(followers, since)
        # After the matches, so that a stream that sees the end has seen the last move's receipt.
        self.settled = changes.moves_settled(players, since)
        self.tokens = changes.live_tokens({each.token_id for each in interests if each.token_id})
        self._blocks = blocks_of(
            {each.player_id for each in interests if each.player_id and self._has_blocks(each)}
        )

    def blocks(self, player_id: int | None) -> Blocks:
        return self._blocks.get(player_id or 0, Blocks())

    def _has_blocks(self, interest: Interest) -> bool:
        return self.tokens.get(interest.token_id or 0, False)

    def _revisions(self, match_ids: set[UUID]) -> dict[UUID, int]:
        return changes.revisions_of(match_ids)


class Reading(Poll):
    """A reading is a poll that also loads matches, and draws each view once for all its readers."""

    def __init__(self, interests: Collection[Interest], since: datetime) -> None:
        self.matches: dict[UUID, Match] = {}
        self._names: dict[int, PlayerView] = {}
        self._unnamed: list[Match] = []
        self._views: dict[tuple[UUID, int | None, bool, frozenset[int]], Frame] = {}
        self._events: dict[tuple[UUID, int | None, int, frozenset[int]], list[Frame]] = {}
        self._moves: dict[tuple[UUID, int], list[Move]] = {}
        super().__init__(interests, since)

    def _revisions(self, match_ids: set[UUID]) -> dict[UUID, int]:
        self.load(match_ids)
        return {match.pk: match.revision for match in self.matches.values()}

    def load(self, match_ids: Iterable[UUID]) -> None:
        if missing := set(match_ids) - self.matches.keys():
            loaded = changes.matches_by_id(missing)
            self.matches |= loaded
            self._unnamed += loaded.values()

    def frame(self, player_id: int | None, kind: Kind, data: object) -> Frame:
        """Write a message for one reader, without the texts of those whom they have blocked."""
        return frame(kind, without_texts_of(self.blocks(player_id).blocked, data))

    def view(self, match: Match, player_id: int | None, *, numbered: bool = False) -> Frame:
        blocked = self.blocks(player_id).blocked
        viewer_id = player_id if player_id in match.snapshot.player_ids else None
        key = (match.pk, viewer_id, numbered, blocked)
        if key not in self._views:
            seq = match.version if numbered else None
            view = without_texts_of(blocked, self._draw(match, viewer_id))
            self._views[key] = frame("view", view, match.pk, seq)
        return self._views[key]

    def _draw(self, match: Match, viewer_id: int | None) -> MatchView:
        if self._unnamed:
            self._names |= names_in(each.snapshot for each in self._unnamed)
            self._unnamed = []
        return draw_view(match, viewer_id, self._names, self.now)

    def events(self, match: Match, player_id: int | None, after: int) -> list[Frame]:
        seat = match.snapshot.seat_of(player_id)
        blocked = self.blocks(player_id).blocked
        key = (match.pk, seat, after, blocked)
        if key not in self._events:
            events = events_in(self._moves_after(match, after), seat, after, EVENTS_AT_ONCE)
            self._events[key] = _event_frames(match, events, blocked)
        return self._events[key]

    def _moves_after(self, match: Match, after: int) -> list[Move]:
        if (match.pk, after) not in self._moves:
            self._moves[match.pk, after] = read_moves(match, after_seq=after, limit=EVENTS_AT_ONCE)
        return self._moves[match.pk, after]

    def receipts(self, settled: Collection[changes.Settled], language: str) -> list[Frame]:
        if not settled:
            return []
        moves = QueuedMove.objects.filter(pk__in=[each.id for each in settled])
        moves = moves.order_by("settled_at")
        with translation.override(language):
            return [frame("receipt", receipt_view(move), move.match_id) for move in moves]


class Handed:
    """This is a move that was handed to this process. It draws each view once for all readers."""

    def __init__(self, news: News) -> None:
        self.match, self._move, self._names = news.match, news.move, news.names
        self._token_ids, self.now = news.token_ids, timezone.now()
        # A reader must have been sent this revision, or it has missed something.
        self.follows = self.match.revision - len(self._move.events)
        self._views: dict[tuple[int | None, frozenset[int]], Frame] = {}
        self._events: dict[tuple[int | None, frozenset[int]], list[Frame]] = {}

    def vouches_for(self, reader: Interest) -> bool:
        """Say whether to show a reader this with no query, though a wake-up may have been lost."""
        if reader.expires_at and reader.expires_at <= self.now:
            return False
        # Those with no seat are shown only what is public.
        return reader.player_id not in self._names or reader.token_id in self._token_ids

    def view(self, player_id: int | None, blocked: frozenset[int]) -> Frame:
        viewer_id = player_id if player_id in self._names else None
        if (key := (viewer_id, blocked)) not in self._views:
            view = draw_view(self.match, viewer_id, self._names, self.now)
            self._views[key] = frame("view", without_texts_of(blocked, view), self.match.pk)
        return self._views[key]

    def events(self, player_id: int | None, blocked: frozenset[int]) -> list[Frame]:
        seat = self.match.snapshot.seat_of(player_id)
        if (key := (seat, blocked)) not in self._events:
            self._events[key] = _event_frames(self.match, events_of(self._move, seat), blocked)
        return self._events[key]


def _event_frames(match: Match, events: list[Event], blocked: frozenset[int]) -> list[Frame]:
    shown = without_texts_of(blocked, events)
    return [frame("match_event", event, match.pk, event["seq"]) for event in shown]
