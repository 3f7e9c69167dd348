"""Moves over HTTP."""

import pytest
from django.utils import timezone

from games.lobby.seating import join
from games.matches.clocks.pausing import resume
from games.matches.moves import make_move
from games.models import Match
from games.rules.editions.original import COLORS
from games.rules.moves import Move
from players.models import Player
from tests.support.people import lobby, table, url

pytestmark = pytest.mark.django_db


def test_a_move_is_answered_with_the_view_after_it_and_its_own_events(ann, bob):
    match = table(ann, bob, hands=["red-5 blue-1 blue-2", "green-1"])

    answer = ann.play(match, "red-5")

    assert answer["you"]["hand"] == ["blue-1", "blue-2"]
    assert [event["type"] for event in answer["events"]] == ["card_played", "turn_started"]
    assert answer["events"] == ann.events(match, after=match["version"])
    assert answer["events"][-1]["seq"] == answer["version"]
    assert answer["events"][-1]["deadline"] == answer["clock"]["deadline"]


def test_a_move_that_waited_behind_a_later_one_leaves_the_next_turn_its_whole_time(ann, bob, clock):
    match = table(ann, bob, hands=["red-5 blue-1 blue-2", "green-1"], clock={"turn_seconds": 30})
    arrived, player = timezone.now(), Player.objects.get(public_id=ann.id)
    clock.skip(seconds=2)
    bob.act(match, "pause")

    made = make_move(match_id=match["id"], player=player, move=Move("play", "red-5"), now=arrived)

    assert made.at > arrived
    assert (made.match.deadline - made.at).total_seconds() == 30


def test_a_deal_or_a_resumption_that_waited_takes_no_time_from_the_turn(ann, bob, cat, clock):
    match, arrived = lobby(ann, "open", "open", clock={"turn_seconds": 30}), timezone.now()
    hers = {"match_id": match["id"], "player": Player.objects.get(public_id=cat.id)}
    clock.skip(seconds=2)
    bob.join(match)

    dealt = join(**hers, code=match["invite_code"], now=arrived)
    for person in (ann, bob, cat):
        person.act(match, "pause")
    resumed = resume(**hers, now=arrived)

    assert [(one.deadline - one.updated_at).total_seconds() for one in (dealt, resumed)] == [30, 30]


def test_a_catch_leaves_the_next_move_fresh_and_a_turn_move_makes_it_stale(ann, bob, cat):
    match = table(ann, bob, cat, hands=["red-5 blue-1", "red-1 green-2 green-3", "red-2 blue-2"])
    ann.play(match, "red-5", expected_turn=0)
    cat.move(match, "catch", target=0)
    bob.play(match, "red-1", expected_turn=1)

    late = {"type": "play", "card": "red-2", "expected_turn": 1}

    assert cat.refused("POST", f"{url(match)}/moves", late)["code"] == "stale_turn"


def test_legal_moves_list_each_move_once_and_a_wild_for_each_colour(ann, bob):
    match = table(ann, bob, hands=["red-5 red-5 wild blue-1", "green-1"])

    assert match["you"]["legal_moves"] == [
        {"type": "play", "card": "red-5"},
        *({"type": "play", "card": "wild", "color": color} for color in COLORS),
        {"type": "draw"},
    ]
    assert bob.view(match)["you"]["legal_moves"] == []


def test_a_call_and_a_catch_are_listed_out_of_turn(ann, bob, cat):
    match = table(ann, bob, cat, hands=["red-5 blue-1", "green-1", "green-2"])

    view = ann.play(match, "red-5")

    assert (view["round"]["catchable"], view["you"]["legal_moves"]) == (0, [{"type": "call_uno"}])
    assert cat.view(match)["you"]["legal_moves"] == [{"type": "catch", "target": 0}]


def test_a_call_leaves_the_turn_and_its_deadline_alone(clock, ann, bob):
    match = table(ann, bob, hands=["red-5 blue-1", "green-1"])
    before = ann.play(match, "red-5")
    clock.skip(seconds=2)

    after = ann.move(match, "call_uno")

    assert (after["turn"], after["clock"]["deadline"]) == (1, before["clock"]["deadline"])
    assert bob.refusal(match, "moves", {"type": "catch", "target": 0}) == "move_not_allowed"


def test_the_uno_flag_calls_with_the_card(ann, bob):
    match = table(ann, bob, hands=["red-5 blue-1", "green-1"])

    assert ann.play(match, "red-5", uno=True)["round"]["catchable"] is None


