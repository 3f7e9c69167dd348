"""Every fault once, and proof that the checker would have seen a harm."""

import json
from copy import deepcopy
from dataclasses import replace

import psycopg
import pytest

from games.matches.models.compression import deflate, inflate
from tests.chaos.checker import check, timeouts
from tests.chaos.journal import Attempt, Spell
from tests.chaos.run import own_site, play_under_faults
from tests.chaos.stored import read_stored

pytestmark = pytest.mark.services

LOSE_A_MOVE = "DELETE FROM games_move WHERE match_id = %s AND version = %s"
DOUBLE_A_MOVE = """
    INSERT INTO games_move (match_id, number, version, round, at, actor, seat, input, body)
    SELECT match_id, number + 9000, version + 9000, round, at, actor, seat, input, body
    FROM games_move WHERE match_id = %s AND version = %s
"""
COUNT_THE_DOUBLE = "UPDATE games_match SET last_move = last_move + 9000 WHERE id = %s"
# A constraint forbids a second row for the change, so only the rating itself can show it.
RATE_AGAIN = "UPDATE games_rating SET mu = mu + %s WHERE player_id = %s"
UNSETTLE = "UPDATE games_queuedmove SET status = 'queued' WHERE id = %s"
HOLD_BACK = "UPDATE games_match SET packed = false WHERE id = %s"
PUT_BACK = """
    INSERT INTO games_move (match_id, number, version, round, at, actor, seat, input, body)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING
"""


def unpack(database, match_id):
    """Harm is planted in rows."""
    database.execute(HOLD_BACK, [match_id])
    taken = database.execute(
        "DELETE FROM games_chunk WHERE match_id = %s RETURNING body", [match_id]
    )
    for (body,) in taken.fetchall():
        head, *lines = map(json.loads, inflate(body))
        head["input"] = list(map(json.dumps, head["input"]))
        columns = [head[name] for name in ("number", "version", "round", "at", "actor", "seat")]
        for place, row in enumerate(zip(*columns, head["input"], strict=True)):
            database.execute(PUT_BACK, [match_id, *row, deflate(lines[2 * place : 2 * place + 2])])


# One test, since each of pytest's processes would repeat the run for a shared fixture.
def test_faults_lose_nothing_and_the_checker_finds_each_planted_harm():
    with own_site() as (site, postgres):
        journal = play_under_faults(site, postgres, seed=1, seconds=0)
        stored = read_stored(postgres.url, journal)

        # The first findings often cause the rest. They stand on both sides of the long logs.
        first = [finding[:500] for finding in check(journal, stored)[:10]]
        assert not first, "\n".join([*first, site.logs(), *first])
        assert any(timeout.down for timeout in timeouts(journal, stored))

        unmarked = deepcopy(stored.exports)
        for move in (move for export in unmarked.values() for move in export["moves"]):
            move.pop("automatic", None)
        by_hand = "\n".join(check(journal, stored._replace(exports=unmarked)))
        assert "No order made a move" in by_hand
        assert "Lost planned card" in by_hand
        assert check(replace(journal, planned=set()), stored) == ["No plan played a card"]

        lost, doubled, change = journal.moves[0], journal.moves[-1], stored.rating_changes[0]
        receipt = journal.queued[0].answer["id"]
        # Or one might pack a match under the harm.
        for worker in site.workers:
            worker.kill()
        with psycopg.connect(postgres.url) as database:
            unpack(database, lost.match_id)
            unpack(database, doubled.match_id)
            database.execute(LOSE_A_MOVE, [lost.match_id, lost.answer["version"]])
            database.execute(DOUBLE_A_MOVE, [doubled.match_id, doubled.answer["version"]])
            database.execute(COUNT_THE_DOUBLE, [doubled.match_id])
            database.execute(RATE_AGAIN, [change["mu"] - change["mu_before"], change["player_id"]])
            database.execute(UNSETTLE, [receipt])
        cup_id, cup = next(iter(journal.cups.items()))
        cup["tables"].append(cup["tables"][0] | {"places": [2, 2]})
        cup["standings"][0]["points"] += 100
        journal.attempts.append(Attempt("/matches", 0, 0, 500))
        journal.spells.append(Spell("an outage that nobody made up for", 0, 2**40, 0, outage=True))
        findings = "\n".join(check(journal, read_stored(postgres.url, journal)))

    assert f"Lost move: {lost.match_id}, version {lost.answer['version']}," in findings
    assert f"Other events: {lost.match_id}" in findings
    assert f"Bad export: {lost.match_id}" in findings
    assert (
        f"Doubled move: {doubled.match_id}, version {doubled.answer['version'] + 9000}" in findings
    )
    assert f"Wrong rating: player {change['player_id']} " in findings
    assert f"Lost receipt: {receipt}" in findings
    assert f"Wrong seating: tournament {cup_id}" in findings
    assert f"Wrong places: {cup['tables'][0]['match_id']}" in findings
    assert f"Wrong standings: tournament {cup_id}" in findings
    assert "Server error: 500" in findings
    assert "Early timeout" in findings
