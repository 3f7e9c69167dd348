"""Showing notifications, marking them read, and forgetting old ones."""

import uuid
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import TypedDict, cast

from players.models import Notification, Player
from players.notifications import Description, Kind, describe
from uno_api.public_url import public_url
from uno_api.times import Time, rfc3339

KEPT_FOR = timedelta(days=30)


class NotificationView(TypedDict):
    """`text` holds users' names. `current` is false once events have overtaken it."""

    id: str
    kind: Kind
    match_id: str
    turn: int
    deadline: Time | None
    created_at: Time
    title: str
    text: str
    url: str
    current: bool
    read: bool


def notification_view(
    notification: Notification, description: Description, site: str
) -> NotificationView:
    return {
        "id": str(notification.public_id),
        "kind": cast(Kind, notification.kind),
        "match_id": str(notification.match_id),
        "turn": notification.turn,
        "deadline": rfc3339(notification.deadline),
        "created_at": rfc3339(notification.created_at),
        "title": description.title,
        "text": description.text,
        "url": f"{site}/#/matches/{notification.match_id}",
        "current": description.current,
        "read": notification.read_at is not None,
    }


def notification_views(notifications: Sequence[Notification]) -> list[NotificationView]:
    site = public_url()
    pairs = zip(notifications, describe(notifications), strict=True)
    return [notification_view(notification, words, site) for notification, words in pairs]


def mark_read(*, player: Player, ids: Sequence[uuid.UUID] | None, now: datetime) -> int:
    """With no ids, all. Gives the number that are still unread."""
    unread = player.notifications.filter(read_at=None)
    (unread if ids is None else unread.filter(public_id__in=ids)).update(read_at=now)
    return unread.count()


def forget_old_notifications(*, now: datetime, batch: int = 500) -> None:
    old = Notification.objects.filter(created_at__lt=now - KEPT_FOR, routed=True)
    if ids := list(old.values_list("pk", flat=True)[:batch]):
        Notification.objects.filter(pk__in=ids).delete()
