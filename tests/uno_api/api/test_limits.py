"""Rate limits, and whose address they count against."""

from ipaddress import ip_network

import pytest
from django.urls import URLResolver, get_resolver
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from rest_framework.test import APIRequestFactory, force_authenticate

from players.models import Player
from tests.support.people import lobby, url
from uno_api.api import limits

pytestmark = pytest.mark.django_db
WRONG = {"username": "ann", "password": "wrong"}
MAIL = {"email": "ann@example.com"}


@pytest.fixture
def once_a_minute(settings, monkeypatch):
    """Lowers one limit, and raises the others."""

    def lower(name):
        settings.RATE_LIMITS = True
        for other, usual in limits._PARSED.items():
            rate = RateLimitItemPerMinute(1 if other == name else 1000, namespace=usual.namespace)
            monkeypatch.setitem(limits._PARSED, other, rate)

    return lower


@pytest.mark.parametrize(
    ("name", "method", "path", "body"),
    [
        ("sign_ups_per_address", "POST", "/players", {}),
        ("sign_ins_per_address", "POST", "/tokens", WRONG),
        ("sign_ins_per_username_and_address", "POST", "/tokens", WRONG),
        ("sign_ins_per_username", "POST", "/tokens", WRONG | {"username": "nobody"}),
        ("password_changes_per_player", "PATCH", "/me", {"password": "battery staple"}),
        ("mails_per_address", "POST", "/players", MAIL),
        ("mails_per_address", "POST", "/password-resets", MAIL),
        ("verifications_per_mailbox", "POST", "/players", MAIL),
        ("password_resets_per_mailbox", "POST", "/password-resets", MAIL),
        ("vacation_changes_per_player", "PUT", "/me/vacation", {}),
        ("order_changes_per_player", "PUT", "/me/autoplay", {}),
        ("matches_per_player", "POST", "/matches", {}),
        ("moves_per_player", "POST", "/matches/missing/moves", b"{"),
    ],
)
def test_one_request_too_many_is_told_when_to_retry(ann, once_a_minute, name, method, path, body):
    once_a_minute(name)

    first, second = (ann.request(method, path, body) for _ in range(2))

    assert first.status_code != 429
    assert (second.status_code, second.json()["code"]) == (429, "rate_limited")
    assert 1 <= (wait := int(second["Retry-After"])) <= 60
    [cause] = second.json()["errors"]
    assert cause["args"] == {"limit": name, "most": 1, "seconds": 60, "wait": wait}


def routes(patterns):
    for pattern in patterns:
        yield from routes(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern]


def test_every_write_of_every_route_has_a_limit(ann, settings, monkeypatch):
    settings.RATE_LIMITS = True
    for name in limits.RATES:
        monkeypatch.setitem(limits._PARSED, name, RateLimitItemPerMinute(0))
    statuses = {}

    for route in routes(get_resolver().url_patterns):
        # A view that is not DRF's has no limit, so it must take no write.
        view = getattr(route.callback, "cls", None) or route.callback.view_class
        for method in {"post", "put", "patch", "delete"} & set(dir(view)):
            request = APIRequestFactory().generic(method.upper(), "/")
            force_authenticate(request, Player.objects.get())
            ids = dict.fromkeys(route.pattern.converters, "missing")
            answer = view.as_view(permission_classes=())(request, **ids)
            statuses[method, str(route.pattern)] = answer.status_code

    assert len(statuses) > 30
    assert statuses == dict.fromkeys(statuses, 429)


def test_the_usual_limit_is_each_callers_own_on_each_route(ann, bob, once_a_minute):
    once_a_minute("writes_per_caller_and_route")
    ann.ok("PUT", "/me/blocks/bob")

    assert ann.refused("PUT", f"/me/blocks/{bob.id}")["code"] == "rate_limited"
    assert bob.request("PUT", "/me/blocks/ann").status_code == 204
    assert ann.ok("PATCH", "/me", {"display_name": "Ann"})
    assert ann.get("/me/blocks")


def test_all_changes_to_ones_seat_in_a_match_share_a_limit(ann, bob, once_a_minute):
    once_a_minute("seat_changes_per_player_and_match")
    match, other = ann.create(), ann.create()
    ann.post(f"{url(match)}/pause")

    for action in ("resume", "join"):
        respelled = f"/matches/{match['id'].upper().replace('-', '')}/{action}"
        assert ann.refused("POST", respelled)["code"] == "rate_limited"
    assert ann.post(f"{url(other)}/pause")


