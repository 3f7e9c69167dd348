"""Why a plan makes no move, which its player is told when they come back."""

from typing import Literal, NamedTuple

from games.rules.cards import Card
from games.rules.matching import is_bluff, matches, playable_cards
from games.rules.orders import Lapse, Plan
from games.rules.state import Game, Phase

Stop = Literal[
    Lapse,
    "used_up",
    "round_ended",
    "seat_left",
    "no_card_fits",
    "would_bluff",
    "needs_target",
    "cards_owed",
    "card_drawn",
    "color_needed",
]
_BY_PHASE: dict[Phase, Stop] = {
    "respond": "cards_owed",
    "drawn": "card_drawn",
    "color": "color_needed",
}


class EndedPlan(NamedTuple):
    """What a plan did, before its round ended or a bot took its seat."""

    round: int
    played: tuple[Card, ...]
    stopped: Stop


def why_over(plan: Plan) -> Stop | None:
    """Say why the plan will play nothing more, if that is so."""
    return plan.lapsed or ("used_up" if plan.played and not plan.cards else None)


def why_asked(game: Game, plan: Plan) -> Stop:
    """Say why a plan that still has cards makes no move on this turn of its seat."""
    if game.phase != "play":
        return _BY_PHASE[game.phase]
    seat, cards = game.to_move, {planned.card for planned in plan.cards}
    if cards.intersection(playable_cards(game, seat)):
        return "needs_target"
    if any(matches(game, card) and is_bluff(game, seat, card) for card in cards):
        return "would_bluff"
    return "no_card_fits"


def ended_plan(plan: Plan, game: Game) -> EndedPlan | None:
    """Return the record of a plan that cannot go on in this game, or None for an empty plan."""
    if not (plan.cards or plan.played or plan.lapsed):
        return None
    ending: Stop = "seat_left" if game.round == plan.round else "round_ended"
    return EndedPlan(plan.round, plan.played, why_over(plan) or ending)
