"""No way out of the server shows a text whose author is blocked, or that an operator cleared."""

import re
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts.settling import settle_accounts
from games.audit.verifying import verify
from games.models import Match
from games.moderation.measures import Decision, take_measure
from games.tournaments.texts import clear_text
from players.models import Player
from tests.support.cups import Cup, work
from tests.support.migrating import rerun_data_migration
from tests.support.people import Caller, lobby, sign_up, table, url
from tests.support.receivers import Mailbox, WebhookReceiver, deliver_due

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
RULES = {"max_rounds": 1, "deck": "modern", "custom_card": {"text": "Rude card"}}
HANDS = ["red-5 red-6 red-7", "red-1 green-2 green-3"]
BY_MAIL = {"turn_seconds": 86_400}


@pytest.fixture
def rude():
    return sign_up("troll", display_name="Rude name")


def measure(kind, person):
    player = Player.objects.get(public_id=person.id)
    take_measure(player=player, decision=Decision(kind, "op"), now=timezone.now())


def block(reader, author):
    reader.ok("PUT", f"/me/blocks/{author.id}")


def clear(reader, author):
    measure("clear_texts", author)
    measure("clear_name", author)


either_way = pytest.mark.parametrize("hide", [block, clear])


def finished(*people):
    match = table(*people, hands=HANDS, rules=RULES, clock=BY_MAIL, visibility="public")
    people[0].play(match, "red-5")
    people[0].act(match, "resign")
    return match


def fork(person, match, headers=None):
    return person.post(f"{url(match)}/fork", {"at": match["version"]}, headers)


def card(person, match):
    return person.view(match)["rules"]["custom_card"]["text"]


@pytest.fixture
def scene(clock, rude, ann):
    """Ann has met the texts of one player in every kind of match, and in a tournament."""
    over = finished(rude, ann)
    rematch, forked = ann.act(over, "rematch"), fork(ann, over)
    running = table(rude, ann, hands=HANDS, rules=RULES, clock=BY_MAIL)
    rude.play(running, "red-5")
    settings = {"name": "Rude cup", "rules": RULES, "table_size": 2, "stages": 1}
    cup = rude.post("/tournaments", settings)
    path = f"/tournaments/{cup['id']}"
    for person in (rude, ann):
        person.post(f"{path}/join", {"code": cup["invite_code"]})
    rude.post(f"{path}/start")
    at_cup = {"id": ann.get(path)["you"]["match_id"]}
    rude.act(at_cup, "resign")
    work(clock, seconds=1)
    correction = {"places": [1, 1], "reason": "Rude reason"}
    rude.ok("PUT", f"{path}/tables/{at_cup['id']}/places", correction)
    matches = [over, rematch, forked, running, at_cup, ann.act(at_cup, "rematch")]
    return SimpleNamespace(
        match_id=[match["id"] for match in matches],
        code=[ann.view(match)["invite_code"] for match in matches],
        tournament_id=[cup["id"]],
        username=["troll", "ann"],
        share=ann.post(f"{url(over)}/share")["code"],
    )


def every_path(scene):
    """Each route that a player can GET, with each thing in the scene that it can name."""
    for route, operations in Caller().get("/openapi.json")["paths"].items():
        if "get" in operations and "/service/" not in route:
            paths = [route.removeprefix("/api/v1")]
            for name in re.findall(r"{(\w+)}", route):
                values = getattr(scene, name, ["1"])
                paths = [one.replace(f"{{{name}}}", value) for one in paths for value in values]
            yield from paths
    over = f"/matches/{scene.match_id[0]}"
    yield from (f"{over}?{query}" for query in ("at=3", "reveal=true", f"share={scene.share}"))
    yield "/players?search=tro"


def rude_paths(reader, paths):
    return {path for path in paths if b"Rude" in reader.request("GET", path).getvalue()}


@either_way
def test_no_route_shows_a_hidden_text(settings, scene, ann, rude, hide):
    settings.RATE_LIMITS = False
    paths = list(every_path(scene))
    before = rude_paths(ann, paths)

    hide(ann, rude)

    assert len(before) > 40
    assert {"/me/inbox", "/stream", "/me/notifications", "/me/matches.csv"} <= before
    # The list of blocks keeps their names, or one guest could not be told from another.
    assert rude_paths(ann, paths) == ({"/me/blocks", "/me/export"} if hide is block else set())
    assert ann.request("GET", "/me/export").getvalue().count(b"Rude") == (hide is block)
    verify(ann.get(f"/matches/{scene.match_id[0]}/export"))


def test_a_block_hides_entropy_in_events_and_leaves_it_in_the_export(ann, rude):
    match = lobby(ann, "open")
    rude.act(match, "join", code=match["invite_code"], entropy="Rude entropy")
    rude.act(match, "resign")
    paths = [f"{url(match)}/{route}" for route in ("events", "stream?after=0", "export")]
    assert rude_paths(ann, paths) == set(paths)

    block(ann, rude)

    assert rude_paths(ann, paths) == {paths[-1]}
    assert rude_paths(rude, paths) == set(paths)
    verify(ann.get(paths[-1]))


def test_a_block_hides_entropy_in_the_download_of_a_running_match(ann, rude):
    match = lobby(ann, "open")
    rude.act(match, "join", code=match["invite_code"], entropy="Rude entropy")
    assert rude_paths(ann, ["/me/matches.ndjson"])

    block(ann, rude)

    assert not rude_paths(ann, ["/me/matches.ndjson"])


