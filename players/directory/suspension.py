"""Refusing what a suspended player may not do."""

from datetime import datetime

from players.directory.local_time import local_time
from players.directory.models import Player
from uno_api.api.errors import refusal
from uno_api.api.times import rfc3339
from uno_api.language.sentences import marked, say

SUSPENDED = marked(
    # Translators: {until} is a date with a time of day and a time zone.
    "You are suspended until {until}. You can finish your matches, but begin no others."
)


def refuse_if_suspended(player: Player, now: datetime) -> None:
    if player.suspended_until and now < player.suspended_until:
        detail = say(SUSPENDED, until=local_time(player.suspended_until, player.time_zone))
        # An app gets the time itself, and not its wording.
        detail.args = {"until": rfc3339(player.suspended_until)}
        raise refusal("forbidden", "suspended", detail)
