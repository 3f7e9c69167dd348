"""What one seat knows of a round, and the games that could lie behind it."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from random import Random
from typing import NamedTuple

from games.rules.cards import DECKS, Card, Cards, without
from games.rules.events import Event
from games.rules.shuffle import SEED_BYTES, Shuffler
from games.rules.state import Claim, Game, put

# At about this rate a challenge neither gains nor loses, so nobody is faulted for a guess.
BLUFF_RATE = 0.25


class Knowledge(NamedTuple):
    """In `game`, the piles and hands hold only the cards that the seat can name."""

    game: Game
    hand_sizes: tuple[int, ...]
    draw_pile: int
    discard_pile: int
    unseen: Cards

    def imagine(self, dice: Random) -> Game:
        """One of the games that the seat cannot tell from the real one."""
        game = self.game
        cards = iter(dice.sample(self.unseen, len(self.unseen)))

        def filled(known: Cards, size: int) -> Cards:
            return (*islice(cards, size - len(known)), *known)

        return game._replace(
            hands=tuple(map(filled, game.hands, self.hand_sizes)),
            draw_pile=filled((), self.draw_pile),
            discard_pile=filled(game.discard_pile, self.discard_pile),
            claim=game.claim and game.claim._replace(bluff=dice.random() < BLUFF_RATE),
            shuffler=Shuffler(dice.randbytes(SEED_BYTES)),
        )


def knowledge_of(game: Game, events: Iterable[Event]) -> Knowledge:
    """For the seat to move. `events` are the round's so far, as that seat saw them."""
    seat = game.to_move
    memory = _Memory(seat, len(game.seats))
    for event in events:
        memory.note(event)
    hands = put(memory.hands, seat, game.hands[seat])
    known = game._replace(
        hands=hands,
        draw_pile=(),
        discard_pile=memory.discards,
        claim=game.claim and Claim(game.claim.seat, False, ()),
        shuffler=Shuffler(b""),
        # Only this round matters, and nobody's leaving cuts it short.
        rules=game.rules._replace(max_rounds=1),
        left=(None,) * len(game.seats),
    )
    unseen = Counter(DECKS[game.rules.deck]) - Counter(sum(hands, memory.discards))
    sizes = tuple(map(len, game.hands))
    return Knowledge(
        known, sizes, len(game.draw_pile), len(game.discard_pile), tuple(unseen.elements())
    )


class _Memory:
    """The cards that a seat has seen go to each hand and to the discard pile."""

    def __init__(self, seat: int, seats: int) -> None:
        self.seat = seat
        self.hands: tuple[Cards, ...] = ((),) * seats
        self.discards: Cards = ()
        self.direction = 1

    def note(self, event: Event) -> None:
        match event["type"]:
            case "round_started":
                self.hands = put(((),) * len(self.hands), self.seat, tuple(event["hand"]))
                self.discards, self.direction = (event["top"],), event["direction"]
            case "reversed":
                self.direction = event["direction"]
            case "reshuffled":
                self.discards = self.discards[-1:]
            case "card_played":
                self.discards += (event["card"],)
                if event["card"] in (hand := self.hands[event["seat"]]):
                    self.hands = put(self.hands, event["seat"], without(hand, event["card"]))
            case "cards_drawn" if "cards" in event:
                self.hands = put(self.hands, self.seat, (*self.hands[self.seat], *event["cards"]))
            case "wrong_card":
                self._show(event["seat"], [event["card"]])
            case "challenged" if "hand" in event:
                self._show(event["target"], event["hand"])
            case "hands_exchanged":
                self._exchange(event)

    def _show(self, seat: int, cards: list[Card]) -> None:
        known = Counter(self.hands[seat]) | Counter(cards)
        self.hands = put(self.hands, seat, tuple(known.elements()))

    def _exchange(self, event: Event) -> None:
        old, seats = self.hands, len(self.hands)
        if event["how"] == "swapped":
            one, other = event["seat"], event["target"]
            self.hands = put(put(old, one, old[other]), other, old[one])
        elif event["how"] == "passed":
            self.hands = tuple(old[(seat - self.direction) % seats] for seat in range(seats))
        else:
            self.hands = ((),) * seats
        if "hand" in event:
            self.hands = put(self.hands, self.seat, tuple(event["hand"]))
