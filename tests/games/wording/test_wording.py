"""Every card has a name of its own, and every event of the table a sentence."""

from typing import get_args

import pytest

from games.bots import LEVELS
from games.matches.views.seat_names import seat_name
from games.rules.cards import ALL_CARDS
from games.rules.events import TABLE_EVENTS, DrawReason, Exchange
from games.rules.options import Rules
from games.rules.state import EndReason, Left
from games.wording.cards import card_name
from games.wording.events import event_part, part_in_words

NAMES = ["ann", "{bob}"]
FIELDS = {
    **{"seat": 0, "target": 1, "by": 1, "dealer": 1, "winner": 0, "winners": [0, 1], "round": 2},
    **{"card": "wild", "top": "red-1", "cards": ["red-2"], "color": "red", "count": 1, "points": 1},
}
CASES = {
    "cards_drawn": [{"reason": reason} for reason in get_args(DrawReason)],
    "challenged": [{"bluff": True}, {"bluff": False}],
    "flipped": [{"side": "light"}, {"side": "dark"}],
    "hands_exchanged": [{"how": how} for how in get_args(Exchange)],
    "seat_left": [{"reason": reason} for reason in get_args(Left)],
    "match_ended": [{"reason": reason} for reason in get_args(EndReason)],
}


def told(kind, reader=None, **fields):
    return part_in_words(event_part({"type": kind} | FIELDS | fields, Rules()), NAMES, reader)


def test_no_two_cards_share_a_name():
    assert len(set(map(card_name, ALL_CARDS))) == len(ALL_CARDS)
    assert [card_name("red-draw2"), card_name("wild-draw4")] == ["Red Draw 2", "Wild Draw 4"]


@pytest.mark.parametrize("kind", sorted(TABLE_EVENTS.keys() - {"turn_started"}))
def test_each_case_of_an_event_has_its_own_sentence(kind):
    sentences = [told(kind, **fields) for fields in CASES.get(kind, [{}])]

    assert all(sentences)
    assert len(set(sentences)) == len(sentences)


def test_the_reader_is_you_wherever_they_stand_in_the_sentence():
    assert told("uno_caught", reader=0) == "{bob} caught you for not calling UNO."
    assert told("uno_caught", reader=1) == "You caught ann for not calling UNO."
    assert told("round_ended", reader=0) == "You went out in round 2, for 1 point."


def test_every_bot_has_a_name():
    assert [seat_name(None, level) for level in LEVELS] == [f"{level} bot" for level in LEVELS]
