"""Forgetting idle guests and old admin sessions."""

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.accounts import deleting
from games.matches.ending import abort_match
from players.models import Player
from tests.support.cups import Cup
from tests.support.people import lobby, sign_up, table, url
from uno_api.admin.tasks import sweep_admin_sessions

pytestmark = pytest.mark.django_db


def forget(after=0):
    return deleting.forget_idle_guests(after=after, now=timezone.now())


def forgotten():
    return {str(player.public_id) for player in Player.objects.exclude(deleted_at=None)}


def test_only_a_guest_who_never_played_and_is_long_gone_is_forgotten(clock, ann):
    idle, hopeful = sign_up(display_name="Idle"), sign_up()
    returning, played, cut_short, reachable = (sign_up() for _ in range(4))
    lobby(hopeful, "open")
    finished = played.act(table(played, ann), "resign")
    abort_match(match_id=table(cut_short, ann)["id"], now=timezone.now())
    Player.objects.get(public_id=reachable.id).receivers.create(
        channel="email", address="guest@example.com", created_at=timezone.now()
    )
    export = ann.get(f"{url(finished)}/export")

    clock.run(days=89)
    returning.get("/me")
    forget()
    assert forgotten() == set()

    clock.skip(days=2)
    forget()
    assert forgotten() == {idle.id, hopeful.id}
    assert idle.refused("GET", "/me")["code"] == "unauthenticated"
    assert Player.objects.get(public_id=idle.id).display_name == ""
    assert played.get(f"{url(finished)}/export") == export


def test_guests_who_wait_for_a_tournament_are_kept(clock):
    cup, idle = Cup(clock, 1, starts_at="2030-06-20T12:00:00Z"), sign_up()

    clock.skip(days=91)
    forget()

    assert forgotten() == {idle.id}
    assert cup.view(cup.players[0])["status"] == "open"


def test_a_lobby_that_a_forgotten_guest_once_left_can_still_be_replayed(clock, ann):
    guest, match = sign_up(), lobby(ann, "open", "open")
    joined = guest.join(match)
    guest.act(match, "leave")

    clock.skip(days=91)
    forget()

    assert ann.get(f"{url(match)}?at={joined['version']}")["seats"][1]["player"]["deleted"]


def test_guests_are_forgotten_a_batch_at_a_time(clock, monkeypatch):
    monkeypatch.setattr(deleting, "BATCH", 2)
    ids = [sign_up().id for _ in range(3)]
    clock.skip(days=91)

    last = forget()
    assert forgotten() == set(ids[:2])
    assert forget(last) is None
    assert forgotten() == set(ids)


def test_an_admins_session_is_dropped_once_it_has_expired(clock, admin_client):
    for hours, left in ((11, 1), (2, 0)):
        clock.skip(hours=hours)
        sweep_admin_sessions(timezone.now())
        assert Session.objects.count() == left
