"""Finding players, and showing them."""

import unicodedata
import uuid
from typing import NotRequired, TypedDict

from players.models import Player
from uno_api.times import Time, rfc3339


class PlayerView(TypedDict):
    """A player as anyone sees them. `deleted` is there only when it is true."""

    id: str
    username: str | None
    display_name: str | None
    deleted: NotRequired[bool]


class Account(PlayerView):
    """A player as they see themselves."""

    email: str | None
    guest: bool
    created_at: Time


def player_view(player: Player) -> PlayerView:
    view: PlayerView = {
        "id": str(player.public_id),
        "username": player.username or None,
        "display_name": player.display_name or None,
    }
    if player.deleted_at:
        view["deleted"] = True
    return view


def account_view(player: Player) -> Account:
    return {
        **player_view(player),
        "email": player.email or None,
        "guest": not player.password,
        "created_at": rfc3339(player.created_at),
    }


def username_key(username: str) -> str:
    return unicodedata.normalize("NFKC", username).casefold()


def find_player(name_or_id: str) -> Player | None:
    """No username is long enough to be read as an id. A deleted player is not found."""
    players = Player.objects.filter(deleted_at=None)
    if "\x00" in name_or_id:
        return None
    try:
        return players.filter(public_id=uuid.UUID(name_or_id)).first()
    except ValueError:
        return players.filter(username_key=username_key(name_or_id)).first()
