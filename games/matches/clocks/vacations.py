"""Vacations, which stop one player's correspondence clocks."""

from datetime import UTC, datetime, timedelta
from typing import TypedDict

from django.db import transaction

from games.matches.clocks.deadlines import stop_or_restart_clock
from games.matches.clocks.outages import give_back_lost_time
from games.matches.models.match import Match
from games.matches.models.snapshot import IN_PLAY, Snapshot
from games.matches.models.vacations import Vacation
from games.rules.events import Event
from games.store.recording import Cause, record
from players.directory.finding import lock_player
from players.models import Player
from uno_api.api.errors import invalid
from uno_api.api.times import Time, rfc3339, to_the_millisecond
from uno_api.language.sentences import say

ALLOWANCE = timedelta(days=30)
DAY = timedelta(days=1)

# Asking for the days that were shown a moment ago, or asking twice, gets what is left.
_ROUNDING = DAY / 100


class VacationView(TypedDict):
    """`until` is null when not on vacation. `days_left` is of this calendar year's allowance."""

    until: Time | None
    days_left: float
    days_per_year: int


def vacation_view(player: Player, now: datetime) -> VacationView:
    current = player.vacations.filter(ends_at__gt=now).first()
    return {
        "until": rfc3339(current.ends_at) if current else None,
        "days_left": round(allowance_left(player, now) / DAY, 3),
        "days_per_year": ALLOWANCE.days,
    }


def allowance_left(player: Player, now: datetime) -> timedelta:
    new_year = datetime(now.year, 1, 1, tzinfo=UTC)
    spans = (
        min(vacation.ends_at, now) - max(vacation.began_at, new_year)
        for vacation in player.vacations.filter(ends_at__gt=new_year)
    )
    return max(ALLOWANCE - sum(spans, timedelta()), timedelta())


@transaction.atomic
def book_vacation(*, player: Player, length: timedelta | None, now: datetime) -> None:
    """Book a vacation from now, by default for all that is left. Matches are updated afterwards."""
    lock_player(player)
    left = allowance_left(player, now)
    if length is None and not left:
        raise invalid("days", say("This year's vacation is used up."), "vacation_used_up")
    if length is not None and length > left + _ROUNDING:
        detail = say(
            "That is more than is left of this year's vacation. Days left: {days_left}.",
            days_left=round(left / DAY, 2),
        )
        raise invalid("days", detail, "vacation_too_long")
    ends_at = to_the_millisecond(now + (left if length is None else min(length, left)))
    if not player.vacations.filter(ends_at__gt=now).update(ends_at=ends_at) and ends_at > now:
        player.vacations.create(began_at=now, ends_at=ends_at)
    Player.objects.filter(pk=player.pk).update(unsettled_since=now)


def follow_vacations(match: Match, now: datetime) -> bool:
    """Record who has gone away or come back, and say whether anyone has."""
    if match.status not in IN_PLAY:
        return False
    events: list[Event] = []
    snapshot, began_at = with_vacations(match, match.snapshot, events, now)
    if events:
        if give_back_lost_time(match, now):
            snapshot = match.snapshot._replace(away=snapshot.away)
        # However late the match learns of it, the clock stops as of the vacation's start.
        assert snapshot.game is not None
        at = began_at.get(snapshot.game.to_move, match.time_of_move(now))
        snapshot = stop_or_restart_clock(snapshot, events, at)
        record(match, snapshot, events, Cause("server", None, {"type": "vacation"}), now)
    return bool(events)


def with_vacations(
    match: Match, snapshot: Snapshot, events: list[Event], now: datetime
) -> tuple[Snapshot, dict[int, datetime]]:
    """Return the snapshot with the seats that are away now, and when each of them left."""
    vacations = []
    if match.pace != "live" and match.vacations:
        seats = {snapshot.seats[seat].player_id: seat for seat in snapshot.people}
        current = Vacation.objects.filter(player__in=seats, ends_at__gt=now)
        vacations = sorted({seats[one.player_id]: one for one in current}.items())
    away = {seat: vacation.ends_at for seat, vacation in vacations}
    events += (
        {"type": "vacation_ended", "seat": seat} for seat in snapshot.away if seat not in away
    )
    events += (
        {"type": "vacation_started", "seat": seat, "until": rfc3339(until)}
        for seat, until in away.items()
        if snapshot.away.get(seat) != until
    )
    return snapshot._replace(away=away), {seat: vacation.began_at for seat, vacation in vacations}
