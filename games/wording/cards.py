"""What people call the cards and their colours."""

from games.rules.cards import COLOR_OF, FACE_OF, Card, Color
from uno_api.language.sentences import marked_as, say_as

_FACES = {
    "skip": marked_as("card", "Skip"),
    "reverse": marked_as("card", "Reverse"),
    "draw2": marked_as("card", "Draw 2"),
    "wild": marked_as("card", "Wild"),
    "wild-draw4": marked_as("card", "Wild Draw 4"),
    "wild-swap": marked_as("card", "Wild Swap"),
    "wild-custom": marked_as("card", "Wild Custom"),
    "draw1": marked_as("card", "Draw 1"),
    "draw4": marked_as("card", "Draw 4"),
    "draw5": marked_as("card", "Draw 5"),
    "flip": marked_as("card", "Flip"),
    "skip-all": marked_as("card", "Skip Everyone"),
    "discard-all": marked_as("card", "Discard All"),
    "wild-draw2": marked_as("card", "Wild Draw 2"),
    "wild-draw6": marked_as("card", "Wild Draw 6"),
    "wild-draw10": marked_as("card", "Wild Draw 10"),
    "wild-draw-color": marked_as("card", "Wild Draw Color"),
    "wild-reverse-draw4": marked_as("card", "Wild Reverse Draw 4"),
    "wild-roulette": marked_as("card", "Wild Color Roulette"),
}
_IN_COLOR = {
    "red": marked_as("card", "Red {face}"),
    "yellow": marked_as("card", "Yellow {face}"),
    "green": marked_as("card", "Green {face}"),
    "blue": marked_as("card", "Blue {face}"),
    "pink": marked_as("card", "Pink {face}"),
    "teal": marked_as("card", "Teal {face}"),
    "orange": marked_as("card", "Orange {face}"),
    "purple": marked_as("card", "Purple {face}"),
}
_WORD_IN_COLOR = {
    # Translators: {face} is such as "Skip" or "Reverse", but never "7" or "Draw 2".
    "red": marked_as("card without a number", "Red {face}"),
    "yellow": marked_as("card without a number", "Yellow {face}"),
    "green": marked_as("card without a number", "Green {face}"),
    "blue": marked_as("card without a number", "Blue {face}"),
    "pink": marked_as("card without a number", "Pink {face}"),
    "teal": marked_as("card without a number", "Teal {face}"),
    "orange": marked_as("card without a number", "Orange {face}"),
    "purple": marked_as("card without a number", "Purple {face}"),
}
_COLORS = {
    "red": marked_as("colour", "red"),
    "yellow": marked_as("colour", "yellow"),
    "green": marked_as("colour", "green"),
    "blue": marked_as("colour", "blue"),
    "pink": marked_as("colour", "pink"),
    "teal": marked_as("colour", "teal"),
    "orange": marked_as("colour", "orange"),
    "purple": marked_as("colour", "purple"),
}


def card_name(card: Card) -> str:
    face, color = FACE_OF[card], COLOR_OF[card]
    name = say_as(*_FACES[face]) if face in _FACES else face
    patterns = _IN_COLOR if face[-1].isdigit() else _WORD_IN_COLOR
    return say_as(*patterns[color], face=name) if color else name


def color_name(color: Color) -> str:
    """Name a colour as in the middle of a sentence."""
    return say_as(*_COLORS[color])


def card_names(cards: list[Card]) -> list[str]:
    # Translators: This stands in place of a list of cards, as in "Ann holds nothing".
    return [card_name(card) for card in cards] or [say_as("no cards", "nothing")]
