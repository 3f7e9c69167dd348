"""What moves, matches and keys take in Postgres, and how fast a packed match is read.

A copy of the database is made before packing, and the two then answer the same reads in turn.
See benchmarks/README.md.
"""

import argparse
import asyncio
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

import httpx
import uvloop

from benchmarks.throughput.crowd import Crowd, Seating
from benchmarks.throughput.database import ask, execute
from benchmarks.throughput.options import add_sizes
from benchmarks.throughput.ours import Table, open_tables
from benchmarks.throughput.ratios import report_ratio
from benchmarks.throughput.wire import Http
from tests.support.processes import Site, production

KEYS = "players_idempotencykey"
NOTIFICATIONS = "players_notification"
# Each with how often it is read in a turn. `seq` is an event picked at random.
READS = {"?at={seq}": 40, "/events?after={seq}&limit=100": 20, "/export": 3, "/transcript": 3}


@contextmanager
def _served() -> Iterator[Site]:
    """With no worker, so that nothing is packed or timed out unasked."""
    with production() as site:
        site.serve()
        yield site


def _sizes(site: Site) -> dict[str, int]:
    """By table, the bytes of its rows and indexes, with no dead rows."""
    execute(site, "VACUUM FULL")
    sizes: dict[str, int] = ask(
        site,
        "SELECT json_object_agg(relname, pg_total_relation_size(relid)) FROM pg_stat_user_tables",
    )
    return sizes


async def _play_out(table: Table) -> None:
    while table.view["status"] == "active":
        await table.keyed_move()
    table.close()


async def _play(site: Site, matches: int) -> tuple[list[Seating], dict[str, int]]:
    """The matches, and the sizes from before them."""
    crowd = Crowd(site, 2)
    # So that every table has its first pages, which a few matches should not be charged for.
    await _play_out(await Table.open(site, crowd.start_original(target_score=1)))
    site.command("compact")
    await _play_out(await Table.open(site, crowd.start_original(target_score=1)))
    before = _sizes(site) | _counts(site)
    seatings = [crowd.start_original(target_score=500) for _ in range(matches)]
    await asyncio.gather(*map(_play_out, await open_tables(site, seatings)))
    return seatings, before


def _counts(site: Site) -> dict[str, int]:
    return {
        "moves": ask(site, "SELECT sum(last_move) FROM games_match"),
        "keys": ask(site, f"SELECT count(*) FROM {KEYS}"),
    }


def _report_growth(what: str, site: Site, before: dict[str, int], matches: int) -> None:
    grown = {name: now - before[name] for name, now in (_sizes(site) | _counts(site)).items()}
    moves, key = grown.pop("moves"), grown.pop(KEYS) / grown.pop("keys")
    # A table that is empty again has not got smaller for these matches' sake.
    whole = sum(max(0, size) for table, size in grown.items() if table != NOTIFICATIONS)
    print(f"{what:<24}{moves:10,}{whole / moves:10,.0f}{whole / matches:12,.0f}{key:10,.0f}")


async def _report_reads(sites: list[Site], seatings: list[Seating], turns: int) -> None:
    """Time the same reads on both sites. The first has rows, and the second packed matches."""
    query = "SELECT version FROM games_match WHERE id = %s"
    versions = {one.match_id: ask(sites[0], query, one.match_id) for one in seatings}
    lines = [await Http.open(httpx.URL(site.servers[0].url).port or 80) for site in sites]
    print("\nReading a packed match, against reading its rows")
    for path, count in READS.items():
        medians: list[list[float]] = [[], []]
        # The first turn warms up.
        for _ in range(turns + 1):
            waits: list[list[float]] = [[], []]
            for _ in range(count):
                match_id, tokens = random.choice(seatings)
                asked = path.format(seq=random.randint(1, versions[match_id]))
                for side in random.sample((0, 1), 2):
                    start = time.perf_counter()
                    await lines[side].request(
                        f"GET /api/v1/matches/{match_id}{asked}",
                        {"Authorization": f"Bearer {tokens[0]}"},
                    )
                    waits[side].append(time.perf_counter() - start)
            for kept, taken in zip(medians, waits, strict=True):
                kept.append(median(taken))
        report_ratio(path, medians[1][1:], medians[0][1:], most=1.2)
    for line in lines:
        line.close()


async def run(options: argparse.Namespace) -> None:
    print(f"Bytes that {options.matches} matches to 500 add, with indexes")
    print(f"{'':<24}{'moves':>10}{'a move':>10}{'a match':>12}{'a key':>10}")
    with _served() as site, production() as unpacked:
        seatings, before = await _play(site, options.matches)
        _report_growth("as rows", site, before, options.matches)
        backup = str(site.folder / "backup")
        site.command("backup", backup)
        site.command("compact")
        _report_growth("packed", site, before, options.matches)
        unpacked.command("restore", backup)
        # A database opens only with its secret key, which is in the first site's data folder.
        unpacked.serve(UNO_DATA_DIR=site.environment["UNO_DATA_DIR"])
        for each in (unpacked, site):
            execute(each, "VACUUM ANALYZE")
        await _report_reads([unpacked, site], seatings, options.turns)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.storage", description=__doc__)
    add_sizes(
        parser,
        matches=(6, "how many are played"),
        turns=(5, "how often each read has its turn"),
    )
    uvloop.run(run(parser.parse_args()))


if __name__ == "__main__":
    main()
