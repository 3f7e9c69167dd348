"""Adds an app's webhooks, and posts its feed to them."""

import json
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.hosting.feed import number_entries
from games.hosting.feed_shapes import FeedEntryView
from games.hosting.feed_views import entry_views
from games.hosting.models import FEED_ENTRY_TYPES, FeedEntry, FeedEntryType, FeedWebhook
from players.models import App, ServiceKey
from players.notifications.channel import Failure
from players.notifications.channels.webhook import new_secret, post_signed
from players.notifications.sending import send_due
from players.notifications.timing import back_off
from uno_api.api.errors import refusal
from uno_api.db.leases import lease
from uno_api.language.sentences import say_counted

MOST_WEBHOOKS = 5
_BATCH = 500
# A failing entry holds back the rest, so the wait stops growing after this many failures.
_LONGEST_STEP = 2


def add_feed_webhook(
    *, app: App, url: str, types: list[FeedEntryType] | None = None, now: datetime
) -> FeedWebhook:
    while number_entries(app.pk):
        pass
    with transaction.atomic():
        app = App.objects.select_for_update(no_key=True).get(pk=app.pk)
        if app.webhooks.count() >= MOST_WEBHOOKS:
            detail = say_counted(
                "An app may have {count} webhook. Delete one.",
                "An app may have {count} webhooks. Delete one.",
                MOST_WEBHOOKS,
            )
            raise refusal("forbidden", "too_many_webhooks", detail)
        return app.webhooks.create(
            url=url,
            secret=new_secret(),
            types=types and [kind for kind in FEED_ENTRY_TYPES if kind in types],
            created_at=now,
            after=app.last_entry,
        )


def lease_feed_webhooks(*, now: datetime) -> list[FeedWebhook]:
    """Lease the webhooks that are behind their feed. An app with no key is sent nothing."""
    for app_id in FeedEntry.objects.filter(number=None).values_list("app", flat=True).distinct():
        number_entries(app_id)
    behind = FeedWebhook.objects.filter(
        Exists(App.objects.filter(pk=OuterRef("app"), last_entry__gt=OuterRef("after"))),
        Exists(ServiceKey.objects.filter(app=OuterRef("app"))),
        disabled_at=None,
    ).exclude(resting_until__gt=now)
    return list(FeedWebhook.objects.filter(pk__in=lease(behind, "queued_until", now)))


def post_feed(*, webhook_id: int, now: datetime) -> None:
    send_due(FeedWebhook.objects.filter(pk=webhook_id, disabled_at=None), _FeedOutbox, now)


class _FeedOutbox:
    """Entries go one at a time and in order, so one that fails holds back the rest."""

    is_webhook = True

    def __init__(self, webhook: FeedWebhook, now: datetime) -> None:
        self.webhook = webhook

    def due(self) -> Iterator[FeedEntryView]:
        webhook, last = self.webhook, self.webhook.app.last_entry
        wanted = webhook.app.entries.filter(number__gt=webhook.after, number__lte=last)
        if webhook.types:
            wanted = wanted.filter(type__in=webhook.types)
        entries = entry_views(webhook.app_id, list(wanted.order_by("number")[:_BATCH]))
        yield from entries
        if len(entries) < _BATCH:
            webhook.update(after=last)

    def send(self, message: FeedEntryView) -> Failure | None:
        webhook, body = self.webhook, json.dumps(message)
        message_id = f"{webhook.public_id.hex}-{message['id']}"
        return post_signed(webhook.url, webhook.secret, message_id, body, timezone.now())

    def delivered(self, message: FeedEntryView) -> None:
        self.webhook.update(after=message["id"])

    def put_off(self, message: FeedEntryView | None, failure: Failure) -> timedelta:
        wait = back_off(min(self.webhook.failures, _LONGEST_STEP))
        return max(wait, failure.retry_after or wait)

    def abandon(self) -> None:
        """The entries stay in the feed, where the app can read them."""
