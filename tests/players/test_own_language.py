"""Mail, pushes and pages are in their reader's language, whoever caused them."""

import json
from datetime import UTC, datetime

import pytest
from babel.messages.catalog import Catalog
from django.test import Client

from players.directory.local_time import local_time
from players.models import Player
from players.notifications.pushing import fitted
from tests.players.notifications.scenes import wait
from tests.support.people import sign_up
from tests.support.receivers import deliver_due
from translations.compiling import compile_catalogue
from uno_api.language.choosing import in_language_of
from uno_api.language.sentences import say

pytestmark = pytest.mark.django_db

LOCALE = "it-SM"
ITALIAN = {
    "Your UNO account was changed": "Il tuo account UNO è cambiato",
    "This account is banned. Ask whoever runs this server.": "Questo account è bandito.",
    "A friend request": "Una richiesta di amicizia",
    "To get no more of these mails:": "Per non ricevere più questi messaggi:",
    "Confirm your address for UNO": "Conferma il tuo indirizzo per UNO",
    "Confirm your address": "Conferma il tuo indirizzo",
    "Reset your UNO password": "Reimposta la tua password di UNO",
    "Give a URL such as https://example.com/path.": "Indica un URL.",
}


@pytest.fixture(autouse=True)
def _italian(settings, tmp_path):
    """A language of the tests' own, so that they hold whatever the real catalogues say."""
    catalogue = Catalog("it", fuzzy=False)
    for english, italian in ITALIAN.items():
        catalogue.add(english, italian)
    compile_catalogue(catalogue, tmp_path / "it" / "LC_MESSAGES")
    settings.LOCALE_PATHS, settings.LANGUAGES = [tmp_path], [("en", "en"), ("it", "it")]


def test_news_is_sent_in_the_receivers_language_and_listed_in_the_requests(
    clock, ann, bob, mailbox, phone
):
    mailbox.verify(ann, "ann@example.com")
    phone.register(ann)
    ann.ok("PATCH", "/me", {"locale": LOCALE})

    bob.ok("PUT", "/me/friends/ann", headers={"Accept-Language": "en"})
    wait(clock, minutes=2)

    [mail], [push] = mailbox.take(), phone.take()
    title = ITALIAN["A friend request"]
    assert (mail.subject, mail.message["Content-Language"]) == (f"UNO: {title}", "it")
    assert "Per non ricevere più" in mail.text
    assert push["title"] == ann.get("/me/notifications")["results"][0]["title"] == title
    in_english = ann.ok("GET", "/me/notifications", headers={"Accept-Language": "en"})
    assert in_english["results"][0]["title"] == "A friend request"
    assert ann.get("/me/export")["notifications"][0]["title"] == "A friend request"


def test_each_account_of_an_address_gets_its_reset_in_its_own_language(ann, bob, stranger, mailbox):
    for player in (ann, bob):
        mailbox.verify(player, "both@example.com")
    ann.ok("PATCH", "/me", {"locale": LOCALE})

    stranger.post("/password-resets", {"email": "both@example.com"})
    deliver_due()

    subjects = [mail.subject for mail in mailbox.take()]
    assert subjects == ["Reimposta la tua password di UNO", "Reset your UNO password"]


def test_a_right_to_left_name_is_isolated_in_mail(stranger, mailbox):
    mailbox.verify(sign_up("שרה"), "sara@example.com")

    stranger.post("/password-resets", {"email": "sara@example.com"})
    deliver_due()

    [mail] = mailbox.take()
    assert "account, \N{FIRST STRONG ISOLATE}שרה\N{POP DIRECTIONAL ISOLATE}. This" in mail.text


def test_a_push_that_is_cut_keeps_its_right_to_left_names_isolated():
    text = say("{first} invited {second}.", first="א" * 40, second="ב" * 40)

    short = json.loads(fitted({"text": text, "loc_args": []}, dict, 120))

    assert short["text"] == f"\u2068{'א' * 14}\u2069…\u2068{'ב' * 13}\u2069."


def test_a_refused_url_is_explained_in_the_callers_language_with_its_own_cause():
    answer = sign_up("ann", locale=LOCALE).request("POST", "/me/webhooks", {"url": "nowhere"})

    assert answer.json()["errors"] == [
        {"field": "url", "code": "not_a_url", "args": {}, "detail": "Indica un URL."}
    ]


def test_a_links_page_follows_the_browser_and_else_the_account(mailbox):
    sign_up("ann", email="ann@example.com", locale=LOCALE)
    deliver_due()
    [mail] = mailbox.take()

    own = Client().get(mail.link).text
    asked = Client().get(mail.link, headers={"Accept-Language": "en"}).text

    assert mail.subject == "Conferma il tuo indirizzo per UNO"
    assert '<html lang="it">' in own
    assert "<h1>Conferma il tuo indirizzo</h1>" in own
    assert '<html lang="en">' in asked
    assert "<h1>Confirm your address</h1>" in asked


def test_an_answer_follows_the_locale_that_its_request_sets_or_finds(stranger, bob):
    ann = {"username": "ann", "password": "correct horse"}

    answers = [
        stranger.request("POST", "/players", ann | {"locale": LOCALE}),
        stranger.request("POST", "/players", ann | {"locale": LOCALE}),
        stranger.request("POST", "/tokens", ann),
        bob.request("PATCH", "/me", {"locale": LOCALE}),
        bob.request("PATCH", "/me", {"locale": ""}),
    ]

    assert [answer.status_code for answer in answers] == [201, 409, 201, 200, 200]
    assert [answer["Content-Language"] for answer in answers] == ["it", "it", "it", "it", "en"]


@pytest.mark.parametrize(("own", "kept"), [("", LOCALE), ("en-GB", "en-GB")])
def test_a_merged_guests_locale_serves_an_account_that_has_none(own, kept):
    ann, guest = sign_up("ann", locale=own), sign_up(locale=LOCALE)

    merged = ann.post("/me/merge", {"token": guest.token})

    assert merged["locale"] == ann.get("/me")["locale"] == kept


def test_a_time_is_written_as_its_language_writes_it():
    with in_language_of(LOCALE):
        written = local_time(datetime(2027, 1, 5, 23, 30, tzinfo=UTC), "Asia/Tokyo")

    assert written.lower() == "mercoledì 06 gennaio 2027 08:30 (asia/tokyo)"


def test_the_warning_of_a_change_is_in_english_too_since_a_thief_may_choose_the_locale(
    ann, mailbox
):
    mailbox.verify(ann, "ann@example.com")

    ann.ok("PATCH", "/me", {"locale": LOCALE, "username": "stolen"})
    deliver_due()

    [mail] = mailbox.take()
    assert mail.subject == "Il tuo account UNO è cambiato / Your UNO account was changed"
    assert '<html lang="en">' in Client().get(mail.link).text


def test_a_banned_player_is_told_so_in_their_own_language(ann):
    ann.ok("PATCH", "/me", {"locale": LOCALE})
    Player.objects.update(banned_at=datetime.now(UTC))

    assert ann.refused("GET", "/me")["detail"] == "Questo account è bandito."
