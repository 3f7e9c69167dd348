"""Moves per second on Postgres and Redis, beside boardgame.io. See benchmarks/README.md."""

import argparse
import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from statistics import median
from typing import Any, NamedTuple

import uvloop

from benchmarks.throughput.load import CLIENTS, Tally, drive, percentile_ms
from benchmarks.throughput.options import add_sizes
from benchmarks.throughput.ours import Ours, our_site
from benchmarks.throughput.peer import Peer, peer_site
from benchmarks.throughput.ratios import report_ratio
from tests.support.processes import wait_for

# The most moves that are timed in one match.
STRETCH = 100
WARM_UP_SECONDS = 3


class Measure(NamedTuple):
    side: str
    name: str
    step: str  # the method of a table that is timed


# Those that are compared are neighbours. `plain` is this server with no prepared statements.
MEASURES = [
    Measure("plain", "fresh", "keyed_move"),
    Measure("plain", "sockets", "socket_move"),
    Measure("ours", "sockets", "socket_move"),
    Measure("peer", "fresh", "move"),
    Measure("ours", "fresh", "keyed_move"),
    Measure("ours", "streams", "watched_move"),
    Measure("ours", "late", "keyed_move"),
    Measure("peer", "late", "move"),
    Measure("ours", "keyless", "move"),
    Measure("ours", "304", "unchanged_view"),
]
Turns = dict[str, list[Tally]]


async def take_turn(side: Ours | Peer, original: Any, step: str, seconds: float) -> Tally:
    tally, tables = Tally(), await side.open_tables(original)
    steps = [getattr(table, step) for table in tables]
    if step == "socket_move":
        await asyncio.gather(*(table.connect() for table in tables))
    if step == "watched_move":
        await asyncio.gather(*(table.watch() for table in tables))
        # The server may have closed those that stood idle meanwhile.
        await asyncio.gather(*(table.reconnect() for table in tables))
    if step == "unchanged_view":
        await drive(side.site, steps, tally, seconds=seconds)
    else:
        others = side.moves_stored()
        await drive(side.site, steps, tally, seconds=seconds, most=STRETCH)
        counted = others + len(tally.waits)
        wait_for(lambda: side.moves_stored() == counted, "every counted move to be stored")
    for table in tables:
        tally.seen += table.seen_after
        table.close()
    return tally


async def take_turns(
    sides: dict[str, Ours | Peer], measures: list[Measure], options: argparse.Namespace
) -> Turns:
    late = {
        side: await sides[side].play_original(options.late)
        for side, name, _ in measures
        if name == "late"
    }
    for side, _, step in dict.fromkeys(one._replace(name="") for one in measures):
        await take_turn(sides[side], await sides[side].play_original(0), step, WARM_UP_SECONDS)
    turns: Turns = defaultdict(list)
    for turn in range(options.turns):
        # There and back, so that a steady drift favours none.
        for side, name, step in reversed(measures) if turn % 2 else measures:
            original = late[side] if name == "late" else await sides[side].play_original(0)
            turns[f"{side} {name}"] += [
                await take_turn(sides[side], original, step, options.seconds)
            ]
    return turns


COLUMNS: dict[str, Callable[[Tally], float]] = {
    "per second": lambda tally: tally.rate,
    "p50": lambda tally: percentile_ms(tally.waits, 0.5),
    "p99": lambda tally: percentile_ms(tally.waits, 0.99),
    "app CPU": lambda tally: tally.cpu_ms("app"),
    "db CPU": lambda tally: tally.cpu_ms("database"),
    "load CPU": lambda tally: tally.cpu_ms("load"),
}
SEEN_COLUMNS: dict[str, Callable[[Tally], float]] = {
    "seen p50": lambda tally: percentile_ms(tally.seen, 0.5),
    "seen p99": lambda tally: percentile_ms(tally.seen, 0.99),
}
FIGURES = COLUMNS | SEEN_COLUMNS | {"CPU": lambda tally: tally.cpu_ms("app", "database")}


def report_rates(turns: Turns) -> None:
    print(f"\nMedians of the turns, with {CLIENTS} clients. Times are in ms, and CPU is for each")
    print("request. `seen` runs from sending a move until the other seat has its new view.")
    print(" " * 14 + "".join(f"{head:>11}" for head in COLUMNS | SEEN_COLUMNS))
    for name, tallies in sorted(turns.items()):
        columns = COLUMNS | SEEN_COLUMNS if tallies[0].seen else COLUMNS
        cells = (median(map(figure, tallies)) for figure in columns.values())
        print(f"{name:<14}" + "".join(f"{cell:11.2f}" for cell in cells))


def report_ratios(turns: Turns) -> None:
    print()
    for what, one, other, target in [
        ("per second", "ours sockets", "peer fresh", {"least": 1.5}),
        ("seen p99", "ours sockets", "peer fresh", {"most": 1}),
        ("per second", "ours fresh", "peer fresh", {"least": 1.15}),
        ("per second", "ours late", "peer late", {"least": 7}),
        ("per second", "plain sockets", "peer fresh", {}),
        ("per second", "plain fresh", "peer fresh", {}),
        ("per second", "ours keyless", "peer fresh", {}),
        ("per second", "ours streams", "peer fresh", {"least": 1}),
        ("seen p50", "ours streams", "peer fresh", {}),
        ("per second", "ours late", "ours fresh", {"least": 0.9}),
        ("CPU", "ours 304", "ours fresh", {}),
    ]:
        if one in turns and other in turns:
            figures = ([FIGURES[what](tally) for tally in turns[name]] for name in (one, other))
            report_ratio(f"{one} / {other}, {what}", *figures, **target)


def read_options() -> tuple[argparse.Namespace, list[Measure]]:
    parser = argparse.ArgumentParser("python -m benchmarks.throughput", description=__doc__)
    for option, field in (("--only", "side"), ("--measure", "name")):
        names = list(dict.fromkeys(getattr(measure, field) for measure in MEASURES))
        parser.add_argument(option, nargs="+", choices=names, default=names, help="default: all")
    add_sizes(
        parser,
        seconds=(2, "the most that a measure is timed for in each turn"),
        turns=(5, "how often each measure has its turn"),
        late=(1000, "the moves that a late match has behind it"),
    )
    options = parser.parse_args()
    chosen = [one for one in MEASURES if one.name in options.measure and one.side in options.only]
    if not chosen:
        parser.error("peer has only fresh and late, and plain only fresh and sockets")
    return options, chosen


async def run(options: argparse.Namespace, measures: list[Measure]) -> None:
    with ExitStack() as stack:
        enter = stack.enter_context
        start: dict[str, Callable[[], Ours | Peer]] = {
            "ours": lambda: Ours(enter(our_site())),
            "plain": lambda: Ours(enter(our_site(prepares=False))),
            "peer": lambda: Peer(enter(peer_site())),
        }
        sides = {side: start[side]() for side in dict.fromkeys(one.side for one in measures)}
        turns = await take_turns(sides, measures, options)
    report_rates(turns)
    report_ratios(turns)


if __name__ == "__main__":
    uvloop.run(run(*read_options()))
