"""Which kinds of notification a player gets by which channel."""

from collections.abc import Mapping
from typing import TypedDict

from django.db import transaction

from players.accounts import lock_player
from players.models import Player
from players.notifications import KINDS, Kind


class NotificationSettings(TypedDict):
    """The kinds that go by each channel. All are listed at `/me/notifications` whatever it says."""

    email: list[Kind]
    push: list[Kind]
    webhook: list[Kind]


def kinds_for(player: Player, channel: str) -> list[Kind]:
    chosen = player.chosen_kinds.get(channel, KINDS)
    return [kind for kind in KINDS if kind in chosen]


def settings_view(player: Player) -> NotificationSettings:
    return {
        "email": kinds_for(player, "email"),
        "push": kinds_for(player, "push"),
        "webhook": kinds_for(player, "webhook"),
    }


@transaction.atomic
def choose_kinds(*, player: Player, changes: Mapping[str, list[Kind]]) -> Player:
    player = lock_player(player)
    player.chosen_kinds |= {channel: sorted(set(kinds)) for channel, kinds in changes.items()}
    player.save(update_fields=["chosen_kinds"])
    return player
