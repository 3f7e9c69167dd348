"""Playing at the table."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.client import Client
from tests.web.visitors import CORNER, PHONE, deal, duel

pytestmark = pytest.mark.browser


def test_a_stranger_is_dealt_in_with_one_click_at_a_pace_that_can_be_followed(visit, server):
    guest = visit().open("/")
    guest.check_screen()

    guest.press("Play now")

    match = guest.match  # This waits for the table, and so for the token.
    view = Client(server.client.http, guest.token).view(match)
    assert (view["status"], view["seats"][1]["kind"]) == ("active", "bot")
    assert view["clock"]["bot_seconds"] >= 1
    assert view["pace"] == "live"
    expect(guest.hand.nth(6)).to_be_visible()


def test_a_guest_finishes_a_round_against_a_bot(visit, ann):
    match = deal(ann, "red-5 wild green-2", "red-8 blue-7 yellow-9", draw="yellow-4")
    me = visit(ann, reduced_motion="no-preference").sit(match)
    expect(me.button("Green 2")).to_be_disabled()

    me.play("Red 5")
    me.is_told("Normal bot played Red 8.")
    me.press("UNO!")
    me.play("Wild")
    me.press("Green")
    me.is_told("You called UNO!")
    me.play("Green 2")

    expect(me.dialog).to_contain_text("You won the round")
    expect(me.dialog).to_contain_text("Round 1 was worth 20 points.")
    expect(me.dialog.get_by_role("img")).to_have_count(3)
    me.check_screen()
    me.press("Play on")
    me.press("Score sheet")
    expect(me.dialog.get_by_role("cell")).to_have_text(["20 · Won the round (+20)", "0"])


def test_two_browsers_meet_by_link_and_play_through_a_challenge_and_a_catch(visit, ann):
    hands = "wild-draw4 red-1 blue-9", "green-5 green-6"
    match = deal(ann, *hands, others="open", draw="yellow-1 yellow-2 yellow-3 yellow-4")
    host, friend = visit(ann).sit(match), visit(viewport=PHONE)
    host.check_screen()

    friend.page.goto(host.field("Invite link").input_value())
    friend.field("Your name").fill("Bob")
    friend.check_screen()
    friend.press("Join the match")
    host.play("Wild Draw 4")
    host.check_screen()
    host.press("Green")
    friend.press("Challenge")

    friend.is_told("You challenged Ann: it was a bluff. The hand: Red 1 and Blue 9.")
    host.is_told("Bob challenged you: it was a bluff.")
    expect(host.hand).to_have_count(6)

    friend.play("Green 5")
    expect(friend.button("UNO!")).to_be_visible()
    host.press("Catch Bob")

    friend.is_told("Ann caught you not calling UNO.")
    expect(friend.hand).to_have_count(3)
    [entropy] = [event for event in ann.events(match) if event["type"] == "entropy_added"]
    assert re.fullmatch("[0-9a-f]{32}", entropy["entropy"])


def test_a_swap_can_be_played_by_keyboard_alone(visit, ann):
    hands = "red-1 blue-2 wild-swap", "green-5", "yellow-7 yellow-8 yellow-9"
    match = deal(ann, *hands, rules={"deck": "modern"}, clock={"bot_seconds": 10})
    me = visit(ann).sit(match)

    # The way to the hand leads past Hint and Draw.
    for key in ("Tab", "Tab", "Tab", "End", "Enter"):
        me.page.keyboard.press(key)
    expect(me.button("Red")).to_be_focused()
    me.page.keyboard.press("Enter")
    expect(me.dialog).to_contain_text("Swap hands with")
    for key in ("Tab", "Enter"):
        me.page.keyboard.press(key)

    me.is_told("You swapped hands with Bot 2.")
    expect(me.button("Yellow 9")).to_be_focused()


def test_ten_seats_and_25_cards_fit_a_small_phone(visit, ann):
    def cards(faces):
        return [f"{color}-{face}" for color in ("red", "yellow", "green", "blue") for face in faces]

    mine = " ".join([*cards("124567"), "wild"])
    me = visit(ann, PHONE).sit(deal(ann, mine, *cards("389")[:9], rules={"teams": True}))

    seats = me.page.get_by_role("group")
    expect(seats).to_have_count(10)
    for seat in seats.all():
        expect(seat).to_be_in_viewport(ratio=0.99)
    bar = me.page.locator(".bar").bounding_box()
    others = [seat.bounding_box() for seat in me.page.locator(".board .seat").all()]
    assert max(box["y"] + box["height"] for box in others) <= bar["y"]
    expect(me.hand).to_have_count(25)
    expect(me.hand.last).to_be_in_viewport(ratio=0.99)
    covered = me.hand.evaluate_all(
        """(cards, corner) => cards.filter((card) => {
            const { x, y } = card.getBoundingClientRect();
            return !card.contains(document.elementFromPoint(x + corner.x, y + corner.y));
        }).map((card) => card.value)""",
        CORNER,
    )
    assert covered == []
    me.check_screen()


def test_markup_in_a_name_or_on_a_card_stays_text(visit, ann, bob):
    name, text = "<img src=x onerror=alert(1)>", "<marquee>Sing</marquee>"
    bob.request("PATCH", "/me", {"display_name": name}).raise_for_status()
    rules = {"deck": "modern", "custom_card": {"text": text}}
    match = duel(bob, ann, "wild-custom red-1 red-2", "blue-1 blue-2", rules=rules)
    bob.move(match, {"type": "play", "card": "wild-custom", "color": "blue"})
    me = visit(ann).sit(match)
    markup = me.page.locator("main img, marquee")

    me.is_told(f"{name} played Wild Custom and named blue. “{text}”")
    me.press("Rules")
    expect(me.dialog).to_contain_text(text)
    expect(markup).to_have_count(0)
    for route, shown in (("/", f"With {name}"), (f"/players/{bob.id}", name)):
        me.open(route).sees(shown)
        expect(markup).to_have_count(0)


def test_a_match_is_set_up_from_a_preset_and_a_bad_mix_is_explained(visit, ann):
    me = visit(ann, PHONE).open("/new")
    me.field("Preset").select_option("party")
    me.page.get_by_text("House rules").click()
    me.field("Hand size").fill("3")
    me.field("Teams").check()

    me.press("Create the match")
    expect(me.page.get_by_role("alert")).to_contain_text("Teams need 4, 6, 8 or 10 players")
    me.excuse_failed_requests()
    me.check_screen()
    me.field("Teams").uncheck()
    me.press("Create the match")
    me.press("Start now with bots")

    expect(me.hand.first).to_be_visible()
    view = ann.view(me.match)
    [party] = [one for one in ann.get("/rules")["presets"] if one["name"] == "party"]
    assert view["rules"] == view["rules"] | party["rules"] | {"hand_size": 3}
    assert view["clock"]["turn_seconds"] == party["clock"]["turn_seconds"]
    assert "entropy_added" in [event["type"] for event in ann.events(view)]


def test_a_finished_match_offers_its_export_its_transcript_and_a_rematch(visit, ann):
    match = deal(ann, "red-5", "blue-7", rules={"max_rounds": 1})
    me = visit(ann).sit(match)
    me.play("Red 5")
    expect(me.dialog).to_contain_text("You won the match")
    me.press("Close")

    def saved(button):
        with me.page.expect_download() as download:
            me.press(button)
        return download.value.path().read_text()

    assert json.loads(saved("Export"))["id"] == match["id"]
    assert "played Red 5" in saved("Transcript")
    me.press("Rematch")
    expect(me.hand.first).to_be_visible()
    assert ann.view(me.match)["rematch_of"] == match["id"]
