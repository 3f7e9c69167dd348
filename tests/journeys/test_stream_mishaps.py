"""Streams when readers stall, servers stop, and Redis or the database goes away."""

import os
from contextlib import ExitStack
from urllib.parse import urlsplit

import psutil
import psycopg
import pytest
from redis import Redis

from tests.journeys.scenes import ME, OPEN, POSITION, RED_1, two_people
from tests.support.listening import bare_stream, listen, signed, stream_of
from tests.support.processes import embedded, restart, serve_tuned, wait_for
from tests.support.sockets import Talker
from tests.support.stream_messages import kinds, only


@pytest.fixture(scope="module")
def strict():
    """A server with little patience and low caps."""
    constants = "hub.HEARTBEAT_SECONDS = hub.POLL_SECONDS = open_answers.STALL_SECONDS = 0.5"
    with embedded(UNO_RATE_LIMITS="on") as site:
        yield serve_tuned(site, f"{constants}; streams.STREAMS_PER.update(player=2, address=3)")


def stalled_stream(server):
    """It has been sent more than the buffers on its way can hold."""
    ann = server.client.guest()
    line = bare_stream(ann, "/stream", buffer_bytes=1024)
    for _ in range(100):
        ann.create(seats=[ME] + [OPEN] * 9)
    return line


def test_a_quiet_stream_gets_heartbeats_that_keep_its_place(strict):
    ann, match = two_people(strict.client)

    with listen(ann, stream_of(match)) as stream:
        heartbeat = stream.until("heartbeat")[-1]

    assert heartbeat.data["now"] > match["clock"]["now"]
    assert heartbeat.id == str(match["version"])


def test_a_reader_that_stalls_is_dropped(strict):
    with stalled_stream(strict) as line:

        def dropped():
            peers = [each.raddr for each in psutil.Process(strict.pid).net_connections()]
            return line.getsockname() not in peers

        wait_for(dropped, "the server to drop the reader")
    assert "ERROR" not in strict.log


@pytest.mark.parametrize(("anonymous", "cap"), [(False, 2), (True, 3)])
def test_open_streams_are_capped_until_one_closes(strict, anonymous, cap):
    ann, bob = strict.client.guest(), strict.client.guest()
    path = stream_of(ann.create(seats=[ME, OPEN], visibility="public"))
    caller = strict.client if anonymous else ann

    def answer(who):
        return who.http.head(f"/api/v1{path}", headers=signed(who))

    with ExitStack() as stack:
        lines = [stack.enter_context(bare_stream(caller, path)) for _ in range(cap)]
        wait_for(lambda: answer(caller).status_code == 429, "the cap")
        assert caller.request("GET", path).json()["code"] == "rate_limited"
        assert answer(bob).status_code == 200

        lines[0].close()
        wait_for(lambda: answer(caller).status_code == 200, "room for another")


def test_wake_ups_need_no_poll_and_a_stopping_server_ends_its_streams(embedded_site):
    server = serve_tuned(embedded_site, "hub.POLL_SECONDS = open_answers.STALL_SECONDS = 3600")
    ann, match = two_people(server.client)

    with listen(ann, stream_of(match)) as stream, stalled_stream(server):
        stream.until("view", version=ann.move(match, RED_1)["version"])
        assert server.terminate() == 0
        assert set(kinds(stream.until(None))) <= {"presence"}

    # uvicorn logs an error when it runs out of patience with an open answer.
    assert "ERROR" not in server.log


def test_a_token_that_another_process_revokes_is_shown_no_later_move(embedded_site):
    server = serve_tuned(embedded_site, "hub.POLL_SECONDS = 3600")
    ann, bob = server.client.guest(), server.client.guest()
    match = ann.create(seats=[ME, OPEN], position=POSITION)
    bob.join(match)
    revoke = f"Token.objects.filter(player__public_id='{bob.id}').delete()"

    with listen(bob, stream_of(match)) as stream, Talker(bob) as talker:
        talker.ok("follow")
        talker.until("synced")
        stream.until("view")
        embedded_site.command("shell", "-c", f"from players.models import Token; {revoke}")
        ann.move(match, RED_1)

        assert set(kinds(stream.until(None))) <= {"presence"}
        assert talker.close_code() == 1008
    assert [view["turn"] for view in talker.only("view")] == [0]


def assert_news_arrives(player, stream):
    match = player.create(seats=[ME, OPEN])
    stream.until("view", id=match["id"])


@pytest.mark.services
def test_streams_poll_only_while_redis_is_frozen_or_stopped(production_site):
    redis = production_site.redis
    server = serve_tuned(production_site, "hub.POLL_SECONDS = 3600")
    # A process tells its own streams directly, so the news must come from another.
    ann = production_site.serve().client.guest()

    def subscribed():
        with Redis.from_url(redis.url) as connection:
            # The database's number keeps apart the sites that share a Redis.
            return connection.pubsub_channels("uno:*") == [b"uno:wakeups:0"]

    with listen(ann.via(server.client), "/stream") as stream:
        wait_for(subscribed, "the server to subscribe")
        for _ in range(3):
            assert_news_arrives(ann, stream)
        for mishap in (redis.freeze, redis.kill):
            mishap()
            assert_news_arrives(ann, stream)
        restart(redis)
        wait_for(subscribed, "the server to subscribe again")
    assert "Traceback" not in server.log


@pytest.mark.services
def test_a_stream_outlasts_lost_wake_ups_and_a_database_outage(production_site):
    # Its wake-ups go to a Redis that is not there.
    nowhere = f"redis://127.0.0.1:{production_site.free_port()}"
    mute = production_site.serve(wait=False, REDIS_URL=nowhere)
    server = production_site.serve()
    mute.wait_until_ready()
    ann, match = two_people(mute.client)
    name = urlsplit(production_site.environment["DATABASE_URL"]).path[1:]

    with (
        listen(ann.via(server.client), stream_of(match)) as stream,
        psycopg.connect(os.environ["TEST_DATABASE_URL"], autocommit=True) as admin,
    ):
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", [name]
        )
        wait_for(lambda: "unavailable to streams" in server.log, "a poll to fail")
        wait_for(lambda: "The database is unavailable:" in mute.log, "the other server to notice")
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        mute.wait_until_ready()
        heard = stream.until("view", version=ann.move(match, RED_1)["version"])

    assert only("match_event", heard) == ann.events(match, match["version"])
