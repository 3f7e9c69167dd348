"""What the server does by itself: queued, automatic and bots' moves, timeouts and reminders."""

import logging
from datetime import datetime, timedelta
from random import Random, SystemRandom

from games.bots import DEFAULT_LEVEL, LEVELS
from games.matches import hooks
from games.matches.bot_memory import recall
from games.matches.clocks.outages import (
    BEAT,
    give_back_lost_time,
    make_up_for_late_reminder,
    note_late_worker,
    restart_misdated_turn,
    wait_for_a_server,
)
from games.matches.clocks.pausing import end_pause
from games.matches.clocks.vacations import follow_vacations
from games.matches.finding import find_with_players
from games.matches.models.match import Match
from games.matches.moves import apply_queue
from games.matches.orders.giving import move_automatically
from games.rules.leaving import time_out
from games.rules.legality import essential
from games.rules.state import Game
from games.rules.turns import apply
from games.rules.views import view
from games.store.notifying import notify_seats
from games.store.recording import Cause, record_play
from games.store.schedule import (
    bots_act_at,
    bots_with_moves,
    is_bot,
    next_due,
    reschedule,
    wake_worker_on_commit,
)
from uno_api.db.commits import committed
from uno_api.db.leases import lease
from uno_api.db.watchdog import DATABASE_TROUBLE

logger = logging.getLogger(__name__)

PUT_OFF = timedelta(seconds=60)
# This is short, since a bot waits for it to run out if the database fails just after the sweep.
LEASE = timedelta(seconds=1.5)


def advance(*, match_id: str, now: datetime, dice: Random | None = None) -> None:
    """Do the one thing that is due, if any. Running it twice, early or late is harmless."""
    try:
        with committed():
            if match := find_with_players(str(match_id), lock=True):
                _advance(match, now, dice or SystemRandom())
    except DATABASE_TROUBLE:
        raise
    except Exception:
        logger.exception("Match %s could not be advanced, and is put off", match_id)
        Match.objects.filter(pk=match_id).update(due_at=now + PUT_OFF)


def _advance(match: Match, now: datetime, dice: Random) -> None:
    last_move, snapshot = match.last_move, match.snapshot
    apply_queue(match, now)
    if match.last_move != last_move or restart_misdated_turn(match, now):
        return
    if match.status == "waiting" and _has_come(now, match.starts_at, match.expires_at):
        for listener in hooks.lobby_due:
            listener(match, now)
    elif _has_come(now, snapshot.paused_until):
        end_pause(match, Cause("server", None, {"type": "resume"}), now)
    # Nobody is timed out or reminded on a vacation that the match has yet to learn of.
    elif not (
        _has_come(now, snapshot.deadline, match.remind_at, *snapshot.away.values())
        and follow_vacations(match, now)
    ):
        _advance_play(match, now, dice)


def _advance_play(match: Match, now: datetime, dice: Random) -> None:
    note_late_worker(match, now)
    game = match.snapshot.game
    bots_are_due = False
    if game and match.status == "active":
        clock_is_due = not match.automatic_at and _has_come(now, match.deadline, match.remind_at)
        if clock_is_due and not is_bot(game, game.to_move) and _run_clock(match, game, now):
            return
        bots_are_due = bots_act_at(match) <= now
        if bots_are_due and _move_a_bot(match, game, now, dice):
            return
    if _has_come(now, match.automatic_at):
        move_automatically(match, now)
        return
    reschedule(match, due_at=next_due(match, bots_declined=bots_are_due))


def _run_clock(match: Match, game: Game, now: datetime) -> bool:
    """Remind the person to move, or time them out. Return True if `due_at` has been set anew."""
    assert match.deadline is not None
    if match.deadline <= now and (again := wait_for_a_server(match.deadline, now)):
        reschedule(match, due_at=again)
        if again - now < BEAT:
            wake_worker_on_commit(match)
        return True
    if give_back_lost_time(match, now) or make_up_for_late_reminder(match, now):
        return True
    if match.deadline <= now:
        cause = Cause("server", game.to_move, {"type": "timeout"})
        record_play(match, time_out(game, match.clock.max_timeouts), cause, now)
        return True
    match.remind_at = None
    notify_seats(match, [(game.to_move, "deadline_near")], now)
    for listener in hooks.reminded:
        listener(match, now)
    return False


def _has_come(now: datetime, *moments: datetime | None) -> bool:
    return any(moment and moment <= now for moment in moments)


def _move_a_bot(match: Match, game: Game, now: datetime, dice: Random) -> bool:
    for seat in bots_with_moves(game):
        level, seen = match.snapshot.seats[seat].level or DEFAULT_LEVEL, view(game, seat)
        if match.seeded:
            dice = Random(f"{match.seed} {game.turn} {seat}")
        if move := LEVELS[level](seen, recall(match, level, seen), dice):
            cause = Cause("bot", seat, essential(game, seat, move).as_json())
            record_play(match, apply(game, seat, move), cause, now)
            return True
    return False


def lease_overdue(*, now: datetime) -> list[str]:
    """Lease the most overdue matches, which other sweeps then leave alone for a while."""
    overdue = Match.objects.filter(due_at__lte=now).order_by("due_at")
    return [str(match_id) for match_id in lease(overdue, "due_at", now, LEASE)]
