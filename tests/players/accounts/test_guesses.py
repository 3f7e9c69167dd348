"""Guesses at a password are bounded, and never lock its owner out."""

import pytest
from django.test import Client
from django.utils import timezone
from limits import RateLimitItemPerHour

from players.accounts.guesses import forget_old_addresses
from players.auth.links import link
from players.models import KnownAddress, Player
from tests.support.people import Caller
from uno_api.api import limits

pytestmark = pytest.mark.django_db
RIGHT = "correct horse"
HOME, HOTEL = "192.0.2.1", "192.0.2.2"
STRANGERS = [f"198.51.100.{number}" for number in range(8)]


@pytest.fixture(autouse=True)
def _small_allowances(settings, monkeypatch):
    """Allow 2 guesses from an address and 5 from all."""
    settings.RATE_LIMITS = True
    small = {
        "sign_ins_per_username_and_address": 2,
        "sign_ins_per_username": 5,
        "password_checks_per_token": 2,
    }
    for name, usual in limits._PARSED.items():
        rate = RateLimitItemPerHour(small.get(name, 1000), namespace=usual.namespace)
        monkeypatch.setitem(limits._PARSED, name, rate)


def post(address, path, **body):
    return Client().post(f"/api/v1{path}", body, "application/json", REMOTE_ADDR=address)


def sign_in(address, password):
    return post(address, "/tokens", username="ann", password=password).status_code


def test_one_address_cannot_spend_the_shared_allowance_even_across_two_windows():
    own, shared = (
        limits.parse(limits.RATES[f"sign_ins_per_username{ending}"])
        for ending in ("_and_address", "")
    )

    assert own.get_expiry() == shared.get_expiry()
    assert 2 * own.amount < shared.amount


def test_a_stranger_locks_out_only_their_own_address(ann):
    assert [sign_in(STRANGERS[0], "guess") for _ in range(8)] == [401] * 2 + [429] * 6
    assert sign_in(STRANGERS[0], RIGHT) == 429
    assert sign_in(HOTEL, RIGHT) == 201


@pytest.mark.parametrize("known_by", ["signing up", "signing in"])
def test_many_addresses_share_an_allowance_that_a_known_one_does_not_need(known_by):
    first = HOME if known_by == "signing up" else "192.0.2.3"
    post(first, "/players", username="ann", password=RIGHT)
    spent = known_by == "signing in" and sign_in(HOME, RIGHT) == 201

    answers = [sign_in(address, "guess") for address in STRANGERS]

    assert answers == [401] * (5 - spent) + [429] * (3 + spent)
    assert (sign_in(HOTEL, RIGHT), sign_in(HOME, RIGHT)) == (429, 201)


def test_a_reset_makes_its_address_known_and_all_others_unknown():
    post(HOME, "/players", username="ann", password=RIGHT)
    for address in STRANGERS:
        sign_in(address, "guess")
    token = link("reset", Player.objects.get(), timezone.now()).partition("=")[2]

    post(HOTEL, "/password-resets/confirm", token=token, password="battery staple")

    assert (sign_in(HOTEL, "battery staple"), sign_in(HOME, "guess")) == (201, 429)


def test_an_address_is_forgotten_after_ninety_days(clock, ann):
    for days, kept in ((89, 1), (2, 0)):
        clock.skip(days=days)
        forget_old_addresses(now=timezone.now())
        assert KnownAddress.objects.count() == kept


def test_a_thiefs_guesses_use_up_only_the_stolen_tokens_allowance(ann):
    def delete(caller, password):
        return caller.request("DELETE", "/me", {"current_password": password}).status_code

    assert [delete(ann, guess) for guess in ("one", "two", RIGHT)] == [403, 403, 429]
    owner = Caller(**post(HOTEL, "/tokens", username="ann", password=RIGHT).json())
    assert delete(owner, RIGHT) == 204


def test_an_operators_browser_is_not_locked_out_of_the_admin(django_user_model):
    django_user_model.objects.create_superuser("operator", password=RIGHT)

    def attempt(browser, address, password):
        form = {"username": "operator", "password": password}
        return browser.post("/admin/login/", form, REMOTE_ADDR=address)

    own = Client()
    attempt(own, HOME, RIGHT)
    own.post("/admin/logout/")
    for address in STRANGERS:
        attempt(Client(), address, "guess")

    assert "The limit `sign_ins_per_username" in attempt(Client(), HOTEL, RIGHT).text
    assert attempt(own, HOTEL, RIGHT).status_code == 302
