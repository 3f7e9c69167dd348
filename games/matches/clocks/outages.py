"""Giving players back the time that they lost through no fault of theirs."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.matches.clocks.bank import after_outages
from games.matches.clocks.clock_steps import mend_heartbeat
from games.matches.finding import find_match
from games.matches.models.match import Match
from games.matches.models.outages import Heartbeat, Outage
from games.matches.models.snapshot import Snapshot
from games.store.moves import every_move
from games.store.recording import Cause, record
from games.store.schedule import begins_too_late, bots_act_at, is_bot, reschedule
from uno_api.api.times import rfc3339, to_the_millisecond
from uno_api.db.clock_skew import horizon

BEAT = timedelta(seconds=0.5)
# A shorter silence may be a busy server, and is not made up for.
SHORTEST_OUTAGE = 3 * BEAT
_LATE_REMINDER = timedelta(minutes=1)
_LATE_WORKER = timedelta(seconds=10)


def beat() -> None:
    """Say that a server can take moves, and note how long it is since any could."""
    last = _last_beat()
    # The time is read only now, since the wait for the database is part of the gap.
    now = timezone.now()
    if last is None:
        Heartbeat.objects.bulk_create([Heartbeat(pk=1, at=now)], ignore_conflicts=True)
        return
    if last > horizon(now):
        mend_heartbeat(last, now)
        return
    # Of servers that race, one wins. None holds a lock, which if it froze would silence the rest.
    unchanged = Heartbeat.objects.filter(at=last, at__lt=now)
    if now - last <= SHORTEST_OUTAGE:
        unchanged.update(at=now)
        return
    with transaction.atomic():
        if unchanged.update(at=now):
            Outage.objects.create(began_at=last, ended_at=now)


def _last_beat() -> datetime | None:
    return Heartbeat.objects.values_list("at", flat=True).first()


def wait_for_a_server(deadline: datetime, now: datetime) -> datetime | None:
    """Return when to look again, or None if a server was up after this deadline fell."""
    last = _last_beat()
    if last is None or last >= deadline:
        return None
    return now + (BEAT / 2 if now - last < SHORTEST_OUTAGE else 2 * BEAT)


def give_back_lost_time(match: Match, now: datetime) -> bool:
    """Move the deadline by the outages that fell in this turn, and say whether any did."""
    moved, shown = after_outages(match.snapshot), match.snapshot.deadline
    if not (shown and moved.deadline and moved.turn_began) or moved.deadline == shown:
        return False
    # After an outage a worker may have thousands to move. Until then, the turn looked to be over.
    looked_over = max(shown, moved.turn_began)
    late = max(now, timezone.now()) - looked_over
    if late > (moved.deadline - looked_over) / 2:
        moved = moved._replace(deadline=to_the_millisecond(moved.deadline + late))
    _move_deadline(match, moved, now)
    return True


def deadline_after_outages(
    began: datetime, deadline: datetime, waits: Iterable[tuple[datetime, datetime]] = ()
) -> datetime:
    """Move the end of a span of time by the outages, and any other `waits`, that fell in it."""
    outages = Outage.objects.filter(ended_at__gt=began, ended_at__lte=horizon(timezone.now()))
    counted_until = began
    for start, end in sorted([*outages.values_list("began_at", "ended_at"), *waits]):
        if (start := max(start, counted_until)) < min(end, deadline):
            deadline, counted_until = deadline + (end - start), end
    return to_the_millisecond(deadline)


def note_late_worker(match: Match, now: datetime) -> None:
    """In a match with a time limit, record a long wait for a bot's move or an automatic one."""
    game, automatic_at = match.snapshot.game, match.automatic_at
    if not (match.ends_at and game and match.status == "active"):
        return
    due = bots_act_at(match) if is_bot(game, game.to_move) else automatic_at
    if due is None or now - (since := max(due, match.updated_at)) <= _LATE_WORKER:
        return
    _move_deadline(match, match.snapshot, now, since=rfc3339(since))
    # The move stays due from the same moment, so that the wait is not taken from a time bank.
    match.automatic_at = automatic_at
    reschedule(match)


def extend_time_limit(match: Match, allowed: timedelta, now: datetime) -> bool:
    """Move `ends_at` by the outages since the deal, and say whether that leaves time to play."""
    note_late_worker(match, now)
    waits = [
        (datetime.fromisoformat(move.input["since"]), move.at)
        for move in every_move(match)
        if "since" in move.input
    ]
    ends_at = deadline_after_outages(match.created_at, match.created_at + allowed, waits)
    if ends_at <= now:
        return False
    if ends_at != match.ends_at:
        match.ends_at = ends_at
        _move_deadline(match, match.snapshot, now)
    return True


def restart_misdated_turn(match: Match, now: datetime) -> bool:
    """If a wrong clock dated the turn's start ahead, begin it now with the time that it had."""
    snapshot = match.snapshot
    if not (snapshot.turn_began and begins_too_late(match, min(match.updated_at, horizon(now)))):
        return False
    began = min(snapshot.turn_began, to_the_millisecond(now))
    moved = snapshot._replace(
        turn_began=began,
        deadline=snapshot.deadline and snapshot.deadline - (snapshot.turn_began - began),
        top_since=snapshot.top_since and min(snapshot.top_since, began),
    )
    _move_deadline(match, moved, now)
    return True


def make_up_for_late_reminder(match: Match, now: datetime) -> bool:
    """Move the deadline if the reminder is late, so that the player gets the whole warning."""
    if not (match.remind_at and match.deadline):
        return False
    late = now - match.remind_at
    if late < max(_LATE_REMINDER, (match.deadline - match.remind_at) / 2):
        return False
    deadline = to_the_millisecond(match.deadline + late)
    _move_deadline(match, match.snapshot._replace(deadline=deadline), now)
    return True


def _move_deadline(match: Match, moved: Snapshot, now: datetime, **facts: str) -> None:
    events = [{"type": "clock_moved", "deadline": rfc3339(moved.deadline)}]
    record(match, moved, events, Cause("server", None, {"type": "outage", **facts}), now)


def correct_clock(*, match: Match, now: datetime) -> None:
    """Give back an outage's time as a live match is opened, or its clock would seem to run out."""
    began = match.snapshot.turn_began
    if match.pace != "live" or match.deadline is None or began is None:
        return
    if Outage.objects.filter(ended_at__gt=began, began_at__lt=match.deadline).exists():
        with transaction.atomic():
            give_back_lost_time(find_match(str(match.pk), lock=True), now)
