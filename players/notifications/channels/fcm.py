"""The channel through Firebase Cloud Messaging, with an access token of a service account."""

import json
import logging
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from typing import Any
from urllib.parse import quote

from django.conf import settings
from google.auth.crypt import RSASigner
from google.auth.exceptions import RefreshError
from google.oauth2 import service_account

from players.notifications import pushing
from players.notifications.channel import Channel, Failure, refusal
from players.notifications.credentials import Credential, Issued
from players.notifications.models import Receiver
from players.notifications.views import NotificationView
from uno_api.config.integrations import Fcm
from uno_api.db.connection_slots import releasing_slot
from uno_api.outgoing.http import UnreachableError, post_on_kept_connection
from uno_api.outgoing.replies import Reply

logger = logging.getLogger(__name__)

_WAIT_AFTER_429 = timedelta(minutes=1)
# FCM's own codes come before the general ones that stand beside them.
_REASONS = (
    *("UNREGISTERED", "SENDER_ID_MISMATCH", "QUOTA_EXCEEDED", "THIRD_PARTY_AUTH_ERROR"),
    *("INVALID_ARGUMENT", "UNAUTHENTICATED", "PERMISSION_DENIED", "UNAVAILABLE", "INTERNAL"),
)


def _google_transport(url: str, body: bytes, headers: dict[str, str], **_: Any) -> SimpleNamespace:
    """Send a request for google-auth, which has no transport for httpx."""
    reply = post_on_kept_connection(url, body, headers)
    return SimpleNamespace(status=reply.status, headers={}, data=reply.body)


def _access_token(config: Fcm, now: datetime) -> Issued:
    account = service_account.Credentials(
        RSASigner.from_string(config.key, config.key_id),
        config.account,
        config.token_url,
        scopes=["https://www.googleapis.com/auth/firebase.messaging"],
        additional_claims={"aud": config.token_url},
    )
    try:
        account.refresh(_google_transport)
    except RefreshError as error:
        logger.warning("Google refused UNO_FCM_CREDENTIALS_FILE: %s", error)
        raise UnreachableError("This server could get no access token for FCM.") from None
    assert account.token and account.expiry
    return Issued(account.token, (account.expiry.replace(tzinfo=UTC) - now) * 0.9)


_tokens = Credential(_access_token)


def _send(device: Receiver, views: Sequence[NotificationView], now: datetime) -> Failure | None:
    config: Fcm | None = settings.FCM
    if config is None:
        return Failure("This server has no credentials for FCM.", permanent=True)
    [view], unread = views, pushing.badge(device)
    of_subject = pushing.badge(device, about=view)
    url = f"{config.url}/v1/projects/{quote(config.project)}/messages:send"
    body = pushing.fitted(
        view,
        lambda short: {"message": _message(device, short, unread, of_subject, now)},
        pushing.MOST_NATIVE_BYTES,
    )

    def push(token: str) -> Reply:
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        return post_on_kept_connection(url, body, headers)

    # The database slot is given up before the token's lock is taken. Otherwise the lock's holder
    # could wait for a slot that the threads behind it hold.
    with releasing_slot():
        reply = push(token := _tokens.get(config, now))
        if reply.status == 401 and reply.error_code(_REASONS) != "THIRD_PARTY_AUTH_ERROR":
            reply = push(_tokens.get(config, now, refused=token))
    return _outcome(reply)


def _message(
    device: Receiver, view: NotificationView, unread: int, unread_of_subject: int, now: datetime
) -> dict[str, Any]:
    """Build a message with a part for each platform, since an iOS app may use FCM too."""
    key, life = pushing.collapse_key(view), pushing.seconds_to_live(view, now)
    # Android takes plain words before a key, so it must get one or the other.
    words: dict[str, Any] = {"title": view["title"], "body": view["text"]}
    if device.keys["localized"]:
        words = {
            "title_loc_key": view["title_loc_key"],
            "body_loc_key": view["loc_key"],
            "body_loc_args": view["loc_args"],
        }
    facts = {name: str(fact) for name, fact in pushing.facts(view).items() if fact is not None}
    data = facts | {"unread": str(unread)}
    # There is no `collapse_key`. FCM ignores it on a notification, and otherwise keeps only four.
    android: dict[str, Any] = {"priority": "high", "ttl": f"{life}s"}
    if device.keys.get("data_only"):
        data |= {
            name: json.dumps(value, ensure_ascii=False) if isinstance(value, list) else value
            for name, value in words.items()
        }
    else:
        # Android adds up the counts of the notifications that it shows, one for each subject.
        android["notification"] = {**words, "tag": key, "notification_count": unread_of_subject}
    return {
        "fid" if device.keys.get("installation_id") else "token": device.address,
        "data": data,
        "android": android,
        "apns": {
            "headers": {
                "apns-collapse-id": key,
                "apns-expiration": str(int(now.timestamp()) + life),
            },
            "payload": {"aps": pushing.apple_payload(device, view, unread)},
        },
    }


def _outcome(reply: Reply) -> Failure | None:
    """Drop a device only for `UNREGISTERED`, since other refusals may come of a wrong setting."""
    reason = reply.error_code(_REASONS)
    gone = reason == "UNREGISTERED"
    if reply.status in (400, 401, 403, 404) and not gone:
        logger.warning("FCM refused a push (%s %s).", reply.status, reason)
    if reply.status == 429:
        reply = reply._replace(retry_after=max(reply.retry_after or timedelta(), _WAIT_AFTER_429))
    return refusal(reply, reason, permanent=reply.status != 429 and reply.status < 500, gone=gone)


CHANNEL = Channel(_send, pushing.send_at)
