"""What a channel is: one way in which notifications reach a receiver."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from players.notifications.hooks import Description
from players.notifications.models import Notification, Receiver
from players.notifications.views import NotificationView
from uno_api.outgoing.replies import Reply


class Failure(NamedTuple):
    """`reason` is logged and shown to the receiver's owner. As a log, it is in English."""

    reason: str
    # Trying this message again cannot help.
    permanent: bool = False
    # Nothing will ever reach this receiver again, so it is dropped or disabled.
    gone: bool = False
    # The receiver asked to be sent nothing for so long.
    retry_after: timedelta | None = None


def refusal(
    reply: Reply, code: str = "", *, permanent: bool = False, gone: bool = False
) -> Failure | None:
    """Describe a reply as a failure, or return None for a 2xx. `code` is the vendor's reason."""
    if 200 <= reply.status < 300:
        return None
    why = f" ({code})" if code else ""
    reason = f"It answered with status {reply.status}{why}."
    return Failure(reason, permanent=permanent or gone, gone=gone, retry_after=reply.retry_after)


class Channel(NamedTuple):
    # This returns None once delivered. If no answer came it raises `UnreachableError`, which puts
    # off all that the receiver has waiting.
    send: Callable[[Receiver, Sequence[NotificationView], datetime], Failure | None]
    # This times the first attempt. A reminder is sent sooner if its deadline demands it.
    send_at: Callable[[Notification, Receiver], datetime] = lambda news, _: news.created_at
    suits: Callable[[Description], bool] = lambda _: True
    # Once one notification is due, `send` gets all that wait. Otherwise it gets one at a time.
    gathers: bool = False
    # A receiver that is gone is disabled, and not dropped, since a person set it up.
    keeps_gone: bool = False
    # A failed message is retried for days. Otherwise it is given up within one.
    retries_for_days: bool = False
    # This names a Celery queue to use in place of those that the other channels share.
    queue: str | None = None
