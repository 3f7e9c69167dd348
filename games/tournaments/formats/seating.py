"""A table, how large the tables of a stage are, and what earlier ones say of the next."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise, permutations
from typing import Literal, NamedTuple

Format = Literal["swiss", "league", "knockout"]
# `waited` never had to move, and `rested` had a bye that a league gives to everyone.
Conduct = Literal["played", "waited", "stalled", "left", "missed", "rested"]
# A seating lists a table's entrants by seat. An entrant who is alone has a bye.
Seating = tuple[int, ...]
# This counts how often each entrant has sat with each other one.
Meetings = defaultdict[int, Counter[int]]


class SeatedTable(NamedTuple):
    """The last three fields are by seat, and empty until it has ended. A higher score is better."""

    stage: int
    entrants: Seating
    places: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    conduct: tuple[Conduct, ...] = ()


def table_sizes(field: int, most: int) -> list[int]:
    """Split a field into the fewest tables, larger first. Only tables of two can leave a bye."""
    count = -(-field // most)
    return [field // count + (number < field % count) for number in range(count)]


def in_tables(entrants: Sequence[int], most: int) -> list[Seating]:
    edges = accumulate(table_sizes(len(entrants), most), initial=0)
    return [tuple(entrants[start:end]) for start, end in pairwise(edges)]


def meetings(seatings: Iterable[Seating]) -> Meetings:
    met: Meetings = defaultdict(Counter)
    for seating in seatings:
        for one, other in permutations(seating, 2):
            met[one][other] += 1
    return met


def repeat_cost(times_met: int) -> int:
    """Price a pair's meeting, so that fewer repeats matter more than which pairs repeat."""
    return 1_000 + times_met if times_met else 0


def due_a_bye(entrants: Sequence[int], earlier: Iterable[Seating]) -> list[int]:
    """List the entrants who have had the fewest byes, in the order given."""
    byes = Counter(seating[0] for seating in earlier if len(seating) == 1)
    fewest = min(byes[entrant] for entrant in entrants)
    return [entrant for entrant in entrants if byes[entrant] == fewest]
