"""Choosing a language, and names that are written from right to left."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.processes import ROOT, wait_for
from tests.web.pseudo_language import PSEUDO, pseudo
from tests.web.visitors import PASSWORD, deal, registered

pytestmark = pytest.mark.browser
STRING = r'"(?:[^"\\]|\\.)*"'
CALL = re.compile(rf"(?<!function )\b(t|tn|tc)\(\s*({STRING})?(?:,\s*({STRING}))?")
LEFT_EDGES = """(line, words) => words.map((word) => {
    const [range, start] = [new Range(), line.firstChild.data.indexOf(word)];
    range.setStart(line.firstChild, start);
    range.setEnd(line.firstChild, start + word.length);
    return range.getBoundingClientRect().left;
})"""


@pytest.fixture
def server(pseudo_server):
    return pseudo_server


def is_in(visitor, language, heading):
    expect(visitor.page.locator("html")).to_have_attribute("lang", language)
    expect(visitor.page.get_by_role("heading", level=1)).to_have_text(heading)


def test_the_page_follows_the_browser_until_the_switch_is_used(visit, ann):
    me = visit(ann, language=PSEUDO).open("/")
    switch = me.page.locator("select[name=language]")
    is_in(me, PSEUDO, pseudo("Pull up a chair"))
    wait_for(lambda: ann.get("/me")["locale"] == PSEUDO, "the browser's language to be saved")

    switch.select_option(label="English")

    is_in(me, "en", "Pull up a chair")
    assert ann.get("/me")["locale"] == "en"
    expect(switch).to_have_value("en")

    switch.select_option(label="As in the browser")

    is_in(me, PSEUDO, pseudo("Pull up a chair"))
    wait_for(lambda: ann.get("/me")["locale"] == PSEUDO, "the browser's language to be saved")


def test_signing_in_brings_the_account_s_language_for_the_server_s_sentences_too(visit, server):
    player = registered(server, "traveller", locale=f"{PSEUDO}-CY")
    me = visit().open("/sign-in")
    me.field("Username").fill("traveller")
    me.field("Password").fill(PASSWORD)

    me.press("Sign in")

    is_in(me, PSEUDO, pseudo("Pull up a chair"))
    me.open("/new").page.locator("summary").first.click()
    me.sees(pseudo("The cards dealt to each seat."))
    assert player.get("/me")["locale"] == f"{PSEUDO}-CY"


def test_right_to_left_names_keep_their_places_in_a_sentence(visit, server, ann):
    """Left to itself, a browser would show two such names in a row the other way round."""
    names = ["שרה", "ليلى", "Cat"]
    match = deal(ann, "red-1", "red-2", "red-4", "red-5", "red-6", others="open")
    for name in names:
        player = server.client.guest()
        player.request("PATCH", "/me", {"display_name": name}).raise_for_status()
        player.join(match)
    me = visit(ann).sit(match)

    me.press("Call it off")

    edges = me.dialog.get_by_text("have joined").evaluate(LEFT_EDGES, [*names, "have joined"])
    assert edges == sorted(edges)


def test_a_tournament_s_stand_in_name_and_its_check_in_time_are_in_the_language(visit, ann):
    starts = datetime.now(UTC) + timedelta(days=2)
    settings = {"name": "A tournament", "starts_at": starts.isoformat(), "check_in_seconds": 300}
    route = f"/tournaments/{ann.post('/tournaments', settings | {'format': 'swiss'})['id']}"
    ann.post(f"{route}/join")
    refusal = ann.request("POST", f"{route}/check-in").json()

    me = visit(ann, language=PSEUDO).open(route)

    expect(me.page.get_by_role("heading", level=1)).to_have_text(pseudo("A tournament"))
    text, time = me.page.evaluate(
        """async ([body, opens]) => [
            (await import("/js/lib/problems.js")).inPlayersWords(body, 0).text,
            (await import("/js/lib/time.js")).dateAndTime(opens),
        ]""",
        [refusal, (starts - timedelta(seconds=300)).isoformat()],
    )
    assert text == pseudo("Check-in opens at {time}.").format(time=time)


def test_every_sentence_of_the_source_reaches_the_catalogue(server):
    """xgettext is silent about a call that it misses, and merges two that share a singular."""
    words = server.client.http.get("/words.json", headers={"Accept-Language": PSEUDO})
    catalogue = words.json()["catalog"]

    for source in (ROOT / "uno_api" / "web" / "js").rglob("*.js"):
        for function, *literals in CALL.findall(source.read_text()):
            first, second = (json.loads(literal or "null") for literal in literals)
            assert first, f"{source.name} translates something that is not written out."
            if function == "t":
                assert catalogue[first] == pseudo(first)
            elif function == "tn":
                assert catalogue[first] == [pseudo(first), pseudo(second)]
            else:
                assert catalogue[f"{first}\x04{second}"] == pseudo(second)
