"""What any bot can read off its view: who sits next, and what the others' backs show."""

from collections.abc import Iterable

from games.rules.cards import COLOR_OF, Card
from games.rules.options import Rules
from games.rules.teams import same_side
from games.rules.views import View

# About this share of the cards on either side of Flip are weapons.
_USUAL_WEAPONS = 0.29
_STOPS = ("skip", "skip_everyone", "reverse", "reverse_draw", "draw", "draw_color", "roulette")


def neighbour(view: View, way: int = 1) -> int:
    """Return the next seat that is in, or with `way` -1 the one before."""
    assert view.seat is not None
    seats, step = len(view.hand_sizes), way * view.direction
    seat = (view.seat + step) % seats
    while seat in view.out:
        seat = (seat + step) % seats
    return seat


def rivals(view: View) -> list[int]:
    """List the seats that are in, and are not on the viewer's side."""
    assert view.seat is not None
    seats = (seat for seat in range(len(view.hand_sizes)) if seat not in view.out)
    return [seat for seat in seats if not same_side(view.rules, view.seat, seat)]


def is_duel(view: View) -> bool:
    return len(view.hand_sizes) - len(view.out) == 2


def is_bluff(view: View, card: Card) -> bool:
    """Say whether the viewer would lose a challenge of this card."""
    at_risk = card in view.rules.played.bluffable and view.rules.wild_draw4 == "challenge"
    return at_risk and any(COLOR_OF[held] == view.color for held in view.hand)


def stops(rules: Rules, card: Card) -> bool:
    """Say whether the card takes the turn from the next seat."""
    return rules.played.symbols[card].effect in _STOPS


def armament(rules: Rules, cards: Iterable[Card]) -> float:
    """Count how many more weapons these cards are than usual. A weapon stops a seat, or is wild."""
    return sum((stops(rules, card) or not COLOR_OF[card]) - _USUAL_WEAPONS for card in cards)


def flip_risk(view: View, card: Card) -> float:
    """If the card is a Flip, return the armament that it gives the rival with the fewest cards."""
    if view.rules.played.symbols[card].effect != "flip":
        return 0
    leader = min(rivals(view), key=view.hand_sizes.__getitem__)
    return armament(view.rules, view.backs[leader] or ())
