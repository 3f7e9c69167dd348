"""What is stored of a tournament. Its standings are not: they are counted from its tables."""

import uuid
from datetime import datetime, timedelta
from functools import cached_property
from typing import Literal, cast

from django.db import models

from games.matches.models.clock import Clock
from games.matches.models.match import Match
from games.rules.options import Rules
from games.tournaments.formats import seating
from games.tournaments.formats.stages import Plan
from players.directory.models import community_field
from players.models import App, Player

Status = Literal["open", "active", "finished", "cancelled"]
CancelReason = Literal["organiser", "too_few_players", "organiser_left", "expired", "operator"]
EntryStatus = Literal["playing", "absent", "eliminated", "withdrawn", "removed", "dropped"]
TableStatus = Literal["active", "finished", "aborted"]

UNFINISHED: tuple[Status, ...] = ("open", "active")
# Entrants with these statuses may still be seated.
STILL_IN: tuple[EntryStatus, ...] = ("playing", "absent")
# A tournament with no `starts_at` waits this long for its organiser.
OPEN_FOR = timedelta(days=60)


class Tournament(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)

    # These fields are fixed when the tournament is created.
    community = community_field()
    # It has an organiser, or else an app runs it. Only that app sees the metadata.
    organiser = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    app = models.ForeignKey(App, models.PROTECT, null=True, related_name="tournaments")
    metadata = models.JSONField(null=True)
    name = models.CharField(max_length=100)
    format = models.CharField(max_length=10)
    table_size = models.SmallIntegerField()
    advance = models.SmallIntegerField(null=True)
    rule_options = models.JSONField()
    clock_options = models.JSONField()
    stage_seconds = models.IntegerField(null=True)
    vacations = models.BooleanField()
    rated = models.BooleanField()
    visibility = models.CharField(max_length=10)
    max_players = models.SmallIntegerField()
    check_in_seconds = models.IntegerField()
    invite_code = models.CharField(max_length=20)
    seed = models.CharField(max_length=64)
    created_at = models.DateTimeField()

    # An outage during check-in puts the start off. Those up to `put_off_at` have been made up for.
    starts_at = models.DateTimeField(null=True)
    put_off_at = models.DateTimeField(null=True)

    # These are fixed at the start. A league's schedule lists the entries at each table by stage.
    stages = models.SmallIntegerField(null=True)
    schedule = models.JSONField(default=list)
    started_at = models.DateTimeField(null=True)

    status = models.CharField(max_length=10, default="open")
    cancel_reason = models.CharField(max_length=20, blank=True)
    check_in_announced = models.BooleanField(default=False)
    # This is the last stage whose tables have all been dealt. Later tables are not shown.
    stage = models.SmallIntegerField(default=0)
    ended_at = models.DateTimeField(null=True)
    # These are the matches of the tables that a correction took back.
    void_matches = models.JSONField(default=list)
    # These follow from its entries and tables.
    players = models.SmallIntegerField(default=0)
    stage_ends_at = models.DateTimeField(null=True)
    # Both are new with each change. Only the stamp is safe as a cache's key, since a version
    # comes again after a rollback.
    version = models.IntegerField(default=0)
    stamp = models.UUIDField(default=uuid.uuid4)

    # A worker next looks at the tournament at `due_at`. `queued_until` is the sweep's lease.
    due_at = models.DateTimeField(null=True)
    queued_until = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                name="tournament_due", fields=["due_at"], condition=models.Q(due_at__isnull=False)
            ),
            models.Index(name="tournament_newest", fields=["-created_at", "-id"]),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def host(self) -> Player | App | None:
        return self.organiser or self.app

    @cached_property
    def rules(self) -> Rules:
        return Rules.from_stored(self.rule_options)

    @cached_property
    def clock(self) -> Clock:
        return Clock(**self.clock_options)

    @property
    def plan(self) -> Plan:
        format = cast(seating.Format, self.format)
        return Plan(format, self.table_size, self.seed, self.stages, self.advance, self.schedule)

    @property
    def all_at_once(self) -> bool:
        return self.format == "league" and self.clock.pace == "correspondence"

    @property
    def check_in_at(self) -> datetime | None:
        if not (self.starts_at and self.check_in_seconds):
            return None
        return self.starts_at - timedelta(seconds=self.check_in_seconds)

    def is_checking_in(self, now: datetime) -> bool:
        return self.status == "open" and self.check_in_at is not None and self.check_in_at <= now

    @property
    def open_until(self) -> datetime:
        return self.starts_at or self.created_at + OPEN_FOR


class Entry(models.Model):
    """A player's or a bot's part in a tournament."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entries", db_index=False
    )
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="entries")
    # Only a bot has these. Its number tells it from the others of its level.
    bot_id = models.UUIDField(null=True)
    level = models.CharField(max_length=10, blank=True)
    number = models.SmallIntegerField(null=True)
    draw = models.BigIntegerField()
    status = models.CharField(max_length=10, default="playing")
    # This ranks a removed entrant last. In tournaments that ended under 0.1.0 they keep their rank.
    disqualified = models.BooleanField(default=False)
    created_at = models.DateTimeField()
    checked_in_at = models.DateTimeField(null=True)
    # These are copied from the final standings, so that a profile need not count them.
    rank = models.SmallIntegerField(null=True)
    points = models.FloatField(null=True)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(name="entered_once", fields=["tournament", "player"])
        ]

    def __str__(self) -> str:
        return f"entry {self.pk} of {self.tournament_id}"


class Table(models.Model):
    """A table of a stage. All of a stage's tables are stored as `waiting`, and dealt one by one."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="tables", db_index=False
    )
    stage = models.SmallIntegerField()
    number = models.SmallIntegerField()
    status = models.CharField(max_length=10)
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="+")
    ends_at = models.DateTimeField(null=True)
    # These four are by seat.
    entries = models.JSONField()
    places = models.JSONField(default=list)
    scores = models.JSONField(default=list)
    conduct = models.JSONField(default=list)
    corrections = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="seated_once", fields=["tournament", "stage", "number"])
        ]
        indexes = [models.Index(name="table_by_status", fields=["tournament", "status"])]

    def __str__(self) -> str:
        return f"table {self.number} in stage {self.stage} of {self.tournament_id}"

    @property
    def seated(self) -> seating.SeatedTable:
        by_seat = (self.entries, self.places, self.scores, self.conduct)
        return seating.SeatedTable(self.stage, *map(tuple, by_seat))
