"""An app's own players, whom its back end makes and signs in."""

from datetime import datetime

from django.db import transaction

from players.accounts.changing import Changes, change_fields, take_as_verified
from players.accounts.holds import refuse_held_identity
from players.auth.models import Scope
from players.auth.tokens import issue_token, refuse_if_banned
from players.directory.communities import community_of
from players.directory.finding import PlayerView, lock_player, player_view
from players.directory.models import App, Player
from players.notifications.receiver_views import is_verified
from uno_api.api.errors import ApiError
from uno_api.language.sentences import say


class AppPlayerView(PlayerView):
    """A player as their app sees them."""

    external_id: str
    email: str | None
    email_verified: bool
    time_zone: str | None
    locale: str | None
    banned: bool


def find_app_player(app: App, external_id: str) -> Player | None:
    return app.players.filter(external_id=external_id).first()


def app_player(app: App, external_id: str) -> Player:
    player = find_app_player(app, external_id)
    if player is None:
        raise ApiError("not_found", say("Your app has no player with this id. PUT makes one."))
    return player


def app_player_view(player: Player) -> AppPlayerView:
    return {
        **player_view(player),
        "external_id": player.external_id,
        "email": player.email or None,
        "email_verified": is_verified(player),
        "time_zone": player.time_zone or None,
        "locale": player.locale or None,
        "avatar_url": player.avatar_url or None,
        "banned": player.banned_at is not None,
    }


@transaction.atomic
def put_player(
    *, app: App, external_id: str, fields: Changes, verified: bool, now: datetime
) -> tuple[Player, bool]:
    """Create or change an app's player, and say whether they are new. Omitted fields are kept."""
    first = {"created_at": now, "community_id": community_of(app)}
    found, new = app.players.get_or_create(external_id=external_id, defaults=first)
    if new:
        refuse_held_identity(app.pk, external_id, asker=app, now=now)
    player = lock_player(found)
    change_fields(player=player, fields=fields, is_new=new, now=now)
    if verified:
        take_as_verified(player=player, now=now)
    return player, new


@transaction.atomic
def sign_in_for(*, player: Player, expires_at: datetime | None, scope: Scope, now: datetime) -> str:
    refuse_if_banned(lock_player(player))
    return issue_token(player=player, now=now, expires_at=expires_at, scope=scope)


@transaction.atomic
def sign_out_everywhere(*, player: Player) -> None:
    lock_player(player).tokens.all().delete()
