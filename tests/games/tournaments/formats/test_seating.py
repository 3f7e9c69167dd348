"""Who sits with whom, over field sizes, table sizes and withdrawals."""

from collections import Counter
from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.tournaments.seating import repeats
from games.tournaments.formats.league import league_schedule
from games.tournaments.formats.seating import SeatedTable, meetings, table_sizes
from games.tournaments.formats.stages import Plan, next_stage, planned
from games.tournaments.formats.standings import standings
from tests.games.tournaments.formats.cups import draws_for, stages_of, tables_of

quick = settings(max_examples=30, deadline=None, derandomize=True, database=None)
SEEDS = st.integers(0, 10**6)
LEAVING = st.sampled_from([0, 0.05, 0.3])
SIZES = st.sampled_from([2, 2, 3, 4, 4, 5, 7, 10])


def seatings(tables):
    return [table.entrants for table in tables]


def groups(tables):
    return sorted(sorted(table.entrants) for table in tables)


def times_met(field, tables):
    met = meetings(tables)
    return Counter(met[one][other] for one, other in combinations(range(field), 2))


@pytest.mark.parametrize("format", ["swiss", "league", "knockout"])
@quick
@given(data=st.data(), size=SIZES, seed=SEEDS, leaving=LEAVING)
def test_everyone_is_seated_once_at_tables_of_like_size(format, data, size, seed, leaving):
    field = data.draw(st.integers(2, 14 if format == "league" else 45))
    stages = list(stages_of(format, field, size, seed=seed, leaving=leaving))

    assert stages
    for present, earlier, stage in stages:
        seated = [entrant for table in stage for entrant in table.entrants]
        sizes = [len(table.entrants) for table in stage]
        assert len(seated) == len(set(seated))
        assert (
            set(seated) <= present if format == "knockout" and earlier else set(seated) == present
        )
        assert max(sizes) <= size
        if format == "league" and len(present) < field:
            continue
        assert max(sizes) - min(sizes) <= 1
        assert len(sizes) == -(-len(seated) // size)
        assert sizes.count(1) == (len(seated) % 2 if size == 2 else len(seated) == 1)
        byes = Counter(table.entrants[0] for table in earlier if len(table.entrants) == 1)
        for [rested] in (table.entrants for table in stage if len(table.entrants) == 1):
            assert byes[rested] == min(byes[entrant] for entrant in seated)


def test_fourteen_sit_as_four_four_three_and_three():
    assert table_sizes(14, 4) == [4, 4, 3, 3]


def fewest_repeats(entrants, met, byes):
    """By trying every way to pair them."""

    @cache
    def best(rest):
        if not rest:
            return 0
        one, *others = rest
        return min(
            (met[one][other] > 0) + best(tuple(each for each in others if each != other))
            for other in others
        )

    if len(entrants) % 2 == 0:
        return best(tuple(entrants))
    due = [one for one in entrants if byes[one] == min(byes[each] for each in entrants)]
    return min(best(tuple(one for one in entrants if one != out)) for out in due)


@quick
@given(field=st.integers(2, 12), seed=SEEDS, leaving=LEAVING)
def test_a_swiss_of_pairs_repeats_no_more_than_it_must(field, seed, leaving):
    for present, earlier, stage in stages_of(
        "swiss", field, 2, seed=seed, leaving=leaving, stages=field + 1
    ):
        met = meetings(seatings(earlier))
        byes = Counter(table.entrants[0] for table in earlier if len(table.entrants) == 1)

        assert repeats(seatings(stage), met) == fewest_repeats(sorted(present), met, byes)


@pytest.mark.parametrize(("field", "size", "stages"), [(37, 2, 20), (201, 2, 8), (64, 4, 6)])
def test_a_larger_swiss_repeats_nothing(field, size, stages):
    tables = tables_of("swiss", field, size, stages=stages)

    assert max(times_met(field, seatings(tables))) == 1


@pytest.mark.parametrize("field", [8, 64])
def test_winners_meet_winners(field):
    draws = draws_for(field)
    first = [SeatedTable(1, (one, one + 1), (1, 2)) for one in range(0, field, 2)]

    second = next_stage(Plan("swiss", 2, "seed", stages=2), draws, draws, first)

    assert all(one % 2 == other % 2 for one, other in seatings(second))


def test_at_larger_tables_like_places_meet_and_nobody_again():
    draws = draws_for(16)
    first = [SeatedTable(1, tuple(range(one, one + 4)), (1, 2, 3, 4)) for one in range(0, 16, 4)]

    second = next_stage(Plan("swiss", 4, "seed", stages=2), draws, draws, first)

    assert groups(second) == [list(range(place, 16, 4)) for place in range(4)]


def test_the_bye_of_a_swiss_goes_to_the_last():
    [_, (_, earlier, stage)] = stages_of("swiss", 7, 2, stages=2)
    last = standings("swiss", draws_for(7, "0"), earlier)[-1]

    assert stage[-1].entrants == (last.entrant,)


@pytest.mark.parametrize(("field", "stages"), [(2, 1), (3, 2), (8, 3), (9, 4), (1000, 10)])
def test_a_swiss_has_enough_stages_to_find_a_winner(field, stages):
    assert planned(Plan("swiss", 2, "seed"), draws_for(field)).stages == stages


@pytest.mark.parametrize(
    ("field", "size", "stages"),
    [
        *[(16, 4, 5), (15, 4, 5), (16, 5, 5), (28, 4, 9), (25, 5, 6), (4, 4, 1), (3, 10, 1)],
        *[(9, 3, 4), (8, 3, 4), (15, 3, 7), (21, 3, 10), (27, 3, 13)],
        *[(2, 2, 1), (7, 2, 7), (32, 2, 31)],
    ],
)
def test_a_league_has_everyone_meet_exactly_once_where_that_can_be(field, size, stages):
    tables = tables_of("league", field, size)

    assert tables[-1].stage == stages
    assert set(times_met(field, seatings(tables))) == {1}


@pytest.mark.parametrize(("field", "size"), [(5, 4), (6, 3), (12, 4), (14, 4), (32, 4), (30, 6)])
def test_in_any_other_league_all_meet_and_none_much_more_often(field, size):
    tables = [table for stage in league_schedule(field, size) for table in stage]

    assert set(times_met(field, tables)) <= {1, 2, 3}


@pytest.mark.parametrize(("field", "size"), [(5, 4), (8, 4), (12, 6), (20, 10)])
def test_a_league_of_two_tables_keeps_no_pair_together_throughout(field, size):
    stages = league_schedule(field, size)

    times = set(times_met(field, [table for stage in stages for table in stage]))
    assert times <= set(range(1, len(stages)))


def test_a_league_with_more_stages_goes_round_again():
    assert set(times_met(4, seatings(tables_of("league", 4, 2, stages=6)))) == {2}


@pytest.mark.parametrize("field", [5, 6])
def test_those_who_stay_in_a_league_of_pairs_still_meet_once(field):
    draws = draws_for(field)
    plan, tables = planned(Plan("league", 2, "seed"), draws), []
    while stage := next_stage(plan, draws, range(field - 1) if tables else draws, tables):
        tables += stage

    assert set(times_met(field - 1, seatings(tables))) == {1}


@pytest.mark.parametrize(("stages", "rests", "wins"), [(3, 0, 3), (5, 5, 0), (7, 5, 2)])
def test_a_league_s_bye_is_a_win_only_if_not_everyone_has_one(stages, rests, wins):
    byes = [one for one in tables_of("league", 5, 2, stages=stages) if not one.entrants[1:]]

    assert [one.conduct for one in byes] == [("rested",)] * rests + [()] * wins


@quick
@given(field=st.integers(2, 45), size=SIZES, seed=SEEDS, advance=st.none() | st.integers(1, 9))
def test_the_best_of_each_table_go_on_to_one_final(field, size, seed, advance):
    stages = [stage for *_, stage in stages_of("knockout", field, size, seed=seed, advance=advance)]

    for stage, following in zip(stages, stages[1:], strict=False):  # noqa: RUF007
        through = {entrant for table in following for entrant in table.entrants}
        for table in stage:
            count = len(table.entrants)
            went = [
                p for one, p in zip(table.entrants, table.places, strict=True) if one in through
            ]
            wanted = max(1, min(advance or (count + 1) // 2, count - 1))
            assert sorted(went) == sorted(table.places)[:wanted]
    [final] = stages[-1]
    rows = standings("knockout", draws_for(field, str(seed)), sum(stages, []))  # noqa: RUF017
    top = [final.places[final.entrants.index(row.entrant)] for row in rows[: len(final.places)]]
    assert len(top) > 1
    assert top == sorted(final.places)


def test_a_knockout_keeps_the_winners_of_tables_apart():
    draws = draws_for(16)
    first = [SeatedTable(1, tuple(range(one, one + 4)), (1, 2, 3, 4)) for one in range(0, 16, 4)]

    second = next_stage(Plan("knockout", 4, "seed"), draws, draws, first)

    assert [sorted(one % 4 for one in table) for table in seatings(second)] == [[0, 0, 1, 1]] * 2
    assert repeats(seatings(second), meetings(seatings(first))) == 0


def test_the_last_one_left_in_a_knockout_wins_by_a_bye():
    draws, first = draws_for(4), [SeatedTable(1, (0, 1), (1, 2)), SeatedTable(1, (2, 3), (1, 2))]

    assert next_stage(Plan("knockout", 2, "seed"), draws, {1, 2, 3}, first) == [
        SeatedTable(2, (2,), (1,))
    ]


@pytest.mark.parametrize("size", [2, 4])
def test_seats_are_spread(size):
    tables = tables_of("swiss", 4, size, stages=12)
    had = Counter((one, seat) for table in tables for seat, one in enumerate(table.entrants))

    assert {had[one, seat] - 12 // size for one in range(4) for seat in range(size)} <= {-1, 0, 1}


def test_the_seed_decides_the_tables_and_the_seats():
    assert tables_of("swiss", 20, 4, seed=1) == tables_of("swiss", 20, 4, seed=1)
    assert groups(tables_of("swiss", 20, 4, seed=1)[:5]) != groups(tables_of("swiss", 20, 4)[:5])
