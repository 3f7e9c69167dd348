"""Starting from a set position."""

import pytest

from games.rules.errors import SetupError
from games.rules.options import Rules
from games.rules.positions import Position, check_position
from tests.games.rules.table import cards, hand_sizes, lay_out, position, types

TWO = ["red-1", "blue-2"]


def faulty_field(hands=TWO, **fields):
    with pytest.raises(SetupError) as refused:
        position(hands, **fields)
    return refused.value.field


def test_by_default_seat_0_moves_leftwards_and_the_last_seat_has_dealt():
    game = position([*TWO, "green-3"], top="red-3")

    assert (game.to_move, game.direction, game.dealer, game.scores) == (0, 1, 2, (0, 0, 0))


def test_a_position_may_set_the_turn_the_direction_the_dealer_and_the_scores():
    game = position(TWO, top="red-3", to_move=1, direction=-1, dealer=0, scores=(4, 9))

    assert (game.to_move, game.direction, game.dealer, game.scores) == (1, -1, 0, (4, 9))


def test_hands_are_enough_and_nobody_draws_for_the_deal():
    game, events = lay_out(TWO)

    assert len(game.discard_pile) == 1
    assert types(events)[0] == "round_started"


@pytest.mark.parametrize("top", ["red-skip", "red-reverse", "red-draw2", "wild-draw4"])
def test_the_top_card_has_no_further_effect(top):
    game = position(TWO, top=top, color="red")

    assert (game.to_move, game.direction, game.phase, hand_sizes(game)) == (0, 1, "play", [1, 1])


@pytest.mark.parametrize(
    ("rest", "sizes"), [("draw", (104, 2)), ("discard", (2, 104)), ("out", (2, 2))]
)
def test_unnamed_cards_go_under_either_pile_or_out(rest, sizes):
    game = position(TWO, top="red-3", under="red-4", draw="green-1 green-2", rest=rest)

    assert (len(game.draw_pile), len(game.discard_pile)) == sizes
    assert game.draw_pile[:2] == cards("green-1 green-2")
    assert game.discard_pile[-2:] == cards("red-4 red-3")


def test_a_position_is_read_from_json():
    fields = {"hands": [["red-1"], ["blue-2"]], "discard": ["red-3"], "scores": [1, 2]}

    assert Position.from_json(fields) == Position(
        hands=(("red-1",), ("blue-2",)), discard=("red-3",), scores=(1, 2)
    )


@pytest.mark.parametrize("seats", [2, 4])
def test_there_must_be_one_hand_for_each_seat(seats):
    with pytest.raises(SetupError, match="wrong_hands"):
        check_position(Position(hands=(("red-1",), ("red-2",), ("red-3",))), Rules(), seats)


def test_no_hand_may_be_empty():
    assert faulty_field(["red-1", ""], top="red-3") == "position.hands"


def test_no_card_may_be_named_more_often_than_the_deck_has_it():
    assert faulty_field(["red-0", "red-0"]) == "position"
    assert faulty_field(top="red-1", draw="red-1") == "position"


@pytest.mark.parametrize("seat", [-1, 2])
@pytest.mark.parametrize("field", ["to_move", "dealer"])
def test_a_named_seat_must_exist(field, seat):
    assert faulty_field(top="red-3", **{field: seat}) == f"position.{field}"


@pytest.mark.parametrize("scores", [(0,), (0, 0, 0), (0, 500)])
def test_scores_are_one_for_each_seat_and_short_of_the_target(scores):
    assert faulty_field(top="red-3", scores=scores) == "position.scores"


def test_a_wild_on_top_needs_a_colour():
    assert faulty_field(top="wild") == "position.color"


def test_the_colour_may_not_contradict_the_top_card():
    assert faulty_field(top="red-3", color="blue") == "position.color"


@pytest.mark.parametrize(("field", "value"), [("to_move", 0), ("direction", 1), ("color", "red")])
def test_what_an_opening_card_decides_may_not_be_given(field, value):
    assert faulty_field(draw="red-3", **{field: value}) == f"position.{field}"


@pytest.mark.parametrize("rest", ["out", "discard"])
@pytest.mark.parametrize("draw", ["", "wild-draw4 wild-draw4"])
def test_there_must_be_a_card_to_open_on(draw, rest):
    assert faulty_field(draw=draw, rest=rest) == "position.draw"
