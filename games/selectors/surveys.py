"""Just enough to tell which streams have news, in one query each for any number of streams."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple, get_args
from uuid import UUID

from django.db.models import Q

from games.models import Match, QueuedMove, Seat
from games.models.snapshot import ENDED, Status
from players.models import Token

_UNFINISHED = [status for status in get_args(Status) if status not in ENDED]


class Held(NamedTuple):
    match_id: UUID
    version: int
    ended_at: datetime | None


class Settled(NamedTuple):
    id: UUID
    match_id: UUID
    at: datetime


def versions_of(match_ids: Collection[UUID]) -> dict[UUID, int]:
    return dict(Match.objects.filter(pk__in=match_ids).values_list("pk", "version"))


def matches_held(player_ids: Collection[int], since: datetime) -> dict[int, list[Held]]:
    """Unfinished matches, and those so new that they may have come and gone unseen."""
    seats = Seat.objects.filter(
        Q(status__in=_UNFINISHED) | Q(created_at__gte=since), player__in=player_ids
    )
    held = defaultdict(list)
    for player_id, *row in seats.values_list(
        "player_id", "match_id", "match__version", "match__ended_at"
    ):
        held[player_id].append(Held._make(row))
    return held


def moves_settled(player_ids: Collection[int], since: datetime) -> dict[int, list[Settled]]:
    moves = QueuedMove.objects.filter(player__in=player_ids, settled_at__gte=since)
    settled = defaultdict(list)
    for player_id, *row in moves.order_by("settled_at").values_list(
        "player_id", "pk", "match_id", "settled_at"
    ):
        settled[player_id].append(Settled._make(row))
    return settled


def live_tokens(token_ids: Collection[int]) -> set[int]:
    return set(Token.objects.filter(pk__in=token_ids).values_list("pk", flat=True))
