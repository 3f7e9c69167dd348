"""The one reader of a match's moves, and the one way of writing them."""

import re
from pathlib import Path

import orjson
import pytest
from django.utils import timezone

from games.models import Match
from games.rules.moves import MOVE_TYPES
from games.store import moves
from games.store.recording import Cause, record
from players.models import Player
from tests.support.people import table
from tests.support.random_matches import random_match
from uno_api.db import move_sql
from uno_api.db.json_text import json_text

pytestmark = pytest.mark.django_db
ROOT = Path(__file__).parents[3]


@pytest.fixture
def match(ann, bob):
    started = table(ann, bob, hands=["red-1 red-2 red-4", "red-5 red-6 red-7"])
    ann.play(started, "red-1")
    bob.play(started, "red-5")
    return Match.objects.get(pk=started["id"])


def numbers(found):
    return [move.number for move in found]


def test_moves_are_found_by_number_event_and_round(match):
    first_card = moves.read_moves(match)[2]

    assert numbers(moves.read_moves(match, after=1, limit=2)) == [2, 3]
    assert numbers(moves.read_moves(match, after_seq=first_card.version - 1)) == [3, 4]
    assert numbers(moves.read_moves(match, after_seq=first_card.version)) == [4]
    assert numbers(moves.read_moves(match, in_round=1)) == [2, 3, 4]


def test_no_move_is_read_that_came_after_the_match_was_loaded(match, ann, monkeypatch):
    monkeypatch.setattr(moves, "_AT_ONCE", 3)
    ann.play({"id": match.pk}, "red-2")

    assert numbers(moves.every_move(match)) == [1, 2, 3, 4]
    assert numbers(moves.read_moves(match, after_seq=1)) == [2, 3, 4]


def test_nothing_outside_the_store_queries_the_moves():
    query = re.compile(r"(?<!import )\bmatch\.moves\b|\bMove\.objects|games_move\b|\"moves__")
    sources = [*ROOT.glob("games/**/*.py"), *ROOT.glob("uno_api/**/*.py")]

    folders = {path.parent.name for path in sources if query.search(path.read_text())}

    # `db` holds the SQL by which the store inserts a move.
    assert folders == {"store", "db", "migrations"}


def test_a_change_to_any_column_is_stored_with_the_move(match):
    match.visibility, match.auto_start = "public", False
    events = [{"type": "pause_declined", "seat": 0}]

    record(match, match.snapshot, events, Cause("player", 0, {"type": "resume"}), timezone.now())

    stored = Match.objects.get(pk=match.pk)
    assert (stored.visibility, stored.auto_start) == ("public", False)


@pytest.fixture
def checked(monkeypatch):
    """Compare each move that is written in SQL with what the ORM reads, and list their numbers."""
    write, checked = move_sql.write_move, []

    def columns(row):
        return {one.attname: getattr(row, one.attname) for one in row._meta.fields if one.concrete}

    def write_and_compare(match, move, hands, key):
        write(match, move, hands, key)
        stored = Match.objects.get(pk=match.pk)
        assert columns(stored) == columns(match) | {"state": orjson.loads(json_text(match.state))}
        assert columns(stored.moves.get(number=move.number)) == columns(move)
        read, players, _ = move_sql.read_match(Match, Player, match.pk, lock=True)
        assert columns(read) == columns(stored)
        assert {player.pk: columns(player) for player in players} == {
            player.pk: columns(player) for player in Player.objects.filter(seats__match=match)
        }
        checked.append(move.number)

    monkeypatch.setattr(move_sql, "write_move", write_and_compare)
    return checked


def numbers_of(match, types):
    moves_made = moves.every_move(Match.objects.get(pk=match["id"]))
    return [move.number for move in moves_made if move.input["type"] in types]


@pytest.mark.parametrize("seed", range(2))
def test_each_move_stores_all_that_it_changed_and_reads_back_as_the_orm_does(
    clock, ann, bob, seed, checked
):
    match = random_match(clock, [ann, bob], seed)

    assert checked == numbers_of(match, (*MOVE_TYPES, "timeout")) != []


def test_so_does_each_timeout_until_the_match_ends(clock, ann, bob, checked):
    match = table(ann, bob, hands=["red-5 red-6", "red-7 green-1"])

    for _ in range(20):
        clock.run(hours=13)

    assert Match.objects.get(pk=match["id"]).ended_at
    assert checked == numbers_of(match, (*MOVE_TYPES, "timeout"))
    assert len(numbers_of(match, ["timeout"])) >= 5
