"""Flip and No Mercy, from the first screen to the replay."""

import pytest
from playwright.sync_api import expect

from tests.web.visitors import PHONE

pytestmark = pytest.mark.browser


def seated(host, guests, edition, *hands, top, draw):
    """One round between people, in which the host moves first."""
    match = host.create(
        seats=[{"kind": "me"}, *[{"kind": "open"}] * len(guests)],
        rules={"edition": edition, "max_rounds": 1},
        position={"hands": [h.split() for h in hands], "discard": [top], "draw": draw.split()},
        clock={"catch_seconds": 0, "turn_seconds": 300},
    )
    for guest in guests:
        guest.join(match)
    return match


def play(player, match, card, **details):
    player.move(match, {"type": "play", "card": card, **details})


def pictures(place):
    return place.get_by_role("img").evaluate_all("(all) => all.map((one) => one.ariaLabel)")


def test_flip(visit, ann, bob):
    me = visit(ann, PHONE).open("/")
    me.press("Flip")
    me.look("flip-home", me.button("Play now"))
    me.press("Play now")
    assert ann.view(me.match)["rules"]["edition"] == "flip"
    me.press("How to play")
    expect(me.dialog).to_contain_text("Every hand and both piles turn over.")
    me.check_screen()
    me.press("Close")

    match = seated(
        ann,
        [bob],
        "flip",
        "red-flip/pink-1 blue-1/teal-skip-all blue-2/wild-draw-color blue-3/orange-flip",
        "green-1/wild-draw-color green-2/purple-draw5 green-3/wild green-4/orange-reverse",
        top="red-3/wild",
        draw="yellow-9/purple-7",
    )
    me.sit(match)
    expect(me.page.get_by_role("img", name="next card to draw: Purple 7")).to_be_visible()
    chips = me.page.locator(".chip")
    expect(chips).to_have_count(4)
    me.look("flip-light", chips, me.hand, me.button("Backs"))
    me.press("Backs")
    assert pictures(me.dialog) == ["Orange Reverse", "Purple Draw 5", "Wild", "Wild Draw Color"]
    me.press("Close")

    me.play("Red Flip")
    me.is_told("The cards flipped to the dark side, with Wild on top.")
    me.press("Colour")
    me.check_screen()
    me.press("Pink")
    me.is_told("You named pink.")
    play(bob, match, "wild-draw-color", color="teal")
    me.sees("Your turn: draw until teal")
    me.look("flip-dark", chips, me.hand, me.page.locator(".owed"), me.button("Challenge"))
    me.check_screen()
    me.press("Take all")
    expect(me.page.get_by_role("log")).to_contain_text("for the Wild Draw Color.")
    expect(me.hand).to_have_count(ann.view(match)["seats"][0]["cards"])

    bob.post(f"/matches/{match['id']}/resign")
    expect(me.dialog).to_contain_text("You won the match")
    me.follow("Replay and review")
    me.button("Next move").click()
    expect(
        me.page.locator(".open-hands").get_by_role("img", name="Teal Skip Everyone")
    ).to_be_visible()
    me.check_screen()

    me.open("/leaderboard")
    with me.page.expect_response("**/leaderboard?*preset=flip*") as ranking:
        me.follow("Flip")
    assert ranking.value.ok


def test_no_mercy(visit, ann, bob, cat):
    def numbers(*colors):
        return " ".join(f"{color}-{face}" for color in colors for face in "1122445566")

    match = seated(
        ann,
        [bob, cat],
        "no_mercy",
        f"red-draw4 wild-reverse-draw4 blue-discard-all green-skip-all {numbers('blue', 'red')}",
        "wild-draw6 wild-roulette blue-8 blue-9 green-9",
        numbers("green", "yellow"),
        top="red-3",
        draw="yellow-3 yellow-3 yellow-8 yellow-8 yellow-9 red-9 blue-3",
    )
    me = visit(ann, PHONE).sit(match)
    expect(me.hand).to_have_count(24)
    seats = me.page.locator(".board .seat")
    me.look("mercy-24", me.hand, seats)

    me.play("Red Draw 4")
    me.is_told("You played Red Draw 4.")
    play(bob, match, "wild-draw6", color="green")
    expect(me.page.locator(".owed")).to_have_text("+10")
    me.look("mercy-stack", me.hand, me.page.locator(".owed"))
    cat.move(match, {"type": "draw"})
    me.is_told("Cat reached 25 cards and dropped out of the round.")
    expect(me.page.get_by_role("group", name="Cat, out for this round")).to_contain_text("Out")

    me.play("Green Skip Everyone")
    me.is_told("Bob missed a turn.")
    me.play("Wild Reverse Draw 4")
    me.press("Blue")
    me.sees("Your turn: 4 cards are coming")
    me.look("mercy-out", me.hand, seats)
    me.check_screen()
    me.press("Take 4")
    expect(me.dialog).to_contain_text("Bob won the match")
    expect(me.dialog.get_by_role("cell", name="Out with too many")).to_have_count(2)

    hands = "red-1 red-2 red-discard-all green-5", "wild-roulette red-8 red-9"
    match = seated(bob, [ann], "no_mercy", *hands[::-1], top="red-3", draw="red-4")
    play(bob, match, "wild-roulette")
    me.sit(match).sees("Roulette: name a colour to draw for")
    me.press("Colour")
    me.press("Red")
    me.is_told("You drew Red 4 face up for the Roulette.")
    play(bob, match, "red-8", uno=True)
    me.press("UNO!")
    me.play("Red Discard All")
    me.is_told("You also discarded Red 1, Red 2 and Red 4.")
    me.is_told("You called UNO!")

    me.open("/new")
    me.field("Edition").select_option("no_mercy")
    expect(me.page.get_by_role("option", name="Party")).to_be_disabled()
    me.page.get_by_text("House rules").click()
    expect(me.field("Mercy limit")).to_have_value("25")
    me.field("Mercy limit").fill("")
    me.press("Create the match")
    rules = ann.view(me.match)["rules"]
    assert (rules["edition"], rules["stacking"], rules["mercy_limit"]) == (
        "no_mercy",
        "rising",
        None,
    )

    me.open("/new-tournament")
    me.field("Name").fill("Ruthless")
    me.press("Create the tournament")
    me.sees("No Mercy · 1 round")
