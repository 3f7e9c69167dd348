"""Spreading a contest's rounds over processes, and saying how sure the result is."""

import signal
from collections import Counter
from collections.abc import Callable
from functools import partial
from math import sqrt
from multiprocessing import Pool

from games.arena.rounds import Contest, Tally, play_rounds

ROUNDS_A_TASK, MATCHES_A_TASK = 100, 10
_Z_95 = 1.959964


def run(contest: Contest, rounds: int, jobs: int, progress: Callable[[int], object]) -> Tally:
    """Play a contest in `jobs` processes, and tell `progress` the size of each finished batch."""
    each = MATCHES_A_TASK if contest.whole_matches else ROUNDS_A_TASK
    starts = range(0, rounds, each)
    tasks = (range(start, min(start + each, rounds)) for start in starts)
    wins: Counter[str] = Counter()
    decisions = 0
    # Ctrl-C reaches every process, and the parent alone should answer it.
    with Pool(min(jobs, len(starts)), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        for tally in pool.imap_unordered(partial(play_rounds, contest), tasks):
            wins, decisions = wins + tally.wins, decisions + tally.decisions
            progress(tally.rounds)
    return Tally(rounds, wins, decisions)


def interval(wins: int, rounds: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for the share of rounds won."""
    middle = wins + _Z_95**2 / 2
    reach = _Z_95 * sqrt(wins * (rounds - wins) / rounds + _Z_95**2 / 4)
    weight = rounds + _Z_95**2
    return max(0, (middle - reach) / weight), min(1, (middle + reach) / weight)