def test_an_upgrade_clears_the_texts_of_those_who_were_deleted_before_it(clock, ann, rude):
    match, organiser = finished(rude, ann), sign_up("organiser")
    cup = organiser.post("/tournaments", {"name": "Rude cup", "visibility": "public"})
    Player.objects.exclude(username="ann").update(deleted_at=timezone.now(), display_name="")
    paths = [url(match), f"/tournaments/{cup['id']}"]
    clock.skip(days=1)
    assert rude_paths(ann, paths) == set(paths)

    rerun_data_migration("games", "0017_texts_of_deleted_players")
    settle_accounts(now=timezone.now())

    assert [ann.request("GET", path).status_code for path in paths] == [200, 200]
    assert rude_paths(ann, paths) == set()


@either_way
def test_no_etag_outlasts_a_hidden_text(scene, ann, rude, hide):
    paths = [f"/matches/{one}" for one in scene.match_id]
    tags = {path: {"If-None-Match": ann.request("GET", path)["ETag"]} for path in paths}

    def statuses():
        return {ann.request("GET", path, headers=tags[path]).status_code for path in paths}

    assert statuses() == {304}
    hide(ann, rude)
    assert statuses() == {200}


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_spectator_across_a_block_gets_404_with_an_etag_too(ann, bob, blocker):
    match = table(ann, "easy", visibility="public")
    known = {"If-None-Match": bob.request("GET", url(match))["ETag"]}

    block(*[(ann, bob), (bob, ann)][blocker])

    assert bob.refused("GET", url(match), headers=known)["code"] == "not_found"


@either_way
def test_a_repeated_answer_shows_no_hidden_text(rude, ann, hide):
    over = finished(rude, ann)
    running = table(ann, rude, hands=HANDS)
    cup = rude.post("/tournaments", {"name": "Rude cup", "rules": RULES})
    requests = {
        f"{url(over)}/fork": {"at": over["version"]},
        f"{url(over)}/rematch": {},
        f"{url(running)}/moves": {"type": "play", "card": "red-5"},
        f"/tournaments/{cup['id']}/join": {"code": cup["invite_code"]},
    }

    def rude_answers():
        return [
            "Rude" in str(ann.post(path, body, {"Idempotency-Key": path}))
            for path, body in requests.items()
        ]

    assert rude_answers() == rude_answers() == [True] * 4
    hide(ann, rude)
    assert rude_answers() == [False] * 4


@either_way
def test_news_that_was_waiting_is_sent_without_a_hidden_text(clock, settings, rude, ann, hide):
    with WebhookReceiver(settings) as hook, Mailbox(settings) as mailbox:
        hook.register(ann)
        mailbox.verify(ann, "ann@example.org")
        rude.play(table(rude, ann, hands=HANDS, clock=BY_MAIL), "red-5")

        hide(ann, rude)
        clock.skip(minutes=20)
        deliver_due()

        sent = [str(hook.take()), " ".join(mail.text for mail in mailbox.take())]
    assert [("troll" in text, "Rude" in text) for text in sent] == [(True, False)] * 2


def test_a_copied_card_is_hidden_by_a_block_of_its_author_and_not_of_who_copied_it(rude, ann, bob):
    over = table(rude, ann, bob, rules=RULES)
    for person in (rude, ann):
        person.act(over, "resign")
    rematch, *_ = [person.act(over, "rematch") for person in (ann, rude, bob)]

    block(bob, ann)
    assert card(bob, rematch) == "Rude card"
    block(bob, rude)
    assert card(bob, rematch) == ""


@either_way
def test_a_card_keeps_its_author_through_a_merge(ann, bob, hide):
    guest = sign_up()
    forked = fork(ann, finished(guest, ann))
    bob.post("/me/merge", {"token": guest.token})

    hide(ann, bob)

    assert card(ann, forked) == ""


def test_clearing_one_tournament_clears_the_copies_of_its_card(scene, ann):
    clear_text(tournament_id=scene.tournament_id[0], now=timezone.now())

    assert [card(ann, {"id": one}) for one in scene.match_id[-2:]] == ["", ""]


def test_a_move_asks_about_blocks_only_for_a_player_who_has_some(ann, bob, cat):
    match = table(ann, bob, hands=HANDS, rules=RULES)
    block(bob, cat)

    def asks(person, card):
        with CaptureQueriesContext(connection) as queries:
            person.play(match, card)
        return sum("games_block" in query["sql"] for query in queries)

    assert (asks(ann, "red-5"), asks(bob, "red-1")) == (0, 1)


def test_the_migration_finds_the_author_of_every_stored_card(clock, scene, ann, bob):
    own = ann.create(rules=RULES)
    fork(bob, ann.view({"id": scene.match_id[0]}) | {"version": 6})
    cup = Cup(clock, 2, rules=RULES, table_size=2, stages=1).start()
    authors = dict(Match.objects.values_list("pk", "card_author__public_id"))
    assert {str(one) for one in authors.values()} > {ann.id, cup.organiser.id}
    Match.objects.update(card_author=None)

    rerun_data_migration("games", "0014_card_authors")

    assert dict(Match.objects.values_list("pk", "card_author__public_id")) == authors
    assert card(ann, own) == "Rude card"


def test_the_migration_clears_the_copies_that_clearing_had_missed(rude, ann):
    over = finished(rude, ann)
    copies = [ann.act(over, "rematch"), fork(ann, over)]
    own = ann.create(rules=RULES)
    Match.objects.exclude(pk=over["id"]).update(card_author=None)
    measure("clear_texts", rude)
    Match.objects.update(card_author=None)
    assert [card(ann, one) for one in copies] == ["Rude card"] * 2

    rerun_data_migration("games", "0014_card_authors")

    assert [card(ann, one) for one in (*copies, own)] == ["", "", "Rude card"]
