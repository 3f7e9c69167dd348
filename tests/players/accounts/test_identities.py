"""Signing in with ID tokens from a real issuer, and linking identities."""

import base64
import hashlib
import hmac
import json
import time
from concurrent.futures import ThreadPoolExecutor

import jwt
import pytest
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.db import connection
from django.utils import timezone

from games.accounts.deleting import forget_idle_guests
from players.auth import issuer_keys
from players.models import Identity, Player
from tests.support.apps import BackEnd
from tests.support.issuer import AUDIENCE, Issuer, rsa_key
from tests.support.people import Caller, fields, sign_up
from tests.support.processes import wait_for
from tests.support.receivers import Mailbox, deliver_due
from uno_api.api.errors import ApiError

pytestmark = pytest.mark.django_db


def attempt(token, **more):
    return Caller().request("POST", "/tokens", {"provider": "ours", "id_token": token, **more})


def sign_in(token, **more):
    response = attempt(token, **more)
    assert response.status_code == 201, response.content
    return Caller(**response.json())


def proof(token):
    return {"current_identity": link(token)}


def link(token, **more):
    return {"provider": "ours", "id_token": token, **more}


def test_the_first_sign_in_makes_a_player_who_is_no_guest_and_the_next_finds_them(issuer):
    first, again, other = (sign_in(issuer.token(sub)) for sub in ("one", "one", "two"))

    assert first.id == again.id != other.id
    assert first.get("/me")["guest"] is False
    assert first.create(seats=[{"kind": "me"}, {"kind": "open"}], rated=True)["rated"]
    assert issuer.fetches == 1
    assert Caller().get("/meta")["sign_in_providers"] == ["ours"]


def test_an_account_goes_by_issuer_and_subject_and_never_by_address(issuer, trust):
    ann = sign_up("ann", email="ann@example.com")
    claims = {"email": "ann@example.com", "email_verified": True}
    with Issuer() as second:
        trust(ours=issuer.options(), second=second.options())
        one = sign_in(issuer.token("same", **claims))
        two = sign_in(second.token("same", **claims), provider="second")

    assert len({ann.id, one.id, two.id}) == 3


@pytest.mark.parametrize(
    ("flag", "kept"), [(True, True), ("true", True), ("false", False), (None, False)]
)
def test_only_an_address_that_the_issuer_verified_is_kept(issuer, flag, kept):
    me = sign_in(issuer.token(email="ann@example.com", email_verified=flag)).get("/me")

    assert (me["email"], me["email_verified"]) == ("ann@example.com" if kept else None, kept)


def _unsigned(issuer, algorithm):
    parts = [{"alg": algorithm, "kid": issuer.key_id}, issuer.claims()]
    return ".".join(_base64(json.dumps(part).encode()) for part in parts)


