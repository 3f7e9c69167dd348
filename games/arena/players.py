"""Who can sit in the arena: the server's levels, and yardsticks that it does not offer.

Published figures rest on `random`, `rule` and `sprinter`, so their play must never change.
"""

from collections.abc import Sequence
from random import Random

from games.bots import LEVELS, Bot, strong
from games.bots.table import is_bluff
from games.rules.cards import COLOR_OF, most_held_color
from games.rules.events import Event
from games.rules.moves import CHALLENGE, DRAW, PASS, Move
from games.rules.views import View


def random(view: View, events: Sequence[Event], dice: Random) -> Move | None:
    """Play any playable card but a bluff, and name any colour."""
    if view.seat != view.to_move:
        return None
    return _play_one_of(view, _honest_cards(view), view.legal_moves, dice)


def rule(view: View, events: Sequence[Event], dice: Random) -> Move | None:
    """Play a coloured card, else a Wild, else an honest Wild Draw Four in the most-held colour."""
    if view.seat != view.to_move:
        return None
    cards, moves = _honest_cards(view), view.legal_moves
    safe = [card for card in cards if card not in view.rules.played.bluffable]
    mild = [card for card in cards if COLOR_OF[card]] or safe
    if cards and not mild:
        moves = [move for move in moves if move.color == most_held_color(view.hand, view.colors)]
    return _play_one_of(view, mild or cards, moves, dice)


def _honest_cards(view: View) -> list[str]:
    """List the playable cards that are no bluff. A card that is held twice is listed twice."""
    playable = {move.card for move in _without_bluffs(view) if move.type == "play"}
    return [card for card in view.hand if card in playable]


def _without_bluffs(view: View) -> list[Move]:
    return [move for move in view.legal_moves if not is_bluff(view, move.card)]


def _play_one_of(view: View, cards: Sequence[str], moves: Sequence[Move], dice: Random) -> Move:
    if view.phase == "color":
        return dice.choice([move for move in moves if move.type == "choose_color"])
    if not cards:
        return PASS if view.phase == "drawn" else DRAW
    card = dice.choice(cards)
    move = dice.choice([move for move in moves if move.card == card])
    return move._replace(uno=True) if view.uno_is_due(card) else move


def challenger(view: View, events: Sequence[Event], dice: Random) -> Move | None:
    """Play as `rule` does, but challenge every Wild Draw Four."""
    return CHALLENGE if CHALLENGE in view.legal_moves else rule(view, events, dice)


def honest(view: View, events: Sequence[Event], dice: Random) -> Move | None:
    """Play as `strong` does, but never bluff."""
    return strong.decide(view._replace(legal_moves=_without_bluffs(view)), events, dice)


def sprinter(view: View, events: Sequence[Event], dice: Random) -> Move | None:
    """Play as `strong` does, but treat every round as if it were the whole match."""
    return strong.decide(view._replace(rules=view.rules._replace(max_rounds=1)), events, dice)


PLAYERS: dict[str, Bot] = {
    **LEVELS,
    "random": random,
    "rule": rule,
    "challenger": challenger,
    "honest": honest,
    "sprinter": sprinter,
}
