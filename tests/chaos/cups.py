"""Tournaments under faults: clients that play one after another, and what must hold of them."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from tests.chaos.journal import Journal
from tests.chaos.stored import Stored
from tests.chaos.tables import Table
from tests.support.client import Client, accepted, plain_move
from tests.support.processes import wait_for

STAGES = 2
SETTINGS = {
    "name": "Chaos cup",
    "table_size": 2,
    "stages": STAGES,
    "stage_seconds": 3,
    "clock": {"turn_seconds": 60, "catch_seconds": 0},
    # So that some tables are played out, and the others end as they stand.
    "rules": {"max_rounds": 1, "hand_size": 3},
}


@dataclass
class Cups(Table):
    """Three people and a bot, so that every table has someone to vouch for it."""

    def _play_once(self) -> None:
        organiser = self.dice.choice(self.players)
        cup = accepted(self._ask(organiser, "/tournaments", SETTINGS))
        path = f"/tournaments/{cup['id']}"
        for player in self.players:
            accepted(self._ask(player, f"{path}/join", {"code": cup["invite_code"]}))
        for action in ("bots", "start"):
            accepted(self._ask(organiser, f"{path}/{action}", {}))

        def play_on(stage: int) -> bool:
            for player in self.players:
                seen = accepted(self._ask(player, path))
                if match_id := seen["you"]["match_id"]:
                    view = accepted(self._ask(player, f"/matches/{match_id}"))
                    if view["status"] == "active" and plain_move(view):
                        self._move(player, view)
            return seen["status"] == "finished" or seen["stage"] > stage

        for stage in range(1, STAGES + 1):
            wait_for(partial(play_on, stage), f"stage {stage} of {path} to end", every=0.1)
        tables, rows = (
            accepted(self._ask(organiser, f"{path}/{part}"))["results"]
            for part in ("tables", "standings")
        )
        by_id = {player.id: player for player in self.players}
        for table in filter(lambda one: one["match_id"], tables):
            seats = enumerate(table["players"])
            people: dict[int, Client] = {seat: by_id[one] for seat, one in seats if one in by_id}
            self.journal.people[table["match_id"]] = people
        self.journal.cups[cup["id"]] = {"tables": tables, "standings": rows}


def check_cups(journal: Journal, stored: Stored) -> Iterator[str]:
    """A table that was dealt twice shows as a match that was confirmed to nobody."""
    for cup_id, cup in journal.cups.items():
        tables, rows = cup["tables"], cup["standings"]
        seated = Counter((table["stage"], one) for table in tables for one in table["players"])
        everyone = [row["player"]["id"] for row in rows]
        conduct = {
            (table["stage"], one): did
            for table in tables
            for one, did in zip(table["players"], table["conduct"] or (), strict=False)
        }
        # A client that a fault kept from its first table is absent, and may have no second one.
        missed = {one for (_, one), did in conduct.items() if did == "missed"}
        came = {one for (_, one), did in conduct.items() if did in ("played", "stalled")}
        due = {(stage, one) for stage in range(1, STAGES + 1) for one in everyone}
        excused = {(STAGES, one) for one in missed}
        if set(seated.values()) != {1} or not due - excused <= set(seated) <= due:
            yield f"Wrong seating: tournament {cup_id}: {json.dumps(tables)}"
        points: Counter[str] = Counter()
        for table in tables:
            points.update(dict(zip(table["players"], table["points"], strict=True)))
            if not {"played", "waited"} & set(table["conduct"] or ()):
                continue
            result = stored.exports.get(table["match_id"], {}).get("result", {})
            if [seat for seat, p in enumerate(table["places"]) if p == 1] != result.get("winners"):
                yield f"Wrong places: {table['match_id']}"
        if [row["points"] for row in rows] != [
            0 if one in missed - came else points[one] for one in everyone
        ]:
            yield f"Wrong standings: tournament {cup_id}"
