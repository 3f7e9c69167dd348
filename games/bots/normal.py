"""The `normal` level: the habits of a sensible person."""

from collections.abc import Sequence
from random import Random

from games.rules.cards import COLOR_OF, FACE_OF, POINTS, WILD_DRAW4, most_held_color, without
from games.rules.events import Event
from games.rules.moves import CHALLENGE, DRAW, PASS, Move
from games.rules.views import View

# A hand this short is about to go out.
DANGER = 2
_STOPPERS = ("skip", "draw2", WILD_DRAW4)


def decide(view: View, events: Sequence[Event], dice: Random) -> Move | None:
    for move in view.legal_moves:
        if move.type in ("call_uno", "catch"):
            return move
    if view.seat != view.to_move:
        return None
    if view.phase == "color":
        return Move("choose_color", color=most_held_color(view.hand))
    if plays := [move for move in view.legal_moves if move.type == "play"]:
        best = max(plays, key=lambda move: _appeal(view, move) + dice.random())
        return best._replace(uno=len(view.hand) == 2)
    if CHALLENGE in view.legal_moves and dice.random() < _suspicion(view, events):
        return CHALLENGE
    return PASS if view.phase == "drawn" else DRAW


def _appeal(view: View, move: Move) -> float:
    assert view.seat is not None
    kept = without(view.hand, move.card)
    face = FACE_OF[move.card]
    color = COLOR_OF[move.card] or move.color
    seats = len(view.hand_sizes)

    # Stay in a colour that can be followed, and shed points on the way.
    appeal = 3.0 * sum(COLOR_OF[card] == color for card in kept) + POINTS[move.card] / 10
    if COLOR_OF[move.card] is None:
        appeal -= 40
    if move.card == WILD_DRAW4 and any(COLOR_OF[card] == view.color for card in kept):
        appeal -= 100
    if view.hand_sizes[(view.seat + view.direction) % seats] <= DANGER:
        appeal += 60 if face in _STOPPERS or face == "reverse" else 0
    return appeal


def _suspicion(view: View, events: Sequence[Event]) -> float:
    """How often to challenge the Wild Draw Four on top. A wrong challenge costs two more cards."""
    assert view.seat is not None
    player = (view.seat - view.direction) % len(view.hand_sizes)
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
