"""The socket's limits, and presence as it runs out, on a server with little patience."""

import json
import socket
from contextlib import ExitStack

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from tests.journeys.scenes import ME, OPEN, POSITION, RED_1, two_people
from tests.support.processes import embedded, serve_tuned, wait_for
from tests.support.sockets import Talker

STRICT = """
hub.HEARTBEAT_SECONDS = hub.POLL_SECONDS = open_answers.STALL_SECONDS = 0.5
presence.REQUEST_SECONDS = 1
streams.STREAMS_PER.update(player=2, address=3)
from uno_api.api import limits
limits._PARSED["moves_per_player"] = limits.parse("2/hour")
limits._PARSED["reactions_per_seat"] = limits.parse(limits.RATES["reactions_per_seat"][:3] + "day")
"""


@pytest.fixture(scope="module")
def strict():
    with embedded(UNO_RATE_LIMITS="on") as site:
        server = serve_tuned(site, STRICT)
        yield server
        assert "ERROR" not in server.log


def test_moves_and_reactions_share_their_limits_with_http(strict):
    ann, match = two_people(strict.client)
    path = f"/matches/{match['id']}"

    with Talker(ann) as talker:
        ann.move(match, RED_1)
        moves = [talker.ask("move", match_id=match["id"], move=RED_1) for _ in range(2)]
        for _ in range(5):
            talker.ok("react", match_id=match["id"], reaction="wow")
            assert ann.request("POST", f"{path}/reactions", {"reaction": "wow"}).status_code == 204
        eleventh = talker.ask("react", match_id=match["id"], reaction="wow")

    assert [answer["status"] for answer in (*moves, eleventh)] == [409, 429, 429]
    assert eleventh["retry_after"] > 0


def test_sockets_and_what_they_follow_are_capped(strict):
    ann = strict.client.guest()
    ids = [ann.create(seats=[ME, OPEN])["id"] for _ in range(3)]

    with Talker(ann) as first, Talker(ann), Talker(ann, hello=False) as third:
        assert third.ask("hello", token=ann.token)["status"] == 429
        assert [first.ask("follow", match_id=one)["status"] for one in ids] == [200, 200, 429]
        first.ok("unfollow", match_id=ids[0])
        first.ok("follow", match_id=ids[2])

    with ExitStack() as stack, pytest.raises(InvalidStatus, match="429"):
        [stack.enter_context(Talker(ann, hello=False)) for _ in range(5)]


def test_a_socket_that_follows_nothing_gets_heartbeats(strict):
    ann = strict.client.guest()

    with wait_for(lambda: _opened(ann), "room for a socket") as talker:
        assert set(talker.until("heartbeat")) == {"event", "data"}


def _opened(client):
    try:
        return Talker(client)
    except InvalidStatus:
        return None


def test_a_reader_that_stalls_is_dropped(strict):
    ann, match = two_people(strict.client)
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    line.connect(("127.0.0.1", ann.http.base_url.port))
    address = line.getsockname()

    with Talker(ann, sock=line, max_queue=1, close_timeout=0) as talker:
        for _ in range(200):
            talker.line.send(json.dumps({"action": "follow", "match_id": match["id"], "after": 0}))

        def dropped():
            return address not in [
                one.raddr for one in psutil.Process(strict.pid).net_connections()
            ]

        wait_for(dropped, "the server to drop the reader")


def test_a_follower_stays_present_until_they_go(strict):
    ann, bob = strict.client.guest(), strict.client.guest()
    match = ann.create(seats=[ME, OPEN], position=POSITION, clock={"turn_seconds": 300})
    bob.join(match)

    with Talker(ann) as hers:
        hers.ok("follow", match_id=match["id"])
        hers.until("presence", match_id=match["id"], seats=[0])
        with Talker(bob) as his:
            his.ok("follow", match_id=match["id"])
            hers.until("presence", seats=[0, 1])
            # His request has run out by the third heartbeat.
            for _ in range(3):
                hers.until("heartbeat")
            assert ann.get(f"/matches/{match['id']}/presence") == {"seats": [0, 1]}
        hers.until("presence", seats=[0])


def test_a_late_hello_and_a_stop_each_close_the_socket(embedded_site):
    server = serve_tuned(embedded_site, "hub.POLL_SECONDS = 3600; session.HELLO_SECONDS = 3")

    with Talker(server.client, hello=False) as silent, Talker(server.client) as spectator:
        assert silent.close_code() == 1008
        assert silent.only("answer")[0]["code"] == "request_timeout"
        assert server.terminate() == 0
        assert spectator.close_code() == 1012
    assert "ERROR" not in server.log
