"""A live table shows its clock wherever the player is, and its people can be seen and heard."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.visitors import PHONE, deal, duel

pytestmark = pytest.mark.browser
TICKING = re.compile(r"^[45]:\d\d · Your turn")
COUNT_TONES = """window.tones = 0;
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at); };"""


def test_a_live_turn_shows_on_another_screen_and_over_a_dialog(visit, ann, bob):
    clock = {"turn_seconds": 300}
    match = deal(ann, "red-5 red-6", "red-7 red-8", others="open", clock=clock)
    me = visit(ann, PHONE).open("/leaderboard")
    strip = me.page.get_by_role("link", name="Go to the table")

    bob.join(match)

    expect(strip.get_by_role("timer")).to_have_text(re.compile(r"[45]:\d\d"))
    expect(me.page).to_have_title(TICKING)
    me.look("clock-elsewhere", strip)
    me.check_screen()
    strip.click()
    expect(me.button("Red 5")).to_be_visible()
    expect(strip).to_have_count(0)
    expect(me.page).to_have_title(TICKING)

    me.press("Rules")
    expect(me.dialog).to_contain_text("Your turn")
    me.page.evaluate("scrollTo(0, 0)")
    me.look("clock-over-dialog", me.dialog.get_by_role("timer"))
    expect(me.dialog.get_by_text("Go to the table")).to_be_hidden()
    expect(me.dialog.get_by_role("link", name="Your turn")).to_have_count(0)
    me.page.keyboard.press("Escape")
    me.play("Red 5")
    expect(me.page).to_have_title(re.compile("^Waiting for Bob"))


def test_a_jump_in_is_prompted_and_sounds_stop_at_their_switch(visit, ann, bob, cat):
    hands = "red-5 red-1 red-2", "red-7 red-8 red-9", "red-5 red-4 red-6"
    match = deal(ann, *hands, others="open", rules={"jump_in": True}, clock={"turn_seconds": 300})
    bob.join(match)
    cat.join(match)
    me = visit(cat)
    me.page.add_init_script(COUNT_TONES)
    me.sit(match).page.get_by_role("heading", level=1).click()

    ann.move(match, {"type": "play", "card": "red-5"})
    me.sees("You can jump in with Red 5")
    assert me.page.evaluate("tones") == 1
    bob.move(match, {"type": "play", "card": "red-7"})
    me.is_told("Bob played Red 7.")
    assert me.page.evaluate("tones") == 4

    me.field("Sounds").uncheck()
    me.play("Red 4")
    me.is_told("You played Red 4.")
    assert me.page.evaluate("tones") == 4


def test_people_are_seen_to_come_and_go_and_their_reactions_can_be_muted(visit, ann, bob):
    match = duel(bob, ann, "red-5 red-6 red-1", "red-7 red-8", clock={"turn_seconds": 300})
    me, other = visit(ann, PHONE), visit(bob)
    requests = []
    me.page.on("request", lambda request: requests.append(request.url))
    me.sit(match)
    other.sit(match)
    seat = me.page.get_by_role("group", name="Bob")
    expect(seat).to_have_accessible_name("Bob, 3 cards, to move, here")

    other.press("React")
    other.look("react", other.dialog.get_by_role("button"))
    other.press("Well played")
    expect(seat.get_by_text("Well played")).to_be_visible()
    me.look("table-company", seat, me.button("React"))
    me.check_screen()
    me.press("React")
    me.field("Show reactions").uncheck()
    me.press("Thanks")
    expect(other.page.get_by_text("Ann: “Thanks”")).to_have_count(1)
    bob.request("POST", f"/matches/{match['id']}/reactions", {"reaction": "hurry"})
    other.play("Red 5")
    me.play("Red 7")
    expect(me.page.get_by_text("Hurry up")).to_have_count(0)

    other.open("/leaderboard")
    me.sees("Waiting for Bob, who is away")
    assert [url for url in requests if url.endswith(("/moves", "/reactions"))] == []
    other.sit(match)
    ann.post(f"/matches/{match['id']}/resign")
    expect(other.dialog).to_contain_text("Ann resigned.")
    expect(me.dialog).to_contain_text("You resigned.")
    me.press("React")
    me.button("Good game").click()
    expect(other.dialog).to_contain_text("Ann: “Good game”")


def test_a_round_s_result_stays_until_it_is_closed(visit, ann, bob):
    match = duel(ann, bob, "red-5", "red-7", clock={"turn_seconds": 300})
    me = visit(ann).sit(match)
    me.page.clock.install()

    me.play("Red 5")
    expect(me.dialog).to_contain_text("You won the round")
    me.page.clock.fast_forward(60_000)

    me.press("Play on")
