"""What an open stream is sent as things change."""

import json
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.live import reading, subscriptions
from games.live.frames import as_events
from games.live.reading import Poll, Reading
from games.models import QueuedMove
from games.moderation.measures import Decision, take_measure
from players.models import Player
from tests.games.live.watching import HANDS, RUDE_CARD, Watcher, look
from tests.support.people import lobby, sign_up, table, types, url
from tests.support.stream_messages import kinds, only

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def queue(caller, match, card):
    move = {"type": "play", "card": card, "expected_turn": caller.view(match)["turn"]}
    return caller.post(f"{url(match)}/moves", move, {"Prefer": "respond-async"})


def test_a_match_stream_sends_each_batch_once_with_a_view_and_closes_at_the_end(ann, bob):
    match = table(ann, bob, hands=HANDS)
    watcher = Watcher(bob, match)

    ann.play(match, "red-5")
    bob.play(match, "red-1")
    *events, view = watcher.news()

    assert [event.data for event in events] == bob.events(match, match["version"])
    assert view.data == bob.view(match)
    assert (watcher.news(), watcher.closed) == ([], False)

    ann.act(match, "resign")
    assert watcher.news()[-1].data["status"] == "finished"
    assert watcher.closed


def test_a_long_replay_comes_in_parts_with_a_view_only_once_it_is_up_to_date(ann, bob, monkeypatch):
    monkeypatch.setattr(reading, "EVENTS_AT_ONCE", 2)
    match = ann.play(table(ann, bob, hands=HANDS), "red-5")

    *events, view = Watcher(ann, match, after=0).opening

    assert [event.data for event in events] == ann.events(match)
    assert view.kind == "view"


def test_synced_waits_for_the_last_of_many_matches(ann, monkeypatch):
    monkeypatch.setattr(subscriptions, "VIEWS_AT_ONCE", 2)
    ids = {lobby(ann, "open")["id"] for _ in range(5)}

    *views, last = Watcher(ann).opening

    assert sorted(view.data["id"] for view in views) == sorted(ids)
    assert last.kind == "synced"


def test_a_spectator_who_takes_a_seat_is_shown_its_hand(ann, bob):
    match = lobby(ann, "open", visibility="public")
    watcher = Watcher(bob, match)

    seated = bob.join(match)
    messages = watcher.news()

    assert only("match_event", messages) == bob.events(match, match["version"])
    assert messages[-1].data["you"] == seated["you"]


def test_leaving_a_private_lobby_ends_the_stream_with_nothing_of_what_followed(ann, bob, cat):
    match = lobby(ann, bob)
    watcher = Watcher(bob, match)

    bob.act(match, "leave")
    cat.join(match)

    assert watcher.news() == [("removed", {"match_id": match["id"]}, "")]
    assert watcher.closed


def test_leaving_a_public_lobby_leaves_a_spectator(ann, bob, cat):
    match = lobby(ann, "open", auto_start=False, visibility="public")
    bob.join(match)
    watcher, everything = Watcher(bob, match), Watcher(bob)

    bob.act(match, "leave")
    cat.join(match)
    ann.act(match, "start")
    messages = watcher.news()

    assert "round_started" in types(only("match_event", messages))
    assert not any("hand" in event for event in only("match_event", messages))
    assert (messages[-1].data["you"], watcher.closed) == (None, False)
    assert kinds(everything.news()) == ["removed"]


def test_my_stream_tells_of_an_invitation_and_of_its_going(ann, bob):
    watcher = Watcher(bob)

    match = lobby(ann, bob)
    assert only("view", watcher.news()) == [bob.view(match)]

    bob.act(match, "leave")
    assert only("removed", watcher.news()) == [{"match_id": match["id"]}]
    assert watcher.news() == []


