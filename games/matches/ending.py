"""Ending a match or a seat's part in it early: resigning, aborting, and a time limit."""

from datetime import datetime, timedelta

from django.db import transaction

from games.matches.clocks.outages import extend_time_limit, wait_for_a_server
from games.matches.clocks.stalling import held_up_by
from games.matches.finding import find_match
from games.matches.models.events import AbortReason
from games.matches.models.match import Match
from games.matches.models.snapshot import ENDED, IN_PLAY, Snapshot
from games.matches.moves import apply_queue, take_match
from games.matches.playing import require_status
from games.rules import leaving
from games.rules.scoring import call_time
from games.store.recording import Cause, record, record_play
from players.models import Player
from uno_api.api.errors import ApiError
from uno_api.db.commits import committed
from uno_api.language.sentences import say


@transaction.atomic
def abort_match(*, match_id: str, reason: AbortReason = "operator", now: datetime) -> None:
    """Abort a match without applying its queued moves, since one may be what it is stuck on."""
    match = find_match(match_id, lock=True)
    if match.status in ENDED:
        raise ApiError("match_not_active", say("The match has ended."))
    # The table stays as it is. Clocks, pauses and vacations end.
    after = Snapshot("aborted", match.snapshot.seats, match.snapshot.game)
    events = [{"type": "match_aborted", "reason": reason}]
    record(match, after, events, Cause("server", None, {"type": "abort"}), now)
    # Each queued move is rejected now, and its sender gets a receipt that says so.
    apply_queue(match, now)


@transaction.atomic
def end_as_it_stands(*, match_id: str, allowed: timedelta, now: datetime) -> Match:
    """End a match that has had its `allowed` time. A move that got the lock first still counts."""
    match = find_match(match_id, lock=True)
    apply_queue(match, now)
    if match.ended_at or not match.ends_at or now < match.ends_at:
        return match
    if wait_for_a_server(match.ends_at, now) or extend_time_limit(match, allowed, now):
        return match
    assert match.snapshot.game is not None
    held_up = held_up_by(match, allowed, now)
    cause = Cause("server", None, {"type": "time_limit", "held_up": held_up})
    record_play(match, call_time(match.snapshot.game, held_up), cause, now)
    return match


@committed()
def resign(*, match_id: str, player: Player, now: datetime) -> Match:
    """Resign a seat. A player who has timed out may resign too, and then cannot come back."""
    match = take_match(match_id, player, now)
    seat, game = match.snapshot.seat_of(player.pk), match.snapshot.game
    if seat is None or (game and game.left[seat] == "resigned"):
        raise ApiError("not_seated", say("You have no seat in this match to resign."))
    require_status(match, *IN_PLAY)
    assert game is not None
    record_play(match, leaving.resign(game, seat), Cause("player", seat, {"type": "resign"}), now)
    return match
