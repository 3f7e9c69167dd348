"""What one seat knows of a round."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from games.bots.memory import Memory
from games.bots.normal import DANGER
from games.bots.strong.features import HOLD, Scene
from games.bots.strong.memory import COLOR_CODES, scene_of
from games.bots.strong.notes import CODES
from games.judging.features import HABITS, note_habit
from games.rules.cards import COLOR_OF, Card, Cards, Color, without
from games.rules.events import DrawReason, Event
from games.rules.matching import cards_matching
from games.rules.options import Rules
from games.rules.shuffle import Shuffler
from games.rules.state import Claim, Game, put
from games.rules.views import view

# None stands for the wilds.
Lack = frozenset[Color | None]
# The standard network can judge a match whatever the values of these options.
_HARMLESS = (
    *("target_score", "max_rounds", "scoring", "hand_size", "teams", "opening_wild"),
    *("uno_call", "wrong_card_penalty", "advice_penalty"),
)


class Knowledge(NamedTuple):
    """What the seat to move knows. In `game`, the hands hold only the cards that it can name."""

    game: Game
    hand_sizes: tuple[int, ...]
    # For each seat, this has the colours that each of some unknown cards is taken not to have.
    lacks: tuple[tuple[Lack, ...], ...]
    # These are the backs that the seat sees, which never include its own.
    backs: tuple[Cards, ...]
    # This is the same knowledge in the form that the standard network takes, where it can judge.
    scene: Scene | None = None
    habits: tuple[int, ...] = (0,) * HABITS


@lru_cache(maxsize=256)
def is_standard(rules: Rules) -> bool:
    """Say whether the standard network was trained on rules that play like these."""
    standard = Rules()
    allowed_for = {name: getattr(standard, name) for name in _HARMLESS}
    return rules.normalized()._replace(**allowed_for) == standard


def knowledge_of(game: Game, events: Sequence[Event]) -> Knowledge:
    """Gather what the seat to move knows, from the round's events as that seat saw them."""
    watcher = Watcher(game.to_move, game)
    watcher.follow(events)
    return watcher.knowledge(game)


class Watcher(Memory):
    """A memory of the cards that each seat is known to hold, and of the colours that it lacks.

    A seat that draws on its turn is taken to hold no wild and nothing of the colour in force.
    """

    def __init__(self, seat: int, game: Game) -> None:
        super().__init__(seat, len(game.seats), game.direction)
        self.known: list[Cards] = [()] * self.seats
        self.lacks: list[list[Lack]] = [[] for _ in game.seats]
        self.habits = [0] * HABITS
        self._standard = is_standard(game.rules)
        self._backs_seen: list[Cards] = [()] * self.seats
        self.story: list[Event] = []

    def follow(self, events: Iterable[Event]) -> None:
        for event in events:
            super().follow((event,))
            self.story.append(event)
            if "backs" in event or "back" in event:
                self._note_backs(event)

    def knowledge(self, game: Game) -> Knowledge:
        """Return what the seat knows on its turn in this game, and nothing else of the game."""
        hands = put(tuple(self.known), self.seat, game.hands[self.seat])
        known = game._replace(
            hands=hands,
            draw_pile=(),
            discard_pile=(game.top,),
            aside=(),
            backs=None,
            claim=game.claim and Claim(game.claim.seat, False, ()),
            shuffler=Shuffler(b""),
        )
        sizes = tuple(map(len, game.hands))
        lacks = tuple(
            tuple(filter(None, lacks))[: size - len(hand)]
            for lacks, size, hand in zip(self.lacks, sizes, hands, strict=True)
        )
        # The standard network has seen no opening colour, and no set position that lacks cards.
        cards = sum(sizes) + len(game.draw_pile) + len(game.discard_pile)
        usual = game.phase != "color" and cards == len(game.side.decks[game.rules.deck])
        scene = scene_of(view(game, self.seat), self.story) if self._standard and usual else None
        return Knowledge(known, sizes, lacks, tuple(self._backs_seen), scene, tuple(self.habits))

    def _note_backs(self, event: Event) -> None:
        seen = self._backs_seen
        if event["type"] == "card_played":
            seen[event["seat"]] = without(seen[event["seat"]], event["back"])
        elif event["type"] == "cards_drawn":
            seen[event["seat"]] += tuple(event["backs"])
        else:
            seen[:] = (tuple(backs or ()) for backs in event["backs"])

    def on_deal(self, sizes: Sequence[int]) -> None:
        self.on_exchange([None] * self.seats, sizes)

    def on_exchange(self, sources: Sequence[int | None], sizes: Sequence[int]) -> None:
        self.known = [() if source is None else self.known[source] for source in sources]
        self.lacks = [[frozenset()] * size for size in sizes]

    def on_flip(self) -> None:
        self.on_deal([len(lacks) for lacks in self.lacks])
        self.known = list(self._backs_seen)

    def on_out(self, seat: int) -> None:
        self.known[seat], self.lacks[seat], self._backs_seen[seat] = (), [], ()

    def on_discard(self, seat: int, cards: Sequence[Card]) -> None:
        for card in cards:
            self._forget(seat, card)

    def on_own_hand(self, cards: Sequence[Card]) -> None:
        self.known[self.seat] = tuple(cards)

    def on_show(self, seat: int, cards: Sequence[Card]) -> None:
        self.known[seat] = tuple((Counter(self.known[seat]) | Counter(cards)).elements())

    def on_play(self, seat: int, card: Card, color: Color) -> None:
        if self._standard:
            self._note_habit(seat, CODES[card], color)
        self._forget(seat, card)

    def _forget(self, seat: int, card: Card) -> None:
        if card in self.known[seat]:
            self.known[seat] = without(self.known[seat], card)
        lacks = self.lacks[seat]
        if could_be := [lack for lack in lacks if COLOR_OF[card] not in lack]:
            lacks.remove(could_be[-1])
        else:  # It drew by choice, so its draws said nothing.
            lacks[:] = [frozenset()] * (len(lacks) - 1)

    def on_draw(self, seat: int, count: int, reason: DrawReason, cards: Sequence[Card]) -> None:
        if reason == "turn":
            self._note_habit(seat, HOLD, self.color)
            self.lacks[seat] = [lack | {self.color, None} for lack in self.lacks[seat]]
        self.known[seat] += tuple(cards)
        self.lacks[seat] += [frozenset()] * count

    def on_pass(self, seat: int) -> None:
        # A draw with `keep` passes before the card is seen, which shows no habit.
        if seat == self.drawer:
            self._note_habit(seat, HOLD, self.color)

    def _note_habit(self, seat: int, card: int, color: Color | None) -> None:
        if seat != self.seat or not self.discards or not self._standard:
            return
        hand = self.known[seat]
        matching = cards_matching(self.discards[-1], self.color)
        fitting = matching.intersection(hand[-1:] if seat == self.drawer else hand)
        note_habit(
            self.habits,
            [CODES[one] for one in hand],
            [CODES[one] for one in fitting],
            card,
            COLOR_CODES[color],
            COLOR_CODES[self.color],
            len(self.lacks[(seat + self.direction) % self.seats]) <= DANGER,
        )
