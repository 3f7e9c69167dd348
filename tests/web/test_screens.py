"""A walk through the screens, upright, sideways and on a desktop. SCREENSHOTS keeps pictures.

It is walked again upright in the pseudo-language, or in the real one that WALK_IN names.
"""

import os
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.web.pseudo_language import PSEUDO
from tests.web.visitors import PHONE, deal, duel

pytestmark = pytest.mark.browser
SEVEN = "red-5 red-6 blue-1 green-skip yellow-2 yellow-reverse wild"
OWN_SCREENS = ("new", "new-tournament", "account", "history", "leaderboard", "players", "blocks")


@pytest.fixture
def server(request):
    if "WALK_IN" in os.environ:
        return request.getfixturevalue("site").servers[0]
    return request.getfixturevalue("pseudo_server")


@pytest.fixture(params=[None, os.environ.get("WALK_IN", PSEUDO)], ids=["english", "translated"])
def visit(visit, request):
    return partial(visit, viewport=PHONE, language=request.param)


def table(me):
    return me.page.locator(".seat, .pile, .prompt"), me.hand


def test_the_table_the_hand_and_what_is_asked_are_in_view(visit, ann, bob):
    match = duel(ann, bob, SEVEN, "red-7 green-1 green-2", clock={"turn_seconds": 300})
    me = visit(ann).sit(match)
    me.look("table", *table(me), me.button("Draw"))

    me.button("Resign").scroll_into_view_if_needed()
    bob.post(f"/matches/{match['id']}/pause")
    me.sees("Bob asks for a pause.")
    me.look("table-pause", *table(me), me.button("Draw"), me.button("Agree"), me.button("Decline"))
    me.check_screen()

    me.press("Agree")
    expect(me.button("Resume")).to_be_visible()
    me.look("table-paused", *table(me), me.button("Resume"))
    me.press("Resume")
    me.play("Wild")
    me.page.evaluate("scrollTo(0, 0)")
    me.look("table-colour", me.dialog.get_by_role("button"))

    bob.post(f"/matches/{match['id']}/resign")
    me.sees("You won the match")
    bob.post(f"/matches/{match['id']}/rematch")
    expect(me.dialog).to_contain_text(me.named("Bob offers a rematch."))
    me.look("result", me.dialog.get_by_role("button"))
    me.press("Close")
    me.look("table-finished", *table(me), me.button("Accept"), me.button("Decline"))

    me.press("Decline")
    me.look("table-over", *table(me), me.button("Rematch"), me.role("link", "Replay and review"))
    # If Bob left first, the page's call to say that it is ready would be refused.
    with me.page.expect_response("**/ready"):
        me.press("Rematch")
    me.sees("Rematch offered")
    bob.post(f"/matches/{me.match['id']}/leave")
    me.sees("The rematch was declined.")
    me.follow("Back to the last match")
    me.sees("You won the match")


def test_what_was_missed_and_a_challenged_hand_are_whole_and_cover_no_seat(visit, ann, bob, cat):
    held = "wild-draw4 green-1 green-2 green-3 green-4 blue-2 blue-3 blue-4 yellow-1 yellow-3 red-1"
    match = deal(ann, SEVEN, "red-8 blue-8", held, others="open")
    bob.join(match)
    cat.join(match)
    ann.move(match, {"type": "play", "card": "red-5"})
    bob.move(match, {"type": "play", "card": "red-8"})
    cat.move(match, {"type": "play", "card": "wild-draw4", "color": "green"})
    me = visit(ann).sit(match)

    missed = me.role("region", "Since your last move").get_by_role("listitem")
    me.look("table-missed", *table(me), missed, me.button("Challenge"), me.button("Take 4"))
    me.press("Challenge")

    shown = me.role("region", "Cat held").get_by_role("img")
    expect(shown).to_have_count(10)
    me.look("table-challenge", *table(me), shown)
    bob.post(f"/matches/{match['id']}/pause")
    me.look("table-challenge-pause", *table(me), shown, me.button("Agree"))
    me.check_screen()


def test_a_full_table_of_teams_is_in_view_and_shows_the_sides(visit, ann):
    others = [f"{color}-{face}" for color in ("green", "blue", "yellow") for face in "789"]
    me = visit(ann).sit(deal(ann, SEVEN, *others, rules={"teams": True}))

    me.look("table-teams", *table(me), me.button("Draw"))

    expect(me.role("group", "Ann").get_by_text(me.named("Team A"))).to_be_visible()
    expect(me.text("Partner")).to_have_count(4)
    expect(me.text("Team B")).to_have_count(5)


def test_a_match_that_starts_opens_at_its_table(visit, ann):
    me = visit(ann).sit(deal(ann, SEVEN, "green-1", "green-2", "green-3", others="open"))
    me.look("waiting", me.button("Start now with bots"))
    me.role("heading", "Rules").scroll_into_view_if_needed()

    ann.post(f"/matches/{me.match['id']}/start")

    me.look("table-four", *table(me))


