"""What a seat remembers, as the numbers that the network was trained on."""

import json
from collections.abc import Sequence

from games.bots.memory import Memory
from games.bots.strong.features import DISPUTE, HOLD, Scene
from games.bots.strong.notes import (
    BELIEVED,
    CHALLENGED,
    CODES,
    OF_THE_HAND,
    SIZE,
    SLY,
    TRAITS,
    WIDTH,
    note_play,
    note_slyness,
    note_turn_draw,
)
from games.rules.cards import COLOR_OF, Card, Color
from games.rules.editions.original import CARDS, COLORS, DECKS
from games.rules.events import DrawReason, Event
from games.rules.moves import CHALLENGE, Move
from games.rules.views import View

_COPIES = {name: [deck.count(card) for card in CARDS] for name, deck in DECKS.items()}
# Under an opening wild no colour is in force, and any will do.
COLOR_CODES: dict[Color | None, int] = {None: 0, **{name: n for n, name in enumerate(COLORS)}}


def coded(move: Move, color: int) -> tuple[int, int]:
    """Return the codes of a move's card, and of the colour that it leaves in place of `color`."""
    if not move.card:
        return DISPUTE if move == CHALLENGE else HOLD, color
    return CODES[move.card], COLOR_CODES[COLOR_OF[move.card] or move.color]


class Noted(list[Event]):
    """Written notes, which a bot takes in place of the events that they sum up."""

    def __init__(self, notes: str | None) -> None:
        self.notes = notes


def take_notes(view: View, notes: str | None, events: Sequence[Event]) -> str:
    """Add these events to the round's earlier notes, if any. A spectator's events are enough."""
    memory = _Notes(view, notes)
    memory.follow(events)
    return memory.written()


def scene_of(view: View, events: Sequence[Event]) -> Scene:
    """Gather what the seat knows. It knows less if the events begin in the middle of the round."""
    assert view.seat is not None
    memory = _Notes(view, events.notes if isinstance(events, Noted) else None)
    memory.follow(events)
    for row, size in zip(memory.notes, view.hand_sizes, strict=True):
        if row[SIZE] != size:
            row[: TRAITS + 1] = [*(min(count, size) for count in row[:TRAITS]), size]

    rules, hand = view.rules, [CODES[card] for card in view.hand]
    unseen = _COPIES[rules.deck].copy()
    for card in (*hand, *(CODES[card] for card in memory.discards or [view.top])):
        if unseen[card]:
            unseen[card] -= 1
    return Scene(
        hand=hand,
        unseen=unseen,
        notes=memory.notes,
        seat=view.seat,
        direction=view.direction,
        color=COLOR_CODES[view.color],
        has_drawn=view.phase == "drawn",
        debt=view.pending_draw,
        teams=rules.teams,
        stacking=rules.stacking != "off",
        seven_zero=rules.seven_zero,
        jump_in=rules.jump_in,
        challenges=rules.wild_draw4 == "challenge",
    )


class _Notes(Memory):
    """A memory that keeps one row of `notes.py` for each seat."""

    def __init__(self, view: View, written: str | None) -> None:
        super().__init__(view.seat or 0, len(view.hand_sizes), view.direction)
        self.rules = view.rules
        self.notes = [_blank(0) for _ in view.hand_sizes]
        if written:
            self.color, self.direction, self.drawer, discards, notes = json.loads(written)
            self.discards = [CARDS[code] for code in discards]
            # Stored notes of another width are ignored, since their columns have other meanings.
            if len(notes[0]) == WIDTH:
                self.notes = notes

    def written(self) -> str:
        discards = [CODES[card] for card in self.discards]
        kept = [self.color, self.direction, self.drawer, discards, self.notes]
        return json.dumps(kept, separators=(",", ":"))

    def on_deal(self, sizes: Sequence[int]) -> None:
        self.notes = [_blank(size) for size in sizes]

    def on_exchange(self, sources: Sequence[int | None], sizes: Sequence[int]) -> None:
        hands = [
            (_blank(size) if source is None else self.notes[source])[:OF_THE_HAND]
            for source, size in zip(sources, sizes, strict=True)
        ]
        for row, hand in zip(self.notes, hands, strict=True):
            row[:OF_THE_HAND] = hand

    def on_play(self, seat: int, card: Card, color: Color) -> None:
        before, after = COLOR_CODES[self.color], COLOR_CODES[color]
        note_play(self.notes[seat], CODES[card], before, after, seat == self.drawer)

    def on_draw(self, seat: int, count: int, reason: DrawReason, cards: Sequence[Card]) -> None:
        row = self.notes[seat]
        row[SIZE] += count
        if reason == "turn" and self.discards:
            note_turn_draw(row, COLOR_CODES[self.color], CODES[self.discards[-1]])
        elif reason == "wild_draw4":
            row[BELIEVED] += 1

    def on_pass(self, seat: int) -> None:
        # Under `always_ask` a pass does not show that the card fits. It casts doubt on the notes
        # only when this seat has been seen to hold a card back.
        if self.rules.drawn_card != "always_ask" or self.notes[seat][SLY]:
            note_slyness(self.notes[seat])

    def on_challenge(self, seat: int, target: int, bluff: bool) -> None:
        self.notes[seat][CHALLENGED] += 1
        if bluff:
            note_slyness(self.notes[target])


def _blank(size: int) -> list[int]:
    row = [0] * WIDTH
    row[SIZE] = size
    return row
