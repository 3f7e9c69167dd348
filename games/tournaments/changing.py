"""Storing a change to a tournament, and telling its players. The caller locks the tournament."""

import uuid
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import Max, Q

from games.tournaments import hooks
from games.tournaments.formats.places import WIN
from games.tournaments.models import CancelReason, Entry, Tournament
from games.tournaments.pending import next_due, undealt
from games.tournaments.standings import count_standings
from players.models import Kind
from players.notifications.writing import Notice, notify
from uno_api.api.errors import ApiError
from uno_api.language.sentences import say
from uno_api.workers.wakeups import wake_on_commit


def store(tournament: Tournament, now: datetime) -> Tournament:
    """Save the tournament with its counts and due time brought up to date, and wake its streams."""
    if tournament.status == "active" and not undealt(tournament).exists():
        last = tournament.tables.aggregate(
            stage=Max("stage", default=0), end=Max("ends_at", filter=Q(status="active"))
        )
        tournament.stage, tournament.stage_ends_at = last["stage"], last["end"]
    if tournament.status != "finished":
        tournament.players = tournament.entries.exclude(status__in=("dropped", "removed")).count()
    tournament.version += 1
    tournament.stamp = uuid.uuid4()
    tournament.due_at = next_due(tournament, now)
    tournament.save()
    wake_on_commit(match_id=tournament.pk, player_ids=[])
    return tournament


def require_unfinished(tournament: Tournament) -> None:
    if tournament.status == "finished":
        raise ApiError("tournament_not_active", say("The tournament is finished."))
    if tournament.status == "cancelled":
        raise ApiError("tournament_not_active", say("The tournament is cancelled."))


def tell(
    tournament: Tournament, player_ids: Iterable[int | None], kind: Kind, now: datetime
) -> None:
    deadline = tournament.starts_at if kind == "check_in_opened" else None
    facts: dict[str, Any] = {"stage": tournament.stage}
    told = sorted(set(filter(None, player_ids)))
    notices = [Notice(one, kind, None, 0, deadline, facts, tournament.pk) for one in told]
    notify(notices, now=now)


def finish(tournament: Tournament, now: datetime) -> None:
    tournament.status = "finished"
    write_results(tournament)
    _end(tournament, now)


def call_off(tournament: Tournament, reason: CancelReason, now: datetime) -> None:
    """Cancel the tournament. A worker then aborts its running tables."""
    tournament.status, tournament.cancel_reason = "cancelled", reason
    undealt(tournament).delete()
    _end(tournament, now)


def _end(tournament: Tournament, now: datetime) -> None:
    tournament.ended_at, tournament.stage_ends_at = now, None
    entrants = tournament.entries.exclude(status__in=("withdrawn", "removed", "dropped"))
    told = [tournament.organiser_id, *entrants.values_list("player_id", flat=True)]
    tell(tournament, told, "tournament_ended", now)
    hooks.ended(tournament, now)


def write_results(tournament: Tournament) -> None:
    """Store each entrant's final rank and points. One who never had a table gets neither."""
    entries = tournament.entries.in_bulk()
    rows = count_standings(tournament)
    for rank, row in enumerate(rows, 1):
        if row.played:
            entries[row.entrant].rank, entries[row.entrant].points = rank, row.points / WIN
    tournament.players = len(rows)
    # This is far quicker than `bulk_update`, which makes a CASE of every row.
    Entry.objects.bulk_create(
        entries.values(),
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["rank", "points"],
    )
