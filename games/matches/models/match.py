"""A match, with its moves and seats. `games.store.recording` writes them."""

import uuid
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any, Literal

import orjson
from django.db import models
from django.utils.functional import cached_property

from games.matches.models.clock import Clock
from games.matches.models.compression import inflate
from games.matches.models.snapshot import Snapshot
from games.rules import RULES_VERSION
from games.rules.events import Event
from games.rules.options import Rules
from games.rules.shuffle import Shuffler, join_entropy
from players.directory.models import community_field
from players.models import Player
from uno_api.db.clock_skew import horizon

Visibility = Literal["private", "public"]
OnLeave = Literal["forfeit", "bot"]
# Whoever joins a public live match expects its creator to be there still.
LOBBY_LIFE = {
    ("live", "public"): timedelta(minutes=15),
    ("live", "private"): timedelta(days=1),
    ("correspondence", "public"): timedelta(days=14),
    ("correspondence", "private"): timedelta(days=14),
}
# These columns can change without a move, since they are no part of a view.
PENDING_WORK = (
    "has_queue",
    "autoplay",
    "automatic_at",
    "readiness",
    "remind_at",
    "due_at",
    "bot_notes",
    "apps",
)


class Match(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)

    # These are set when the match is created.
    community = community_field()
    creator_seat = models.SmallIntegerField()
    # An app or a tournament set it up. Its `creator_seat` is then 0, and means nothing.
    hosted = models.BooleanField(default=False)
    name = models.CharField(max_length=100, blank=True, default="")
    starts_at = models.DateTimeField(null=True)
    # A tournament's table has these. At `ends_at` the tournament ends it as it stands.
    tournament_id = models.UUIDField(null=True)
    stage = models.SmallIntegerField(null=True)
    ends_at = models.DateTimeField(null=True)
    vacations = models.BooleanField(default=True)
    visibility = models.CharField(max_length=10)
    invite_code = models.CharField(max_length=20, unique=True)
    auto_start = models.BooleanField()
    ready_check = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    hints = models.BooleanField(default=False)
    # These three hold only what differs from the defaults, or in older rows everything.
    rule_options = models.JSONField()
    clock_options = models.JSONField()
    position = models.JSONField(null=True)
    # This player wrote the custom card's text. A rematch or a fork keeps its author.
    card_author = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="+", db_index=False
    )
    seed = models.CharField(max_length=64)
    # A test app chose the seed, which alone then fixes the deals and the bots' choices.
    seeded = models.BooleanField(default=False)
    on_leave = models.CharField(max_length=10, default="forfeit")
    rules_version = models.SmallIntegerField()
    created_at = models.DateTimeField()
    # Under quick pairing, this names the kind of match that was asked for.
    pool = models.CharField(max_length=80, blank=True)
    rematch_of = models.ForeignKey("self", models.SET_NULL, null=True, db_index=False)
    # These three follow from the settings, and are here to be filtered by.
    pace = models.CharField(max_length=14)
    seat_count = models.SmallIntegerField()
    standard = models.BooleanField()

    # These follow each move. The snapshot is here, so one row gives a whole view with no lock.
    status = models.CharField(max_length=10)
    state = models.JSONField()
    entropy = models.JSONField(default=list)  # by seat; fixed once play has begun
    # Each seat's counts go into statistics at the end. They count bluffs, so they are secret.
    tallies = models.JSONField(default=list)
    version = models.IntegerField(default=0)
    last_move = models.IntegerField(default=0)
    updated_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    # These three follow from the snapshot, and are here to be filtered by.
    open_seats = models.SmallIntegerField()
    to_move = models.SmallIntegerField(null=True)
    deadline = models.DateTimeField(null=True)

    # This counts an operator's edits of its card or its players' names, which make no event.
    text_edits = models.IntegerField(default=0)
    # It is in the feeds of these apps: its host, and after the lobby those of its players.
    apps = models.JSONField(null=True)
    # This maps the key of each guest who sat here and was merged to the key of their account.
    aliases = models.JSONField(null=True)
    # This lists the people whom the app replaced. See `games.matches.takeovers`.
    replaced = models.JSONField(null=True)

    # These describe waiting work. They are no part of a view, so they change with no event.
    has_queue = models.BooleanField(default=False)
    # This holds each seat's secret orders and plan. `orders/in_force.py` reads and writes it.
    autoplay = models.JSONField(null=True)
    # If orders or a plan will make this turn's move, they make it at this time.
    automatic_at = models.DateTimeField(null=True)
    # Under a ready check, this holds when each seat last said that it was ready.
    readiness = models.JSONField(null=True)
    remind_at = models.DateTimeField(null=True)
    # A worker should next look at the match then. The snapshot says what is really due.
    due_at = models.DateTimeField(null=True)
    # Once it has ended, its moves go from rows into chunks. `packing_until` is the sweep's lease.
    packed = models.BooleanField(default=False)
    packing_until = models.DateTimeField(null=True)
    # `strong` bots keep notes of the round here, which save them from reading it all again.
    bot_notes = models.JSONField(null=True)

    # These are not columns. The players are read with the match, and their tokens with its lock.
    players_read: Sequence[Player] = ()
    token_ids_read: Sequence[int] = ()

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(
                name="match_due", fields=["due_at"], condition=models.Q(due_at__isnull=False)
            ),
            models.Index(
                name="match_unpacked",
                fields=["ended_at"],
                condition=models.Q(ended_at__isnull=False, packed=False),
            ),
            models.Index(
                name="match_lobby",
                fields=["status", "-created_at", "-id"],
                condition=models.Q(visibility="public", ended_at__isnull=True),
            ),
            models.Index(
                name="match_by_community",
                fields=["community", "-created_at", "-id"],
                condition=models.Q(community__isnull=False),
            ),
            models.Index(
                name="match_by_card_author",
                fields=["card_author"],
                condition=models.Q(card_author__isnull=False),
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                name="one_rematch",
                fields=["rematch_of"],
                condition=models.Q(rematch_of__isnull=False) & ~models.Q(status="aborted"),
            ),
        ]

    def __str__(self) -> str:
        return str(self.id)

    @property
    def creator(self) -> int | None:
        """Return the seat that has a creator's powers, if any has."""
        return None if self.hosted else self.creator_seat

    @property
    def revision(self) -> int:
        """Count the changes that a stream must send a view for."""
        return self.version + self.text_edits

    @cached_property
    def rules(self) -> Rules:
        if self.rules_version > RULES_VERSION:
            # Playing on by older rules would write a history that no replay could confirm.
            raise ValueError(f"Match {self.id} has rules version {self.rules_version}. Upgrade.")
        return Rules.from_stored(self.rule_options)

    @cached_property
    def clock(self) -> Clock:
        return Clock(**self.clock_options)

    @property
    def shuffler(self) -> Shuffler:
        return Shuffler(bytes.fromhex(self.seed), "" if self.seeded else join_entropy(self.entropy))

    @cached_property
    def snapshot(self) -> Snapshot:
        return self.unpack(self.state)

    @property
    def expires_at(self) -> datetime | None:
        """Return when the lobby is called off, if its creator does nothing more."""
        if self.snapshot.status != "waiting":
            return None
        renewed = self.snapshot.renewed_at or self.updated_at
        since = max(renewed, self.starts_at or renewed)
        return since + LOBBY_LIFE[self.pace, self.visibility]

    def time_of_move(self, now: datetime) -> datetime:
        """Return when the next move is dated, and so when a clock that it starts begins to run.

        `now` was read before the wait for the lock. History must not run backwards, unless a wrong
        clock took it into the future.
        """
        return self.updated_at if now < self.updated_at <= horizon(now) else now

    def unpack(self, state: dict[str, Any]) -> Snapshot:
        snapshot = Snapshot.unpack(state, self.rules, self.shuffler)
        if not self.aliases:
            return snapshot
        seats = (
            seat._replace(player_id=self.aliases.get(str(seat.player_id), seat.player_id))
            for seat in snapshot.seats
        )
        return snapshot._replace(seats=tuple(seats))


