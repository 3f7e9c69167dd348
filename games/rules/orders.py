"""Standing orders and plans: the moves that a seat has decided on before its turn comes.

They belong to a seat and are no part of the `Game`. They choose by what that seat can see.
"""

from collections.abc import Sequence
from functools import reduce
from typing import Annotated, Literal, NamedTuple

from games.rules.cards import COLOR_OF, Card, Color, most_held_color
from games.rules.effects import needs_color, needs_target
from games.rules.errors import IllegalMoveError
from games.rules.events import Event
from games.rules.matching import playable, playable_cards
from games.rules.moves import CHALLENGE, DRAW, PASS, Move
from games.rules.options import Option
from games.rules.state import Game
from games.rules.teams import same_side

Lapse = Literal["hand_exchanged", "opponent_close", "flipped", "out"]
# Only the schema shows these descriptions, and another name keeps them out of the catalogues.
_Order = Option


class Orders(NamedTuple):
    # Stored orders leave the defaults out, so those never change.
    draw: Annotated[
        bool,
        _Order(
            "Draw when no card is playable, pass when that is the only turn move, and take a debt"
            " that can be neither stacked nor challenged."
        ),
    ] = False
    play_drawn: Annotated[bool, _Order("Play a drawn card that fits.")] = False
    only_card: Annotated[bool, _Order("Play when exactly one card name is playable.")] = False
    wild_color: Annotated[
        bool,
        _Order(
            "Let `play_drawn` and `only_card` play a wild, naming the most-held colour, and name"
            " the colour in phase `color`."
        ),
    ] = False
    draw4: Annotated[
        Literal["ask", "draw", "challenge"],
        _Order(
            "The answer to a Wild Draw 4, or in Flip a Wild Draw 2 or a Wild Draw Color,"
            " unless the seat could stack."
        ),
    ] = "ask"


class PlannedCard(NamedTuple):
    card: Card
    color: Color | None = None
    target: int | None = None


class Plan(NamedTuple):
    """The cards that a seat wants played in one round, best first."""

    round: int
    cards: tuple[PlannedCard, ...] = ()
    stop_at_cards: int = 0
    played: tuple[Card, ...] = ()
    lapsed: Lapse | None = None
    # `stop_at_cards` was met, so the seat's orders wait too, until its player has moved.
    asking: bool = False


def planned_move(game: Game, plan: Plan | None) -> tuple[Move, Plan] | None:
    """Return the move that the plan makes now, and the plan without that card."""
    if plan is None or plan.round != game.round or game.phase != "play":
        return None
    cards = playable_cards(game, game.to_move)
    for place, planned in enumerate(plan.cards):
        if planned.card in cards and (move := _play(game, planned)):
            rest = plan.cards[:place] + plan.cards[place + 1 :]
            return move, plan._replace(cards=rest, played=(*plan.played, planned.card))
    return None


def ordered_move(game: Game, orders: Orders) -> Move | None:
    """Return the move that the orders make now, or None if the player must be asked."""
    seat = game.to_move
    cards = playable_cards(game, seat)
    match game.phase:
        case "color" if orders.wild_color:
            return Move("choose_color", color=most_held_color(game.hands[seat], game.side.colors))
        case "respond" if not _could_play(game):
            return _answer_debt(game, orders)
        case "play" if not cards and orders.draw:
            return DRAW
        case "drawn" if orders.draw and not _could_play(game):
            return PASS
        case "play" if len(cards) == 1 and orders.only_card:
            return _play_unplanned(game, cards[0], orders)
        case "drawn" if cards and orders.play_drawn:
            return _play_unplanned(game, cards[0], orders)
    return None


def _could_play(game: Game) -> bool:
    """Say whether the seat has a card to stack, or to play after its draw, even as a bluff."""
    return any(playable(game, game.to_move, card) for card in game.hands[game.to_move])


def _answer_debt(game: Game, orders: Orders) -> Move | None:
    if game.symbol(game.top).bluffable and orders.draw4 == "draw":
        return DRAW
    if game.claim:
        return CHALLENGE if orders.draw4 == "challenge" else None
    return DRAW if orders.draw else None


def _play_unplanned(game: Game, card: Card, orders: Orders) -> Move | None:
    return _play(game, PlannedCard(card)) if COLOR_OF[card] or orders.wild_color else None


def _play(game: Game, planned: PlannedCard) -> Move | None:
    """Make the move for a planned card, or return None if it needs a target and has none."""
    seat, card = game.to_move, planned.card
    if needs_target(game, seat, card) and planned.target not in game.others(seat):
        return None
    named = planned.color or most_held_color(game.hands[seat], game.side.colors)
    color = named if needs_color(game.rules, card) else None
    return Move("play", card, color, planned.target, uno=True)


def checked_plan(game: Game, seat: int, plan: Plan) -> Plan:
    """Check a new plan, and return it as it comes into force. Raises IllegalMoveError."""
    wanted = [planned.card for planned in plan.cards]
    for card, color, target in plan.cards:
        if (held := game.hands[seat].count(card)) < wanted.count(card):
            cause = "too_few_planned_held" if held else "planned_card_not_held"
            raise IllegalMoveError("card_not_in_hand", cause, card=card, held=held)
        if needs_color(game.rules, card) and color not in (None, *game.side.colors):
            colors = list(game.side.colors)
            raise IllegalMoveError("color_required", "planned_color", card=card, colors=colors)
        if target is not None and target not in game.others(seat):
            raise IllegalMoveError("target_required", "planned_target", card=card)
    cards = (
        planned if needs_color(game.rules, planned.card) else planned._replace(color=None)
        for planned in plan.cards
    )
    return _unless_an_opponent_is_close(plan._replace(cards=tuple(cards)), game, seat)


def without_card(plan: Plan, card: Card) -> Plan:
    """Strike a card off the plan, because the seat has played it some other way."""
    for place, planned in enumerate(plan.cards):
        if planned.card == card:
            return plan._replace(cards=plan.cards[:place] + plan.cards[place + 1 :])
    return plan


def plan_after(plan: Plan, game: Game, seat: int, events: Sequence[Event]) -> Plan | None:
    """Return what is left of a seat's plan, now that these events have led to this game."""
    if game.result or game.round != plan.round or game.left[seat]:
        return None
    for event in events:
        if plan.cards and (lapse := _lapse(event, seat)):
            plan = plan._replace(cards=(), lapsed=lapse)
        if event["type"] == "cards_discarded" and event["seat"] == seat:
            plan = reduce(without_card, event["cards"], plan)
    return _unless_an_opponent_is_close(plan, game, seat)


def _lapse(event: Event, seat: int) -> Lapse | None:
    """Say how the event takes from the seat the cards that it planned with, if it does."""
    match event["type"]:
        case "hands_exchanged" if event["hands"][seat] is not None:
            return "hand_exchanged"
        case "flipped":
            return "flipped"
        case "seat_out" if event["seat"] == seat:
            return "out"
    return None


def _unless_an_opponent_is_close(plan: Plan, game: Game, seat: int) -> Plan:
    opponents = (other for other in game.seats_in if not same_side(game.rules, seat, other))
    # The stop outlasts the plan's cards, since orders may be playing on.
    watching = plan.stop_at_cards and plan.lapsed not in ("opponent_close", "out")
    if watching and any(len(game.hands[other]) <= plan.stop_at_cards for other in opponents):
        return plan._replace(cards=(), lapsed="opponent_close", asking=True)
    return plan
