"""What to call the occupant of a seat in a sentence or a file."""

from collections.abc import Callable

from players.directory.finding import PlayerView
from uno_api.language.sentences import marked, say

_BOTS = {
    # Translators: It stands for a name in any sentence, so word it as one.
    "easy": marked("easy bot"),
    # Translators: It stands for a name in any sentence, so word it as one.
    "normal": marked("normal bot"),
    # Translators: It stands for a name in any sentence, so word it as one.
    "strong": marked("strong bot"),
}


def seat_name(player: PlayerView | None, level: str | None, say: Callable[..., str] = say) -> str:
    if player is None:
        # Translators: It stands for a name in any sentence, so word it as one, with no article.
        return say(_BOTS[level]) if level else say("an open seat")
    if player.get("deleted"):
        # Translators: It stands for a name in any sentence, so word it as one, with no article.
        return say("a deleted player")
    name, username = player["display_name"], player["username"]
    if username:
        return f"{name} (@{username})" if name and name != username else username
    if name and player.get("in_app"):
        return name
    # Among strangers anyone may take any display name, so it never stands alone.
    if player.get("registered"):
        # Translators: It stands for a name in any sentence, so word it as one, with no article.
        name = name or say("a player")
        return f"{name} (#{player['id'][:6]})"
    if name:
        return say("{name} (guest)", name=name)
    # Translators: It stands for a name in any sentence, so word it as one, with no article.
    return say("a guest")


def untranslated_seat_name(player: PlayerView | None, level: str | None) -> str:
    return seat_name(player, level, str.format)
