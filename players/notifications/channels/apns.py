"""The channel to Apple's devices: APNs over HTTP/2, with a token signed by the operator's key."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

import jwt
from django.conf import settings

from players.notifications import pushing
from players.notifications.channel import Channel, Failure, refusal
from players.notifications.credentials import Credential, Issued
from players.notifications.models import Receiver
from players.notifications.views import NotificationView
from uno_api.config.integrations import Apns
from uno_api.db.connection_slots import releasing_slot
from uno_api.outgoing.http import post_on_kept_connection
from uno_api.outgoing.replies import Reply

logger = logging.getLogger(__name__)

# Apple refuses a token that is over an hour old, and a new one within 20 minutes of the last.
_TOKEN_LIFE = timedelta(minutes=40)
_WAIT_AFTER_5XX = timedelta(minutes=15)
# A kept connection that is silent for this long is replaced. The collapse id hides a repeat.
SILENCE_SECONDS = 2.0
# Retrying cannot help with these. They drop no device, since a wrong setting here may be the cause.
_FINAL = ("BadDeviceToken", "DeviceTokenNotForTopic", "Forbidden", "PayloadTooLarge")


def _sign(config: Apns, now: datetime) -> Issued:
    claims = {"iss": config.team_id, "iat": int(now.timestamp())}
    return Issued(jwt.encode(claims, config.key, "ES256", {"kid": config.key_id}), _TOKEN_LIFE)


_tokens = Credential(_sign)


def _send(device: Receiver, views: Sequence[NotificationView], now: datetime) -> Failure | None:
    config: Apns | None = settings.APNS
    if config is None:
        return Failure("This server has no key for APNs.", permanent=True)
    [view], unread = views, pushing.badge(device)
    server = config.sandbox_url if device.keys["sandbox"] else config.url
    url = f"{server}/3/device/{device.address}"
    body = pushing.fitted(
        view,
        lambda short: {"aps": pushing.apple_payload(device, short, unread), **pushing.facts(short)},
        pushing.MOST_NATIVE_BYTES,
    )
    headers = {
        "apns-id": view["id"],
        "apns-topic": config.topic,
        "apns-push-type": "alert",
        "apns-priority": "10",
        "apns-collapse-id": pushing.collapse_key(view),
        "apns-expiration": str(int(now.timestamp()) + pushing.seconds_to_live(view, now)),
    }

    def push(token: str) -> Reply:
        signed = headers | {"authorization": f"bearer {token}"}
        return post_on_kept_connection(url, body, signed, SILENCE_SECONDS)

    with releasing_slot():
        reply = push(token := _tokens.get(config, now))
        if reply.fields().get("reason") == "ExpiredProviderToken":
            reply = push(_tokens.get(config, now, refused=token))
    return _outcome(reply)


def _outcome(reply: Reply) -> Failure | None:
    reason = str(reply.fields().get("reason", ""))
    if reply.status in (400, 403):
        logger.warning("APNs refused a push (%s). Check the UNO_APNS_ settings.", reason)
    if reply.status >= 500:
        reply = reply._replace(retry_after=reply.retry_after or _WAIT_AFTER_5XX)
    return refusal(reply, reason, permanent=reason in _FINAL, gone=reply.status == 410)


CHANNEL = Channel(_send, pushing.send_at)
