"""What is worded follows its reader's language, and what programs read does not."""

import pytest
from babel.messages.catalog import Catalog

from tests.support.people import sign_up, table, url
from translations.compiling import compile_catalogue

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

HANDS = ["red-5 red-6 blue-1", "red-7 green-1 green-2"]
DUTCH = {"Accept-Language": "nl"}
WORDS = {
    "You hold no {card}. Play one that you do.": "Je hebt geen {card}.",
    "The cards dealt to each seat.": "Kaarten per speler.",
    "One round, which goes to whoever is out first.": "Eén ronde.",
    "{name} played {cards}.": "{name} speelde {cards}.",
    "{name} played {card}.": "{name} speelde {card}.",
    "You ran out of time.": "Je tijd was om.",
    "It is your turn": "Jij bent aan de beurt",
    "{card} empties your hand and wins the round.": "Met {card} win je.",
    "a guest": "een gast",
    "Guest {id}": "Gast {id}",
    "Easy bot": "Makkelijke robot",
    "Bot {number}": "Robot {number}",
}


@pytest.fixture(autouse=True)
def _dutch(settings, tmp_path):
    """A language of the tests' own, so that they hold whatever the real catalogues say."""
    catalogue = Catalog("nl", fuzzy=False)
    for english, dutch in WORDS.items():
        catalogue.add(english, dutch)
    catalogue.add("Red {face}", "Rode {face}", context="card")
    catalogue.add("Red {face}", "{face} in rood", context="card without a number")
    compile_catalogue(catalogue, tmp_path / "nl" / "LC_MESSAGES")
    settings.LOCALE_PATHS, settings.LANGUAGES = [tmp_path], [("en", "en"), ("nl", "nl")]


def test_an_illegal_move_has_its_cause_and_keeps_the_apis_card_names(ann, bob):
    match = table(ann, bob, hands=HANDS)

    move = {"type": "play", "card": "red-9"}
    problem = ann.refused("POST", f"{url(match)}/moves", move, headers=DUTCH)

    [error] = problem["errors"]
    assert (problem["code"], problem["detail"]) == ("card_not_in_hand", "Je hebt geen red-9.")
    assert (error["code"], error["args"]) == ("card_not_held", {"card": "red-9"})


def test_a_refused_option_has_its_values_as_json(ann):
    problem = ann.refused("POST", "/matches", {"rules": {"edition": "flip", "seven_zero": True}})

    [error] = problem["errors"]
    assert error["detail"] == "`seven_zero` must be false when `edition` is flip."
    assert error["args"] == {"option": "seven_zero", "allowed": [False], "edition": "flip"}


def test_the_rulebook_is_in_each_callers_language(stranger):
    dutch, english = stranger.ok("GET", "/rules", headers=DUTCH), stranger.get("/rules")

    assert "Kaarten per speler." in [option["description"] for option in dutch["options"]]
    assert dutch["presets"][1]["description"] == "Eén ronde."
    assert [book["cards"][0]["title"] for book in (dutch, english)] == ["Rode 0", "Red 0"]
    assert dutch["cards"][0]["name"] == "red-0"


def test_a_card_without_a_number_has_its_own_pattern(stranger):
    titles = {card["title"] for card in stranger.ok("GET", "/rules", headers=DUTCH)["cards"]}

    assert {"Rode 8", "Rode Draw 2", "Skip in rood", "Reverse in rood"} <= titles


def test_the_rulebook_follows_a_callers_locale_and_takes_a_dead_token(ann):
    ann.ok("PATCH", "/me", {"locale": "nl"})
    assert ann.get("/rules")["cards"][0]["title"] == "Rode 0"

    ann.ok("DELETE", "/tokens/current")
    assert ann.get("/rules")["cards"][0]["title"] == "Red 0"


def test_a_hints_reason_is_worded_and_its_arguments_are_not(ann):
    match = table(ann, "easy", hands=["red-5", "green-1"])

    hint = ann.ok("GET", f"{url(match)}/hint", headers=DUTCH)

    assert (hint["reason"], hint["reason_args"]) == ("Met Rode 5 win je.", {"card": "red-5"})


def test_a_recap_has_a_part_for_each_sentence_and_own_sentences_for_its_reader(clock, ann, bob):
    match = table(ann, bob, hands=HANDS)
    ann.play(match, "red-5")
    bob.play(match, "red-7")
    ann.ok("PATCH", "/me", {"locale": "nl"})

    [item] = ann.get("/me/inbox")["results"]

    assert item["since_last_move"]["text"] == "bob speelde Rode 7."
    assert item["since_last_move"]["parts"] == [
        {"code": "played", "args": {"seat": 1, "cards": ["red-7"]}}
    ]
    assert ann.get("/me/notifications")["results"][0]["title"] == "Jij bent aan de beurt"

    clock.run(hours=18)
    clock.run(hours=6)
    bob.post(f"{url(match)}/moves", {"type": "draw", "keep": True})
    [item] = ann.get("/me/inbox")["results"]

    assert "Je tijd was om." in item["since_last_move"]["text"]
    assert {"code": "timed_out", "args": {"seat": 0}} in item["since_last_move"]["parts"]


def test_files_are_english_unless_a_transcript_is_asked_for_in_a_locale(ann):
    match = table(ann, sign_up(), hands=HANDS)
    ann.play(match, "red-5")
    ann.act(match, "resign")
    ann.ok("PATCH", "/me", {"locale": "nl"})
    transcript = f"{url(match)}/transcript"

    files = [
        ann.request("GET", path, headers=DUTCH)
        for path in (f"{transcript}?locale=nl-BE", transcript, "/me/matches.csv")
    ]

    assert [file["Content-Language"] for file in files] == ["nl", "en", "en"]
    assert ["een gast" in file.text for file in files] == [True, False, False]
    assert "ann (0) speelde Rode 5." in files[0].text
    assert "ann (0) played Red 5." in files[1].text


def test_a_made_up_name_is_found_as_it_is_shown_and_in_english(ann):
    with_guest, with_bot = table(ann, sign_up(), hands=HANDS), table(ann, "easy", hands=HANDS)

    def found(name):
        page = ann.ok("GET", f"/matches?name={name}", headers=DUTCH)
        return [match["id"] for match in page["results"]]

    assert found("gast") == found("guest") == [with_guest["id"]]
    assert found("makkelijke robot") == found("robot") == found("easy bot") == [with_bot["id"]]
