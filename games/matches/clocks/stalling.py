"""Who never came to a match, and who held it up until its time limit."""

from collections import Counter
from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from itertools import chain, pairwise

from games.matches.models.match import Match
from games.matches.models.outages import Outage
from games.store.moves import every_move

# A turn is slow if it takes more than this share of the match's time, or if it times out.
_SLOW_TURN = 1 / 20
# A seat holds the match up if its slow turns take more than this share of that time,
_TOO_SLOW = 1 / 4
# and more than this many times as long as those of the quickest seat.
_SLOWER = 2


def silent_seats(match: Match, actors: Collection[str] = ("player", "automatic")) -> set[int]:
    """Find the people who have done nothing, whether by hand or through orders or a plan."""
    seats = {seat for seat, one in enumerate(match.snapshot.seats) if one.kind == "human"}
    for move in every_move(match):
        if move.actor in actors and move.seat is not None:
            seats.discard(move.seat)
        if not seats:
            break
    return seats


def timed_out_seats(match: Match) -> set[int]:
    return {seat for seat, counts in enumerate(match.tallies) if counts.get("timeouts")}


def absent_seats(match: Match) -> set[int]:
    """Find those who timed out and did nothing by hand. Automatic moves show no presence."""
    timed_out = timed_out_seats(match)
    return timed_out and timed_out & silent_seats(match, ["player"])


def held_up_by(match: Match, allowed: timedelta, now: datetime) -> list[int]:
    """List the people who kept the others waiting, in a match that was `allowed` so much time."""
    game = match.snapshot.game
    assert game is not None
    slow = [0.0] * match.seat_count
    for seat, seconds, timed_out in _turns(match, now):
        if timed_out or seconds > allowed.total_seconds() * _SLOW_TURN:
            slow[seat] += seconds
    quickest = min(slow[seat] for seat in game.seats if not game.left[seat])
    limit = max(allowed.total_seconds() * _TOO_SLOW, quickest * _SLOWER)
    missing = silent_seats(match) & timed_out_seats(match)
    return [seat for seat in match.snapshot.people if slow[seat] > limit or seat in missing]


def _turns(match: Match, now: datetime) -> Iterator[tuple[int, float, bool]]:
    """Yield the seat and the seconds of each turn that a person took, and whether it timed out.

    Pauses, outages and the break after a round are nobody's time, and nor is a long wait for a
    worker to carry out standing orders.
    """
    outages = list(Outage.objects.filter(ended_at__gt=match.created_at))
    waited: Counter[tuple[int, int]] = Counter()
    timeouts = set()
    for move, following in pairwise(chain(every_move(match), [None])):
        assert move is not None
        snapshot = match.unpack(move.state)
        game = snapshot.game
        if not game or snapshot.status != "active" or game.to_move not in snapshot.people:
            continue
        began = max(move.at, snapshot.turn_began or move.at)
        ended = following.at if following else now
        if following and "since" in following.input:
            ended = datetime.fromisoformat(following.input["since"])
        lost = (min(ended, one.ended_at) - max(began, one.began_at) for one in outages)
        span = ended - began - sum((max(part, timedelta()) for part in lost), timedelta())
        waited[game.turn, game.to_move] += max(0, span // timedelta(milliseconds=1))
        if following and following.input["type"] == "timeout":
            timeouts.add(game.turn)
    for (turn, seat), milliseconds in waited.items():
        yield seat, milliseconds / 1000, turn in timeouts
