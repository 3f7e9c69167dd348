"""The decisions of a match that are to be reviewed, and what the review found."""

from collections.abc import Iterator
from typing import Literal, NotRequired, TypedDict

from django.db.models import QuerySet

from games.models import Match, Move, Review
from games.models.events import EVENTS
from games.review.judging import Decision, Verdict
from games.review.knowledge import knowledge_of
from games.rules import moves as table
from games.rules.events import Event, redact
from games.selectors.shapes import LegalMove


class JudgedMove(LegalMove):
    uno: NotRequired[bool]


class ReviewedDecision(TypedDict):
    """`seq` is the version of the view in which the seat chose. A chance is of winning the round.

    `loss` is `alternative_chance` minus `chance`. A margin is half the width of a 95% interval.
    """

    seq: int
    round: int
    seat: int
    played: JudgedMove
    chance: float
    margin: float
    alternative: JudgedMove | None
    alternative_chance: float | None
    loss: float | None
    loss_margin: float | None
    verdict: Verdict
    samples: int


class ReviewView(TypedDict):
    """It is `complete` when all of the match's `total` decisions have been judged."""

    status: Literal["pending", "ready"]
    complete: bool
    total: int
    decisions: list[ReviewedDecision]


def review_view(review: Review) -> ReviewView:
    return {
        "status": "pending" if review.due_at else "ready",
        "complete": len(review.decisions) == review.total,
        "total": review.total,
        "decisions": review.decisions,
    }


def decisions_made(match: Match) -> QuerySet[Move]:
    """People's moves on their own turns, in order."""
    turn_moves = [kind for kind in table.MOVE_TYPES if kind not in table.SIDE_MOVES]
    made = match.moves.filter(actor="player", input__type__in=turn_moves)
    return made.exclude(events__0__type="jumped_in").order_by("number")


def next_decisions(match: Match, after: int, limit: int) -> Iterator[tuple[Move, Decision]]:
    """Those that follow the move `after`, as far as the end of one round."""
    moves = list(decisions_made(match).filter(number__gt=after).defer("state")[:limit])
    if not moves:
        return
    number = moves[0].events[0]["round"]
    moves = [move for move in moves if move.events[0]["round"] == number]
    story = match.moves.filter(round=number, number__lt=moves[-1].number).order_by("number")
    next_move = {move.number - 1: move for move in moves}
    states = dict(story.filter(number__in=next_move).values_list("number", "state"))
    events: list[Event] = []
    for before, happened in story.values_list("number", "events"):
        events += (event for event in happened if event.get("round") == number)
        if move := next_move.get(before):
            game = match.unpack(states[before]).game
            assert game is not None
            known = knowledge_of(game, [redact(event, move.seat, EVENTS) for event in events])
            yield move, Decision(known, table.Move(**move.input), seed=match.pk.int + move.number)
