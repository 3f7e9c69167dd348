"""The modern deck and `seven_zero`."""

import pytest

from games.rules.errors import SetupError
from games.rules.legality import legal_moves
from games.rules.moves import Move
from games.rules.options import CustomCard
from games.rules.turns import apply
from tests.games.rules.table import (
    cards,
    choose_color,
    hand_sizes,
    play,
    position,
    refusal,
    seen,
)

GREENS, YELLOWS = "green-1 green-2", "yellow-1 yellow-2 yellow-3"


def table(hand, effect="none", **fields):
    modern = {"deck": "modern", "custom_card": CustomCard(effect=effect)}
    return position([hand, GREENS, YELLOWS], top="red-3", **modern, **fields)


def test_swap_hands_names_a_colour_and_exchanges_two_hands():
    game = play(table("wild-swap blue-1"), 0, "wild-swap", color="green", target=2)

    assert game.hands == (cards(YELLOWS), cards(GREENS), cards("blue-1"))
    assert (game.color, game.to_move, game.catchable) == ("green", 1, None)


def test_a_swap_is_listed_for_each_colour_and_target():
    plays = [move for move in legal_moves(table("wild-swap blue-1"), 0) if move.type == "play"]

    assert (len(set(plays)), {move.target for move in plays}) == (8, {1, 2})


@pytest.mark.parametrize("target", [None, 0, 3, -1])
def test_a_swap_needs_its_colour_and_then_another_seat(target):
    game = table("wild-swap blue-1")

    assert refusal(play, game, 0, "wild-swap", target=target) == "color_required"
    assert refusal(play, game, 0, "wild-swap", color="red", target=target) == "target_required"


def test_only_the_two_seats_are_told_their_new_hands():
    _, events = apply(table("wild-swap blue-1"), 0, Move("play", "wild-swap", "red", 2))

    told = [seen(events, "hands_exchanged", by=seat).get("hand") for seat in (0, 1, 2, None)]

    assert told == [YELLOWS.split(), None, ["blue-1"], None]


@pytest.mark.parametrize("card", ["wild-swap", "wild-custom", "red-7", "red-0"])
@pytest.mark.parametrize("effect", ["others_draw_2", "shuffle_hands"])
def test_a_last_card_needs_no_target_and_has_no_effect(card, effect):
    game = table(card, effect, seven_zero=True)

    assert {move.target for move in legal_moves(game, 0)} == {None}
    assert play(game, 0, card, color="red").scores == (9, 0, 0)


def custom(effect, hand="blue-1 blue-2", **fields):
    return play(table(f"wild-custom {hand}", effect, **fields), 0, "wild-custom", color="blue")


@pytest.mark.parametrize(
    ("effect", "sizes", "to_move"),
    [("none", [2, 2, 3], 1), ("others_draw_2", [2, 4, 5], 1), ("skip_everyone", [2, 2, 3], 0)],
)
def test_customizable_does_what_it_was_set_to(effect, sizes, to_move):
    game = custom(effect)

    assert (hand_sizes(game), game.to_move, game.color) == (sizes, to_move, "blue")


@pytest.mark.parametrize(("direction", "sizes"), [(1, [2, 3, 2]), (-1, [2, 2, 3])])
def test_pooled_hands_are_dealt_out_from_the_next_seat_on(direction, sizes):
    game = custom("shuffle_hands", direction=direction)

    assert hand_sizes(game) == sizes
    assert sorted(sum(game.hands, ())) == sorted(cards(f"blue-1 blue-2 {GREENS} {YELLOWS}"))


def test_a_seat_stays_catchable_unless_hands_have_moved():
    assert custom("others_draw_2", "blue-1").catchable == 0
    assert custom("shuffle_hands", "blue-1").catchable is None


@pytest.mark.parametrize("card", ["wild-swap", "wild-custom"])
def test_an_opening_modern_wild_only_asks_for_a_colour(card):
    modern = {"deck": "modern", "custom_card": CustomCard(effect="others_draw_2")}
    opened = position(["red-1", GREENS], draw=card, **modern)

    game = choose_color(opened, 1, "red")

    assert (game.hands, game.to_move) == ((("red-1",), cards(GREENS)), 0)


def test_the_classic_deck_has_no_modern_card_for_a_position():
    with pytest.raises(SetupError, match=r"too_many_copies_for_deck.*'most': 0, 'deck': 'classic'"):
        position(["wild-swap", GREENS], top="red-3")


def test_a_seven_exchanges_hands_only_under_seven_zero():
    plain, house = table("red-7 blue-1"), table("red-7 blue-1", seven_zero=True)

    assert play(plain, 0, "red-7", target=1).hands[0] == ("blue-1",)
    assert play(house, 0, "red-7", target=1).hands[:2] == (cards(GREENS), ("blue-1",))
    assert refusal(play, house, 0, "red-7") == "target_required"


@pytest.mark.parametrize(("direction", "sizes"), [(1, [3, 1, 2]), (-1, [2, 3, 1])])
def test_a_zero_passes_every_hand_on_in_the_direction_of_play(direction, sizes):
    game = play(table("red-0 blue-1", seven_zero=True, direction=direction), 0, "red-0")

    assert (hand_sizes(game), game.catchable, game.to_move) == (sizes, None, direction % 3)


@pytest.mark.parametrize("card", ["red-7", "red-0"])
def test_an_opening_seven_or_zero_moves_no_hands(card):
    assert hand_sizes(position(["red-1", GREENS], draw=card, seven_zero=True)) == [1, 2]
