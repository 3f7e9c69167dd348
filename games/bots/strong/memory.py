"""What a seat can work out from the events that it has seen."""

from collections.abc import Sequence

from games.bots.strong.features import Scene
from games.bots.strong.notes import (
    BELIEVED,
    CHALLENGED,
    CODES,
    OF_THE_HAND,
    SIZE,
    TRAITS,
    WIDTH,
    note_play,
    note_slyness,
    note_turn_draw,
)
from games.rules.cards import CARDS, COLORS, DECKS, Color
from games.rules.events import Event
from games.rules.views import View

_COPIES = {name: [deck.count(card) for card in CARDS] for name, deck in DECKS.items()}
# Under an opening wild no colour is in force, and any will do.
COLOR_CODES: dict[Color | None, int] = {None: 0, **{name: n for n, name in enumerate(COLORS)}}


def scene_of(view: View, events: Sequence[Event]) -> Scene:
    """The events may begin in the middle of the round. Less is known then."""
    assert view.seat is not None
    memory = _Memory(view)
    for event in events:
        if recall := _RECALL.get(event["type"]):
            recall(memory, event)
    for row, size in zip(memory.notes, view.hand_sizes, strict=True):
        if row[SIZE] != size:
            row[: TRAITS + 1] = [*(min(count, size) for count in row[:TRAITS]), size]

    rules, hand = view.rules, [CODES[card] for card in view.hand]
    unseen = _COPIES[rules.deck].copy()
    for card in (*hand, *(memory.discards or [CODES[view.top]])):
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


class _Memory:
    def __init__(self, view: View) -> None:
        self.rules = view.rules
        self.notes = [[0] * WIDTH for _ in view.hand_sizes]
        self.discards: list[int] = []
        self.color = 0
        self.direction = view.direction
        # The seat whose drawn card is the next to be played or kept.
        self.drawer: int | None = None

    def round_started(self, event: Event) -> None:
        self.notes = [_blank(size) for size in event["hand_sizes"]]
        self.discards = [CODES[event["top"]]]
        self.direction, self.drawer = event["direction"], None
        self.color_chosen(event)

    def color_chosen(self, event: Event) -> None:
        self.color = COLOR_CODES[event["color"]]

    def reversed(self, event: Event) -> None:
        self.direction = event["direction"]

    def reshuffled(self, event: Event) -> None:
        del self.discards[:-1]

    def turn_started(self, event: Event) -> None:
        self.drawer = event["seat"] if event["phase"] == "drawn" else None

    def card_played(self, event: Event) -> None:
        seat, card, color = event["seat"], CODES[event["card"]], COLOR_CODES[event["color"]]
        note_play(self.notes[seat], card, self.color, color, seat == self.drawer)
        self.discards.append(card)
        self.color = color

    def cards_drawn(self, event: Event) -> None:
        row = self.notes[event["seat"]]
        row[SIZE] += event["count"]
        if event["reason"] == "turn" and self.discards:
            note_turn_draw(row, self.color, self.discards[-1])
        elif event["reason"] == "wild_draw4":
            row[BELIEVED] += 1

    def passed(self, event: Event) -> None:
        if self.rules.drawn_card != "always_ask":
            note_slyness(self.notes[event["seat"]])

    def challenged(self, event: Event) -> None:
        self.notes[event["seat"]][CHALLENGED] += 1
        if event["bluff"]:
            note_slyness(self.notes[event["target"]])

    def hands_exchanged(self, event: Event) -> None:
        hands = [row[:OF_THE_HAND] for row in self.notes]
        if event["how"] == "swapped":
            one, other = event["seat"], event["target"]
            hands[one], hands[other] = hands[other], hands[one]
        elif event["how"] == "passed":
            hands = hands[-self.direction :] + hands[: -self.direction]
        else:
            hands = [_blank(size)[:OF_THE_HAND] for size in event["hand_sizes"]]
        for row, hand in zip(self.notes, hands, strict=True):
            row[:OF_THE_HAND] = hand


def _blank(size: int) -> list[int]:
    row = [0] * WIDTH
    row[SIZE] = size
    return row


# Each method is named for the event that it takes in.
_RECALL = {name: method for name, method in vars(_Memory).items() if not name.startswith("_")}
