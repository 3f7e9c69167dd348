"""Ending a round, and ending a match."""

from collections.abc import Collection, Iterable
from operator import add
from typing import NamedTuple

from games.rules.events import Event
from games.rules.state import EndReason, Game, Result
from games.rules.teams import same_side, side_of

ROUND_LIMIT = 1_000
# A seat that is out counts as holding this many points.
OUT_POINTS = 250


class Standing(NamedTuple):
    seat: int
    rank: int
    score: int


def score_round(game: Game, events: list[Event], winner: int | None) -> Game:
    """Score the round, which is blocked if it has no winner. That may end the match."""
    points = 0
    if winner is not None:
        points = points_held(game, game.seats) - points_held(game, side_of(game, winner))
        gains = (_gain(game, seat, winner, points) for seat in game.seats)
        game = game._replace(scores=tuple(map(add, game.scores, gains)))
    events.append(
        {
            "type": "round_ended",
            "winner": winner,
            "points": points,
            "hands": [list(hand) for hand in game.hands],
            "scores": list(game.scores),
        }
    )
    if result := walkover(game) or _result_on_points(game, winner):
        return end_match(game, events, result)
    return game


def round_winner(game: Game) -> int | None:
    """Return the seat that has played its last card, or that alone is in, if there is one."""
    if all(game.hands):
        return None
    seats = game.seats_in
    return next((seat for seat in seats if len(seats) == 1 or not game.hands[seat]), None)


def points_held(game: Game, seats: Iterable[int]) -> int:
    points = game.rules.played.points
    return sum(
        OUT_POINTS if seat in game.out else sum(points[card] for card in game.hands[seat])
        for seat in seats
    )


def _gain(game: Game, seat: int, winner: int, points: int) -> int:
    """Return what a round adds to a seat's score, which its partners share."""
    if game.rules.scoring == "lowest":
        return points_held(game, side_of(game, seat))
    return points if same_side(game.rules, seat, winner) else 0


def _merit(game: Game, seat: int) -> int:
    return -game.scores[seat] if game.rules.scoring == "lowest" else game.scores[seat]


def _stayed(game: Game, seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(seat for seat in seats if not game.left[seat])


def walkover(game: Game) -> Result | None:
    """Return the result if so many seats have left that the match cannot go on."""
    if not any(game.left):
        return None
    stayed = _stayed(game, game.seats)
    if game.plays_on and any(game.humans[seat] for seat in stayed):
        return None
    if stayed and all(same_side(game.rules, seat, stayed[0]) for seat in stayed):
        return Result(stayed, "forfeit")
    if not any(game.humans[seat] for seat in stayed):
        return Result((), "abandoned")
    return None


def _result_on_points(game: Game, went_out: int | None) -> Result | None:
    reason: EndReason
    if max(game.scores) >= game.rules.target_score:
        reason = "target_score"
    elif game.round >= (game.rules.max_rounds or ROUND_LIMIT):
        reason = "max_rounds"
    else:
        return None
    if game.rules.max_rounds == 1 and went_out is not None:
        winners = _stayed(game, side_of(game, went_out))
        if winners:
            return Result(winners, reason)
    stayed = _stayed(game, game.seats)
    best = max(_merit(game, seat) for seat in stayed)
    return Result(tuple(seat for seat in stayed if _merit(game, seat) == best), reason)


def call_time(game: Game, held_up: Collection[int]) -> tuple[Game, list[Event]]:
    """End the match as it stands. The round is not scored, but its hands decide between equals.

    The seats that held the match up cannot win it, unless all did.
    """
    stayed = _stayed(game, game.seats)
    worth = {
        seat: (_merit(game, seat), seat not in game.out, -points_held(game, side_of(game, seat)))
        for seat in [seat for seat in stayed if seat not in held_up] or stayed
    }
    winners = tuple(seat for seat in worth if worth[seat] == max(worth.values()))
    events: list[Event] = []
    return end_match(game, events, Result(winners, "time_limit")), events


def end_match(game: Game, events: list[Event], result: Result) -> Game:
    events.append({"type": "match_ended", "winners": list(result.winners), "reason": result.reason})
    return game._replace(result=result, catchable=None, pending_draw=0, claim=None, drawn=None)


def standings(game: Game, result: Result) -> list[Standing]:
    """Rank the winners first, and the rest by score. Equals share a rank, and leavers come last."""
    worth = [
        (False, False, 0) if game.left[seat] else (True, seat in result.winners, _merit(game, seat))
        for seat in game.seats
    ]
    table = [
        Standing(seat, 1 + sum(other > worth[seat] for other in worth), game.scores[seat])
        for seat in game.seats
    ]
    return sorted(table, key=lambda standing: standing.rank)
