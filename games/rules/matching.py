"""Which cards go on which."""

from games.rules.cards import COLOR_OF, FACE_OF, Card
from games.rules.state import Game


def matches(game: Game, card: Card) -> bool:
    color = COLOR_OF[card]
    return color is None or color == game.color or FACE_OF[card] == FACE_OF[game.top]


def would_bluff(game: Game, seat: int) -> bool:
    """A Wild Draw Four is honest when the hand has no card of the colour in force before it."""
    return any(COLOR_OF[card] == game.color for card in game.hands[seat])


def fits(game: Game, seat: int, card: Card) -> bool:
    """Whether the seat could play this card on an ordinary turn."""
    return matches(game, card)