@pytest.mark.parametrize("age", [0, 3600])
def test_my_stream_sends_the_last_view_of_a_match_once(ann, bob, clock, age):
    match = table(ann, bob)
    watcher = Watcher(bob)
    clock.skip(seconds=age)

    ann.act(match, "resign")

    assert only("view", watcher.news()) == [bob.view(match)]
    for _ in range(3):
        assert (watcher.news(), watcher.closed) == ([], False)
        clock.skip(seconds=45)


def test_my_stream_tells_of_a_match_that_came_and_went_between_two_looks(ann, bob):
    watcher = Watcher(bob)

    ann.act(lobby(ann, bob), "leave")

    assert [view["status"] for view in only("view", watcher.news())] == ["aborted"]


def test_a_receipt_goes_once_to_its_sender_alone(ann, bob, stranger, clock):
    match, other = table(ann, bob, hands=HANDS, visibility="public"), table(ann, bob)
    mine = [Watcher(ann), Watcher(ann, match)]
    others = [Watcher(ann, other), Watcher(bob), Watcher(bob, match), Watcher(stranger, match)]

    for card, status in [("wild", "rejected"), ("red-5", "applied")]:
        queued = queue(ann, match, card)
        assert [watcher.news() for watcher in mine] == [[], []]
        clock.run()

        for watcher in mine:
            [receipt] = only("receipt", watcher.news())
            assert (receipt["id"], receipt["status"]) == (queued["id"], status)
        assert not any(only("receipt", watcher.news()) for watcher in others)
    assert only("receipt", Watcher(ann).opening + Watcher(ann, match, after=0).opening) == []


def test_a_receipt_that_commits_after_a_later_one_is_not_lost(ann, bob, clock):
    first, second = (table(ann, bob, hands=HANDS) for _ in range(2))
    watcher = Watcher(ann)
    clock.skip(minutes=10)
    queue(ann, first, "red-5")
    clock.run()
    assert len(only("receipt", watcher.news())) == 1

    late = queue(ann, second, "red-5")
    clock.run()
    QueuedMove.objects.filter(pk=late["id"]).update(settled_at=timezone.now() - timedelta(0, 30))

    assert [receipt["id"] for receipt in only("receipt", watcher.news())] == [late["id"]]


def test_a_revoked_token_is_sent_nothing_more(ann, bob):
    match = table(ann, bob, hands=HANDS, visibility="public")
    watchers = [Watcher(bob), Watcher(bob, match)]

    bob.ok("DELETE", "/tokens/current")
    ann.play(match, "red-5")

    assert [(watcher.news(), watcher.closed) for watcher in watchers] == [([], True)] * 2


def test_a_token_that_is_revoked_during_a_read_is_not_sent_a_later_move(ann, bob):
    match = table(ann, bob, hands=HANDS)
    his, hers = Watcher(bob), Watcher(ann)
    ann.play(match, "red-5")
    bob.play(match, "red-1")
    reading = look(Reading, his, hers)

    bob.ok("DELETE", "/tokens/current")
    ann.play(match, "red-6")

    assert his.subscription.read(reading) == ([], False, True)
    assert hers.subscription.read(reading).frames


def test_watchers_that_share_a_reading_learn_only_their_own_cards(ann, bob, cat, stranger):
    hands = ["wild-draw4 red-8 yellow-8", "green-1 green-2", "blue-1 blue-2"]
    # All four cards that the bluff costs, since any other might be a twin of a hidden one.
    draw = "red-9 yellow-1 yellow-2 yellow-3"
    match = table(ann, bob, cat, hands=hands, draw=draw, visibility="public")
    people = [ann, bob, cat, sign_up(), stranger]
    watchers = [(who, Watcher(who, match, after=0)) for who in people]
    watchers += [(who, Watcher(who)) for who in people[:-1]]
    told = dict.fromkeys(people, "")
    for who, watcher in watchers:
        told[who] += json.dumps(watcher.opening)

    for step in (
        lambda: ann.play(match, "wild-draw4", color="blue"),
        lambda: bob.move(match, "challenge"),
        lambda: bob.act(match, "resign"),
        lambda: cat.act(match, "resign"),
    ):
        step()
        shared = look(Reading, *(watcher for _, watcher in watchers))
        for who, watcher in watchers:
            told[who] += as_events(watcher.subscription.read(shared).frames).decode()

    cards = ["red-8", "red-9", "green-1", "blue-1"]
    known = [" ".join(card for card in cards if card in told[who]) for who in people]
    assert known == ["red-8 red-9", "red-8 green-1", "blue-1", "", ""]


