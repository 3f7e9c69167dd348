"""The cards, their colours and their points."""

from collections.abc import Iterable
from typing import Literal, get_args

# A card is its name. An id would let a client follow a hidden card from hand to hand.
Card = str
Cards = tuple[Card, ...]
Color = Literal["red", "yellow", "green", "blue"]
Deck = Literal["classic", "modern"]

COLORS: tuple[Color, ...] = get_args(Color)
NUMBERS = tuple("0123456789")
ACTIONS = ("skip", "reverse", "draw2")
WILD = "wild"
WILD_DRAW4 = "wild-draw4"
WILD_SWAP = "wild-swap"
WILD_CUSTOM = "wild-custom"
WILDS = (WILD, WILD_DRAW4, WILD_SWAP, WILD_CUSTOM)

COLOR_OF: dict[Card, Color | None] = {
    **{f"{color}-{face}": color for color in COLORS for face in NUMBERS + ACTIONS},
    **dict.fromkeys(WILDS),
}
CARDS: Cards = tuple(COLOR_OF)
# The number or symbol. A wild's face is its whole name.
FACE_OF = {card: card if card in WILDS else card.split("-")[1] for card in CARDS}
POINTS = {
    card: int(face) if face in NUMBERS else 20 if face in ACTIONS else 50
    for card, face in FACE_OF.items()
}


def _copies(card: Card) -> int:
    if card in (WILD, WILD_DRAW4):
        return 4
    return 1 if FACE_OF[card] == "0" else 2


# Every shuffle starts from this order, so changing it changes every deal.
_MODERN: Cards = tuple(card for card in CARDS for _ in range(_copies(card)))
DECKS: dict[Deck, Cards] = {
    "classic": tuple(card for card in _MODERN if card not in (WILD_SWAP, WILD_CUSTOM)),
    "modern": _MODERN,
}


def points_in(cards: Iterable[Card]) -> int:
    return sum(POINTS[card] for card in cards)


def without(cards: Cards, card: Card) -> Cards:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


def most_held_color(hand: Cards) -> Color:
    """On a tie, the first of red, yellow, green and blue."""
    return max(COLORS, key=[COLOR_OF[card] for card in hand].count)
