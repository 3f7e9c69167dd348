"""The time to seat each stage of a large Swiss, and its repeat meetings beside random seating."""

import argparse
import time
from collections.abc import Iterable
from itertools import permutations
from random import Random

from games.tournaments.formats.league import MOST_IN_A_LEAGUE, league_schedule
from games.tournaments.formats.places import ranked
from games.tournaments.formats.seating import Meetings, SeatedTable, Seating, in_tables, meetings
from games.tournaments.formats.stages import Plan, next_stage
from games.tournaments.formats.standings import draw_of


def repeats(seatings: Iterable[Seating], met: Meetings) -> int:
    """Count the pairs at these tables that have met before."""
    pairs = (pair for seating in seatings for pair in permutations(seating, 2))
    return sum(met[one][other] > 0 for one, other in pairs) // 2


def measure(players: int, size: int, stages: int) -> tuple[float, int, int]:
    """The CPU seconds of the slowest stage, and the repeats of our seating and of a random one."""
    dice, plan = Random(0), Plan("swiss", size, "seed", stages)
    draws = {entrant: draw_of("seed", str(entrant)) for entrant in range(players)}
    tables: list[SeatedTable] = []
    shuffled: list[Seating] = []
    slowest, ours, by_chance = 0.0, 0, 0
    for _ in range(stages):
        began = time.process_time()
        stage = next_stage(plan, draws, draws, tables)
        slowest = max(slowest, time.process_time() - began)
        ours += repeats((one.entrants for one in stage), meetings(one.entrants for one in tables))
        tables += [
            one._replace(places=ranked([dice.random() for _ in one.entrants])) for one in stage
        ]
        drawn = in_tables(dice.sample(range(players), players), size)
        by_chance += repeats(drawn, meetings(shuffled))
        shuffled += drawn
    return slowest, ours, by_chance


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[16, 64, 1000])
    parser.add_argument("--sizes", type=int, nargs="+", default=[2, 4, 10])
    parser.add_argument("--stages", type=int, default=10)
    options = parser.parse_args()
    row = "{:>8}{:>7}{:>20}{:>10}{:>12}".format
    print(row("Players", "SeatedTable", "Slowest stage, CPU", "Repeats", "At random"))
    for players in options.players:
        for size in options.sizes:
            seconds, ours, by_chance = measure(players, size, options.stages)
            print(row(players, size, f"{seconds:.2f} s", ours, by_chance), flush=True)
    seconds = []
    for size in range(2, 11):
        began = time.process_time()
        league_schedule(MOST_IN_A_LEAGUE, size)
        seconds.append(time.process_time() - began)
    print(f"The slowest schedule of a league of {MOST_IN_A_LEAGUE}: {max(seconds):.2f} s of CPU")


if __name__ == "__main__":
    main()
