"""A player who comes back can tell what their plan played, and why it stopped."""

from typing import get_args

import pytest

from games.rules.stops import Stop
from games.wording.sentences import SENTENCES
from tests.support.autoplay import ALL_ORDERS, notified, plan, planned, played
from tests.support.people import table, url

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
OTHER = "red-1 red-2 red-4 wild-draw4"


def record(caller, match):
    return caller.get(f"{url(match)}/plan")


def recap(caller):
    [item] = caller.get("/me/inbox")["results"]
    return item["since_last_move"]["text"]


def test_every_stop_has_a_sentence():
    assert {f"plan_{stop}" for stop in get_args(Stop)} <= SENTENCES.keys()


@pytest.mark.parametrize(
    ("cards", "rules", "first", "stop"),
    [
        ("blue-2", {}, "red-1", "no_card_fits"),
        ("blue-2 wild-draw4", {}, "red-1", "would_bluff"),
        ("wild-draw4", {"wild_draw4": "strict"}, "red-1", "would_bluff"),
        ("wild-draw4 red-7", {"seven_zero": True}, "red-1", "needs_target"),
        ("red-7", {}, "wild-draw4", "cards_owed"),
    ],
)
def test_a_turn_that_is_left_to_its_player_says_why(clock, ann, bob, cards, rules, first, stop):
    match = table(bob, ann, hands=[OTHER, "red-7 blue-2 wild-draw4"], rules=rules)
    assert "stopped" not in plan(ann, match, cards)

    bob.play(match, first, color="red")
    clock.run()

    assert (record(ann, match)["stopped"], planned(ann, match)) == (stop, cards.split())
    assert recap(ann).endswith(SENTENCES[f"plan_{stop}"])


def test_a_plan_is_not_stopped_while_orders_move_but_is_at_a_card_that_they_drew(clock, ann, bob):
    match = table(ann, bob, hands=["blue-2 blue-4", OTHER], draw="red-9")
    ann.ok("PUT", "/me/autoplay", {"draw": True})
    assert "stopped" not in plan(ann, match, "blue-2")

    clock.run()

    assert record(ann, match)["stopped"] == "card_drawn"


def test_what_was_played_outlasts_a_new_plan_and_the_round_until_the_next_move(clock, ann, bob):
    match = table(ann, bob, hands=["red-5 red-6 blue-1 blue-2", "red-1 red-2"])
    plan(ann, match, "red-5")
    clock.run()
    assert plan(ann, match, "red-6 blue-1")["played"] == ["red-5"]
    bob.play(match, "red-1", uno=True)
    clock.run()

    bob.play(match, "red-2")

    previous = {"round": 1, "played": ["red-5", "red-6"], "stopped": "round_ended"}
    assert record(ann, match)["previous"] == previous
    assert record(bob, match) == {"round": 2, "cards": [], "stop_at_cards": 0}
    while not (moves := ann.view(match)["you"]["legal_moves"]):
        bob.post(f"{url(match)}/moves", bob.view(match)["you"]["legal_moves"][0])
    assert recap(ann).endswith("made 2 moves for you. Your plan ended with its round.")
    ann.post(f"{url(match)}/moves", moves[0])
    assert "previous" not in record(ann, match)


@pytest.mark.parametrize("cards", ["red-5 blue-1", "red-5"], ids=["cards left", "used up"])
def test_the_stop_holds_orders_back_until_the_player_has_moved(clock, ann, bob, cards):
    hands = ["red-5 blue-1 blue-6 green-9", "yellow-5 yellow-1 yellow-6"]
    match = table(ann, bob, hands=hands, draw="green-2")
    ann.ok("PUT", "/me/autoplay", ALL_ORDERS)
    plan(ann, match, cards, stop_at_cards=2)
    clock.run()

    bob.play(match, "yellow-5")
    clock.run(seconds=5)

    assert ann.view(match)["round"]["to_move"] == 0
    assert (record(ann, match)["stopped"], notified(ann)[-1]) == ("opponent_close", "your_turn")
    ann.move(match, "draw", keep=True)
    bob.play(match, "yellow-6", uno=True)
    clock.run(seconds=5)
    assert played(ann, match) == ["red-5", "yellow-5", "yellow-6", "blue-6"]


def test_a_plan_whose_stop_is_already_met_is_refused_and_the_old_one_stays(ann, bob):
    match = table(bob, ann, hands=["red-1 red-2", "red-5 red-6"])
    plan(ann, match, "red-6")
    wish = {"round": 1, "cards": [{"card": "red-5"}], "stop_at_cards": 2}

    [error] = ann.refused("PUT", f"{url(match)}/plan", wish)["errors"]

    assert (error["field"], error["code"]) == ("stop_at_cards", "stop_already_met")
    assert planned(ann, match) == ["red-6"]


def test_the_stop_holds_when_the_same_move_flips_the_cards(clock, ann, bob):
    hands = ["red-flip blue-1 blue-2", "green-1/pink-1 green-2/pink-2"]
    match = table(bob, ann, hands=hands, top="red-3/teal-3", rules={"edition": "flip"})
    ann.ok("PUT", "/me/autoplay", ALL_ORDERS)
    plan(ann, match, "green-1", stop_at_cards=2)

    bob.play(match, "red-flip")
    clock.run(seconds=5)

    assert (ann.view(match)["turn"], record(ann, match)["stopped"]) == (1, "opponent_close")
