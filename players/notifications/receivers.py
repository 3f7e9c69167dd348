"""Adding a player's webhooks and devices, and removing them."""

from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import transaction

from players.auth.models import Token
from players.auth.tokens import lock_owner
from players.directory.models import Player
from players.notifications.channels.webhook import new_secret
from players.notifications.models import Receiver
from players.notifications.receiver_views import DeviceKind, receivers_at
from uno_api.api.errors import refusal
from uno_api.language.sentences import say_counted

# A player may have this many receivers in each channel.
MOST = {"webhook": 5, "push": 20}


@transaction.atomic
def add_webhook(*, token: Token, url: str, now: datetime) -> Receiver:
    secret = new_secret()
    return _add(lock_owner(token), "webhook", address=url, keys={"secret": secret}, created_at=now)


@transaction.atomic
def add_device(
    *, token: Token, kind: DeviceKind, endpoint: str, keys: dict[str, Any], now: datetime
) -> Receiver:
    """Add a device. One that is known is brought up to date, and passes to whoever now uses it."""
    player = lock_owner(token)
    known = receivers_at("push", endpoint).filter(address=endpoint, kind=kind)
    # A browser proves that it is the same by its secret. A native app's token is its own secret.
    same = {"keys__auth": keys["auth"]} if kind == "web_push" else {}
    known.exclude(player=player).filter(**same).delete()
    if device := known.filter(player=player).first():
        device.keys, device.token = keys, token
        known.filter(pk=device.pk).update(keys=keys, token=token)
        return device
    return _add(player, "push", kind=kind, address=endpoint, keys=keys, token=token, created_at=now)


def _add(player: Player, channel: str, **columns: Any) -> Receiver:
    if settings.RATE_LIMITS and player.receivers.filter(channel=channel).count() >= MOST[channel]:
        detail = say_counted(
            # Translators: "These" are webhooks, or devices that get pushes.
            "A player may have {count} of these. Delete one.",
            "A player may have {count} of these. Delete one.",
            MOST[channel],
        )
        raise refusal("forbidden", "too_many_receivers", detail)
    return player.receivers.create(channel=channel, **columns)
