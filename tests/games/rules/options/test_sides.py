"""`teams` and `scoring`."""

import pytest

from games.rules.errors import SetupError
from games.rules.legality import legal_moves
from games.rules.moves import Move
from games.rules.scoring import standings
from games.rules.turns import apply
from tests.games.rules.table import (
    catch,
    draw,
    hand_sizes,
    play,
    position,
    refusal,
    resign,
    seen,
)

HANDS = ["red-5", "blue-9", "wild", "green-1"]


def table(hands=HANDS, **fields):
    return position(hands, top="red-3", **fields)


def test_partners_share_a_score_that_counts_only_the_opponents_cards():
    game, events = apply(table(teams=True), 0, Move("play", "red-5"))

    assert (game.scores, seen(events, "round_ended")["points"]) == ((10, 0, 10, 0), 10)


def test_a_team_wins_and_ranks_together():
    game = play(table(teams=True, target_score=10), 0, "red-5")

    assert game.result.winners == (0, 2)
    assert standings(game, game.result) == [(0, 1, 10), (2, 1, 10), (1, 3, 0), (3, 3, 0)]


def test_going_out_wins_a_single_round_for_the_team_even_for_no_points():
    game = table(["red-5", "blue-0", "wild", "green-0"], teams=True, max_rounds=1)

    assert play(game, 0, "red-5").result.winners == (0, 2)


def test_only_an_opponent_can_catch():
    game = play(table(["red-5 red-6", *HANDS[1:]], teams=True), 0, "red-5")

    assert legal_moves(game, 2) == []
    assert refusal(catch, game, 2, 0) == "move_not_allowed"
    assert hand_sizes(catch(game, 3, 0))[0] == 3


def test_a_team_has_left_only_when_all_its_seats_have():
    game = resign(table(teams=True), 1)

    assert resign(game, 0).result is None
    assert resign(game, 3).result == ((0, 2), "forfeit")


def test_a_partner_who_has_left_does_not_share_the_win():
    game = play(resign(table(teams=True, target_score=10), 0), 0, "red-5")

    assert game.result.winners == (2,)
    assert standings(game, game.result)[-1] == (0, 4, 10)


def test_a_position_gives_partners_one_score():
    with pytest.raises(SetupError, match="partners_scores_differ"):
        table(teams=True, scores=(5, 0, 6, 0))


def test_under_lowest_each_seat_adds_its_own_cards():
    game, events = apply(table(scoring="lowest"), 0, Move("play", "red-5"))

    assert (game.scores, seen(events, "round_ended")["points"]) == ((0, 9, 50, 1), 60)


def test_under_lowest_the_lowest_total_wins_when_any_reaches_the_target():
    game = play(table(scoring="lowest", scores=(90, 30, 450, 60)), 0, "red-5")

    assert game.result == ((1,), "target_score")
    assert [standing.seat for standing in standings(game, game.result)] == [1, 3, 0, 2]


def test_under_lowest_a_team_adds_the_cards_of_all_its_seats():
    game, events = apply(table(scoring="lowest", teams=True), 0, Move("play", "red-5"))

    assert (game.scores, seen(events, "round_ended")["points"]) == ((50, 10, 50, 10), 10)


def test_under_lowest_a_blocked_round_adds_nothing():
    game = draw(draw(table(["blue-1", "blue-2"], scoring="lowest", rest="out"), 0), 1)

    assert (game.round, game.scores) == (2, (0, 0))
