"""A move that is handed to its followers, in this process or through Redis's JSON."""

from functools import partial

import orjson
import pytest
from django.utils import timezone

from games.live.frames import as_events
from games.live.reading import Handed
from games.moderation.measures import Decision, take_measure
from games.store.news import News
from players.auth.tokens import issue_token
from players.models import Player, Token
from tests.games.live.watching import HANDS, RUDE_CARD, Watcher
from tests.support.people import Caller, sign_up, table, url
from tests.support.stream_messages import messages_in
from uno_api.db.json_text import json_text
from uno_api.workers import wakeups

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def committed(monkeypatch, django_capture_on_commit_callbacks):
    """Run a step, and return the wake-ups that it sent."""

    def run(step):
        heard = []
        monkeypatch.setattr(wakeups, "_local_listeners", [heard.append])
        with django_capture_on_commit_callbacks(execute=True):
            step()
        return [wakeup for wakeup in heard if wakeup.kind != "presence"]

    return run


def as_sent(news):
    return News.from_json(orjson.loads(json_text(news.as_json())))


CLASSIC = {
    "hands": ["red-5 red-6 wild", "red-1 green-2 green-3", "red-8 blue-2 blue-3"],
    "rules": RUDE_CARD,
}
FLIP = {
    "hands": [
        "red-flip/pink-2 red-6/teal-6 red-7/teal-7",
        "red-1/teal-1 green-2/teal-2 green-3/teal-3",
        "red-8/pink-8 blue-2/orange-2 blue-3/orange-3",
    ],
    "top": "red-3/pink-3",
    "rules": {"edition": "flip"},
}


@pytest.mark.parametrize(
    ("deal", "through_redis"), [(CLASSIC, False), (CLASSIC, True), (FLIP, True)]
)
def test_each_follower_is_handed_what_a_read_would_give_with_no_query(
    ann, bob, stranger, clock, committed, deal, through_redis, django_assert_num_queries
):
    ann.ok("PATCH", "/me", {"display_name": "Rude name"})
    match = table(ann, bob, "easy", **deal, visibility="public")
    first = deal["hands"][0].split()[0].partition("/")[0]
    bob.ok("PUT", "/me/blocks/ann")
    places = [(who, match) for who in (ann, bob, sign_up(), stranger)] + [(ann,), (bob,)]
    twins = [(Watcher(*place), Watcher(*place)) for place in places]

    for step in (
        lambda: ann.play(match, first),
        lambda: bob.move(match, "draw", keep=True),
        lambda: clock.run(seconds=5),
    ):
        sent = [wakeup.body for wakeup in committed(step)]
        if through_redis:
            sent = list(map(as_sent, sent))
        [handed] = map(Handed, sent)
        for taker, reader in twins:
            with django_assert_num_queries(0):
                batch = taker.subscription.take(handed)
            assert messages_in(as_events(batch.frames)) == reader.news() != []
            assert taker.news() == []


def test_a_gap_asks_for_a_read_and_a_late_move_is_dropped(ann, bob, committed):
    match = table(ann, bob, hands=HANDS)
    watcher = Watcher(bob, match)
    [first] = committed(lambda: ann.play(match, "red-5"))
    [second] = committed(lambda: bob.play(match, "red-1"))

    assert watcher.subscription.take(Handed(second.body)) == ([], True, False)
    assert watcher.news()[-1].data == bob.view(match)
    assert watcher.subscription.take(Handed(first.body)) == ([], False, False)


def test_a_token_that_has_expired_is_handed_nothing(ann, bob, committed):
    match = table(ann, bob, hands=HANDS)
    subscription = Watcher(bob, match).subscription
    subscription.interest = subscription.interest._replace(expires_at=timezone.now())

    [wakeup] = committed(lambda: ann.play(match, "red-5"))

    assert subscription.take(Handed(wakeup.body)) == ([], True, False)


@pytest.mark.parametrize("through_redis", [False, True])
@pytest.mark.parametrize("mover", ["person", "bot"])
@pytest.mark.parametrize("loss", ["revoked", "banned"])
def test_a_seat_that_lost_its_token_is_handed_nothing_though_no_wake_up_said_so(
    ann, bob, clock, committed, loss, mover, through_redis
):
    match = table(ann, "easy", bob, hands=CLASSIC["hands"], visibility="public")
    if mover == "bot":
        ann.play(match, "red-5")
    his, hers = [Watcher(bob), Watcher(bob, match)], Watcher(ann, match)
    if loss == "revoked":
        Token.objects.filter(player__username="bob").delete()
    else:
        Player.objects.filter(username="bob").update(banned_at=timezone.now())

    step = partial(clock.run, seconds=5) if mover == "bot" else partial(ann.play, match, "red-5")
    [news] = [wakeup.body for wakeup in committed(step)]
    handed = Handed(as_sent(news) if through_redis else news)

    assert [watcher.subscription.take(handed) for watcher in his] == [([], True, False)] * 2
    assert [(watcher.news(), watcher.closed) for watcher in his] == [([], True)] * 2
    assert hers.subscription.take(handed).frames


def test_of_very_many_tokens_the_newest_is_handed_a_move_and_the_oldest_reads(
    ann, bob, clock, committed
):
    match, player = table(ann, bob, hands=HANDS), Player.objects.get(username="bob")
    clock.skip(seconds=1)
    secrets = [issue_token(player=player, now=timezone.now()) for _ in range(50)]
    oldest, newest = Watcher(bob, match), Watcher(Caller(secrets[-1]), match)

    [wakeup] = committed(lambda: ann.play(match, "red-5"))

    assert newest.subscription.take(Handed(wakeup.body)).frames
    assert oldest.subscription.take(Handed(wakeup.body)) == ([], True, False)
    assert oldest.news()[-1].data == bob.view(match)


def test_a_queued_move_and_a_matchs_end_are_read_so_that_no_receipt_is_missed(
    ann, bob, clock, committed
):
    match = table(ann, bob, hands=HANDS)
    move = {"type": "play", "card": "red-5", "expected_turn": match["turn"]}
    ann.post(f"{url(match)}/moves", move, {"Prefer": "respond-async"})

    wakeups_sent = committed(clock.run) + committed(lambda: ann.act(match, "resign"))

    assert {wakeup.kind for wakeup in wakeups_sent} == {"change"}


def test_a_block_a_ban_and_a_sign_out_have_the_players_streams_check_again(ann, bob, committed):
    keys = {name: Player.objects.get(username=name) for name in ("ann", "bob")}
    ban = Decision("ban", "op")

    for step, names in [
        (lambda: ann.ok("PUT", "/me/blocks/bob"), ["ann", "bob"]),
        (lambda: ann.ok("DELETE", "/me/blocks/bob"), ["ann", "bob"]),
        (lambda: take_measure(player=keys["bob"], decision=ban, now=timezone.now()), ["bob"]),
        (lambda: ann.ok("DELETE", "/tokens/current"), ["ann"]),
    ]:
        told = {key for one in committed(step) if one.kind == "access" for key in one.player_ids}
        assert told == {keys[name].pk for name in names}