def test_all_changes_to_ones_part_in_a_tournament_share_a_limit(ann, bob, once_a_minute):
    once_a_minute("entry_changes_per_player_and_tournament")
    body = {"name": "Cup", "visibility": "public"}
    cup, other = (bob.post("/tournaments", body)["id"] for _ in range(2))
    ann.post(f"/tournaments/{cup}/watch")

    for action in ("leave", "join", "check-in"):
        assert ann.refused("POST", f"/tournaments/{cup.upper()}/{action}")["code"] == "rate_limited"
    assert ann.post(f"/tournaments/{other}/join")


def test_leaving_a_tournament_that_one_is_not_in_changes_nothing(ann, bob):
    cup = bob.post("/tournaments", {"name": "Cup", "visibility": "public"})

    assert ann.post(f"/tournaments/{cup['id']}/leave")["version"] == cup["version"]


def test_one_players_limit_leaves_others_and_reading_alone(ann, bob, once_a_minute):
    once_a_minute("matches_per_player")
    match = lobby(ann, "open")

    assert ann.refused("POST", "/matches")["code"] == "rate_limited"
    assert bob.create()
    assert ann.get(url(match))


def test_every_spelling_of_a_players_name_and_id_shares_one_limit(ann, bob, once_a_minute):
    once_a_minute("sign_ins_per_username_and_address")
    names = ["ann", "ANN", ann.id, ann.id.replace("-", ""), f"{{{ann.id}}}", "bob"]

    problems = [bob.refused("POST", "/tokens", WRONG | {"username": name}) for name in names]

    assert [problem["status"] for problem in problems] == [401, 429, 429, 429, 429, 401]


def test_a_new_address_and_a_resend_share_a_limit_that_other_changes_ignore(ann, once_a_minute):
    once_a_minute("verifications_per_player")
    ann.ok("PATCH", "/me", MAIL)

    assert ann.refused("POST", "/me/email-verification")["status"] == 429
    assert ann.refused("PATCH", "/me", {"email": "new@example.com"})["status"] == 429
    assert ann.ok("PATCH", "/me", MAIL | {"display_name": "Ann"})["email"] == MAIL["email"]


def test_every_spelling_of_a_mailbox_shares_one_limit(stranger, once_a_minute):
    once_a_minute("verifications_per_mailbox")
    stranger.post("/players", MAIL)

    assert stranger.refused("POST", "/players", {"email": "A.nn+2@Example.com"})["status"] == 429
    assert stranger.post("/players", {"email": "bob@example.com"})


def test_a_window_opened_in_the_future_does_not_last(clock, ann, once_a_minute, settings):
    settings.REDIS_URL = ""
    once_a_minute("matches_per_player")
    clock.skip(hours=1)
    ann.create()

    clock.skip(hours=-1)

    assert ann.create()


def test_limits_can_be_turned_off(ann, once_a_minute, settings):
    once_a_minute("matches_per_player")
    settings.RATE_LIMITS = False

    assert ann.create()
    assert ann.create()


@pytest.mark.services
def test_servers_share_their_counts_through_redis(ann, once_a_minute, monkeypatch):
    once_a_minute("matches_per_player")
    ann.create()

    monkeypatch.setattr(limits, "_local", FixedWindowRateLimiter(MemoryStorage()))

    assert ann.refused("POST", "/matches")["code"] == "rate_limited"


PROXIES = [ip_network("192.0.2.0/24")]


@pytest.mark.parametrize(
    ("trusted", "forwarded", "peer", "address"),
    [
        (0, "203.0.113.9", "192.0.2.1", "192.0.2.1"),
        (1, "198.51.100.1, 203.0.113.9", "192.0.2.1", "203.0.113.9"),
        (2, "198.51.100.1, 203.0.113.9, 192.0.2.2", "192.0.2.1", "203.0.113.9"),
        (2, "", "192.0.2.1", "192.0.2.1"),
        (1, "nonsense\x00", "192.0.2.1", "192.0.2.1"),
        (1, "203.0.113.9:4711", "192.0.2.1", "203.0.113.9"),
        (1, "[2001:db8::1]:4711", "192.0.2.1", "2001:db8::/64"),
        (PROXIES, "198.51.100.1, 203.0.113.9, 192.0.2.2", "192.0.2.1", "203.0.113.9"),
        (PROXIES, "198.51.100.1", "203.0.113.9", "203.0.113.9"),
        (PROXIES, "203.0.113.9", "::ffff:192.0.2.1", "203.0.113.9"),
        (0, "", "2001:db8::1:2:3:4", "2001:db8::/64"),
    ],
)
def test_the_client_is_the_nearest_address_that_is_no_trusted_proxy(
    rf, settings, trusted, forwarded, peer, address
):
    settings.TRUSTED_PROXIES = trusted

    request = rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)

    assert limits.client_address(request) == address
