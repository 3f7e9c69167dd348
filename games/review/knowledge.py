"""What one seat knows of a round, and the games that could lie behind it."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from operator import add
from random import Random
from typing import NamedTuple

from games.rules.cards import COLOR_OF, DECKS, Card, Cards, Color, without
from games.rules.events import Event
from games.rules.shuffle import SEED_BYTES, Shuffler
from games.rules.state import Claim, Game, put

# At about this rate a challenge neither gains nor loses, so nobody is faulted for a guess.
BLUFF_RATE = 0.25
# None stands for the wilds.
Lack = frozenset[Color | None]


class Knowledge(NamedTuple):
    """In `game`, the piles and hands hold only the cards that the seat can name."""

    game: Game
    hand_sizes: tuple[int, ...]
    draw_pile: int
    discard_pile: int
    unseen: Cards
    # By seat, for each of some unknown cards, the colours that it is taken not to have.
    lacks: tuple[tuple[Lack, ...], ...]

    def imagine(self, dice: Random) -> Game:
        """One of the games that the seat cannot tell from the real one."""
        game = self.game
        pool = dice.sample(self.unseen, len(self.unseen))
        guessed = [tuple(_take(pool, lack) for lack in lacks) for lacks in self.lacks]
        # Those that were passed over lie on top, and would all go to the first hand.
        dice.shuffle(pool)
        cards = iter(pool)

        def filled(known: Cards, size: int) -> Cards:
            return (*islice(cards, size - len(known)), *known)

        return game._replace(
            hands=tuple(map(filled, map(add, game.hands, guessed), self.hand_sizes)),
            draw_pile=filled((), self.draw_pile),
            discard_pile=filled(game.discard_pile, self.discard_pile),
            claim=game.claim and game.claim._replace(bluff=dice.random() < BLUFF_RATE),
            shuffler=Shuffler(dice.randbytes(SEED_BYTES)),
        )


def _take(pool: list[Card], lack: Lack) -> Card:
    return pool.pop(next((at for at, card in enumerate(pool) if COLOR_OF[card] not in lack), 0))


def knowledge_of(game: Game, events: Sequence[Event]) -> Knowledge:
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
    lacks = tuple(
        tuple(filter(None, lacks))[: size - len(hand)]
        for lacks, size, hand in zip(_lacks(events, len(sizes)), sizes, hands, strict=True)
    )
    piles = len(game.draw_pile), len(game.discard_pile)
    return Knowledge(known, sizes, *piles, tuple(unseen.elements()), lacks)


def _lacks(events: Sequence[Event], seats: int) -> list[list[Lack]]:
    """Who draws on their turn is taken to hold no wild and nothing of the colour in force."""
    hands: list[list[Lack]] = [[]] * seats
    color = None
    for event in events:
        kind = event["type"]
        if kind in ("round_started", "hands_exchanged"):
            hands = [[frozenset()] * size for size in event["hand_sizes"]]
        elif kind == "cards_drawn":
            hand = hands[event["seat"]]
            if event["reason"] == "turn":
                hand[:] = (lack | {color, None} for lack in hand)
            hand += [frozenset()] * event["count"]
        elif kind == "card_played":
            hand = hands[event["seat"]]
            if could_be := [lack for lack in hand if COLOR_OF[event["card"]] not in lack]:
                hand.remove(could_be[-1])
            else:  # It drew by choice, so its draws said nothing.
                hand[:] = [frozenset()] * (len(hand) - 1)
        color = event.get("color", color)
    return hands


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