class Move(models.Model):
    """A move is any change to a match, even a join. The database refuses to update one."""

    # Two writers that start from the same state pick the same number, and only one can commit.
    pk = models.CompositePrimaryKey("match_id", "number")
    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    number = models.IntegerField()
    version = models.IntegerField()  # the `seq` of its last event
    round = models.SmallIntegerField()  # after the move; 0 in the lobby
    at = models.DateTimeField()
    actor = models.CharField(max_length=10)
    seat = models.SmallIntegerField(null=True)
    input = models.JSONField()
    body = models.BinaryField()  # its events and the snapshot after it, compressed

    class Meta:
        constraints = [models.UniqueConstraint(name="seq_once", fields=["match", "version"])]

    def __str__(self) -> str:
        return f"move {self.number} of {self.match_id}"

    @property
    def automatic(self) -> bool:
        """Say whether orders or a plan made it. Until the match ends, only its seat may know."""
        return self.actor == "automatic"

    @cached_property
    def events(self) -> list[Event]:
        """Return its events, with every hidden field."""
        events: list[Event] = orjson.loads(self.lines[0])
        return events

    @cached_property
    def state(self) -> dict[str, Any]:
        state: dict[str, Any] = orjson.loads(self.lines[1])
        return state

    @cached_property
    def lines(self) -> list[str]:
        """Return its events and its state as JSON. For a packed move, its chunk sets these."""
        return inflate(self.body)


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.SmallIntegerField()
    kind = models.CharField(max_length=10)
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="seats", db_index=False
    )
    level = models.CharField(max_length=10, blank=True)
    score = models.IntegerField(default=0)
    left = models.CharField(max_length=10, blank=True)
    # This says why the match waits for this seat, if it does for anything but a move.
    asked = models.CharField(max_length=20, blank=True)
    won = models.BooleanField(null=True)  # null until the match has finished
    # These two are copied from the match, so that one index finds a page of a player's matches.
    status = models.CharField(max_length=10)
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="seat_once", fields=["match", "number"]),
            models.UniqueConstraint(name="one_seat_each", fields=["match", "player"]),
        ]
        indexes = [
            models.Index(name="seat_newest", fields=["player", "-created_at", "-id"]),
            models.Index(name="seat_by_status", fields=["player", "status", "-created_at", "-id"]),
        ]

    def __str__(self) -> str:
        return f"seat {self.number} of {self.match_id}"


def add_apps(match: Match, app_ids: Iterable[int | None]) -> None:
    """Put the match in these apps' feeds. The caller writes its row."""
    match.apps = sorted({*(match.apps or ()), *filter(None, app_ids)}) or None
