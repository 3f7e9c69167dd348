"""The worker's part: giving one receiver what is due to it."""

import logging
import time
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from players.leases import claim
from players.models import Delivery, Receiver
from players.notifications import describe
from players.notifications.choices import kinds_for
from players.notifications.digest import send_digest
from players.notifications.listing import NotificationView, notification_view
from players.notifications.push import send_push
from players.notifications.timing import reminded_of, retry_at
from players.notifications.webhooks import send_webhook
from uno_api.outgoing import UnreachableError
from uno_api.public_url import public_url
from uno_api.watchdog import DATABASE_TROUBLE

logger = logging.getLogger(__name__)

_BATCH = 200
# After this long a receiver gives way to others, and what is left is described afresh.
_SLICE_SECONDS = 2.0


class _Item(NamedTuple):
    delivery: Delivery
    view: NotificationView


def deliver(*, receiver_id: int, now: datetime) -> None:
    """Running it twice, early or late is harmless."""
    with claim(Receiver.objects.filter(pk=receiver_id), now) as receiver:
        if receiver is None:
            return
        waiting = receiver.deliveries.select_related("notification").order_by("due_at", "pk")
        by_mail = receiver.channel == "email"
        deliveries = list((waiting if by_mail else waiting.filter(due_at__lte=now))[:_BATCH])
        try:
            (_mail if by_mail else _post)(receiver, _still_wanted(receiver, deliveries), now)
        except UnreachableError as error:
            _failed(receiver, deliveries, str(error), now)
        except DATABASE_TROUBLE:
            raise
        except Exception:
            logger.exception("Nothing could be delivered to %s", receiver)
            _failed(receiver, deliveries, "The server failed.", now)


def _still_wanted(receiver: Receiver, deliveries: Sequence[Delivery]) -> list[_Item]:
    """The others are dropped."""
    kinds, site = kinds_for(receiver.player, receiver.channel), public_url()
    descriptions = describe([delivery.notification for delivery in deliveries])
    wanted, unwanted = [], []
    for delivery, words in zip(deliveries, descriptions, strict=True):
        suits = words.by_mail or receiver.channel != "email"
        if words.current and suits and delivery.notification.kind in kinds:
            wanted.append(_Item(delivery, notification_view(delivery.notification, words, site)))
        else:
            unwanted.append(delivery)
    _drop(unwanted)
    return wanted


def _mail(receiver: Receiver, items: Sequence[_Item], now: datetime) -> None:
    """Once one is due, the rest go along with it."""
    if any(item.delivery.due_at <= now for item in items):
        send_digest(receiver, [item.view for item in items], now)
        _delivered(receiver, [item.delivery for item in items], now)


def _post(receiver: Receiver, items: Sequence[_Item], now: datetime) -> None:
    send = send_push if receiver.channel == "push" else send_webhook
    give_way = time.monotonic() + _SLICE_SECONDS
    for delivery, view in items:
        status = send(receiver, view, now)
        if receiver.channel == "push" and status in (404, 410):
            receiver.delete()
            return
        if 200 <= status < 300:
            _delivered(receiver, [delivery], now)
        else:
            _failed(receiver, [delivery], f"It answered with status {status}.", now)
        if time.monotonic() > give_way:
            return


def _delivered(receiver: Receiver, deliveries: Sequence[Delivery], now: datetime) -> None:
    _drop(deliveries)
    Receiver.objects.filter(pk=receiver.pk).update(attempted_at=now, delivered_at=now, error="")


def _failed(receiver: Receiver, deliveries: Sequence[Delivery], error: str, now: datetime) -> None:
    for delivery in deliveries:
        row = Delivery.objects.filter(pk=delivery.pk)
        if again := retry_at(delivery.failures, now, reminded_of(delivery.notification)):
            row.update(due_at=again, failures=delivery.failures + 1)
        else:
            row.delete()
    Receiver.objects.filter(pk=receiver.pk).update(attempted_at=now, error=error)


def _drop(deliveries: Sequence[Delivery]) -> None:
    if deliveries:
        Delivery.objects.filter(pk__in=[delivery.pk for delivery in deliveries]).delete()
