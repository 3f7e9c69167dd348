"""People come and go, and the organiser steps in."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games.accounts.tournaments import follow_accounts
from games.models import Insider
from games.moderation.measures import Decision, take_measure
from players.models import Player
from tests.support.autoplay import plan
from tests.support.client import plain_move
from tests.support.cups import LIVE, Cup, work
from tests.support.people import fields, sign_up

pytestmark = pytest.mark.django_db
PATIENT = {"clock": {"turn_seconds": 30, "max_timeouts": 50}, "rules": {"hand_size": 10}}


def test_a_late_entrant_joins_a_swiss_at_its_next_stage(clock):
    cup = Cup(clock, 2, stages=2).start()

    late = cup.join(sign_up())
    cup.decide_stage()

    assert (late.id in cup.seated(1), late.id in cup.seated(2)) == (False, True)
    assert cup.refusal(sign_up(), "join", code=cup.code) == "tournament_started"


@pytest.mark.parametrize("format", ["league", "knockout"])
def test_the_other_formats_take_nobody_late(clock, format):
    cup = Cup(clock, 4, format=format, table_size=2, clock=LIVE).start()

    assert cup.refusal(sign_up(), "join", code=cup.code) == "tournament_started"


def test_a_place_is_held_once_and_freed_by_leaving(clock):
    cup, other = Cup(clock, 2, max_players=2), sign_up()
    first = cup.join(cup.players[0])
    assert cup.refusal(other, "join", code=cup.code) == "tournament_full"

    assert cup.act(first, "leave")["invite_code"] is None
    cup.join(other)

    assert first.refused("GET", cup.url)["code"] == "not_found"
    assert {row["player"]["id"] for row in cup.standings()} == {cup.players[1].id, other.id}


WAYS_OUT = {
    "leaving": lambda cup, person: cup.act(person, "leave"),
    "removal": lambda cup, person: cup.organiser.ok("DELETE", f"{cup.url}/players/{person.id}"),
    "deletion": lambda cup, person: person.ok("DELETE", "/me"),
    "a ban": lambda cup, person: take_measure(
        player=Player.objects.get(public_id=person.id),
        decision=Decision("ban", "root"),
        now=timezone.now(),
    ),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_whoever_goes_holds_nobody_up_and_keeps_their_results(clock, way):
    cup = Cup(clock, 4, table_size=2, stages=3).start()
    goer = cup.people[cup.running()[0]["players"][0]]
    cup.decide_stage()

    WAYS_OUT[way](cup, goer)
    work(clock, seconds=1)
    assert len(cup.running()) == 1
    cup.decide_stage()

    row = cup.row(goer)
    assert (row["points"], row["played"]) == (1, 2)
    assert row["status"] == ("removed" if way == "removal" else "withdrawn")
    assert cup.seated(3) == set(cup.people) - {goer.id}


def test_a_deleted_account_leaves_nothing_in_an_open_tournament_and_its_own_is_cancelled(clock):
    cup = Cup(clock, 2)
    stayer, goer = cup.players

    for person in (goer, cup.organiser):
        person.ok("DELETE", "/me")
    follow_accounts(now=timezone.now())
    work(clock, seconds=1)

    view = cup.view(stayer)
    assert (view["players"], view["cancel_reason"]) == (1, "organiser_left")
    assert Insider.objects.count() == 1


def test_an_account_plays_on_where_its_merged_guest_was(clock, ann):
    cup = Cup(clock, 2, stages=3).start()
    guest, rival = (cup.people[one] for one in cup.running()[0]["players"])
    cup.decide_stage()
    [table] = cup.running()

    ann.post("/me/merge", {"token": guest.token})

    assert cup.view(ann)["you"]["match_id"] == table["match_id"]
    rival.post(f"/matches/{table['match_id']}/resign")
    work(clock, seconds=1)
    assert cup.seated(1) == cup.seated(3) == {ann.id, rival.id}
    ann.post(f"/matches/{cup.running()[0]['match_id']}/resign")
    work(clock, seconds=1)
    [result] = ann.get("/players/ann/tournaments")["results"]
    assert (result["rank"], result["points"]) == (1, 2)
    assert cup.news(ann)[-1]["kind"] == "tournament_ended"


def test_a_suspended_player_finishes_their_table_and_begins_nothing_until_it_is_over(clock):
    cup = Cup(clock, 3, stages=4).start()
    rude, match = cup.players[0], {"id": cup.running()[0]["match_id"]}
    until = timezone.now() + timedelta(hours=1)
    Player.objects.filter(public_id=rude.id).update(suspended_until=until)

    for other in cup.players[1:]:
        other.act(match, "resign")
    work(clock, seconds=1)

    assert rude.id not in cup.seated(2)
    assert (cup.row(rude)["points"], cup.row(rude)["status"]) == (1, "absent")
    assert cup.refusal(rude, "check-in") == cup.refusal(rude, "join") == "forbidden"
    assert rude.refused("POST", "/tournaments", {"name": "Rude cup"})["code"] == "forbidden"
    work(clock, hours=1)
    cup.act(rude, "check-in")
    cup.decide_stage()
    assert rude.id in cup.seated(3)


def test_an_entry_that_raced_a_merge_goes_to_the_account_unless_it_has_one(clock, ann, bob):
    cup = Cup(clock, 2)
    cup.join(bob)
    for guest, account in zip(cup.players, (ann, bob), strict=True):
        into = Player.objects.get(public_id=account.id)
        Player.objects.filter(public_id=guest.id).update(merged_into=into)

    follow_accounts(now=timezone.now(), recent=False)

    assert {row["player"]["id"] for row in cup.standings()} == {ann.id, bob.id}
    assert cup.view(ann)["you"]["status"] == "playing"


def test_a_removed_player_cannot_come_back(clock):
    cup = Cup(clock, 1)

    WAYS_OUT["removal"](cup, cup.players[0])

    assert cup.refusal(cup.players[0], "join", code=cup.code) == "forbidden"
    assert cup.standings() == []


def test_whoever_missed_a_whole_table_is_not_seated_again_until_they_say_so(clock):
    cup = Cup(clock, 3, stages=3, clock=LIVE, rules={"hand_size": 10}, stage_seconds=100).start()
    match = {"id": cup.running()[0]["match_id"]}
    missing, *present = cup.players
    while "timed_out" not in [seat["left"] for seat in cup.organiser.view(match)["seats"]]:
        moves = [(one, move) for one in present if (move := plain_move(one.view(match)))]
        for person, move in moves:
            person.post(f"/matches/{match['id']}/moves", move)
        clock.run(seconds=0 if moves else 30)
    present[0].act(match, "resign")
    work(clock, seconds=1)

    assert cup.seated(2) == {person.id for person in present}
    assert cup.view(missing)["you"]["status"] == "absent"
    assert "table_missed" in [news["kind"] for news in cup.news(missing)]
    cup.act(missing, "check-in")
    cup.decide_stage()
    assert missing.id in cup.seated(3)


def win_without_coming(cup, clock, table):
    """Seat 0 times out and plays only by a plan, until seat 1 resigns. Return seat 0."""
    match = {"id": table["match_id"]}
    missing, present = (cup.people[one] for one in table["players"])
    plain = [card for card in missing.view(match)["you"]["hand"] if "wild" not in card]
    plan(missing, match, " ".join(plain[:5]))
    for _ in range(8):
        cup.play(table, without=[missing])
        work(clock, seconds=30)
    present.act(match, "resign")
    work(clock, seconds=1)
    assert any(event.get("automatic") for event in missing.events(match))
    return missing


def test_automatic_moves_are_no_sign_of_presence(clock):
    cup = Cup(clock, 2, stages=2, **PATIENT).start()

    missing = win_without_coming(cup, clock, *cup.running())

    assert cup.row(missing)["points"] >= 1
    assert cup.view(missing)["you"]["status"] == "absent"


def test_a_knockout_goes_on_without_a_winner_who_never_came(clock):
    cup = Cup(clock, 4, format="knockout", table_size=2, **PATIENT).start()
    semi, other = cup.running()
    cup.decide(other)

    missing = win_without_coming(cup, clock, semi)

    assert missing.id not in cup.seated(2)
    assert cup.view()["status"] == "finished"
    assert cup.standings()[0]["player"]["id"] == other["players"][0]


def test_a_table_that_everyone_abandons_still_gets_places(clock):
    cup = Cup(clock, 1, clock=LIVE, stages=1)
    cup.act(cup.organiser, "bots", level="easy")
    cup.start()

    cup.act(cup.players[0], "leave")
    work(clock, seconds=1)

    [table] = cup.tables()
    assert cup.organiser.view({"id": table["match_id"]})["result"]["reason"] == "abandoned"
    assert table["places"][table["players"].index(cup.players[0].id)] == 4
    assert sum(row["points"] for row in cup.standings()) == pytest.approx(2)


def test_bots_fill_the_tables_and_play_on_by_themselves(clock):
    cup = Cup(clock, 1, format="knockout", table_size=2, rules={"max_rounds": 1, "hand_size": 2})
    assert cup.act(cup.organiser, "bots")["players"] == 2
    cup.act(cup.organiser, "bots", level="easy", count=2)
    cup.start()

    cup.act(cup.players[0], "leave")
    work(clock, seconds=1)

    rows = cup.standings()
    assert cup.view()["status"] == "finished"
    assert {row["player"]["display_name"] for row in rows if row["level"]} == {
        *("Normal bot 1", "Easy bot 1", "Easy bot 2")
    }
    assert {(row["level"], row["bot_number"]) for row in rows} == {
        *((None, None), ("normal", 1), ("easy", 1), ("easy", 2))
    }
    assert [row["status"] for row in rows[:2]] == ["playing", "playing"]


def test_a_rated_tournament_has_no_guests_or_bots_and_moves_ratings(clock, ann, bob):
    cup = Cup(clock, rated=True)
    assert cup.refusal(sign_up(), "join", code=cup.code) == "forbidden"
    assert cup.refusal(cup.organiser, "bots", count=1) == "forbidden"

    for person in (ann, bob):
        cup.join(person)

    assert ann.view({"id": cup.start().running()[0]["match_id"]})["rated"]


def test_cancelling_aborts_the_running_tables(clock):
    cup = Cup(clock, 2).start()

    cup.act(cup.organiser, "cancel")
    work(clock, seconds=1)

    [table] = cup.tables()
    assert (table["status"], table["places"]) == ("aborted", None)
    assert cup.organiser.events({"id": table["match_id"]})[-1]["reason"] == "tournament_cancelled"
    assert cup.refusal(cup.players[0], "join") == "tournament_not_active"


def test_a_correction_changes_the_results_and_everyone_sees_it(clock):
    cup = Cup(clock, 2).start()
    [table] = cup.running()
    path, loser = f"{cup.url}/tables/{table['match_id']}/places", cup.people[table["players"][1]]
    assert cup.organiser.refused("PUT", path, {"places": [2, 1]})["code"] == "match_not_active"
    cup.decide_stage()

    for places in ([1], [2, 2], [1, 3]):
        assert fields(cup.organiser.refused("PUT", path, {"places": places})) == ["places"]
    for _ in range(2):
        cup.organiser.ok("PUT", path, {"places": [2, 1], "reason": "A slip of the thumb"})

    [seen] = loser.get(f"{cup.url}/tables")["results"]
    [correction] = seen["corrections"]
    assert (seen["places"], correction["before"]) == ([2, 1], [1, 2])
    assert correction["reason"] == "A slip of the thumb"
    assert cup.row(loser)["rank"] == 1
    [own] = json.loads(loser.request("GET", "/me/export").getvalue())["tournaments"]
    assert own["result"]["rank"] == 1
