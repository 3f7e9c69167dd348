"""Real servers answer each caller in their own language, over HTTP and on the socket."""

import pytest
from django.utils import translation

from tests.journeys.scenes import RED_1, two_people
from tests.support.sockets import Talker
from uno_api.language.sentences import say

NO_CARD = {"type": "play", "card": "yellow-9"}


def not_held(language):
    with translation.override(language):
        return say("You hold no {card}. Play one that you do.", card="yellow-9")


def test_each_language_has_words_of_its_own(site):
    assert site.servers[0].client.get("/meta")["locales"] == ["en", "de", "es", "fr", "ja", "pt-BR"]
    assert len({not_held(language) for language in ("en", "de", "es", "fr", "ja", "pt-br")}) == 6


def test_an_answer_follows_the_header_and_else_the_locale(site):
    ann, match = two_people(site.servers[0].client)
    ann.request("PATCH", "/me", {"locale": "ja-JP"})

    for asked, language in (("de-AT", "de"), ("pt-br", "pt-BR"), ("ko", "ja"), ("en", "en")):
        answer = ann.request("POST", f"/matches/{match['id']}/moves", NO_CARD, language=asked)

        assert answer.json()["detail"] == not_held(language)
        assert answer.json()["errors"][0]["args"] == {"card": "yellow-9"}
        assert answer.headers["Content-Language"] == language
        assert "Accept-Language" in answer.headers["Vary"]


@pytest.mark.parametrize("path", ["/words.json", "/api/v1/rules"])
def test_a_cached_answer_is_not_taken_for_one_in_another_language(site, path):
    def get(language, tag=None):
        headers = {"Accept-Language": language} | ({"If-None-Match": tag} if tag else {})
        return site.servers[0].client.http.get(path, headers=headers)

    german = get("de")
    french = get("fr", german.headers.get("ETag"))

    assert french.status_code == 200
    assert french.json() != german.json()
    assert "Accept-Language" in french.headers["Vary"]


def test_sockets_that_are_open_together_each_keep_their_language(site):
    ann, match = two_people(site.servers[0].client)
    ann.request("PATCH", "/me", {"locale": "ja"})
    french = {"additional_headers": {"Accept-Language": "fr"}}

    with Talker(ann) as own, Talker(ann, **french) as asked:
        with Talker(ann, hello=False, **french) as named:
            named.ok("hello", token=ann.token, locale="es-MX")
            answers = [
                one.ask("move", match_id=match["id"], move=NO_CARD) for one in (own, asked, named)
            ]
        too_early = own.ask("hello")["data"]["title"]

    assert [one["data"]["detail"] for one in answers] == list(map(not_held, ("ja", "fr", "es")))
    with translation.override("ja"):
        assert too_early == say("Invalid request")
    assert ann.try_move(match, RED_1).status_code == 200


def test_a_receipt_is_in_the_language_of_whoever_reads_it(site):
    ann, match = two_people(site.servers[0].client)
    move = NO_CARD | {"expected_turn": ann.view(match)["turn"]}

    with Talker(ann, additional_headers={"Accept-Language": "fr"}) as talker:
        talker.ok("follow", match_id=match["id"])
        ann.request("POST", f"/matches/{match['id']}/moves", move, queued=True, language="de")
        sent = talker.until("receipt")["data"]
    read = ann.request("GET", f"/receipts/{sent['id']}", language="es").json()

    assert sent["problem"]["detail"] == not_held("fr")
    assert read["problem"]["detail"] == read["problem"]["errors"][0]["detail"] == not_held("es")
    assert read["problem"]["errors"][0]["args"] == {"card": "yellow-9"}
