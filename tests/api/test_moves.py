"""Moves over HTTP."""

import pytest

from tests.people import table, url

pytestmark = pytest.mark.django_db


def test_a_move_is_answered_with_the_view_after_it_and_its_own_events(ann, bob):
    match = table(ann, bob, hands=["red-5 blue-1 blue-2", "green-1"])

    answer = ann.play(match, "red-5")

    assert answer["you"]["hand"] == ["blue-1", "blue-2"]
    assert [event["type"] for event in answer["events"]] == ["card_played", "turn_started"]
    assert answer["events"] == ann.events(match, after=match["version"])
    assert answer["events"][-1]["seq"] == answer["version"]
    assert answer["events"][-1]["deadline"] == answer["clock"]["deadline"]


def test_a_catch_leaves_the_next_move_fresh_and_a_turn_move_makes_it_stale(ann, bob, cat):
    match = table(ann, bob, cat, hands=["red-5 blue-1", "red-1 green-2 green-3", "red-2 blue-2"])
    ann.play(match, "red-5", expected_turn=0)
    cat.move(match, "catch", target=0)
    bob.play(match, "red-1", expected_turn=1)

    late = {"type": "play", "card": "red-2", "expected_turn": 1}

    assert cat.refused("POST", f"{url(match)}/moves", late)["code"] == "stale_turn"
