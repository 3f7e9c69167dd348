"""The `normal` level: the habits of a sensible person."""

from collections.abc import Sequence
from math import inf
from random import Random

from games.bots.table import flip_risk, is_bluff, is_duel, neighbour, stops
from games.rules.cards import COLOR_OF, FACE_OF, Color, most_held_color
from games.rules.editions.original import WILD_CUSTOM
from games.rules.effects import hand_after
from games.rules.events import Event
from games.rules.moves import CHALLENGE, DRAW, PASS, Move
from games.rules.teams import same_side
from games.rules.views import View

# A hand this short is about to go out.
DANGER = 2


def decide(view: View, events: Sequence[Event], dice: Random) -> Move | None:
    for move in view.legal_moves:
        if move.type in ("call_uno", "catch"):
            return move
    on_turn = view.seat == view.to_move
    if on_turn and view.phase == "color":
        return Move("choose_color", color=_color_to_name(view))
    instead = next((move for move in (DRAW, PASS) if move in view.legal_moves), None)
    plays = [move for move in view.legal_moves if move.type == "play"]
    if instead or not on_turn:
        plays = [move for move in plays if not _is_rash(view, move)]
    if plays:
        best = max(plays, key=lambda move: _appeal(view, move) + dice.random())
        return best._replace(uno=view.uno_is_due(best.card))
    if CHALLENGE in view.legal_moves and dice.random() < _suspicion(view, events):
        return CHALLENGE
    return instead


def _color_to_name(view: View) -> Color:
    if view.rules.played.symbols[view.top].effect != "roulette":
        return most_held_color(view.hand, view.colors)
    # The colour that is held least should come up soonest.
    return min(view.colors, key=[COLOR_OF[card] for card in view.hand].count)


def _is_rash(view: View, move: Move) -> bool:
    """Say whether a move is worse than drawing: it bluffs, or gives away a very short hand."""
    gives_away = len(view.hand) <= DANGER + 1 and _cards_shed(view, move) < -2
    return gives_away or is_bluff(view, move.card)


def _cards_shed(view: View, move: Move) -> float:
    """Count how many fewer cards the seat will hold because hands change places."""
    assert view.seat is not None
    rules, sizes, kept = view.rules, view.hand_sizes, len(view.hand) - 1
    if not kept:
        return 0
    if move.target is not None:
        return 0 if same_side(rules, view.seat, move.target) else kept - sizes[move.target]
    if rules.seven_zero and FACE_OF[move.card] == "0":
        return kept - sizes[neighbour(view, -1)]
    if move.card == WILD_CUSTOM and rules.custom_card.effect == "shuffle_hands":
        return kept - (sum(sizes) - 1) / (len(sizes) - len(view.out))
    return 0


def _appeal(view: View, move: Move) -> float:
    kept = hand_after(view.rules, view.hand, move.card)
    if not kept and len(view.hand) > 1:
        return inf  # A Discard All takes the whole hand along.
    color = COLOR_OF[move.card] or move.color

    # Stay in a colour that can be followed, and shed points on the way. A hand that is swapped
    # goes to someone who should not be able to follow.
    followers = sum(COLOR_OF[card] == color for card in kept)
    appeal = (
        3.0 * (followers if move.target is None else -followers)
        + view.rules.played.points[move.card] / 10
    )
    appeal += 25 * _cards_shed(view, move)
    if COLOR_OF[move.card] is None:
        appeal -= 40
    # A Discard All takes other cards along, and a Flip gives the others their backs.
    appeal += 10 * (len(view.hand) - 1 - len(kept)) - 8 * flip_risk(view, move.card)
    if is_duel(view) and view.rules.played.symbols[move.card].effect == "reverse_draw":
        return appeal - 20  # Its own player owes the cards.
    if view.hand_sizes[neighbour(view)] <= DANGER and stops(view.rules, move.card):
        appeal += 60
    return appeal


def _suspicion(view: View, events: Sequence[Event]) -> float:
    """Return the chance of challenging the wild on top."""
    player = neighbour(view, -1)
    its_moves = [
        event["type"]
        for event in events
        if event["type"] in ("card_played", "cards_drawn")
        and event["seat"] == player
        and event.get("reason", "turn") == "turn"  # A penalty says nothing of the hand.
    ]
    if its_moves[-2:] == ["cards_drawn", "card_played"]:
        return 0.0  # Someone who has just had to draw is short of cards that fit.
    if any(
        event["type"] == "challenged" and event["target"] == player and event["bluff"]
        for event in events
    ):
        return 0.8
    # The more cards that a hand holds, the harder it is to believe that none had the colour.
    return min(0.6, max(0.0, 0.08 * (view.hand_sizes[player] - 2)))
