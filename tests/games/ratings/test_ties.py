"""Some versions of openskill take a tie for a win."""

from openskill.models import PlackettLuce


def test_equal_players_who_tie_keep_equal_ratings():
    model = PlackettLuce()

    first, second, last = model.rate([[model.rating()] for _ in range(3)], ranks=[1, 1, 3])

    assert first[0].mu == second[0].mu > last[0].mu


def test_players_who_tie_for_last_place_both_lose():
    model = PlackettLuce()

    _, second, third = model.rate([[model.rating()] for _ in range(3)], ranks=[1, 2, 2])

    assert second[0].mu == third[0].mu < model.mu
