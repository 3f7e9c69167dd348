"""The deck and its points."""

from collections import Counter

import pytest

from games.rules.cards import COLORS, DECK, points_in


def test_the_deck_has_108_cards():
    assert len(DECK) == 108


@pytest.mark.parametrize("color", COLORS)
def test_a_colour_has_one_zero_and_two_of_everything_else(color):
    copies = Counter(card for card in DECK if card.startswith(color))

    pairs = {f"{color}-{face}": 2 for face in [*"123456789", "skip", "reverse", "draw2"]}
    assert copies == {f"{color}-0": 1, **pairs}


def test_there_are_four_of_each_wild():
    assert (DECK.count("wild"), DECK.count("wild-draw4")) == (4, 4)


@pytest.mark.parametrize("number", range(10))
def test_a_number_is_worth_its_face(number):
    assert points_in([f"green-{number}"]) == number


@pytest.mark.parametrize("card", ["red-skip", "blue-reverse", "yellow-draw2"])
def test_an_action_is_worth_20(card):
    assert points_in([card]) == 20


@pytest.mark.parametrize("card", ["wild", "wild-draw4"])
def test_a_wild_is_worth_50(card):
    assert points_in([card]) == 50
