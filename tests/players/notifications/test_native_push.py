"""Pushes through APNs and FCM, to stand-ins that check what the real services check."""

import threading
import time
from contextlib import ExitStack
from itertools import pairwise

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils import timezone

from players.auth.tokens import forget_expired_tokens
from players.models import Delivery
from tests.players.notifications.scenes import invite, only, turn_of, wait
from tests.support.apps import BackEnd
from tests.support.issuer import rsa_key
from tests.support.people import fields, lobby, sign_up, table
from tests.support.push_services import Apns, Fcm, certify
from tests.support.receivers import deliver_due
from uno_api.config import integrations
from uno_api.db.connection_slots import holding_slot
from uno_api.outgoing import http

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def start(settings, monkeypatch, tmp_path):
    # A busy machine is no silence.
    monkeypatch.setattr("players.notifications.channels.apns.SILENCE_SECONDS", 30)
    certificate = certify(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    running = ExitStack()

    def run(kind, **renamed):
        """Every address that the server is given leads to a stand-in."""
        service = running.enter_context(kind(certificate))
        for name, value in service.environment.items():
            if not renamed or name in renamed:
                monkeypatch.setenv(renamed.get(name, name), value)
        apns, fcm = integrations.apns(), integrations.fcm()
        urls = [
            *([apns.url, apns.sandbox_url] if apns else ()),
            *([fcm.url, fcm.token_url] if fcm else ()),
        ]
        assert all(url.startswith("https://127.0.0.1:") for url in urls)
        settings.APNS, settings.FCM = apns, fcm
        return service

    with running:
        http._tls.cache_clear()
        yield run
    http._tls.cache_clear()


@pytest.fixture
def apns(start):
    return start(Apns)


@pytest.fixture
def fcm(start):
    return start(Fcm)


@pytest.fixture(params=[Apns, Fcm])
def either(start, request):
    return start(request.param)


def last_error(player):
    [device] = player.get("/me/devices")["results"]
    return device["last_attempt"]["error"]


def test_an_apns_push_has_a_badge_a_collapse_key_and_the_listed_key(apns, clock, ann, bob):
    only(ann, "your_turn")
    apns.register(ann)
    match = turn_of(ann, bob)
    wait(clock, seconds=20)

    [push], listed = apns.take(), ann.get("/me/notifications")["results"]
    assert push.payload["aps"]["alert"] == {
        "title-loc-key": "uno_your_turn_title",
        "loc-key": "uno_your_turn",
        "loc-args": ["bob", "2030-03-02 12:00"],
    }
    assert (listed[0]["loc_key"], listed[0]["loc_args"]) == (
        "uno_your_turn",
        ["bob", "2030-03-02 12:00"],
    )
    assert push.payload["aps"]["badge"] == len(listed) >= 1
    assert push.headers["apns-collapse-id"] == push.payload["match_id"] == match["id"]
    assert int(push.headers["apns-expiration"]) == time.time() + 86_400 - 20
    assert last_error(ann) is None


def test_an_fcm_push_has_the_same_for_android_and_for_ios(fcm, clock, ann, bob):
    only(ann, "your_turn")
    fcm.register(ann)
    match = turn_of(ann, bob)
    wait(clock, seconds=20)

    [push], unread = fcm.take(), len(ann.get("/me/notifications")["results"])
    assert push.payload["android"]["notification"] == {
        "title_loc_key": "uno_your_turn_title",
        "body_loc_key": "uno_your_turn",
        "body_loc_args": ["bob", "2030-03-02 12:00"],
        "tag": match["id"],
        "notification_count": unread,
    }
    assert push.payload["data"]["match_id"] == match["id"]
    assert push.payload["android"]["ttl"] == "86380s"
    assert push.payload["apns"]["payload"]["aps"]["badge"] == unread


def test_the_counts_that_android_adds_up_make_the_number_of_unread(fcm, ann, bob, cat):
    fcm.register(ann)
    for host in (bob, cat, sign_up("dan")):
        invite(ann, host)
        deliver_due()

    sent = [push.payload for push in fcm.take()]
    assert [one["android"]["notification"]["notification_count"] for one in sent] == [1, 1, 1]
    assert [one["data"]["unread"] for one in sent] == ["1", "2", "3"]


def test_an_app_that_shows_pushes_itself_gets_messages_that_fcm_never_collapses(fcm, ann, bob):
    fcm.register(ann, data_only=True)
    invite(ann, bob)
    deliver_due()

    [push] = fcm.take()
    assert push.payload["android"].keys() == {"priority", "ttl"}
    assert "notification" not in push.payload
    words = {"body_loc_key": "uno_invited", "body_loc_args": '["bob"]'}
    assert words.items() <= push.payload["data"].items()


def test_the_badge_counts_only_what_is_unread(apns, ann, bob, cat):
    apns.register(ann)
    invite(ann, bob)
    deliver_due()
    ann.post("/me/notifications/read")
    invite(ann, cat)
    deliver_due()

    assert [push.payload["aps"]["badge"] for push in apns.take()] == [1, 1]


def test_an_app_with_no_strings_of_its_own_gets_words_and_the_operators_link(
    either, settings, ann, bob
):
    settings.MATCH_LINK = "cards://match/{match_id}"
    either.register(ann, localized=False)
    match = invite(ann, bob)
    deliver_due()

    sent = str(either.take()[0].payload)
    assert "You are invited to a correspondence match by bob." in sent
    assert "uno_invited" not in sent
    assert ann.get("/me/notifications")["results"][0]["url"] == f"cards://match/{match['id']}"
    assert f"cards://match/{match['id']}" in sent


@pytest.mark.parametrize("localized", [True, False])
def test_nine_of_the_longest_names_fit(either, ann, localized):
    others = [sign_up(f"{chr(0x20000 + n)}" * 30, display_name="🂡" * 40) for n in range(9)]
    only(ann, "match_started")
    either.register(ann, localized=localized)
    table(ann, *others)
    deliver_due()

    [push] = either.take()
    assert 1000 < push.size <= 4096


def test_a_sandbox_device_goes_to_the_sandbox(apns, start, ann, bob):
    sandbox = start(Apns, UNO_APNS_URL="UNO_APNS_SANDBOX_URL")
    sandbox.key = apns.key
    apns.register(ann)
    assert sandbox.register(ann, sandbox=True)["sandbox"]
    invite(ann, bob)
    deliver_due()

    assert (len(apns.take()), len(sandbox.take())) == (1, 1)


@pytest.mark.parametrize(("said", "field"), [({"installation_id": True}, "fid"), ({}, "token")])
def test_an_installation_id_is_sent_as_what_the_client_says_it_is(fcm, ann, bob, said, field):
    fcm.device = "cVz0aB-3TkqQ7_xYp1LmNw"
    fcm.register(ann, **said)
    invite(ann, bob)
    deliver_due()

    assert fcm.take()[0].payload[field] == fcm.device


def test_one_connection_serves_for_hours_and_credentials_are_renewed_in_time(either, clock, ann):
    either.register(ann)

    for number in range(9):
        invite(ann, sign_up(f"host{number}"))
        wait(clock, minutes=15)

    pushes = either.take()
    credentials = {push.headers["authorization"] for push in pushes}
    assert (len(pushes), len(credentials), len(either.connections)) == (9, 3, 1)
    assert either.requests == 9 + 3 * isinstance(either, Fcm)


def test_a_connection_that_was_dropped_costs_no_push(either, ann, bob, cat):
    either.register(ann)
    invite(ann, bob)
    deliver_due()
    either.hang_up()
    invite(ann, cat)
    deliver_due()

    assert (len(either.take()), len(either.connections)) == (2, 2)


def test_a_connection_that_went_silent_costs_no_attempt(apns, monkeypatch, ann, bob, cat):
    apns.register(ann)
    invite(ann, bob)
    deliver_due()
    apns.silenced = list(apns.connections)
    monkeypatch.setattr("players.notifications.channels.apns.SILENCE_SECONDS", 0.05)
    invite(ann, cat)
    deliver_due()

    assert (len(apns.take()), len(apns.connections), last_error(ann)) == (2, 2, None)


DROPPED, GIVEN_UP = "dropped", "given up"


def fate(service, clock, ann, bob, answer):
    """What becomes of a device and its push, or the seconds until that is tried again."""
    service.register(ann)
    service.answers.append(answer)
    invite(ann, bob)
    deliver_due()
    assert (service.answers, service.take()) == ([], [])
    if not ann.get("/me/devices")["results"]:
        return DROPPED
    assert f"status {answer[0]}" in last_error(ann)
    assert (answer[1] or "") in last_error(ann)
    if not Delivery.objects.exists():
        return GIVEN_UP
    for before, seconds in pairwise([0, 10, 59, 60, 119, 120, 299, 300, 899, 900]):
        clock.skip(seconds=seconds - before)
        deliver_due()
        if service.take():
            return seconds
    return None


@pytest.mark.parametrize(
    ("status", "reason", "expected"),
    [
        (410, "Unregistered", DROPPED),
        (410, "ExpiredToken", DROPPED),
        (400, "BadDeviceToken", GIVEN_UP),
        (400, "DeviceTokenNotForTopic", GIVEN_UP),
        (403, "Forbidden", GIVEN_UP),
        (403, "BadEnvironmentKeyIdInToken", 10),
        (403, "SomeLaterReason", 10),
        (413, "PayloadTooLarge", GIVEN_UP),
        (403, "InvalidProviderToken", 10),
        (429, "TooManyRequests", 10),
        (500, "InternalServerError", 900),
        (503, "ServiceUnavailable", 900),
    ],
)
def test_each_error_of_apns(apns, clock, ann, bob, status, reason, expected):
    assert fate(apns, clock, ann, bob, (status, reason)) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ((404, "UNREGISTERED"), DROPPED),
        ((404, None), GIVEN_UP),
        ((400, "INVALID_ARGUMENT"), GIVEN_UP),
        ((403, "SENDER_ID_MISMATCH"), GIVEN_UP),
        ((401, "THIRD_PARTY_AUTH_ERROR"), GIVEN_UP),
        ((429, "QUOTA_EXCEEDED"), 60),
        ((429, "QUOTA_EXCEEDED", ("retry-after", "300")), 300),
        ((500, "INTERNAL"), 10),
        ((503, "UNAVAILABLE", ("retry-after", "120")), 120),
    ],
    ids=str,
)
def test_each_error_of_fcm(fcm, clock, ann, bob, answer, expected):
    assert fate(fcm, clock, ann, bob, answer) == expected