def test_a_poll_takes_four_queries_for_any_number_of_streams(django_assert_num_queries):
    people = [sign_up() for _ in range(5)]
    watchers = [Watcher(who, match) for who in people for match in (who.create(), None)]

    with django_assert_num_queries(4):
        poll = look(Poll, *watchers)
        assert not any(watcher.subscription.is_behind(poll) for watcher in watchers)


def test_many_spectators_cost_no_more_queries_than_one(ann, bob):
    match = table(ann, bob, hands=HANDS, visibility="public")
    one, *many = (Watcher(sign_up(), match) for _ in range(9))
    ann.play(match, "red-5")

    def cost(*watchers):
        with CaptureQueriesContext(connection) as queries:
            shared = look(Reading, *watchers)
            assert all(watcher.subscription.read(shared).frames for watcher in watchers)
        return len(queries)

    assert cost(*many) == cost(one)


@pytest.mark.parametrize("of_one_match", [True, False])
def test_an_open_stream_follows_a_block_and_its_end(ann, bob, of_one_match):
    ann.ok("PATCH", "/me", {"display_name": "Rude name"})
    match = table(ann, bob, hands=HANDS, rules=RUDE_CARD)
    mine, theirs = (Watcher(one, match if of_one_match else None) for one in (bob, ann))

    bob.ok("PUT", "/me/blocks/ann")

    assert only("view", mine.news()) == [bob.view(match)]
    assert theirs.news() == []
    ann.play(match, "red-5")
    assert "Rude" not in str(only("view", mine.news())[0])
    bob.ok("DELETE", "/me/blocks/ann")
    assert str(mine.news()).count("Rude") == 2


@pytest.mark.parametrize("of_one_match", [True, False])
@pytest.mark.parametrize("measure", ["clear_texts", "clear_name", "rename"])
def test_an_open_stream_follows_what_an_operator_clears(ann, bob, of_one_match, measure):
    ann.ok("PATCH", "/me", {"display_name": "Rude name"})
    match = table(ann, bob, hands=HANDS, rules=RUDE_CARD)
    watcher = Watcher(bob, match if of_one_match else None)

    author = Player.objects.get(username="ann")
    take_measure(player=author, decision=Decision(measure, "op"), now=timezone.now())

    [view] = only("view", watcher.news())
    assert (view, str(view).count("Rude")) == (bob.view(match), 1)
    assert watcher.news() == []


@pytest.mark.parametrize("spectator_blocks", [True, False])
def test_a_block_ends_a_spectators_stream(ann, bob, cat, spectator_blocks):
    match = table(ann, "easy", hands=HANDS, visibility="public")
    parted, other = Watcher(bob, match), Watcher(cat, match)

    blocker, blocked = (bob, ann) if spectator_blocks else (ann, bob)
    blocker.ok("PUT", f"/me/blocks/{blocked.id}")

    assert (kinds(parted.news()), parted.closed) == (["removed"], True)
    assert (other.news(), other.closed) == ([], False)


def test_a_spectators_stream_ends_when_someone_who_blocked_them_sits_down(ann, bob, cat):
    match = lobby(ann, "open", "open", visibility="public")
    cat.ok("PUT", "/me/blocks/bob")
    watcher = Watcher(bob, match)

    cat.join(match)

    assert (kinds(watcher.news()), watcher.closed) == (["removed"], True)
