"""A guest's matches become an account's."""

import json

import pytest
from django.utils import timezone

from games.accounts.deleting import forget_idle_guests
from games.audit.verifying import verify
from players.models import Player
from tests.support.apps import BackEnd
from tests.support.people import fields, lobby, sign_up, table, types, url

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
HANDS = ["red-5 red-6", "red-1 green-1"]


@pytest.fixture
def guest():
    return sign_up(display_name="Visitor")


def merge(account, guest):
    return account.post("/me/merge", {"token": guest.token})


def beat(winner, loser):
    match = table(winner, loser)
    loser.act(match, "resign")
    return match


def exported(viewer, match):
    export = json.loads(viewer.request("GET", f"{url(match)}/export").getvalue())
    verify(export)
    return export


def rivals(player):
    rows = player.get("/me/opponents")["results"]
    return {row["opponent"]["id"]: (row["matches"], row["ahead"], row["behind"]) for row in rows}


def wins(player):
    counts = player.get(f"/players/{player.id}")["statistics"]
    return counts["matches"], counts["matches_won"]


def test_history_statistics_and_head_to_head_are_added_together(ann, bob, cat, guest):
    matches = [beat(ann, bob), beat(guest, bob), beat(bob, guest), beat(guest, cat)]
    events = bob.events(matches[1])

    assert merge(ann, guest)["id"] == ann.id

    assert {one["id"] for one in ann.get("/matches")["results"]} == {one["id"] for one in matches}
    assert (wins(ann), wins(bob)) == ((4, 3), (3, 1))
    assert rivals(ann) == {bob.id: (3, 2, 1), cat.id: (1, 1, 0)}
    assert rivals(bob) == {ann.id: (3, 1, 2)}
    assert bob.events(matches[1]) == events
    assert exported(ann, matches[2])["seats"][1]["player"]["id"] == guest.id
    assert bob.get(f"/players/{guest.id}")["id"] == ann.id
    assert guest.refused("GET", "/me")["code"] == "unauthenticated"


def test_the_account_plays_on_in_a_running_match_and_sees_its_past(ann, bob, guest):
    match = table(guest, bob, hands=HANDS, rules={"max_rounds": 1})
    guest.play(match, "red-5", uno=True)
    bob.play(match, "red-1", uno=True)
    known = {"If-None-Match": bob.request("GET", url(match))["ETag"]}

    merge(ann, guest)

    assert bob.ok("GET", url(match), None, known)["seats"][0]["player"]["id"] == ann.id
    assert [one["match"]["id"] for one in ann.get("/me/inbox")["results"]] == [match["id"]]
    assert "your_turn" in [one["kind"] for one in ann.get("/me/notifications")["results"]]
    assert ann.get(f"{url(match)}?at={match['version']}")["you"]["hand"] == ["red-5", "red-6"]
    assert ann.play(match, "red-6")["result"]["winners"] == [0]
    assert exported(ann, match)["seats"][0]["player"]["id"] == guest.id


def test_a_queued_move_is_not_lost(ann, bob, guest):
    match = table(guest, bob, hands=HANDS)
    move = {"type": "play", "card": "red-5", "expected_turn": 0}
    receipt = guest.post(f"{url(match)}/moves", move, {"Prefer": "respond-async"})

    merge(ann, guest)

    assert ann.get(f"/receipts/{receipt['id']}")["status"] == "applied"


def test_lobbies_and_invitations_come_along_and_still_verify(ann, bob, guest):
    created, invited = lobby(guest, "open"), lobby(bob, guest)

    merge(ann, guest)

    bob.join(created)
    ann.act(invited, "join")
    for match in (created, invited):
        bob.act(match, "resign")
    assert exported(ann, created)["seats"][0]["player"]["id"] == guest.id
    assert exported(ann, invited)["seats"][1]["player"]["id"] == ann.id


def test_both_in_one_running_match_is_refused_and_once_finished_it_stays_the_guests(ann, guest):
    match = table(guest, ann)

    problem = ann.refused("POST", "/me/merge", {"token": guest.token})

    assert (problem["code"], match["id"] in problem["detail"]) == ("merge_conflict", True)
    guest.act(match, "resign")
    merge(ann, guest)
    assert [seat["player"]["id"] for seat in ann.view(match)["seats"]] == [guest.id, ann.id]
    assert (wins(ann), rivals(ann)) == ((1, 1), {guest.id: (1, 1, 0)})
    exported(ann, match)


