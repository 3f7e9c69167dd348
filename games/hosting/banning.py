"""An app's bans of its own players, which are logged beside the operator's."""

from contextlib import suppress
from datetime import datetime

from games.moderation.measures import Decision, take_measure
from players.accounts.app_players import app_player
from players.accounts.holds import deleted_but_banned
from players.models import App, Player
from uno_api.api.errors import ApiError, refusal
from uno_api.language.sentences import say


def ban(*, app: App, player: Player, message: str, now: datetime) -> None:
    """Ban a player, unless they are banned already."""
    with suppress(ApiError):
        take_measure(
            player=player, decision=Decision("ban", _name(app), message, by="app"), now=now
        )


def unban(*, app: App, external_id: str, now: datetime) -> None:
    """Lift the app's own ban, if there is one. A ban outlasts the deletion of its account."""
    player = deleted_but_banned(app, external_id) or app_player(app, external_id)
    if not player.banned_at:
        return
    if player.measures.filter(kind="ban").values_list("operator", flat=True).last() != _name(app):
        detail = say("Whoever runs this server banned this player, and only they can lift the ban.")
        raise refusal("forbidden", "banned_by_operator", detail)
    with suppress(ApiError):
        take_measure(player=player, decision=Decision("unban", _name(app), by="app"), now=now)


def _name(app: App) -> str:
    # No operator can have this name, since Django allows no space in one.
    return f"app {app.name}"