def _base64(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _signed_with_the_public_key(issuer):
    public = issuer.key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
    start = _unsigned(issuer, "HS256")
    return f"{start}.{_base64(hmac.digest(public, start.encode(), 'sha256'))}"


def _signed_with_a_published_secret(issuer):
    secret = b"published by mistake, for all to read"
    issuer.other_keys = [{"kty": "oct", "kid": "shared", "k": _base64(secret)}]
    return jwt.encode(issuer.claims(), secret, "HS256", {"kid": "shared"})


def _with_another_payload(issuer):
    head, _, signature = issuer.token("one").split(".")
    return f"{head}.{issuer.token('two').split('.')[1]}.{signature}"


def _forged(issuer, **header):
    return jwt.encode(issuer.claims(), rsa_key("forger"), "RS256", header)


FALSE_TOKENS = [
    ("expired", lambda issuer: issuer.token(exp=int(time.time()) - 60)),
    ("not valid yet", lambda issuer: issuer.token(nbf=int(time.time()) + 600)),
    ("not valid yet", lambda issuer: issuer.token(iat=int(time.time()) + 600)),
    ("for another app", lambda issuer: issuer.token(aud="com.example.other")),
    ("for another app", lambda issuer: issuer.token(aud=AUDIENCE[:-1])),
    ("issued to another app", lambda issuer: issuer.token(aud=[AUDIENCE, "x"], azp="x")),
    ("another issuer", lambda issuer: issuer.token(iss=issuer.url[:-1])),
    ("another issuer", lambda issuer: issuer.token(iss=issuer.url.removeprefix("http://"))),
    *(
        ("lacks one of", lambda issuer, name=name: issuer.token(**{name: None}))
        for name in ("iss", "sub", "aud", "exp", "iat")
    ),
    ("malformed", lambda issuer: issuer.token(sub="")),
    ("malformed", lambda issuer: issuer.token(sub=7)),
    ("malformed", lambda issuer: issuer.token(sub="a\x00b")),
    ("malformed", lambda issuer: issuer.token(exp=[])),
    ("malformed", lambda _: "not.a.token"),
    ("signature is wrong", _with_another_payload),
    ("signature is wrong", lambda issuer: _forged(issuer, kid=issuer.key_id)),
    ("signature is wrong", _forged),
    ("no such key", lambda issuer: _forged(issuer, kid="own", jku=issuer.jwks_uri)),
    ("no such key", _signed_with_a_published_secret),
    ("not signed as", lambda issuer: _unsigned(issuer, "none") + "."),
    ("not signed as", _signed_with_the_public_key),
]


@pytest.mark.parametrize(("fault", "make"), FALSE_TOKENS)
def test_a_false_token_is_a_401_that_says_why(issuer, fault, make):
    response = attempt(make(issuer))

    assert response.status_code == 401
    assert fault in response.json()["detail"]
    assert not Player.objects.exists()


def test_a_nonce_must_be_in_the_token_as_it_is_or_hashed(issuer, trust):
    hashed = hashlib.sha256(b"once").hexdigest()
    tries = [("once", "once"), (hashed, "once"), (hashed, hashed), (hashed, None)]
    tries += [("other", "once"), (None, "once")]

    def statuses():
        return [attempt(issuer.token(nonce=held), nonce=sent).status_code for held, sent in tries]

    assert statuses() == [201, 201, 201, 201, 401, 401]
    trust(ours=issuer.options(hashed_nonce=True))
    assert statuses() == [401, 201, 401, 401, 401, 401]


def test_both_spellings_of_google_are_one_account(issuer, trust):
    issuer.name = "https://accounts.google.com"
    trust(ours=issuer.options(discovery_url=issuer.discovery_url))

    assert sign_in(issuer.token()).id == sign_in(issuer.token(iss="accounts.google.com")).id


def test_a_rotated_key_works_at_once_and_the_old_one_stops(issuer):
    old = issuer.token()
    player = sign_in(old)

    issuer.rotate()

    assert sign_in(issuer.token()).id == player.id
    assert attempt(old).status_code == 401


def test_a_withdrawn_key_stops_even_if_no_new_one_is_seen(issuer, monkeypatch):
    old = issuer.token()
    sign_in(old)
    issuer.rotate()

    monkeypatch.setattr(issuer_keys, "FRESH_SECONDS", 0)

    wait_for(lambda: attempt(old).status_code == 401, "the key to be forgotten")


def test_made_up_key_ids_cause_only_a_few_fetches(issuer):
    statuses = {attempt(_forged(issuer, kid=str(number))).status_code for number in range(12)}

    assert (statuses, issuer.fetches) == ({401}, issuer_keys.MISSES_A_MINUTE)
    sign_in(issuer.token())


@pytest.mark.parametrize("fault", ["error", "another name", "no address"])
def test_an_issuer_that_is_down_is_a_503_until_it_is_back(issuer, monkeypatch, fault):
    token, usual = issuer.token(), dict(vars(issuer))
    faults = {"error": {"status": 500}, "another name": {"name": "x"}}
    vars(issuer).update(faults.get(fault, {"jwks_uri": "keys.json"}))

    response = attempt(token)

    assert (response.status_code, response["Retry-After"]) == (503, "2")
    vars(issuer).update(usual)
    monkeypatch.setattr(issuer_keys, "RETRY_SECONDS", 0)
    wait_for(lambda: attempt(token).status_code == 201, "a sign-in")


def test_known_keys_outlast_an_outage_but_not_for_ever(issuer, monkeypatch):
    sign_in(issuer.token())
    issuer.status = 500
    monkeypatch.setattr(issuer_keys, "FRESH_SECONDS", 0)

    sign_in(issuer.token())
    wait_for(lambda: attempt(_forged(issuer, kid="new")).status_code == 503, "the outage")
    sign_in(issuer.token())
    monkeypatch.setattr(issuer_keys, "TRUSTED_SECONDS", 0)
    assert attempt(issuer.token()).status_code == 503


def test_an_issuer_that_hangs_holds_one_thread_however_many_ask(issuer, settings, monkeypatch):
    monkeypatch.setattr(issuer_keys, "ALL_WAIT_SECONDS", 0.05)
    monkeypatch.setattr(issuer_keys, "ONE_WAITS_SECONDS", 60)
    issuer.answering.clear()
    keys = issuer_keys.keys_of(settings.OIDC_PROVIDERS["ours"])

    with ThreadPoolExecutor(5) as threads:
        asked = [threads.submit(keys.find, issuer.key_id) for _ in range(20)]
        wait_for(lambda: sum(one.done() for one in asked) == 19, "all but one to be turned away")
        assert sign_up("ann").get("/me")["username"] == "ann"
        issuer.answering.set()

    assert sum(isinstance(one.exception(), ApiError) for one in asked) == 19
    assert issuer.fetches == 1


@pytest.mark.django_db(transaction=True)
def test_first_sign_ins_that_race_make_one_player(issuer):
    def race(token):
        try:
            return sign_in(token).id
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as threads:
        ids = set(threads.map(race, [issuer.token()] * 6))

    assert len(ids) == Player.objects.count() == 1


def test_a_wrong_request_names_its_field(issuer):
    def refused(**body):
        return fields(Caller().refused("POST", "/tokens", body))

    assert refused(provider="nobody", id_token="x") == ["provider"]
    assert refused(provider="ours") == ["id_token"]
    assert refused(id_token="x") == ["provider"]
    assert refused(provider="ours", id_token="x", password="both") == ["password"]


def test_sign_up_can_be_closed_and_for_a_provider_too(issuer, trust, settings, ann):
    settings.OPEN_SIGN_UP = False

    assert Caller().refused("POST", "/players", {})["code"] == "forbidden"
    assert "sign_up" not in Caller().get("/meta")["features"]
    assert Caller().post("/tokens", {"username": "ann", "password": "correct horse"})
    trust(ours=issuer.options(sign_up=True))
    known = sign_in(issuer.token("known"))
    trust(ours=issuer.options())
    assert sign_in(issuer.token("known")).id == known.id
    assert attempt(issuer.token("new")).status_code == 403
    settings.OPEN_SIGN_UP = True
    trust(ours=issuer.options(sign_up=False))
    assert sign_in(issuer.token("known")).id == known.id
    assert attempt(issuer.token("new")).status_code == 403


def test_a_banned_player_stays_out_and_a_deleted_one_starts_afresh(issuer):
    banned, deleted = sign_in(issuer.token("one")), sign_in(issuer.token("two"))
    Player.objects.filter(public_id=banned.id).update(banned_at=timezone.now())
    deleted.ok("DELETE", "/me", proof(issuer.token("two")))

    assert not Identity.objects.filter(subject="two").exists()
    assert attempt(issuer.token("one")).status_code == 403
    assert sign_in(issuer.token("two")).id != deleted.id


def test_a_guest_who_links_one_is_an_account_and_is_never_swept_away(issuer, clock):
    guest = sign_up()

    linked = guest.post("/me/identities", link(issuer.token()))

    assert guest.post("/me/identities", link(issuer.token())) == linked
    assert guest.get("/me/identities")["results"] == [linked]
    assert guest.get("/me")["guest"] is False
    clock.skip(days=200)
    forget_idle_guests(after=0, now=timezone.now())
    assert sign_in(issuer.token()).id == guest.id


def test_linking_refuses_a_false_token_anothers_identity_and_a_wrong_password(issuer, ann):
    sign_in(issuer.token("taken"))

    def refused(token, **more):
        return ann.refused("POST", "/me/identities", link(token, **more))

    assert fields(refused(issuer.token(aud="other"))) == ["id_token"]
    assert refused(issuer.token("taken"))["code"] == "identity_taken"
    assert refused(issuer.token(), current_password="a guess")["code"] == "forbidden"
    assert ann.get("/me/identities")["results"] == []


def test_the_last_way_in_cannot_be_unlinked(issuer):
    player = sign_in(issuer.token())
    [only] = player.get("/me/identities")["results"]

    problem = player.refused("DELETE", f"/me/identities/{only['id']}", proof(issuer.token()))

    assert "only way to sign in" in problem["detail"]


def test_the_mailed_link_undoes_a_thiefs_swap_of_identities(issuer, settings):
    phone = sign_in(issuer.token("owner", email="ann@example.com", email_verified=True))
    [own] = phone.get("/me/identities")["results"]
    with Mailbox(settings) as mailbox:
        phone.post("/me/identities", link(issuer.token("thief"), **proof(issuer.token("owner"))))
        phone.ok("DELETE", f"/me/identities/{own['id']}", proof(issuer.token("thief")))
        deliver_due()

    Caller().post("/account-changes/undo", {"token": mailbox.mails[-1].token})

    assert phone.refused("GET", "/me")["code"] == "unauthenticated"
    assert sign_in(issuer.token("owner")).id == phone.id
    assert sign_in(issuer.token("thief")).id != phone.id


def test_an_issuers_new_players_are_its_apps_own(issuer, trust):
    earlier = sign_in(issuer.token("earlier"))
    trust(ours=issuer.options(app="shop"), open=issuer.options())
    assert attempt(issuer.token("new")).json()["code"] == "forbidden"
    shop = BackEnd("shop")

    own = sign_in(issuer.token("new"))

    assert shop.get(f"/service/players/{own.id}")["player"]["id"] == own.id
    assert [entry["data"]["changed"] for entry in shop.feed()] == [["created"]]
    assert sign_in(issuer.token("new")).id == own.id
    assert sign_in(issuer.token("earlier")).id == earlier.id
    # The same person has another account in the server's own community.
    assert sign_in(issuer.token("new"), provider="open").id != own.id
    assert earlier.refused("GET", f"/players/{own.id}")["code"] == "not_found"
    assert sign_up().refused("POST", "/me/identities", link(issuer.token("x")))["status"] == 403
