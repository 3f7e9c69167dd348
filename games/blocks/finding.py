"""Finding the players whom a block keeps apart."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q

from games.blocks.models import Block


class Blocks(NamedTuple):
    """`blocked` has the ids that a player has blocked. `apart` adds those who blocked them."""

    blocked: frozenset[int] = frozenset()
    apart: frozenset[int] = frozenset()


def kept_from(player_id: int, among: Collection[int | None]) -> set[int]:
    """Find those in `among` whom the player has blocked, or who have blocked the player."""
    if not (others := {one for one in among if one and one != player_id}):
        return set()
    between = Q(player=player_id, blocked__in=others) | Q(blocked=player_id, player__in=others)
    pairs = Block.objects.filter(between).values_list("player", "blocked")
    return {one for pair in pairs for one in pair} - {player_id}


def blocks_of(player_ids: Collection[int]) -> dict[int, Blocks]:
    """Read the blocks of these players. A block covers the guests merged into its account too."""
    if not player_ids:
        return {}
    blocked: dict[int, set[int]] = {one: set() for one in player_ids}
    apart: dict[int, set[int]] = {one: set() for one in player_ids}
    rows = Block.objects.filter(Q(player__in=player_ids) | Q(blocked__in=player_ids))
    for blocker, other, alias in rows.values_list("player", "blocked", "blocked__aliases"):
        if blocker in blocked:
            blocked[blocker] |= {other, alias or other}
            apart[blocker].add(other)
        if other in apart:
            apart[other].add(blocker)
    return {one: Blocks(frozenset(blocked[one]), frozenset(apart[one])) for one in player_ids}