def test_home_opens_with_what_waits_and_lists_all_of_it(visit, ann):
    me = visit(ann).open("/")
    waiting = me.role("heading", "Waiting for you")
    me.look("home", me.button("Play now"))
    expect(waiting).to_have_count(0)

    # Once is enough to show that more than a page of them is listed.
    many = 56 if me.language == "en" else 2
    for _ in range(many):
        deal(ann, "red-5", "blue-7")

    turns = me.role("link", "With Normal bot")
    expect(turns).to_have_count(many)
    me.look("home-waiting", waiting, turns.first)


def test_the_other_screens_fit(visit, ann, bob):
    bob.request("PUT", f"/me/friends/{ann.id}")
    bob.post(f"/matches/{duel(ann, bob, 'red-5', 'blue-7')['id']}/resign")
    invitation = deal(ann, "red-5", "blue-7", others="open")["invite_code"]
    me, stranger = visit(ann), visit()

    for route in (*OWN_SCREENS, "devices", f"players/{ann.id}"):
        me.open(f"/{route}")
        me.page.locator("details").evaluate_all("(all) => all.map((one) => (one.open = true))")
        me.look(route.replace(f"players/{ann.id}", "profile"))
    for route in ("sign-in", "sign-up", "reset", "goodbye"):
        stranger.open(f"/{route}").look(route)
    stranger.open(f"/invites/{invitation}").look("invitation", stranger.button("Join the match"))


def test_a_replay_its_review_and_its_dialogs_fit(visit, ann, bob):
    match = duel(ann, bob, "red-5", "red-7", draw="blue-1", rules={"max_rounds": 1})
    ann.move(match, {"type": "draw", "keep": True})
    bob.move(match, {"type": "play", "card": "red-7"})
    me = visit(ann).open(f"/matches/{match['id']}/replay")
    me.press("Review this match")
    me.sees("Own moves")
    me.look("replay-review")

    for opener, name in (("Share", "share"), ("Play from here", "play-from-here")):
        me.press(opener)
        expect(me.dialog).to_be_visible()
        me.page.evaluate("scrollTo(0, 0)")
        me.look(name, me.dialog.get_by_role("button"))
        me.page.keyboard.press("Escape")


def test_a_swiss_tournament_and_the_list_of_them_fit(visit, ann):
    cup = {"name": "The long winter evenings cup", "format": "swiss"}
    made = ann.post("/tournaments", cup | {"clock": {"turn_seconds": 300}})
    path = f"/tournaments/{made['id']}"
    ann.post(f"{path}/join")
    ann.post(f"{path}/bots", {"level": "easy", "count": 3})
    me = visit(ann).open(path)
    me.look("tournament-open")
    me.press("Add bots")
    me.look("tournament-bots", me.dialog.get_by_role("button"))

    ann.post(f"{path}/start")
    expect(me.hand.first).to_be_visible()
    me.open(path).look("tournament-swiss")
    me.open("/tournaments").look("tournaments")


def test_what_the_menu_opens_fits_the_window(visit, ann, bob):
    me = visit(ann).sit(duel(ann, bob, SEVEN, "red-7 green-1"))

    for name in ["Rules", "Score sheet", "Fairness", "How to play", "React", "Report a player"]:
        me.press(name)
        expect(me.dialog).to_be_visible()
        me.look(f"menu-{name.lower().replace(' ', '-')}")
        me.page.keyboard.press("Escape")


def test_what_a_slow_match_offers_fits(visit, ann, bob):
    match = duel(ann, bob, SEVEN, "red-7 green-1")
    deal(ann, "red-5", "blue-7")
    ann.move(match, {"type": "play", "card": "red-5"})
    me = visit(ann).sit(match)
    me.look("table-waiting", *table(me), me.button("Plan"), me.button("Next match"))

    me.press("Plan")
    me.press("Add the rest")
    me.look("plan")
    me.press("Cancel")
    me.press("Orders")
    expect(me.dialog).to_be_visible()
    me.look("orders")


def test_a_table_of_flip_and_its_hint_fit(visit, ann):
    hands = [["red-flip/pink-1", "blue-1/teal-skip-all"], ["green-1/wild-draw-color"]]
    match = ann.create(
        seats=[{"kind": "me"}, {"kind": "bot"}],
        rules={"edition": "flip"},
        position={"hands": hands, "discard": ["red-3/wild"]},
        clock={"turn_seconds": 300},
    )
    me = visit(ann).sit(match)
    me.look("table-flip", *table(me), me.button("Backs"), me.button("Hint"))

    me.press("Hint")
    me.look("hint", me.button("Make this move"))
    me.open("/history").look("live-clock", me.role("link", "Go to the table"))
