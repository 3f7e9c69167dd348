"""The socket on real servers. In production, the two seats are on different processes."""

import json
import sqlite3
import uuid
from contextlib import closing, suppress

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.journeys.scenes import BOT, ME, OPEN, POSITION, RED_1
from tests.support.client import Client
from tests.support.listening import listen, signed, stream_of
from tests.support.processes import wait_for
from tests.support.sockets import Talker, socket_url

RED_2 = {"type": "play", "card": "red-2"}
LIVE = {"turn_seconds": 300}


@pytest.fixture
def seated(site):
    """Ann, who is to move, Bob on the other server, and their public match."""
    ann, bob = site.servers[0].client.guest(), site.servers[-1].client.guest()
    match = ann.create(seats=[ME, OPEN], position=POSITION, visibility="public", clock=LIVE)
    bob.join(match)
    return ann, bob, ann.view(match)


def following(client, match):
    talker = Talker(client)
    talker.ok("follow", match_id=match["id"])
    talker.until("view")
    return talker


def timeless(view):
    return {**view, "clock": None, "events": None}


def test_two_seats_and_a_spectator_follow_a_match_to_its_end(site, seated):
    ann, bob, match = seated
    stranger = site.servers[-1].client

    with (
        following(ann, match) as hers,
        following(bob, match) as his,
        following(stranger, match) as watching,
    ):
        answer = hers.ok("move", match_id=match["id"], move=RED_1, key="first")
        assert timeless(answer) == timeless(ann.view(match))
        assert answer["events"] == ann.events(match, match["version"])
        for talker, who in ((his, bob), (watching, stranger)):
            frame = talker.until("view", version=answer["version"])
            assert frame["match_id"] == match["id"]
            assert timeless(frame["data"]) == timeless(who.view(match))

        reply = his.ok("move", match_id=match["id"].upper(), move=RED_2, key=None)
        hers.until("view", version=reply["version"])
        ann.post(f"/matches/{match['id']}/resign")
        for talker in (hers, his, watching):
            talker.until("view", status="finished")

        last = ann.view(match)["version"]
        assert hers.ask("follow", match_id=match["id"], after=last)["status"] == 204

    assert watching.only("match_event") == stranger.events(match, match["version"])
    assert watching.only("presence") == []
    assert "blue-5" not in str(watching.heard + his.heard)
    seen = {event["seq"]: event for event in answer["events"] + hers.only("match_event")}
    assert list(seen.values()) == ann.events(match, match["version"])


def test_a_move_sent_one_way_can_be_repeated_the_other_way(seated):
    ann, bob, match = seated
    key, path = str(uuid.uuid4()), f"/api/v1/matches/{match['id']}/moves"

    def over_http(who, move):
        return who.http.post(path, json=move, headers=signed(who) | {"Idempotency-Key": key}).json()

    with Talker(ann) as hers, Talker(bob) as his:
        first = hers.ok("move", match_id=match["id"], move=RED_1, key=key)
        second = over_http(bob, RED_2)

        assert over_http(ann, RED_1) == first
        assert his.ok("move", match_id=match["id"], move=RED_2, key=key) == second
        reused = hers.ask("move", match_id=match["id"], move={"type": "draw"}, key=key)
        assert (reused["status"], reused["data"]) == (422, over_http(ann, {"type": "draw"}))
    assert ann.view(match)["version"] == second["version"]


def test_a_socket_follows_its_player_and_a_tournament_until_it_unfollows(site):
    ann = site.servers[0].client.guest()
    cup = ann.post("/tournaments", {"name": "Cup"})

    with Talker(ann.via(site.servers[-1].client)) as talker:
        talker.ok("follow", match_id=None, tournament_id=None)
        talker.until("synced")
        match = ann.create(seats=[ME, BOT], position=POSITION)
        moved = ann.move(match, RED_1)
        while (frame := talker.until("view"))["data"]["version"] <= moved["version"]:
            assert frame["match_id"] == match["id"]

        talker.ok("follow", tournament_id=cup["id"])
        assert talker.until("tournament")["tournament_id"] == cup["id"]
        talker.ok("unfollow")
        lobby = ann.create(seats=[ME, OPEN])
        ann.post(f"/tournaments/{cup['id']}/cancel")
        talker.until("tournament", status="cancelled")

    assert lobby["id"] not in str(talker.heard)