def test_a_credential_that_is_called_stale_is_replaced_at_once(either, clock, ann, bob, cat):
    either.register(ann)
    invite(ann, bob)
    wait(clock, minutes=21)
    either.answers.append(
        (403, "ExpiredProviderToken") if isinstance(either, Apns) else (401, None)
    )
    invite(ann, cat)
    deliver_due()

    assert len({push.headers["authorization"] for push in either.take()}) == 2


def test_a_wrong_key_drops_no_device_and_loses_no_push(either, clock, ann, bob):
    right, is_apns = either.key, isinstance(either, Apns)
    either.key = ec.generate_private_key(ec.SECP256R1()) if is_apns else rsa_key("forger")
    either.register(ann)
    invite(ann, bob)
    deliver_due()

    assert ("InvalidProviderToken" if is_apns else "no access token") in last_error(ann)
    either.key = right
    wait(clock, seconds=30)
    assert len(either.take()) == 1


def test_a_service_with_an_unknown_certificate_is_sent_nothing(apns, monkeypatch, ann, bob):
    monkeypatch.delenv("SSL_CERT_FILE")
    apns.register(ann)
    invite(ann, bob)
    deliver_due()

    assert apns.requests == 0
    assert "certificate" in last_error(ann)


@pytest.mark.parametrize("kind", ["apns", "fcm"])
def test_a_server_with_no_credentials_says_so_on_the_device(settings, ann, bob, kind):
    assert settings.APNS is settings.FCM is None
    ann.post("/me/devices", {"kind": kind, "token": "ab" * 32})
    invite(ann, bob)
    deliver_due()

    assert "This server has no" in last_error(ann)
    assert not Delivery.objects.exists()


