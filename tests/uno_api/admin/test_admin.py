"""The operator's pages: who gets in, what they show, and aborting and banning."""

import html
import re

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client
from django.utils import timezone

from games.accounts.settling import settle_accounts
from games.models import Match, Rating, RatingChange, Statistics
from games.store.packing import pack
from players.accounts.measures import impose_ban
from players.auth.links import link
from players.models import Player
from tests.support.apps import BackEnd
from tests.support.people import Caller, lobby, sign_up, table, types, url

pytestmark = pytest.mark.django_db
MATCHES, PLAYERS = "/admin/games/match/", "/admin/players/player/"
HANDS = ["red-1 blue-5 blue-6", "red-2 green-5 green-6"]
ANN = {"username": "ann", "password": "correct horse"}


def row(caller):
    return Player.objects.get(public_id=caller.id)


def act(client, page, action, key):
    form = {"action": action, "_selected_action": key, "confirmed": "yes"}
    return client.post(page, form, follow=True).text


def test_a_player_is_no_admin(client, ann):
    page = client.get(MATCHES, headers={"Authorization": f"Bearer {ann.token}"})

    assert page["Location"].startswith("/admin/login/")
    assert "enter the correct username" in client.post("/admin/login/", ANN).text


def test_an_admin_is_no_player(admin_client):
    assert admin_client.get("/admin", follow=True).status_code == 200
    assert admin_client.get("/api/v1/me").status_code == 401


def test_only_the_admin_has_sessions_and_only_the_api_has_cors(client):
    origin = {"Origin": "https://client.example"}
    admin, api = (client.get(path, headers=origin) for path in ("/admin/login/", "/api/v1/meta"))

    assert "Access-Control-Allow-Origin" not in admin
    assert "Access-Control-Allow-Origin" in api
    assert hasattr(admin.wsgi_request, "session")
    assert not hasattr(api.wsgi_request, "session")
    assert admin.cookies["csrftoken"]["path"] == "/admin"
    assert admin["X-Frame-Options"] == "DENY"


def test_an_action_needs_the_forms_own_token(admin_user, ann):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(admin_user)

    assert "CSRF verification failed" in act(browser, PLAYERS, "ban", row(ann).pk)
    assert ann.get("/me")


def test_guesses_at_an_admins_password_are_limited(client, django_user_model, settings):
    settings.RATE_LIMITS = True
    django_user_model.objects.create_superuser("root", password="right")

    def sign_in(password):
        form = {"username": "root", "password": password}
        return client.post("/admin/login/", form, REMOTE_ADDR="192.0.2.77")

    for _ in range(30):
        assert "The limit" not in sign_in("wrong").text
    assert "The limit `sign_ins_per_username" in sign_in("right").text


def test_a_match_is_found_by_id_code_or_player(admin_client, ann, bob, cat):
    wanted, other = table(ann, bob), table(cat, "easy")

    for term in (wanted["id"], wanted["invite_code"].upper(), "BOB", ann.id):
        page = admin_client.get(MATCHES, {"q": term}).text
        assert wanted["id"] in page
        assert other["id"] not in page
    assert wanted["id"] in admin_client.get(MATCHES, {"status": "active"}).text
    assert wanted["id"] not in admin_client.get(MATCHES, {"status": "paused"}).text


def test_a_packed_match_has_its_page(admin_client, ann, bob):
    match = bob.act(table(ann, bob), "resign")
    assert pack(Match.objects.get())

    page = admin_client.get(f"/admin/games/match/{match['id']}/change/").text

    assert 'alt="True"' in page.partition("field-packed")[2]


def test_a_player_is_found_by_id_address_or_name_and_names_stay_text(admin_client, bob):
    eve = sign_up("evelyn", email="eve@example.com", display_name="<b>Rude</b>")

    for term in (eve.id, "EVE@example.com", "VELY", "rude"):
        page = admin_client.get(PLAYERS, {"q": term}).text
        assert "&lt;b&gt;Rude" in page
        assert bob.id not in page


def test_no_page_shows_a_secret(admin_client, admin_user, ann, bob):
    match = table(ann, bob, hands=HANDS)
    secrets = [Match.objects.get().seed, match["invite_code"], "blue-5", "green-5"]
    secrets += [row(ann).password, row(ann).tokens.get().digest, admin_user.password]

    for path in (MATCHES, f"{MATCHES}{match['id']}/", PLAYERS, f"{PLAYERS}{row(ann).pk}/"):
        page = admin_client.get(path, follow=True).text
        assert ">ann" in page
        assert not [secret for secret in secrets if secret in page]
    models = set(re.findall(r'href="(/admin/\w+/\w+/)"', admin_client.get("/admin/").text))
    others = ("games/report", "players/measure", "tournaments/tournament")
    assert models == {MATCHES, PLAYERS, *(f"/admin/{page}/" for page in others)}


@pytest.mark.parametrize("query", [f"{MATCHES}?seed__gt=8", f"{PLAYERS}?password__startswith=a"])
def test_a_secret_cannot_be_filtered_by(admin_client, query):
    assert admin_client.get(query).status_code == 400


def test_every_filter_that_a_list_offers_works(admin_client):
    BackEnd("shop")
    offered = [
        f"{page}{html.unescape(query)}"
        for page in set(re.findall(r'href="(/admin/\w+/\w+/)"', admin_client.get("/admin/").text))
        for query in re.findall(r'<li[^>]*>\s*<a href="(\?.+?)"', admin_client.get(page).text)
    ]

    assert f"{PLAYERS}?community__isnull=True" in offered
    assert [link for link in offered if admin_client.get(link).status_code != 200] == []


