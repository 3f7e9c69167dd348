"""What a review has found, and what that adds up to for each person."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Literal, NotRequired, TypedDict, cast

from games.judging.equity import Score
from games.judging.judging import MARKED, Verdict
from games.judging.reasons import Reason, ReasonCode
from games.judging.summary import PlayedRound, account
from games.matches.models.match import Match
from games.matches.views.shapes import LegalMove
from games.reviews.models import AnyReview, Review, RoundReview
from games.wording.reasons import reason_in_words

COSTLIEST = 5


class JudgedMove(LegalMove):
    keep: NotRequired[bool]


class ReasonArgs(TypedDict):
    """What a reason speaks of. Each `reason_code` always has the same of these.

    `played` and `better` are the cards of a move and of its alternative, and `card` is the one that
    a hint speaks of. `color` is the colour after the move, or the one held in a bluff, and `other`
    the colour after the alternative. `count` is a number of cards, which the alternative would
    have made `fewer` or `more`.
    """

    card: NotRequired[str]
    played: NotRequired[str]
    better: NotRequired[str]
    color: NotRequired[str]
    other: NotRequired[str]
    count: NotRequired[int]
    fewer: NotRequired[int]
    more: NotRequired[int]
    points: NotRequired[int]


class ReviewedDecision(TypedDict):
    """`seq` is the version of the view in which the seat chose. A chance is of winning the round.

    `loss` is `alternative_chance` minus `chance`, and `match_loss` what the move cost in the chance
    of winning the match. `only_move` means that there was no alternative but a bluff. `automatic`
    marks a move that standing orders made. A margin is a rule of thumb.

    A mistake or a blunder has a `reason` where a fact of the position explains it, worded from
    `reason_code` and `reason_args`. A review that an earlier release made may have a `reason` with
    no code, and another `method` than `network`. By `rollouts`, a margin is half the width of a 95%
    interval over `samples` deals.
    """

    seq: int
    round: int
    seat: int
    played: JudgedMove
    automatic: NotRequired[bool]
    chance: float
    margin: float
    alternative: JudgedMove | None
    alternative_chance: float | None
    loss: float | None
    loss_margin: float | None
    match_loss: float
    verdict: Verdict
    reason: str | None
    reason_code: ReasonCode | None
    reason_args: ReasonArgs
    method: Literal["network", "rollouts", "guess"]
    samples: int


class SeatSummary(TypedDict):
    """The seat's chance of winning the match changed by `luck` plus `gifts` minus `loss`.

    `loss` is what its own decisions cost, and `gifts` what the others' gave it. `costliest` has
    the `seq` of up to five of its decisions, the worst first.
    """

    seat: int
    loss: float
    gifts: float
    luck: float
    costliest: list[int]


class ReviewView(TypedDict):
    """It is `complete` when all `total` decisions are judged, and has a `summary` when ready."""

    status: Literal["pending", "ready"]
    complete: bool
    total: int
    decisions: list[ReviewedDecision]
    summary: NotRequired[list[SeatSummary]]


def review_view(match: Match, review: AnyReview, only_round: int | None = None) -> ReviewView:
    rounds = dict(_rounds(match))
    decisions = [
        _completed(stored, rounds[stored["round"]].before)
        for stored in review.decisions
        if only_round in (None, stored["round"])
    ]
    # A review of the whole match is soon past the one round that was asked for.
    passed = only_round and review.decisions and review.decisions[-1]["round"] > only_round
    if review.due_at and not passed:
        return {
            "status": "pending",
            "complete": len(decisions) == review.total,
            "total": review.total,
            "decisions": decisions,
        }
    found = [(one["round"], one["seat"], one["match_loss"]) for one in decisions]
    losses: dict[int, list[float]] = defaultdict(lambda: [0.0] * match.seat_count)
    of_bots = review.bot_losses if isinstance(review, Review) else None
    for number, seat, loss in [*found, *(of_bots or ())]:
        losses[number][seat] += loss
    played = [
        one._replace(losses=losses[number])
        for number, one in rounds.items()
        if only_round in (None, number)
    ]
    people = [seat for seat, one in enumerate(match.snapshot.seats) if one.kind == "human"]
    return {
        "status": "ready",
        "complete": True,
        "total": len(decisions),
        "decisions": decisions,
        "summary": [
            _summary(seat, played, decisions)
            for seat in ([review.seat] if isinstance(review, RoundReview) else people)
        ],
    }


def _rounds(match: Match) -> Iterator[tuple[int, PlayedRound]]:
    position = match.position or {}
    scores = position.get("scores") or [0] * match.seat_count
    before = Score(match.rules, tuple(scores), position.get("round", 1) - 1)
    for row in match.rounds.order_by("number"):
        after = Score(match.rules, tuple(row.scores), row.number) if row.scores else None
        yield row.number, PlayedRound(before, after, row.winner, ())
        before = after or before


def _completed(stored: dict[str, Any], score: Score) -> ReviewedDecision:
    """Word a decision's reason, and fill in what older code did not store. Its verdict stays."""
    found: dict[str, Any] = {"reason": None, "reason_code": None, "reason_args": {}} | stored
    if "match_loss" not in stored:
        found |= {"match_loss": 0.0, "method": "rollouts"}
        if stored["verdict"] in MARKED:
            found["match_loss"] = round(stored["loss"] * score.swing(stored["seat"]), 4)
            if stored["played"] | {"uno": True} == stored["alternative"]:
                card = stored["played"]["card"]
                found |= {"reason_code": "forgot_uno", "reason_args": {"played": card}}
    if found["reason_code"]:
        found["reason"] = reason_in_words(Reason(found["reason_code"], found["reason_args"]))
    return cast(ReviewedDecision, {"method": "network", "samples": 0} | found)


def _summary(
    seat: int, rounds: list[PlayedRound], decisions: list[ReviewedDecision]
) -> SeatSummary:
    costly = [one for one in decisions if one["seat"] == seat and one["match_loss"]]
    costly.sort(key=lambda one: -one["match_loss"])
    found = account(seat, rounds)
    # What a bot did with a seat that its player had left is not that player's loss.
    loss = sum(one["match_loss"] for one in costly)
    return {
        "seat": seat,
        "loss": round(float(loss), 4),
        "gifts": round(found.gifts - (found.loss - loss), 4),
        "luck": round(found.luck, 4),
        "costliest": [one["seq"] for one in costly[:COSTLIEST]],
    }
