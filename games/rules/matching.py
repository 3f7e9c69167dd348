"""Which cards go on which: in turn, on a debt, and out of turn."""

from functools import cache

from games.rules.cards import ALL_CARDS, COLOR_OF, FACE_OF, Card, Color
from games.rules.state import Game


@cache
def cards_matching(top: Card, color: Color | None) -> frozenset[Card]:
    """Return the cards of any edition that go on this one."""
    return frozenset(
        card
        for card in ALL_CARDS
        if COLOR_OF[card] in (None, color) or FACE_OF[card] == FACE_OF[top]
    )


def matches(game: Game, card: Card) -> bool:
    return card in cards_matching(game.top, game.color)


def is_bluff(game: Game, seat: int, card: Card) -> bool:
    """Say whether the seat holds the colour in force, which makes a bluff of this card."""
    if card not in game.rules.played.bluffable or game.rules.wild_draw4 == "free":
        return False
    return any(COLOR_OF[held] == game.color for held in game.hands[seat])


def fits(game: Game, seat: int, card: Card) -> bool:
    """Say whether the seat could play this card on an ordinary turn."""
    return matches(game, card) and not _is_refused_bluff(game, seat, card)


def _is_refused_bluff(game: Game, seat: int, card: Card) -> bool:
    return game.rules.wild_draw4 == "strict" and is_bluff(game, seat, card)


def stacks(game: Game, seat: int, card: Card) -> bool:
    """Say whether, under `stacking`, this card passes on the debt that the seat owes."""
    adds, added = game.symbol(card).draws, game.symbol(game.top).draws
    if not (adds and added):
        return False
    match game.rules.stacking:
        case "same":
            return FACE_OF[card] == FACE_OF[game.top] and fits(game, seat, card)
        case "any":
            return fits(game, seat, card)
        case "rising":
            return adds >= added and not _is_refused_bluff(game, seat, card)
    return False


def playable(game: Game, seat: int, card: Card) -> bool:
    """Say whether the seat may play this card from its hand right now."""
    if seat != game.to_move:
        return card == game.top and open_to_jumps(game)
    match game.phase:
        case "play":
            return fits(game, seat, card)
        case "drawn":
            return card == game.drawn and fits(game, seat, card)
        case "respond":
            return stacks(game, seat, card)
    return False


def playable_cards(game: Game, seat: int) -> list[Card]:
    """List each playable card once, but no bluff, which no order, plan or rule makes one play."""
    held = dict.fromkeys(game.hands[seat])
    return [card for card in held if playable(game, seat, card) and not is_bluff(game, seat, card)]


def open_to_jumps(game: Game) -> bool:
    """Say whether, under `jump_in`, a seat that holds the top card's twin may play it now."""
    return game.rules.jump_in and game.phase == "play" and COLOR_OF[game.top] is not None