def test_a_bad_frame_is_answered_with_its_cause_and_the_socket_goes_on(site, seated):
    ann, _, match = seated
    private = ann.via(site.servers[0].client).create(seats=[ME, OPEN])["id"]
    move = {"action": "move", "id": 7, "match_id": match["id"]}
    cases = [
        (b"{}", None, "body"),
        ("{", None, "body"),
        ("[]", None, "body"),
        ('{"id": 7, "action": "ping", "action": "ping"}', 7, "action"),
        ({"id": "x", "action": ["ping"]}, "x", "action"),
        ({"id": {}, "action": "ping"}, None, "id"),
        ({"id": 10**30, "action": "ping"}, None, "id"),
        ({"id": 0, "action": "ping", "colour": 1}, 0, "colour"),
        ({"id": 7, "action": "hello"}, 7, "action"),
        ({"id": 7, "action": "follow", "after": 3}, 7, "after"),
        ({"id": 7, "action": "follow", "match_id": "a", "tournament_id": "b"}, 7, "tournament_id"),
        ({"id": 7, "action": "follow", "match_id": "\0"}, 7, "match_id"),
        ({"id": 7, "action": "follow", "match_id": "nonsense"}, 7, "not_found"),
        ({"id": 7, "action": "follow", "match_id": private}, 7, "not_found"),
        ({"id": 7, "action": "follow", "tournament_id": private}, 7, "not_found"),
        (move, 7, "move"),
        (move | {"move": {"type": "play"}}, 7, "card"),
        (move | {"move": RED_1, "key": ""}, 7, "key"),
        (move | {"move": RED_1}, 7, "not_seated"),
        (move | {"move": RED_1, "key": "x" * 70_000}, 7, "too_large"),
        (move | {"action": "react", "reaction": "boo"}, 7, "reaction"),
        (move | {"action": "react", "reaction": "wow"}, 7, "not_seated"),
    ]

    with Talker(site.servers[0].client.guest()) as talker:
        for sent, frame_id, cause in cases:
            answer = talker.send(json.dumps(sent) if isinstance(sent, dict) else sent)
            problem = answer["data"]
            named = problem["errors"][0]["field"] if answer["status"] == 400 else problem["code"]
            assert (answer["id"], named, answer["status"]) == (frame_id, cause, problem["status"])
        assert talker.ok("ping")["now"] > match["clock"]["now"]
        talker.line.send("x" * 300_000)
        assert talker.close_code() in (1009, 1006)
    assert "ERROR" not in site.servers[0].log


def test_a_socket_needs_a_hello_with_a_good_token_or_none(site, seated):
    stranger, match = site.servers[0].client, seated[2]

    for action, fields in [("ping", {}), ("hello", {"token": "wrong"}), ("hello", {"token": ""})]:
        with Talker(stranger, hello=False) as talker:
            assert talker.ask(action, **fields)["status"] == 401
            assert talker.close_code() == 1008
    with Talker(stranger) as spectator:
        assert spectator.ask("follow")["status"] == 401
        assert spectator.ask("move", match_id=match["id"], move=RED_1)["status"] == 401
        assert spectator.ask("follow", match_id=match["id"])["status"] == 200

    assert stranger.request("GET", "/socket").json()["errors"][0]["field"] == "Upgrade"
    with pytest.raises(InvalidStatus) as refusal, connect(socket_url(stranger, "/no"), proxy=None):
        pass
    assert json.loads(refusal.value.response.body)["code"] == "not_found"


def test_a_revoked_token_closes_its_sockets_before_the_next_move(site, seated):
    ann, bob, match = seated

    with following(bob, match) as his, Talker(bob) as idle:
        his.until("presence")
        bob.via(site.servers[0].client).request("DELETE", "/tokens/current")
        ann.move(match, RED_1)

        assert (his.close_code(), idle.close_code()) == (1008, 1008)
    assert his.only("match_event") == []


def test_a_socket_that_has_moved_cannot_move_again_once_its_token_is_revoked(site, seated):
    ann, bob, match = seated
    watcher = site.servers[0].client

    with Talker(ann) as hers:
        hers.ok("move", match_id=match["id"], move={"type": "draw"})
        ann.via(site.servers[-1].client).request("PATCH", "/me", {"display_name": "New name"})
        answer = hers.ok("move", match_id=match["id"], move={"type": "pass"})
        version = bob.move(match, RED_2)["version"]
        ann.request("DELETE", "/tokens/current")

        with suppress(ConnectionClosed):
            assert hers.ask("move", match_id=match["id"], move=RED_1)["status"] == 401
        assert hers.close_code() == 1008

    assert answer["seats"][0]["player"]["display_name"] == "New name"
    assert watcher.view(match)["version"] == version


