"""The webhook channel, signed as Standard Webhooks describes."""

import json
from datetime import datetime

from standardwebhooks.webhooks import Webhook

from players.models import Receiver
from players.notifications.listing import NotificationView
from uno_api.outgoing import post


def send_webhook(webhook: Receiver, view: NotificationView, now: datetime) -> int:
    body = json.dumps({"type": view["kind"], "timestamp": view["created_at"], "data": view})
    headers = {
        "Content-Type": "application/json",
        "webhook-id": view["id"],
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(webhook.keys["secret"]).sign(view["id"], now, body),
    }
    return post(webhook.address, body.encode(), headers)
