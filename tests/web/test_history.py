"""Looking back at matches."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from games.ratings.conduct import MOVES_TO_HAVE_PLAYED
from games.ratings.established import PEOPLE_NEEDED
from tests.support.processes import wait_for
from tests.web.visitors import PHONE, SCREENSHOTS, deal, duel, registered

pytestmark = pytest.mark.browser


@pytest.fixture
def thrown_away(ann, bob):
    """Ann draws when she could go out, and Bob wins."""
    match = duel(ann, bob, "red-5", "red-7", draw="blue-1", rules={"max_rounds": 1})
    ann.move(match, {"type": "draw", "keep": True})
    bob.move(match, {"type": "play", "card": "red-7"})
    return match


def test_a_replay_scrubs_with_all_hands_open_and_its_review_finds_the_blunder(
    visit, bob, thrown_away
):
    me = visit(bob, PHONE).open("/history")
    me.check_screen()
    me.follow("With Ann")
    me.follow("Replay and review")
    hands = me.page.locator("section", has=me.page.get_by_role("heading", name="Hands"))

    def shows(*cards):
        expect(hands.get_by_role("img")).to_have_count(len(cards))
        assert hands.get_by_role("img").evaluate_all("all => all.map(c => c.ariaLabel)") == [*cards]

    shows("Red 5", "Red 7")
    me.look("replay", me.page.locator(".pile"), me.field("Move"), hands.get_by_role("img"))
    me.field("Move").fill("2")
    me.sees("You won the match.")
    shows("Red 5", "Blue 1")
    me.field("Move").press("ArrowLeft")
    me.sees("Ann drew Blue 1.")
    shows("Red 5", "Blue 1", "Red 7")

    assert bob.request("GET", f"/matches/{thrown_away['id']}/review?start=false").status_code == 204
    me.press("Review this match")
    me.sees("You made no clear error in 1 decision")
    me.field("Player").select_option(label="Ann")
    me.sees("down to their own moves.")
    blunder = me.page.get_by_role("button", name="Blunder")
    expect(blunder).to_contain_text("Ann, round 1: Draw")
    expect(blunder).to_contain_text("Missed a sure win: Red 5 was the last card.")
    blunder.click()
    me.sees("Move 0 of 2")
    for part in (hands, me.page.locator(".upcoming"), me.page.locator(".discards")):
        expect(part).to_be_in_viewport(ratio=1)
    if SCREENSHOTS:
        me.page.screenshot(path=f"{SCREENSHOTS}/error-tapped.png")
    expect(me.page.get_by_role("img", name="The chance of winning")).to_be_visible()
    expect(me.page.get_by_role("img", name="Running scores")).to_be_visible()
    me.check_screen()


@pytest.fixture
def two_rounds(ann, bob):
    """Ann bluffs, forgets UNO, and wins the first round. Bob resigns in the second."""
    draw = "blue-1 blue-2 blue-3 blue-4"
    match = duel(ann, bob, "wild-draw4 red-5", "green-7", draw=draw, clock={"break_seconds": 0})
    ann.move(match, {"type": "play", "card": "wild-draw4", "color": "red"})
    bob.move(match, {"type": "draw"})
    ann.move(match, {"type": "play", "card": "red-5"})
    return match


def test_a_replay_has_its_place_in_its_address_and_shows_a_round_s_last_card(
    visit, bob, two_rounds
):
    bob.post(f"/matches/{two_rounds['id']}/resign")
    me = visit(bob).open(f"/matches/{two_rounds['id']}/replay")
    expect(me.page.get_by_role("img", name="Green 7")).to_be_in_viewport(ratio=1)
    me.sees(two_rounds["seed_hash"])
    me.press("Next move")
    me.sees("It was a bluff, and went unchallenged.")

    # With no answer from the server, the slider goes back to what the board shows.
    me.page.route("**/*at=*", lambda route: route.abort())
    me.field("Move").fill("4")
    expect(me.field("Move")).to_have_value("1")
    me.page.unroute_all()
    me.excuse_failed_requests()

    me.field("Round").select_option("2")
    me.sees("Round 2 opened")
    me.press("Previous move")
    [ended] = [one["seq"] for one in bob.events(two_rounds) if one["type"] == "round_ended"]
    me.page.wait_for_url(f"**/replay?at={ended}")
    me.page.reload()
    me.sees("Ann won the round")
    expect(me.page.get_by_role("img", name="Top card: Red 5")).to_be_visible()
    me.check_screen()


def test_a_shared_link_lets_a_stranger_watch_and_play_from_a_moment(visit, bob, thrown_away):
    bob.request("PATCH", "/me", {"display_name": "Bobby"})
    me = visit(bob).open(f"/matches/{thrown_away['id']}/replay")
    me.press("Share")
    link = me.field("Link").input_value().partition("#")[2]

    friend = visit(viewport=PHONE).open(link)
    friend.sees("Bobby won")
    cut = "(names) => names.filter((name) => name.scrollWidth > name.clientWidth).length"
    assert friend.page.locator(".seat .name bdi").evaluate_all(cut) == 0
    friend.press("Review this match")
    friend.sees("Bobby made no clear error")
    friend.press("Next move")
    friend.sees("Ann drew Blue 1.")
    friend.check_screen()
    with friend.page.expect_request("**/transcript?*") as asked, friend.page.expect_download():
        friend.press("Transcript")
    code = parse_qs(urlsplit(link).query)["share"]
    assert parse_qs(urlsplit(asked.value.url).query) == {"locale": ["en"], "share": code}
    friend.press("Play from here")
    friend.look("play-from-here")
    friend.press("Start")
    expect(friend.button("Red 7")).to_be_visible()

    me.press("Withdraw the link")
    me.sees("Your link no longer works.")
    friend.open(link).sees("This link no longer works")
    friend.excuse_failed_requests()


def test_a_failed_poll_keeps_what_the_review_has_found(visit, ann, thrown_away):
    path = f"/matches/{thrown_away['id']}/review"
    done = wait_for(lambda: "summary" in (found := ann.get(path)) and found, "the review")
    answers = [done | {"status": "pending", "summary": []}] * 2
    me = visit(ann)
    me.page.route(
        "**/matches/*/review*",
        lambda route: route.fulfill(json=answers.pop()) if answers else route.abort(),
    )

    me.open(f"/matches/{thrown_away['id']}/replay").sees("Still trying.")
    expect(me.page.get_by_role("button", name="Blunder")).to_be_visible()
    me.page.unroute_all()
    me.sees("down to your own moves.")
    me.excuse_failed_requests()


def test_a_round_is_reviewed_at_the_table_while_the_match_goes_on(visit, ann, two_rounds):
    me = visit(ann).sit(two_rounds)

    me.press("Fairness")
    me.sees(two_rounds["seed_hash"])
    me.press("Close")
    me.press("Score sheet")
    me.press("Review my moves")

    me.sees("Forgot to call UNO with Wild Draw 4")
    me.look("round-review")
    me.check_screen()


def test_a_newcomer_follows_a_hint_against_a_bot_and_has_none_against_a_person(visit, ann, bob):
    me = visit(ann, PHONE).sit(deal(ann, "red-skip red-5", "green-1", rules={"max_rounds": 1}))

    me.press("Hint")
    me.sees("Red Skip, and call UNO")
    me.sees("Red Skip begins a run of your whole hand")
    me.look("hint")
    me.check_screen()
    me.press("Make this move")
    expect(me.button("Red Skip")).to_have_count(0)
    me.look("hint-followed")

    match = duel(ann, bob, "red-5 red-6", "red-7", draw="blue-1")
    me.sit(match)
    expect(me.button("Red 6")).to_be_visible()
    expect(me.button("Hint")).to_be_hidden()
    ann.move(match, {"type": "play", "card": "red-5", "uno": True})
    bob.post(f"/matches/{match['id']}/resign")
    me.open(f"/matches/{match['id']}/replay").press("Review this match")
    me.sees("You won by forfeit.")


def test_matches_are_found_by_opponent_and_back_keeps_the_place(visit, ann, bob):
    bob.request("PATCH", "/me", {"username": "bob-the-rival", "password": "correct horse"})
    duel(ann, bob, "red-5", "red-7")
    for _ in range(21):
        deal(ann, "red-5", "red-1", "red-2", "red-4", "red-6")
    me = visit(ann, PHONE).open("/history")
    me.sees("With Bot 1, Bot 2, Bot 3 and Bot 4")

    me.press("Show more")
    profile = me.page.get_by_role("link", name="Bob", exact=True)
    profile.click()
    me.sees("Won against people")
    me.page.go_back()
    expect(profile).to_be_in_viewport()

    me.page.get_by_text("Search by opponent or date").click()
    me.field("Opponent's name").fill("BOB")
    me.press("Search")
    expect(me.page.get_by_role("listitem")).to_have_count(1)
    me.check_screen()
    me.field("Begun until").fill("2020-01-01")
    me.press("Search")
    me.sees("No match fits this search.")


def rated_win(winner, loser):
    """Both make enough moves for it to count in the ranking, and then one resigns."""
    match = winner.create(seats=[{"kind": "me"}, {"kind": "open"}], rated=True)
    view, made = loser.join(match), [0, 0]
    while min(made) < MOVES_TO_HAVE_PLAYED:
        seat = view["round"]["to_move"]
        player = (winner, loser)[seat]
        legal = player.view(match)["you"]["legal_moves"]
        move = next(one for one in legal if one["type"] in ("draw", "pass", "choose_color"))
        view = player.move(match, move)
        made[seat] += move["type"] != "pass"
    loser.post(f"/matches/{match['id']}/resign")
    return match


def test_the_leaderboard_leads_to_a_profile(visit, server):
    winner = registered(server, "winner")
    for number in range(PEOPLE_NEEDED):
        rated_win(winner, registered(server, f"loser{number}"))
    me = visit(viewport=PHONE).open("/leaderboard?pace=correspondence")

    expect(me.page.get_by_role("listitem")).to_have_text([re.compile("winner.*after 3 matches")])
    me.check_screen()
    me.follow("winner")

    me.sees("Correspondence rating")
    me.sees("of 3")
    me.sees("Proved strength")
    me.sees("A private match")
    expect(me.page.locator("a[href$='/replay']")).to_have_count(0)
    expect(me.page.get_by_role("img", name="The rating after each match")).to_be_visible()
    me.check_screen()
    me.open("/players/loser0").sees("Ranked after playing 2 more people.")
    own = visit(winner).open("/leaderboard?pace=correspondence")
    own.sees("Your proved strength is")
    own.follow("winner")
    own.follow("Against loser2")
    own.sees(re.compile(r"Rating \d+ → \d+ \+"))


def test_someone_elses_private_match_is_not_found(visit, server, thrown_away):
    stranger = visit(server.client.guest()).sit(thrown_away)

    stranger.sees("Nothing here")
    stranger.excuse_failed_requests()
