"""The player whom a route names."""

from players.models import Player
from players.selectors import find_player
from uno_api.errors import ApiError


def named_player(name_or_id: str) -> Player:
    player = find_player(name_or_id)
    if player is None:
        raise ApiError("not_found", "No player has this username or id.")
    return player
