"""A pause, which every person at the table must want and any of them can end."""

from datetime import datetime, timedelta

from games.matches.clocks.deadlines import stop_or_restart_clock
from games.matches.clocks.outages import give_back_lost_time
from games.matches.models.match import Match
from games.matches.models.snapshot import IN_PLAY
from games.matches.moves import take_match
from games.matches.playing import seat_in_play
from games.rules.events import Event
from games.store.recording import Cause, record
from players.models import Player
from uno_api.api.times import rfc3339, to_the_millisecond
from uno_api.db.commits import committed

LONGEST_PAUSE = timedelta(days=30)


@committed()
def pause(*, match_id: str, player: Player, now: datetime) -> Match:
    """Ask for a pause, or agree to one. Asking again changes nothing."""
    match = take_match(match_id, player, now)
    seat, _ = seat_in_play(match, player.pk, *IN_PLAY)
    if match.status == "paused" or seat in match.snapshot.pause_requests:
        return match
    give_back_lost_time(match, now)
    snapshot = match.snapshot
    snapshot = snapshot._replace(pause_requests=(*snapshot.pause_requests, seat))
    events: list[Event] = [{"type": "pause_requested", "seat": seat}]
    if set(snapshot.people) <= set(snapshot.pause_requests):
        until = to_the_millisecond(now) + LONGEST_PAUSE
        until = min(until, match.ends_at or until)
        snapshot = snapshot._replace(status="paused", paused_until=until)
        events.append({"type": "match_paused", "until": rfc3339(until)})
        snapshot = stop_or_restart_clock(snapshot, events, now)
    record(match, snapshot, events, Cause("player", seat, {"type": "pause"}), now)
    return match


@committed()
def resume(*, match_id: str, player: Player, now: datetime) -> Match:
    """End the pause, or clear the requests for one."""
    match = take_match(match_id, player, now)
    seat, _ = seat_in_play(match, player.pk, *IN_PLAY)
    cause = Cause("player", seat, {"type": "resume"})
    if match.status == "paused":
        end_pause(match, cause, now)
    elif match.snapshot.pause_requests:
        events = [{"type": "pause_declined", "seat": seat}]
        record(match, match.snapshot._replace(pause_requests=()), events, cause, now)
    return match


def end_pause(match: Match, cause: Cause, now: datetime) -> None:
    snapshot = match.snapshot._replace(status="active", pause_requests=(), paused_until=None)
    events: list[Event] = [{"type": "match_resumed", "seat": cause.seat}]
    snapshot = stop_or_restart_clock(snapshot, events, match.time_of_move(now))
    record(match, snapshot, events, cause, now)
