"""Adding, finding and showing a player's webhooks and devices."""

import base64
import secrets
from datetime import datetime
from typing import Any, Literal, TypedDict, cast

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet, Value
from django.db.models.functions import Lower

from players.accounts import lock_player
from players.models import Player, Receiver, Token
from players.tokens import lock_token
from uno_api.errors import ApiError
from uno_api.times import Time, rfc3339

DeviceKind = Literal["web_push"]
# For each player, by channel.
MOST = {"webhook": 5, "push": 20}


class Attempt(TypedDict):
    """`error` is null if it was delivered."""

    at: Time
    error: str | None


class ReceiverView(TypedDict):
    id: str
    created_at: Time
    last_attempt: Attempt | None


class Webhook(ReceiverView):
    url: str


class Device(ReceiverView):
    kind: DeviceKind
    endpoint: str


def webhook_view(webhook: Receiver) -> Webhook:
    return {**_view(webhook), "url": webhook.address}


def device_view(device: Receiver) -> Device:
    return {**_view(device), "kind": cast(DeviceKind, device.kind), "endpoint": device.address}


def _view(receiver: Receiver) -> ReceiverView:
    at = rfc3339(receiver.attempted_at)
    return {
        "id": str(receiver.public_id),
        "created_at": rfc3339(receiver.created_at),
        "last_attempt": {"at": at, "error": receiver.error or None} if at else None,
    }


def receivers_at(channel: str, address: str) -> QuerySet[Receiver]:
    """In any letter case."""
    receivers = Receiver.objects.alias(folded=Lower("address"))
    return receivers.filter(channel=channel, folded=Lower(Value(address)))


@transaction.atomic
def add_webhook(*, player: Player, url: str, now: datetime) -> Receiver:
    secret = f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
    return _add(
        lock_player(player), "webhook", address=url, keys={"secret": secret}, created_at=now
    )


@transaction.atomic
def add_device(
    *, token: Token, kind: DeviceKind, endpoint: str, keys: dict[str, str], now: datetime
) -> Receiver:
    """A device that is known is brought up to date, and passes to whoever now uses it."""
    player = lock_player(token.player)
    if not lock_token(token):
        raise ApiError("unauthenticated", "This token has been revoked. Sign in again.")
    known = receivers_at("push", endpoint).filter(address=endpoint)
    known.exclude(player=player).filter(keys__auth=keys["auth"]).delete()
    if device := known.filter(player=player).first():
        device.keys, device.token = keys, token
        known.filter(pk=device.pk).update(keys=keys, token=token)
        return device
    return _add(player, "push", kind=kind, address=endpoint, keys=keys, token=token, created_at=now)


def _add(player: Player, channel: str, **columns: Any) -> Receiver:
    if settings.RATE_LIMITS and player.receivers.filter(channel=channel).count() >= MOST[channel]:
        raise ApiError("forbidden", f"A player may have {MOST[channel]} of these. Delete one.")
    return player.receivers.create(channel=channel, **columns)