def test_a_block_hides_texts_and_reactions_from_the_next_move_on(site, seated):
    ann, bob, match = seated
    ann.request("PATCH", "/me", {"display_name": "Rude name"})
    cat = site.servers[-1].client.guest()

    with following(bob, match) as his, following(ann, match) as hers, following(cat, match) as cats:
        bob.via(site.servers[0].client).request("PUT", f"/me/blocks/{ann.id}")
        assert hers.ask("react", match_id=match["id"], reaction="Good game")["status"] == 204
        his.ok("react", match_id=match["id"], reaction="hurry")
        version = ann.move(match, RED_1)["version"]

        assert "Rude" not in str(his.until("view", version=version))
        answer = his.ok("move", match_id=match["id"], move=RED_2)
        assert "Rude" not in str(answer)
        hers.until("view", version=answer["version"])
        assert "Rude" in str(cats.until("view", version=answer["version"]))

    said = [sorted(one["reaction"] for one in each.only("reaction")) for each in (hers, his, cats)]
    assert said == [["good_game"], ["hurry"], ["good_game", "hurry"]]


def test_a_reaction_reaches_streams_and_each_socket_once_even_after_the_end(seated):
    ann, bob, match = seated
    path = f"/matches/{match['id']}"

    with following(bob, match) as his, listen(bob, stream_of(match)) as stream:
        his.ok("follow")
        stream.until("presence")
        assert ann.request("POST", f"{path}/reactions", {"reaction": "hello"}).status_code == 204
        stream.until("reaction", match_id=match["id"], seat=0, reaction="hello")
        his.until("reaction")
        ann.post(f"{path}/resign")
        stream.until(None)
        for _ in range(2):
            his.until("view", status="finished")
        ann.request("POST", f"{path}/reactions", {"reaction": "good_game"})
        assert his.until("reaction")["match_id"] == match["id"]

    assert [one["reaction"] for one in his.only("reaction")] == ["hello", "good_game"]


def test_an_app_s_play_token_plays_and_nobody_outside_its_community_follows(site, seated):
    ann, _, outside = seated
    server = site.servers[0].client
    app = Client(server.http, site.command("service_key", "create", "sockets").split()[-1])
    app.request("PUT", "/service/players/one", {})
    user = Client(server.http, app.post("/service/players/one/tokens", {"scope": "play"})["token"])
    public = {"visibility": "public", "clock": LIVE}
    seats = [{"kind": "player", "external_id": "one"}, BOT]
    match = app.post("/service/matches", {"seats": seats, "position": POSITION, **public})
    cup = app.post("/service/tournaments", {"name": "Cup", **public})

    with following(user, match) as own, Talker(ann) as hers, Talker(server) as nobodys:
        own.ok("move", match_id=match["id"], move=RED_1)
        own.ok("react", match_id=match["id"], reaction="hello")
        own.ok("follow", tournament_id=cup["id"])
        refused = [
            own.ask("follow", match_id=outside["id"]),
            *(one.ask("follow", match_id=match["id"]) for one in (hers, nobodys)),
            *(one.ask("follow", tournament_id=cup["id"]) for one in (hers, nobodys)),
            hers.ask("move", match_id=match["id"], move=RED_1),
            hers.ask("react", match_id=match["id"], reaction="hello"),
        ]

    assert {answer["status"] for answer in refused} == {404}


def test_a_socket_that_follows_nothing_keeps_its_player_online(site):
    ann, bob = site.servers[0].client.guest(), site.servers[-1].client.guest()
    for one, other in ((ann, bob), (bob, ann)):
        one.request("PUT", f"/me/friends/{other.id}").raise_for_status()

    def go_stale():
        address = site.environment.get("DATABASE_URL")
        file = site.folder / "data" / "uno.sqlite3"
        with closing(psycopg.connect(address) if address else sqlite3.connect(file)) as database:
            database.execute("UPDATE players_player SET online_at = '2020-01-01 00:00:00'")
            database.commit()

    def is_online():
        return ann.get("/me/friends")["results"][0]["online"]

    go_stale()
    assert not is_online()
    with Talker(bob):
        go_stale()
        wait_for(is_online, "the socket to count", every=0.25)