def test_a_drawn_card_that_fits_is_played_or_kept(ann, bob):
    match = table(ann, bob, hands=["red-5", "green-1"], draw="red-9")

    view = ann.move(match, "draw")

    assert (view["round"]["phase"], view["you"]["drawn"]) == ("drawn", "red-9")
    assert view["you"]["legal_moves"] == [{"type": "play", "card": "red-9"}, {"type": "pass"}]
    assert ann.refusal(match, "moves", {"type": "play", "card": "red-5"}) == "card_not_playable"
    assert ann.move(match, "pass")["round"]["to_move"] == 1


def test_an_opening_wild_has_no_colour_until_the_dealer_names_one(ann):
    match = ann.create(position={"hands": [["red-5"], ["red-6"]], "draw": ["wild"], "dealer": 0})

    assert (match["round"]["phase"], match["round"]["color"]) == ("color", None)
    assert ann.refusal(match, "moves", {"type": "choose_color"}) == "color_required"
    assert ann.move(match, "Choose-Color", color="BLUE")["round"]["color"] == "blue"


@pytest.mark.parametrize("card", ["WILD-DRAW4", "Wild Draw4", "wild_draw4"])
def test_names_are_read_in_any_case_and_with_any_separator(ann, bob, card):
    match = table(ann, bob, hands=["wild-draw4 blue-1 blue-2", "green-1"])

    view = ann.move(match, "PLAY", card=card, color="Blue")

    expected = {"top": "wild-draw4", "color": "blue", "phase": "respond", "pending_draw": 4}
    assert view["round"].items() >= expected.items()


def test_a_colour_or_target_that_the_card_has_no_use_for_is_ignored(ann, bob):
    match = table(ann, bob, hands=["red-5 blue-1", "green-1"])

    assert ann.play(match, "red-5", color="blue", target=7)["round"]["color"] == "red"


def test_the_turn_number_runs_on_across_rounds(ann, bob):
    view = ann.play(table(ann, bob, hands=["red-5", "green-1"]), "red-5")

    assert (view["turn"], view["round"]["number"], view["seats"][0]["score"]) == (1, 2, 1)


def test_a_finished_match_shows_its_last_round_with_nobody_to_move(ann, bob):
    match = table(ann, bob, hands=["red-5", "wild"], rules={"target_score": 50})

    view = ann.play(match, "red-5")

    assert view["round"].items() >= {"top": "red-5", "to_move": None, "phase": None}.items()
    assert (view["result"]["winners"], view["result"]["reason"]) == ([0], "target_score")
    assert (view["status"], view["ended_at"]) == ("finished", view["updated_at"])
    assert bob.view(match)["you"]["legal_moves"] == []


def test_the_first_error_that_applies_is_the_answer_and_nothing_changes(ann, bob, cat, stranger):
    hands = ["wild blue-1", "green-1"]
    match = table(ann, bob, hands=hands, visibility="public")
    private, waiting = table(ann, bob), lobby(ann, "open", visibility="public")
    stale = {"type": "pass", "expected_turn": 9}
    before = list(Match.objects.order_by("pk").values())

    for caller, where, move, status, code in [
        (stranger, private, b" " * 65537, 413, "too_large"),
        (stranger, private, b"{", 401, "unauthenticated"),
        (cat, private, {"type": "play", "card": "grey-1"}, 400, "invalid_request"),
        (cat, private, stale, 404, "not_found"),
        (cat, waiting, stale, 403, "not_seated"),
        (ann, waiting, stale, 409, "match_not_active"),
        (bob, match, stale, 409, "stale_turn"),
        (bob, match, {"type": "pass"}, 409, "not_your_turn"),
        (ann, match, {"type": "choose_color"}, 422, "move_not_allowed"),
        (ann, match, {"type": "play", "card": "wild-draw4"}, 422, "card_not_in_hand"),
        (ann, match, {"type": "play", "card": "blue-1"}, 422, "card_not_playable"),
        (ann, match, {"type": "play", "card": "wild"}, 422, "color_required"),
    ]:
        problem = caller.refused("POST", f"{url(where)}/moves", move)
        assert (problem["status"], problem["code"]) == (status, code)
    assert list(Match.objects.order_by("pk").values()) == before


def test_a_catch_needs_another_seat_as_its_target(ann, bob):
    match = table(ann, bob, hands=["red-5 blue-1", "green-1"])
    ann.play(match, "red-5")

    for target in ({}, {"target": -1}, {"target": 2}):
        assert bob.refusal(match, "moves", {"type": "catch"} | target) == "target_required"
