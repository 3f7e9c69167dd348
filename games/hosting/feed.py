"""Numbers an app's feed, reads it, and forgets its old entries."""

from datetime import datetime, timedelta

from django.db import transaction

from games.hosting.feed_shapes import FeedEntryView
from games.hosting.feed_views import entry_views
from games.hosting.models import FeedEntry
from players.models import App
from uno_api.api.errors import invalid
from uno_api.language.sentences import say_counted

KEPT_FOR = timedelta(days=30)
_NUMBERED_AT_ONCE = 500


def read_feed(*, app: App, after: int, limit: int) -> tuple[list[FeedEntryView], bool]:
    """Return a page, and whether there is more. New entries are numbered first."""
    unnumbered = number_entries(app.pk)
    last = App.objects.get(pk=app.pk).last_entry
    entries = list(app.entries.filter(number__gt=after).order_by("number")[: limit + 1])
    gone = (entries[0].number or 0) - 1 if entries else last
    if 0 < after < gone:
        detail = say_counted(
            "Entries up to {last} were over {count} day old, and are gone."
            " Go on with after={last}.",
            "Entries up to {last} were over {count} days old, and are gone."
            " Go on with after={last}.",
            KEPT_FOR.days,
            last=gone,
        )
        raise invalid("after", detail, "entries_gone")
    more = len(entries) > limit or (unnumbered and bool(entries))
    return entry_views(app.pk, entries[:limit]), more


def forget_old_entries(*, now: datetime) -> None:
    """Delete from the start of each feed, so that what is left has no gaps."""
    old = FeedEntry.objects.filter(at__lt=now - KEPT_FOR, number__isnull=False).order_by("at")
    ends: dict[int, int] = {}
    for app_id, number in old.values_list("app", "number")[:5_000]:
        ends[app_id] = max(ends.get(app_id, 0), number or 0)
    for app_id, number in ends.items():
        FeedEntry.objects.filter(app_id=app_id, number__lte=number).delete()


def number_entries(app_id: int) -> bool:
    """Give what has committed its place in the feed, and say whether more may be waiting.

    Rows commit out of the order of their keys, so a reader who went by those would skip some.
    These numbers are given under one lock, and have no gaps. One match's entries keep their
    order, since each commits before the next is written.
    """
    waiting = FeedEntry.objects.filter(app_id=app_id, number=None).order_by("pk")
    # On SQLite a transaction takes the write lock, so first look without one.
    if not waiting.exists():
        return False
    with transaction.atomic():
        app = App.objects.select_for_update(no_key=True).get(pk=app_id)
        entries = list(waiting.only("pk")[:_NUMBERED_AT_ONCE])
        for number, entry in enumerate(entries, app.last_entry + 1):
            entry.number = number
        FeedEntry.objects.bulk_update(entries, ["number"])
        App.objects.filter(pk=app_id).update(last_entry=app.last_entry + len(entries))
    return len(entries) == _NUMBERED_AT_ONCE