def test_a_phone_passes_to_whoever_registers_it_last(apns, ann, bob):
    first = apns.register(ann)
    assert apns.register(ann, token=apns.device.upper())["id"] == first["id"]

    apns.register(bob)

    assert ann.get("/me/devices")["results"] == []
    assert [one["token"] for one in bob.get("/me/devices")["results"]] == [apns.device]


def test_a_device_outlasts_its_tokens_expiry_but_not_being_signed_out(apns, clock, bob, cat):
    shop = BackEnd(shared=True)
    user = shop.user("u1", expires_in=60)
    apns.register(user)
    clock.skip(days=3)
    forget_expired_tokens(now=timezone.now())

    lobby(bob, user)
    deliver_due()
    assert len(apns.take()) == 1
    shop.ok("DELETE", "/service/players/u1/tokens")
    lobby(cat, user)
    deliver_due()
    assert apns.take() == []


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"kind": "apns"}, "token"),
        ({"kind": "apns", "token": "<ab cd>"}, "token"),
        ({"kind": "apns", "token": "../../other"}, "token"),
        ({"kind": "fcm", "token": "two words"}, "token"),
        ({"kind": "fcm", "token": "a:b", "sandbox": True}, "sandbox"),
        ({"kind": "fcm", "token": "a:b", "endpoint": "https://push.example"}, "endpoint"),
        ({"kind": "apns", "token": "ab", "installation_id": True}, "installation_id"),
        ({"token": "ab" * 32}, "kind"),
        ({"kind": "pigeon", "token": "ab"}, "kind"),
    ],
)
def test_a_wrong_device_names_its_field(ann, body, field):
    assert fields(ann.refused("POST", "/me/devices", body)) == [field]


@pytest.mark.django_db(transaction=True)
def test_a_push_that_waits_for_its_service_leaves_its_turn_to_others(either, clock, ann, bob):
    only(ann, "your_turn")
    either.register(ann)
    turn_of(ann, bob)
    slots, answer, was_free = threading.Semaphore(1), either.answer, []

    def look_and_answer(*request):
        was_free.append(slots.acquire(blocking=False) and not slots.release())
        return answer(*request)

    either.answer = look_and_answer
    with holding_slot(slots):
        wait(clock, seconds=20)

    assert len(either.take()) == 1
    assert all(was_free)
