"""The one reader of a match's moves, packed or not.

It never goes past the match as that was loaded, so what it gives agrees with the match's snapshot.
"""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice
from operator import or_
from typing import NamedTuple
from uuid import UUID

from django.db.models import Max, Q

from games.matches.models.match import Match, Move
from games.rules.moves import MOVE_TYPES
from games.store.chunks import MOVES_IN_A_CHUNK, unpack_chunk

_AT_ONCE = 8 * MOVES_IN_A_CHUNK
_LAST_ROUND = 2**15 - 1


def read_moves(
    match: Match,
    *,
    after: int = 0,
    after_seq: int = 0,
    in_round: int | None = None,
    limit: int | None = None,
) -> list[Move]:
    """Return the moves after the one numbered `after` and the event `after_seq`, oldest first.

    `in_round` is the round as it was after the move. A snapshot is parsed when it is asked for.
    """
    if after >= match.last_move or after_seq >= match.version:
        return []
    span = _Span(after, after_seq, in_round, match.last_move if limit is None else limit)
    # The rows all go at once, and only when the chunks are there. So a reader that finds none,
    # because the match was packed after it was loaded, finds the chunks.
    return ([] if match.packed else _rows(match, span)) or _packed(match, span)


class _Span(NamedTuple):
    after: int
    after_seq: int
    in_round: int | None
    limit: int


def _rows(match: Match, span: _Span) -> list[Move]:
    # The range is on the column that finds the first move, so that its index is used.
    if span.after_seq:
        moves = match.moves.filter(version__range=(span.after_seq + 1, match.version))
        moves = moves.filter(number__gt=span.after).order_by("version")
    else:
        moves = match.moves.filter(number__range=(span.after + 1, match.last_move))
        moves = moves.order_by("number")
    if span.in_round is not None:
        moves = moves.filter(round=span.in_round)
    return list(moves[: span.limit])


def _packed(match: Match, span: _Span) -> list[Move]:
    first, last = (0, _LAST_ROUND) if span.in_round is None else (span.in_round, span.in_round)
    # The first chunk may hold only one of the moves.
    most = 1 + math.ceil((span.limit - 1) / MOVES_IN_A_CHUNK)
    chunks = match.chunks.filter(
        number__gt=span.after, version__gt=span.after_seq, round__gte=first, first_round__lte=last
    ).order_by("number")[:most]

    def wanted(number: int, version: int, round_number: int) -> bool:
        in_span = span.after < number <= match.last_move and version > span.after_seq
        return in_span and first <= round_number <= last

    return list(islice((move for one in chunks for move in unpack_chunk(one, wanted)), span.limit))


def every_move(match: Match, *, after: int = 0) -> Iterator[Move]:
    """Yield the moves in order, holding only a batch of them in memory at a time."""
    while after < match.last_move and (moves := read_moves(match, after=after, limit=_AT_ONCE)):
        yield from moves
        after = moves[-1].number


def moves_since_own(seats: Sequence[tuple[Match, int]], *, at_most: int) -> dict[UUID, list[Move]]:
    """For each seat, return the moves that followed the last one that it made by hand.

    It takes two queries for any number of seats. The matches must not have ended.
    """
    found: dict[UUID, list[Move]] = {match.pk: [] for match, _ in seats}
    if not seats:
        return found

    def past(match: Match, number: int, **more: int) -> Q:
        return Q(match=match.pk, number__gt=number, number__lte=match.last_move, **more)

    recent = (past(match, match.last_move - at_most, seat=seat) for match, seat in seats)
    own = Move.objects.filter(reduce(or_, recent), actor="player")
    own = own.filter(input__type__in=MOVE_TYPES)
    last = dict(own.values_list("match").annotate(Max("number")))
    since = (past(match, last.get(match.pk, match.last_move - at_most)) for match, _ in seats)
    for move in Move.objects.filter(reduce(or_, since)).order_by("number"):
        found[move.match_id].append(move)
    return found
