"""Finding players, and showing them."""

import unicodedata
import uuid
from typing import NotRequired, TypedDict

from django.db.models import QuerySet

from players.directory.communities import Asker, within
from players.directory.models import Player
from players.directory.written import written
from uno_api.api.errors import ApiError, refusal
from uno_api.language.sentences import say


class PlayerView(TypedDict):
    """A player as anyone sees them. `deleted` is there only when it is true.

    Anyone may take any display name, so show the username with it. A player with no username is a
    guest, unless `registered` is there: they sign in through an app or an outside identity. With
    `in_app` they are in an app's own community, where the display name is enough.

    `avatar_url` is there only if the player's app has set one.
    """

    id: str
    username: str | None
    display_name: str | None
    deleted: NotRequired[bool]
    registered: NotRequired[bool]
    in_app: NotRequired[bool]
    avatar_url: NotRequired[str | None]


def player_view(player: Player) -> PlayerView:
    name = player.display_name
    view: PlayerView = {
        "id": str(player.public_id),
        "username": player.username or None,
        "display_name": written(name, by=player.pk, stand_in=None) if name else None,
    }
    if player.deleted_at:
        view["deleted"] = True
    elif not player.username and not player.is_guest:
        view["registered"] = True
    if player.community_id:
        view["in_app"] = True
    if player.avatar_url:
        view["avatar_url"] = written(player.avatar_url, by=player.pk, stand_in=None)
    return view


def username_key(username: str) -> str:
    return unicodedata.normalize("NFKC", username).casefold()


def known_as(name_or_id: str) -> QuerySet[Player]:
    """Find who has this username or id in any community. Only the operator may ask that."""
    if "\x00" in name_or_id:
        return Player.objects.none()
    try:
        return Player.objects.filter(public_id=uuid.UUID(name_or_id))
    except ValueError:
        return Player.objects.filter(username_key=username_key(name_or_id.removeprefix("@")))


def find_player(name_or_id: str, asker: Asker, *, deleted_too: bool = False) -> Player | None:
    """Find a player by username or id. A merged guest's id finds the account that took it in."""
    players = known_as(name_or_id).filter(within(asker))
    found = (players if deleted_too else players.filter(deleted_at=None)).first()
    return found and (found.merged_into or found)


def named_player(name_or_id: str, asker: Asker) -> Player:
    player = find_player(name_or_id, asker)
    if player is None:
        raise no_such_player()
    return player


def no_such_player() -> ApiError:
    return ApiError("not_found", say("No player has this username or id."))


def lock_player(player: Player) -> Player:
    locked = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if locked.deleted_at:
        raise refusal("unauthenticated", "account_deleted", say("This account has been deleted."))
    return locked