def test_two_guests_who_met_can_both_be_merged(ann, guest):
    second = sign_up()
    match = beat(guest, second)

    merge(ann, guest)
    merge(ann, second)

    assert wins(ann) == (1, 1)
    assert [seat["player"]["id"] for seat in exported(ann, match)["seats"]] == [guest.id, second.id]


def test_only_a_guest_goes_and_only_into_an_account(ann, bob, guest):
    def refused(caller, token):
        return caller.refused("POST", "/me/merge", {"token": token})

    for caller, other in ((ann, bob), (ann, ann), (guest, sign_up()), (guest, guest)):
        assert refused(caller, other.token)["code"] == "forbidden"
    assert refused(ann, BackEnd().user("u1").token)["code"] == "forbidden"
    assert fields(refused(ann, "uno_wrong")) == ["token"]
    body, key = {"token": guest.token}, {"Idempotency-Key": "one"}
    assert ann.post("/me/merge", body, key) == ann.post("/me/merge", body, key)
    assert fields(refused(bob, guest.token)) == ["token"]


def test_blocks_hold_both_ways(ann, bob, cat, guest):
    bob.ok("PUT", f"/me/blocks/{guest.id}")
    guest.ok("PUT", "/me/blocks/cat")
    guest.ok("PUT", "/me/blocks/ann")

    merge(ann, guest)

    assert [one["id"] for one in bob.get("/me/blocks")["results"]] == [ann.id]
    assert [one["id"] for one in ann.get("/me/blocks")["results"]] == [cat.id]


def test_no_shared_link_is_left_that_the_account_cannot_withdraw(ann, bob, cat, guest):
    moved, stays = beat(guest, bob), beat(guest, ann)
    links = [
        f"{url(match)}?share={player.post(f'{url(match)}/share')['code']}"
        for player, match in ((guest, moved), (guest, stays), (ann, stays))
    ]

    merge(ann, guest)

    assert [cat.request("GET", link).status_code for link in links] == [200, 404, 200]
    ann.ok("DELETE", f"{url(moved)}/share")
    assert cat.request("GET", links[0]).status_code == 404


def test_reports_both_ways_and_warnings_come_along(ann, bob, guest):
    guest.post("/reports", {"player": bob.id, "reason": "name", "text": "Rude"})
    bob.post("/reports", {"player": guest.id, "reason": "name"})
    warned = Player.objects.get(public_id=guest.id)
    warned.measures.create(kind="warn", message="Play on.", created_at=timezone.now())

    merge(ann, guest)

    own = json.loads(ann.request("GET", "/me/export").getvalue())
    assert [one["text"] for one in own["reports"]] == ["Rude"]
    assert [one["message"] for one in own["measures"]] == ["Play on."]
    assert Player.objects.get(public_id=ann.id).reported_in.count() == 1


def test_an_apps_feed_follows_the_match_that_its_player_took_over(bob, guest):
    shop, match = BackEnd(shared=True), table(guest, bob)
    merge(shop.user("u1"), guest)

    bob.act(match, "resign")

    assert types(shop.feed()) == ["seat_left", "match_ended"]
    assert shop.feed()[-1]["data"]["winners"][0]["external_id"] == "u1"


def test_the_alias_lasts_as_long_as_the_account_and_goes_with_it(ann, bob, guest, clock):
    match = beat(guest, bob)
    merge(ann, guest)
    clock.skip(days=200)
    forget_idle_guests(after=0, now=timezone.now())
    assert exported(bob, match)["seats"][0]["player"]["username"] == "ann"

    ann.ok("DELETE", "/me")

    assert exported(bob, match)["seats"][0]["player"]["deleted"]
    assert not Player.objects.filter(display_name="Visitor").exists()


def test_a_place_in_a_tournament_comes_along_unless_both_have_one(ann, bob, guest):
    cups = [organiser.post("/tournaments", {"name": "Cup"}) for organiser in (guest, bob)]
    own, shared = (f"/tournaments/{cup['id']}" for cup in cups)
    for player, path, cup in ((guest, own, cups[0]), (bob, own, cups[0])):
        player.post(f"{path}/join", {"code": cup["invite_code"]})
    for player in (guest, ann):
        player.post(f"{shared}/join", {"code": cups[1]["invite_code"]})

    assert ann.refused("POST", "/me/merge", {"token": guest.token})["code"] == "merge_conflict"
    assert guest.get("/me")["guest"]
    bob.post(f"{shared}/cancel")
    merge(ann, guest)

    ann.post(f"{own}/start")
    assert {row["player"]["id"] for row in ann.get(f"{own}/standings")["results"]} == {
        ann.id,
        bob.id,
    }
