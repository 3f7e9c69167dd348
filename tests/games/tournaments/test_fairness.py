"""Nobody gains by not playing, or loses by what they could not help. Corrections take effect."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games.audit import AuditError
from games.audit.verifying import verify
from games.matches.clocks.outages import beat
from games.matches.ending import end_as_it_stands
from games.models import Heartbeat
from tests.support.autoplay import plan
from tests.support.client import plain_move
from tests.support.cups import LIVE, Cup, work
from tests.support.people import sign_up
from uno_api.api.times import rfc3339

pytestmark = pytest.mark.django_db

SHORT = {"max_rounds": 1, "hand_size": 2}
LONG = {"hand_size": 10}
KNOCKOUT = {"format": "knockout", "table_size": 2, "rules": SHORT}


def soon(**span):
    return rfc3339(timezone.now() + timedelta(**span))


def ranking(cup):
    return [(row["player"]["id"], row["points"]) for row in cup.standings()]


def run_out(cup, *, without=()):
    while cup.view()["status"] == "active":
        for table in cup.running():
            cup.play(table, without=without)
        work(cup.clock, seconds=30)


def stay_up(clock, seconds):
    """Let time pass with a server running, which the heartbeat would otherwise deny."""
    clock.skip(seconds=seconds)
    Heartbeat.objects.update(at=timezone.now())
    work(clock)


@pytest.mark.parametrize("max_timeouts", [1, 3])
def test_a_table_at_which_nobody_moves_ranks_nobody_above_a_player(clock, max_timeouts):
    clocks = LIVE | {"max_timeouts": max_timeouts}
    cup = Cup(clock, 4, clock=clocks, **KNOCKOUT).start()
    idle = cup.running()[0]["players"]

    run_out(cup, without=[cup.people[one] for one in idle])

    assert set(ranking(cup)[2:]) == {(one, 0) for one in idle}


def test_a_no_show_with_a_bye_is_not_champion_when_the_other_finalist_withdraws(clock):
    cup = Cup(clock, 3, clock={"turn_seconds": 30}, **KNOCKOUT).start()
    semi, bye = cup.tables()
    missing = cup.people[bye["players"][0]]
    cup.play(semi)
    work(clock, seconds=1)
    [final] = cup.running()
    [finalist] = set(final["players"]) - {missing.id}

    cup.play(final, without=[missing], moves=1)
    work(clock, seconds=30)
    cup.act(cup.people[finalist], "leave")
    work(clock, seconds=1)

    assert (ranking(cup)[0], ranking(cup)[2]) == ((finalist, 1), (missing.id, 0))


@pytest.mark.parametrize(("moves", "conduct"), [(0, "missed"), (6, "stalled")])
def test_whoever_holds_a_table_up_is_last_whatever_they_hold(clock, moves, conduct):
    cup = Cup(clock, 12, table_size=2, stages=1, stage_seconds=60, rules=LONG).start()
    stallers = []
    for table in cup.running():
        cup.play(table, moves=moves)
        stallers.append(table["players"].index(cup.to_move(table).id))

    work(clock, seconds=60)

    for table, seat in zip(cup.tables(), stallers, strict=True):
        assert (table["places"][seat], table["conduct"][seat]) == (2, conduct)
        export = cup.organiser.request("GET", f"/matches/{table['match_id']}/export")
        export = json.loads(export.getvalue())
        assert export["result"]["winners"] == [1 - seat]
        verify(export)
    export["moves"][-1]["input"]["held_up"] = [1 - seat]
    with pytest.raises(AuditError):
        verify(export)


def test_using_nearly_all_of_every_turn_holds_a_table_up_too(clock):
    cup = Cup(clock, 2, stages=1, stage_seconds=300, clock=LIVE, rules=LONG).start()
    [table], slow = cup.running(), cup.players[0]

    while person := cup.to_move(table):
        work(clock, seconds=29 if person is slow else 2)
        cup.play(table, moves=1)

    assert cup.tables()[0]["conduct"][table["players"].index(slow.id)] == "stalled"
    assert ranking(cup)[1] == (slow.id, 0)


def test_a_removed_leader_ranks_last_and_is_told_why_the_page_is_gone(clock):
    cup = Cup(clock, 4, table_size=2, stages=2).start()
    cup.decide_stage()
    top, other = cup.running()
    cup.decide(top)
    work(clock, seconds=1)
    leader = cup.people[top["players"][0]]

    cup.organiser.ok("DELETE", f"{cup.url}/players/{leader.id}")
    cup.decide(other)
    work(clock, seconds=1)

    assert ranking(cup)[-1] == (leader.id, 2)
    assert leader.get(f"/players/{leader.id}/tournaments")["results"][0]["rank"] == 4
    assert leader.refused("GET", cup.url)["errors"][0]["code"] == "removed_from_tournament"


def test_a_leader_cannot_end_a_tournament_early_by_withdrawing(clock):
    cup = Cup(clock, 2, stages=4).start()
    leader, rival = cup.running()[0]["players"]
    cup.decide_stage()

    cup.act(cup.people[leader], "leave")
    work(clock, seconds=1)

    assert ranking(cup) == [(rival, 3), (leader, 1)]


def test_a_table_gets_back_the_time_that_an_outage_took(clock):
    cup = Cup(clock, 2, stages=1, stage_seconds=600, rules=LONG).start()
    [table] = cup.running()
    beat()

    work(clock, hours=1)
    assert cup.running() == [table]
    beat()
    stay_up(clock, 2)

    view = cup.organiser.view({"id": table["match_id"]})
    assert view["ends_at"] == cup.view()["stage_ends_at"] == soon(seconds=598)
    for _ in range(23):
        cup.play(table, moves=1)
        stay_up(clock, 26)
    assert cup.tables()[0]["conduct"] == ["played", "played"]
    verify(json.loads(cup.organiser.request("GET", f"/matches/{view['id']}/export").getvalue()))


def test_a_repeat_and_an_earlier_view_keep_the_end_that_an_outage_has_moved_since(clock):
    cup = Cup(clock, 2, stages=1, stage_seconds=600, rules=LONG).start()
    [table] = cup.running()
    match, person = {"id": table["match_id"]}, cup.to_move(table)
    keyed = (
        f"/matches/{match['id']}/moves",
        plain_move(person.view(match)),
        {"Idempotency-Key": "a"},
    )
    first = person.post(*keyed)
    beat()

    work(clock, hours=1)
    beat()
    stay_up(clock, 2)

    assert person.view(match)["ends_at"] > first["ends_at"] == table["ends_at"]
    assert person.post(*keyed) == first
    cup.decide(table)
    earlier = person.get(f"/matches/{match['id']}?at={first['version']}")
    assert earlier["ends_at"] == first["ends_at"]


def until_a_card_fits(cup, table):
    """Play on until the person to move has a plain card that fits, and return both."""
    match = {"id": table["match_id"]}
    while True:
        person = cup.to_move(table)
        move = plain_move(person.view(match))
        if move["type"] == "play" and "wild" not in move["card"]:
            return person, move["card"]
        cup.move(person, table)


@pytest.mark.parametrize("servers_too", [False, True])
@pytest.mark.parametrize("waits_for", ["bot", "plan"])
def test_a_table_gets_back_the_time_that_it_waited_for_a_worker(clock, waits_for, servers_too):
    people = 1 if waits_for == "bot" else 2
    clocks = {"catch_seconds": 0}
    cup = Cup(clock, people, table_size=2, stages=1, stage_seconds=600, rules=LONG, clock=clocks)
    cup.act(cup.organiser, "bots")
    [table] = cup.start().running()
    if waits_for == "bot":
        cup.play(table)
    else:
        person, card = until_a_card_fits(cup, table)
        plan(person, {"id": table["match_id"]}, card)
    beat()

    clock.skip(hours=1)
    if servers_too:
        beat()
    stay_up(clock, 0)

    assert cup.view()["stage_ends_at"] == soon(seconds=600)
    while cup.running():
        cup.play(table, moves=1)
        stay_up(clock, 0)
        stay_up(clock, 26)
    assert cup.tables()[0]["conduct"] == ["played", "played"]
    export = cup.organiser.request("GET", f"/matches/{table['match_id']}/export")
    verify(json.loads(export.getvalue()))


def test_a_plan_saved_at_the_last_moment_does_not_hide_who_held_the_table_up(clock):
    cup = Cup(clock, 2, stages=1, stage_seconds=600, rules=LONG).start()
    [table] = cup.running()
    staller, card = until_a_card_fits(cup, table)

    work(clock, seconds=595)
    plan(staller, {"id": table["match_id"]}, card)
    work(clock)
    work(clock, seconds=5)

    assert cup.tables()[0]["conduct"][table["players"].index(staller.id)] == "stalled"


def test_the_news_of_a_table_s_end_follows_its_places(clock):
    cup = Cup(clock, 3, stages=2, stage_seconds=60, rules=LONG).start()
    [table] = cup.running()

    def told_of_a_win():
        news = [cup.news(cup.people[one]) for one in table["players"]]
        ends = [next(one for one in own if one["kind"] == "match_ended") for own in news]
        assert all(("you won" in one["text"]) == ("won" in one["loc_key"]) for one in ends)
        return [one["loc_key"] == "uno_match_won" for one in ends]

    clock.skip(seconds=60)
    end_as_it_stands(match_id=table["match_id"], allowed=timedelta(seconds=60), now=timezone.now())
    before_placing = told_of_a_win()
    work(clock)

    assert before_placing == told_of_a_win() == [one == 1 for one in cup.tables()[0]["places"]]
    for places in ([1, 2, 3], [3, 2, 1]):
        cup.correct(table, places)
        assert told_of_a_win() == [one == 1 for one in places]


def test_an_outage_during_check_in_puts_the_start_off(clock):
    cup = Cup(clock, 2, starts_at=soon(minutes=10), check_in_seconds=300)
    beat()

    work(clock, hours=1)
    beat()
    stay_up(clock, 2)

    assert (cup.view()["status"], cup.view()["starts_at"]) == ("open", soon(seconds=298))
    for person in cup.players:
        cup.act(person, "check-in")
    stay_up(clock, 298)
    assert cup.seated(1) == set(cup.people)


def test_joining_during_check_in_checks_in(clock):
    cup = Cup(clock, 2, starts_at=soon(minutes=10), check_in_seconds=300)
    work(clock, minutes=6)

    present = {cup.join(person).id for person in (sign_up(), cup.players[0])}
    work(clock, minutes=4)

    assert cup.seated(1) == present


def test_a_late_entrant_who_leaves_before_being_seated_is_not_counted(clock):
    cup = Cup(clock, 2, stages=2, max_players=3).start()

    assert cup.act(cup.join(sign_up()), "leave")["players"] == len(cup.standings()) == 2
    cup.join(sign_up())


def test_a_knockout_s_loser_is_out_at_once_unless_a_correction_brings_them_back(clock):
    cup = Cup(clock, 4, **KNOCKOUT).start()
    semi = cup.running()[0]
    cup.decide(semi)
    work(clock, seconds=1)

    def statuses():
        return [cup.view(cup.people[one])["you"]["status"] for one in semi["players"]]

    assert statuses() == ["playing", "eliminated"]
    cup.correct(semi, [2, 1])
    assert statuses() == ["eliminated", "playing"]


def test_a_correction_seats_the_final_again_until_its_first_move(clock):
    cup = Cup(clock, 4, **KNOCKOUT).start()
    semi, other = cup.running()
    cup.decide_stage()
    [void] = cup.running()

    assert cup.correct(semi, [2, 1])["points"] == [0, 1]

    [final] = cup.running()
    assert set(final["players"]) == {semi["players"][1], other["players"][0]}
    assert cup.organiser.events({"id": void["match_id"]})[-1]["reason"] == "table_reseated"
    assert cup.organiser.get(f"{cup.url}/tables?match_id={void['match_id']}")["results"] == []
    cup.play(final, moves=1)
    assert cup.correct(semi, [1, 2]) == "next_stage_has_begun"
    cup.decide_stage()
    assert cup.correct(semi, [1, 2]) == "correction_after_the_end"
    assert cup.tables()[0]["places"] == [2, 1]
    assert cup.correct(final, [2, 1])["places"] == [2, 1]
    assert ranking(cup)[0] == (final["players"][1], 2)


def test_a_correction_can_send_on_someone_who_missed_their_table(clock):
    cup = Cup(clock, 4, clock=LIVE, **KNOCKOUT).start()
    semi, other = cup.running()
    late = cup.to_move(semi)
    cup.decide(other)
    work(clock, seconds=30)

    cup.correct(semi, [1 if one == late.id else 2 for one in semi["players"]])

    assert cup.seated(2) == {late.id, other["players"][0]}
    assert cup.row(late)["points"] == 1


def test_a_bot_has_one_name_in_the_standings_and_at_its_table(clock):
    cup = Cup(clock, 1, table_size=2)
    cup.act(cup.organiser, "bots", count=3)
    names = {row["player"]["id"]: row["player"]["display_name"] for row in cup.standings()}

    for table in cup.start().tables():
        seats = cup.organiser.view({"id": table["match_id"]})["seats"]
        called = [f"Normal bot {seat['bot_number']}" if seat["level"] else "P0" for seat in seats]
        assert called == [names[one] for one in table["players"]]


def test_rules_and_clock_are_laid_over_a_preset(clock):
    party = Cup(
        clock, preset="party", rules={"seven_zero": False}, clock={"bank_seconds": 9}
    ).view()
    plain = Cup(clock, rules={"hand_size": 5}).view()

    assert (party["rules"]["jump_in"], party["rules"]["seven_zero"]) == (True, False)
    assert (party["clock"]["turn_seconds"], party["clock"]["bank_seconds"]) == (30, 9)
    assert (plain["rules"]["max_rounds"], Cup(clock).view()["rules"]["max_rounds"]) == (None, 1)
