"""Pauses and vacations."""

from datetime import datetime

import pytest
from django.utils import timezone

from games.accounts.settling import STRAGGLERS, settle_accounts
from games.matches.clocks.vacations import book_vacation
from players.models import Player
from tests.support.people import fields, table, types

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
HANDS = ["red-5 red-6 blue-1", "red-7 green-1 green-2"]
HOUR = 3600


@pytest.fixture
def match(clock, ann, bob):
    """Ann has 14 of her 24 hours left."""
    started = table(ann, bob, hands=HANDS)
    clock.run(hours=10)
    return started


def seconds_left(caller, match):
    clock = caller.view(match)["clock"]
    if clock["deadline"] is None:
        return "stopped", clock["seconds_left"]
    left = datetime.fromisoformat(clock["deadline"]) - datetime.fromisoformat(clock["now"])
    return "running", left.total_seconds()


def test_a_pause_needs_every_person_and_keeps_the_time_that_was_left(clock, ann, bob, match):
    asked = ann.act(match, "pause")
    assert (asked["status"], asked["pause"]) == ("active", {"requested_by": [0], "until": None})
    assert ann.act(match, "pause") == asked

    assert bob.act(match, "pause")["status"] == "paused"
    clock.run(days=29)
    assert seconds_left(ann, match) == ("stopped", 14 * HOUR)
    assert ann.view(match)["you"]["legal_moves"] == []
    assert ann.refusal(match, "moves", {"type": "draw"}) == "match_not_active"

    resumed = bob.act(match, "resume")
    assert (resumed["status"], resumed["pause"]) == ("active", None)
    assert seconds_left(ann, match) == ("running", 14 * HOUR)


def test_a_pause_ends_by_itself_after_30_days(clock, ann, bob, match):
    ann.act(match, "pause")
    paused = bob.act(match, "pause")

    clock.run(days=30)

    assert paused["pause"]["until"] == ann.view(match)["clock"]["now"]
    assert types(ann.events(match, paused["version"])) == ["match_resumed", "clock_moved"]
    assert seconds_left(ann, match) == ("running", 14 * HOUR)


def test_a_request_for_a_pause_can_be_declined(ann, bob, match):
    ann.act(match, "pause")

    assert bob.act(match, "resume")["pause"] is None
    assert bob.act(match, "pause")["status"] == "active"


def test_bots_have_no_say_in_a_pause_and_wait_it_out(clock, ann):
    match = table(ann, "normal", hands=HANDS)
    ann.play(match, "red-5")
    ann.act(match, "pause")

    clock.run(days=1)
    assert ann.view(match)["turn"] == 1
    ann.act(match, "resume")
    clock.run(seconds=0)
    assert ann.view(match)["turn"] == 2


def test_a_seat_can_resign_during_a_pause_which_goes_on_for_the_rest(ann, bob, cat):
    match = table(ann, bob, cat)
    for person in (ann, bob, cat):
        person.act(match, "pause")

    assert cat.act(match, "resign")["status"] == "paused"
    assert cat.refusal(match, "resume") == "not_seated"
    ended = bob.act(match, "resign")
    assert (ended["status"], ended["pause"]) == ("finished", None)


def test_requests_lapse_when_a_seat_leaves(ann, bob, cat):
    match = table(ann, bob, cat)
    ann.act(match, "pause")
    bob.act(match, "pause")

    assert cat.act(match, "resign")["pause"] is None


def go_away(caller, **body):
    return caller.ok("PUT", "/me/vacation", body)


def test_a_vacation_stops_my_clock_for_all_to_see_and_keeps_its_time(clock, ann, bob, match):
    vacation = go_away(ann, days=5)

    assert [seat["vacation_until"] for seat in bob.view(match)["seats"]] == [
        vacation["until"],
        None,
    ]
    clock.run(days=4)
    assert seconds_left(bob, match) == ("stopped", 14 * HOUR)
    clock.run(days=1)
    assert seconds_left(bob, match) == ("running", 14 * HOUR)
    assert bob.view(match)["seats"][0]["vacation_until"] is None
    assert ann.get("/me/vacation") == {"until": None, "days_left": 25, "days_per_year": 30}


def test_a_vacation_leaves_the_opponents_clock_and_live_matches_running(ann, bob, match):
    live = table(ann, bob, hands=HANDS, clock={"turn_seconds": 300})
    go_away(ann)

    assert ann.view(live) == live
    ann.play(match, "red-5")
    assert seconds_left(bob, match) == ("running", 24 * HOUR)
    assert bob.play(match, "red-7")["events"][-1]["deadline"] is None
    assert seconds_left(bob, match) == ("stopped", 24 * HOUR)


def test_a_match_that_starts_during_a_vacation_knows_of_it(ann, bob):
    go_away(ann)

    assert seconds_left(bob, table(ann, bob, hands=HANDS)) == ("stopped", 24 * HOUR)


def test_going_and_coming_back_refills_no_clock(clock, ann, match):
    for _ in range(3):
        go_away(ann)
        clock.run(hours=8)
        ann.ok("DELETE", "/me/vacation")
        clock.run(hours=1)

    assert seconds_left(ann, match) == ("running", 11 * HOUR)
    assert ann.get("/me/vacation")["days_left"] == 29


def test_a_clock_runs_only_when_neither_a_pause_nor_a_vacation_holds_it(clock, ann, bob, match):
    go_away(ann, days=2)
    ann.act(match, "pause")
    bob.act(match, "pause")
    bob.act(match, "resume")
    assert seconds_left(ann, match) == ("stopped", 14 * HOUR)

    ann.act(match, "pause")
    bob.act(match, "pause")
    clock.run(days=3)
    assert seconds_left(ann, match) == ("stopped", 14 * HOUR)


def test_the_allowance_is_30_days_in_each_calendar_year(clock, ann):
    go_away(ann, days=20)
    clock.skip(days=21)

    problem = ann.refused("PUT", "/me/vacation", {"days": 11})
    assert problem["errors"][0]["args"] == {"days_left": 10}
    go_away(ann)
    clock.skip(days=11)
    assert fields(ann.refused("PUT", "/me/vacation")) == ["days"]
    clock.skip(days=300)
    assert ann.get("/me/vacation")["days_left"] == 30


@pytest.mark.parametrize("sweep_is_first", [True, False])
def test_a_vacation_holds_though_the_server_died_before_telling_the_match(
    clock, ann, match, sweep_is_first
):
    book_vacation(player=Player.objects.get(username="ann"), length=None, now=timezone.now())

    if sweep_is_first:
        settle_accounts(now=timezone.now() + STRAGGLERS)
    else:
        clock.run(days=2)

    assert seconds_left(ann, match) == ("stopped", 14 * HOUR)


def test_asking_for_all_30_days_twice_is_no_error(clock, ann):
    first = go_away(ann, days=30)
    clock.skip(seconds=2)

    assert go_away(ann, days=30)["until"] == first["until"]


def test_a_seat_that_has_left_is_not_on_vacation(ann, bob, cat):
    match = table(ann, bob, cat)
    go_away(cat)

    assert cat.act(match, "resign")["seats"][2]["vacation_until"] is None