def test_nothing_can_be_added_edited_or_deleted(admin_client, ann):
    for page, key in ((MATCHES, ann.create()["id"]), (PLAYERS, row(ann).pk)):
        for path in ("add/", f"{key}/change/", f"{key}/delete/"):
            assert admin_client.post(page + path, {"post": "yes"}).status_code == 403
        assert "No action selected" in act(admin_client, page, "delete_selected", key)


def test_an_action_asks_first(admin_client, ann, bob):
    match = table(ann, bob)

    page = admin_client.post(MATCHES, {"action": "abort", "_selected_action": match["id"]})

    assert "end for good" in page.text
    assert ann.view(match)["status"] == "active"


@pytest.mark.parametrize("status", ["waiting", "active", "paused"])
def test_an_abort_is_a_last_move_that_counts_for_nothing(clock, admin_client, ann, bob, status):
    match = lobby(ann, bob, rated=True)
    if status != "waiting":
        bob.join(match)
    if status == "paused":
        ann.act(match, "pause")
        bob.act(match, "pause")
    before = ann.view(match)
    assert before["status"] == status

    assert "Aborted." in act(admin_client, MATCHES, "abort", match["id"])
    clock.run(days=60)

    view, [event] = ann.view(match), ann.events(match, before["version"])
    assert (event["type"], event["reason"]) == ("match_aborted", "operator")
    assert (view["status"], view["result"], view["pause"]) == ("aborted", None, None)
    assert (view["clock"]["deadline"], view["you"]["legal_moves"]) == (None, [])
    assert view["clock"]["seconds_left"] is None
    if status != "waiting":
        assert view["round"] == before["round"] | {"to_move": None, "phase": None}
    assert ann.get("/me/inbox")["results"] == bob.get("/me/inbox")["results"] == []
    assert ann.refusal(match, "moves", {"type": "draw"}) == "match_not_active"
    assert ann.request("GET", f"{url(match)}/stream?after={event['seq']}").status_code == 204
    past = ann.get(f"{url(match)}?at={before['version']}")
    assert (past["status"], past["round"], past["you"]) == (status, before["round"], before["you"])
    assert not Statistics.objects.exists()
    assert not RatingChange.objects.exists()
    assert Match.objects.get().due_at is None
    assert LogEntry.objects.get().change_message == "Aborted."


def test_an_abort_rejects_a_queued_move(admin_client, ann, bob):
    match = table(ann, bob, hands=HANDS)
    move = {"type": "draw", "expected_turn": 0}
    receipt = ann.post(f"{url(match)}/moves", move, {"Prefer": "respond-async"})

    act(admin_client, MATCHES, "abort", match["id"])

    assert ann.get(f"/receipts/{receipt['id']}")["problem"]["code"] == "match_not_active"


def test_a_finished_match_cannot_be_aborted(admin_client, ann, bob):
    match = ann.act(table(ann, bob), "resign")

    assert "The match has ended." in act(admin_client, MATCHES, "abort", match["id"])
    assert types(ann.events(match))[-1] == "match_ended"


def test_a_ban_shuts_a_player_out_until_it_is_lifted(admin_client, ann, bob):
    playing, waiting = table(ann, bob), lobby(bob, ann)
    reset = {"token": link("reset", row(ann), timezone.now()).partition("=")[2]}

    assert "Banned." in act(admin_client, PLAYERS, "ban", row(ann).pk)

    assert ann.refused("GET", "/me")["code"] == "unauthenticated"
    for path, body in (
        ("/tokens", ANN),
        ("/password-resets/confirm", reset | {"password": "another horse"}),
    ):
        problem = Caller().refused("POST", path, body)
        assert (problem["code"], "banned" in problem["detail"]) == ("forbidden", True)
    guess = Caller().refused("POST", "/tokens", ANN | {"password": "wrong horse"})
    assert guess["code"] == "unauthenticated"
    assert bob.view(playing)["seats"][0]["left"] == "resigned"
    assert bob.view(waiting)["seats"][1]["kind"] == "open"
    banned = admin_client.get(PLAYERS, {"banned_at__isempty": 0}).text
    assert (ann.id in banned, bob.id in banned) == (True, False)

    assert "Unbanned." in act(admin_client, PLAYERS, "unban", row(ann).pk)

    assert Caller(**Caller().post("/tokens", ANN)).get("/me")["id"] == ann.id
    assert ann.refused("GET", "/me")["code"] == "unauthenticated"


def test_the_sweep_finishes_a_ban_that_a_crash_cut_short(clock, ann, bob):
    match = table(ann, bob)
    impose_ban(player=row(ann), now=timezone.now())

    clock.skip(minutes=2)
    settle_accounts(now=timezone.now())

    assert bob.view(match)["seats"][0]["left"] == "resigned"


def test_a_banned_player_is_off_the_leaderboard(admin_client, ann, stranger):
    Rating.objects.create(player=row(ann), pace="live", mu=30, sigma=2, matches=3, established=20)

    for action, leaders in (("ban", 0), ("unban", 1)):
        act(admin_client, PLAYERS, action, row(ann).pk)
        assert len(stranger.get("/leaderboard?pace=live")["results"]) == leaders
