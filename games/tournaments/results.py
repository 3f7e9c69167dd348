"""Taking in the results of tables that have ended."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from games.matches.clocks.stalling import absent_seats, silent_seats, timed_out_seats
from games.matches.models.match import Match
from games.matches.models.tournament_links import Ending
from games.store.moves import read_moves
from games.tournaments.changing import store, tell
from games.tournaments.finding import find_tournament
from games.tournaments.formats.conduct import by_conduct, forfeits
from games.tournaments.formats.places import places_at, scores_at
from games.tournaments.formats.seating import Conduct
from games.tournaments.knocking_out import eliminate_losers
from games.tournaments.models import Table, Tournament

_AT_ONCE = 50


def take_results(*, tournament_id: str, now: datetime) -> None:
    # A match that has ended never changes, so all this can be read before the lock is taken.
    endings = Ending.objects.filter(tournament_id=tournament_id).select_related("match")
    matches = {ending.match_id: ending.match for ending in endings[:_AT_ONCE]}
    if not matches:
        return
    conduct = {match_id: _conduct_at(match) for match_id, match in matches.items()}
    away = {match_id: absent_seats(match) for match_id, match in matches.items()}
    with transaction.atomic():
        tournament = find_tournament(tournament_id, lock=True)
        for table in tournament.tables.filter(match__in=matches, status="active"):
            assert table.match_id is not None
            match = matches[table.match_id]
            if match.status == "aborted" and tournament.status == "cancelled":
                table.status = "aborted"
            else:
                _place(table, match, conduct[match.pk])
            table.save(update_fields=["status", "places", "scores", "conduct"])
            missed = {seat for seat, one in enumerate(table.conduct) if one == "missed"}
            if absent := [table.entries[seat] for seat in missed | away[match.pk]]:
                _mark_absent(tournament, absent, match, now)
            eliminate_losers(tournament, table)
        Ending.objects.filter(pk__in=matches).delete()
        store(tournament, now)


def winners_at(match_ids: list[UUID | None]) -> dict[UUID | None, set[int]]:
    """Find the seats that won these matches' tables, even those that no worker has placed yet."""
    winners = {}
    for table in Table.objects.filter(match__in=match_ids):
        if not table.places and table.match:
            _place(table, table.match, _conduct_at(table.match))
        first = {seat for seat, place in enumerate(table.places) if place == 1}
        winners[table.match_id] = first - forfeits(table.seated)
    return winners


def _place(table: Table, match: Match, conduct: list[Conduct]) -> None:
    """Fill in a table's result without saving it."""
    game = match.snapshot.game
    assert game is not None
    table.status, table.conduct, table.scores = "finished", conduct, scores_at(game)
    table.places = by_conduct(places_at(game), conduct)


def _conduct_at(match: Match) -> list[Conduct]:
    """Say what each seat did. One that kept the table waiting and never moved has missed it."""
    game = match.snapshot.game
    assert game is not None
    [last] = read_moves(match, after=match.last_move - 1)
    held_up, silent = last.input.get("held_up", ()), silent_seats(match)
    waited_for = {*held_up, *timed_out_seats(match)}

    def conduct(seat: int) -> Conduct:
        if seat in silent:
            return "missed" if seat in waited_for else "waited"
        return "left" if game.left[seat] else "stalled" if seat in held_up else "played"

    return [conduct(seat) for seat in game.seats]


def _mark_absent(tournament: Tournament, entries: list[int], match: Match, now: datetime) -> None:
    if tournament.status != "active" or tournament.stage == tournament.stages:
        return
    back = Q(checked_in_at__gt=match.created_at)
    absent = tournament.entries.filter(~back, pk__in=entries, status="playing")
    tell(tournament, absent.values_list("player_id", flat=True), "table_missed", now)
    absent.update(status="absent")
