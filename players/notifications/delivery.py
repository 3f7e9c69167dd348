"""Sends one receiver the notifications that are due to it."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from players.notifications import hooks
from players.notifications.channel import Failure
from players.notifications.channels import channel_of
from players.notifications.models import Delivery, Receiver
from players.notifications.sending import send_due
from players.notifications.timing import reminder_deadline, retry_at
from players.notifications.views import NotificationView, kinds_for, notification_view
from uno_api.config.public_url import public_url
from uno_api.language.choosing import in_language_of

_BATCH = 200
# One sender's invitations make one mail or push in this time. All of them are still listed.
_QUIET_FOR = timedelta(hours=1)


class _Item(NamedTuple):
    delivery: Delivery
    view: NotificationView
    # This is set for an invitation that counts against its sender's hourly limit.
    inviter: str | None


def deliver(*, receiver_id: int, now: datetime) -> None:
    send_due(Receiver.objects.filter(pk=receiver_id), _ReceiverOutbox, now)


class _ReceiverOutbox:
    """A message is one notification, or all that are waiting if the channel gathers them."""

    def __init__(self, receiver: Receiver, now: datetime) -> None:
        self.receiver, self.now, self.channel = receiver, now, channel_of(receiver)
        self.is_webhook = receiver.channel == "webhook"
        waiting = receiver.deliveries.select_related("notification").order_by("due_at", "pk")
        due = waiting if self.channel.gathers else waiting.filter(due_at__lte=now)
        self.deliveries = list(due[:_BATCH])

    def due(self) -> Iterator[list[_Item]]:
        wanted = self._drop_unwanted()
        for items in [wanted] if self.channel.gathers else [[item] for item in wanted]:
            recent = self._recent_inviters()
            _drop([item.delivery for item in items if item.inviter in recent])
            message = [item for item in items if item.inviter not in recent]
            if any(item.delivery.due_at <= self.now for item in message):
                yield message

    def send(self, message: list[_Item]) -> Failure | None:
        return self.channel.send(self.receiver, [item.view for item in message], self.now)

    def delivered(self, message: list[_Item]) -> None:
        _drop([item.delivery for item in message])
        self.receiver.update(delivered_at=self.now)
        if new := {item.inviter: self.now.timestamp() for item in message if item.inviter}:
            self.receiver.update(invited_by=self._recent_inviters() | new)

    def put_off(self, message: list[_Item] | None, failure: Failure) -> timedelta | None:
        for delivery in [item.delivery for item in message] if message else self.deliveries:
            row = Delivery.objects.filter(pk=delivery.pk)
            deadline = reminder_deadline(delivery.notification)
            again = retry_at(delivery.failures, self.now, deadline, self.channel.retries_for_days)
            if again and not failure.permanent:
                row.update(due_at=again, failures=delivery.failures + 1)
            else:
                row.delete()
        return failure.retry_after

    def abandon(self) -> None:
        if self.channel.keeps_gone:
            self.receiver.deliveries.all().delete()
        else:
            self.receiver.delete()

    def _recent_inviters(self) -> dict[str, float]:
        """Map each player whose invitation this receiver got within the hour to when that was."""
        since = (self.now - _QUIET_FOR).timestamp()
        return {who: at for who, at in (self.receiver.invited_by or {}).items() if at > since}

    def _drop_unwanted(self) -> list[_Item]:
        """Drop the deliveries that are outdated or no longer chosen, and return the others."""
        receiver, site = self.receiver, public_url()
        kinds = [] if receiver.disabled_at else kinds_for(receiver.player, receiver.channel)
        with in_language_of(receiver.player.locale):
            descriptions = hooks.describe([delivery.notification for delivery in self.deliveries])
        wanted, unwanted = [], []
        for delivery, words in zip(self.deliveries, descriptions, strict=True):
            if words.current and self.channel.suits(words) and delivery.notification.kind in kinds:
                view = notification_view(delivery.notification, words, site)
                # A webhook is read by a program, which wants every invitation.
                wanted.append(_Item(delivery, view, None if self.is_webhook else words.sender))
            else:
                unwanted.append(delivery)
        _drop(unwanted)
        return wanted


def _drop(deliveries: Sequence[Delivery]) -> None:
    if deliveries:
        Delivery.objects.filter(pk__in=[delivery.pk for delivery in deliveries]).delete()
