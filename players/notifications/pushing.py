"""What the kinds of push share: when one is sent, how long it is kept, what it says, its size."""

import json
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q

from players.notifications.models import Notification, Receiver
from players.notifications.views import NotificationView

# This leaves time for someone who is at the table to move.
SETTLING = timedelta(seconds=20)
_KEPT_BY_THE_SERVICE = timedelta(days=1)
# APNs and FCM have the same limit.
MOST_NATIVE_BYTES = 4096
_FOR_THE_APP = ("id", "kind", "match_id", "tournament_id", "turn", "deadline", "url")
_ISOLATE, _POP = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"


def send_at(notification: Notification, device: Receiver) -> datetime:
    return notification.created_at + SETTLING * (notification.kind == "your_turn")


def seconds_to_live(view: NotificationView, now: datetime) -> int:
    life = _KEPT_BY_THE_SERVICE
    if view["deadline"] and view["kind"] in ("your_turn", "deadline_near"):
        life = datetime.fromisoformat(view["deadline"]) - now
    # Edge's service refuses 0, and FCM anything over four weeks.
    return min(max(1, int(life.total_seconds())), 28 * 86_400)


def fitted(
    view: NotificationView, build: Callable[[NotificationView], dict[str, Any]], most_bytes: int
) -> bytes:
    """Build the message as JSON, with users' names cut as short as its size demands."""
    for most in (1000, 500, 250, 120, 60, 30):
        short = view.copy()
        short["text"] = _cut(view["text"], most)
        short["loc_args"] = [_cut(one, most) for one in view["loc_args"]]
        body = json.dumps(build(short), ensure_ascii=False, separators=(",", ":")).encode()
        if len(body) <= most_bytes:
            break
    return body


def _cut(text: str, most: int) -> str:
    """Cut from the middle, since the news comes after the names."""
    if len(text) <= most:
        return text
    head, tail = text[: most // 2], text[-most // 2 :]
    # A right-to-left name that is cut stays isolated, or it would reorder the news.
    close = _POP * (head.count(_ISOLATE) - head.count(_POP))
    reopen = _ISOLATE * (tail.count(_POP) - tail.count(_ISOLATE))
    return f"{head}{close}…{reopen}{tail}"


def badge(device: Receiver, about: NotificationView | None = None) -> int:
    """Count the player's unread notifications, or only those with the subject of `about`."""
    unread = device.player.notifications.filter(read_at=None)
    if about:
        subject = about["subject"]["id"]
        unread = unread.filter(
            Q(match_id=subject) | Q(tournament_id=subject) | Q(about_player_id=subject)
        )
    return unread.count()


def collapse_key(view: NotificationView) -> str:
    """Return the key by which later news of a subject replaces earlier news."""
    return view["subject"]["id"]


def facts(view: NotificationView) -> dict[str, Any]:
    """List what an app needs to open the news. It is flat, since FCM carries only strings."""
    subject = {"subject_type": view["subject"]["type"], "subject_id": view["subject"]["id"]}
    return {name: value for name, value in view.items() if name in _FOR_THE_APP} | subject


def apple_payload(device: Receiver, view: NotificationView, unread: int) -> dict[str, Any]:
    """Build the `aps` dictionary. iOS shows the bare key if the app has no string for it."""
    alert: dict[str, Any] = {"title": view["title"], "body": view["text"]}
    if device.keys["localized"]:
        alert = {
            "title-loc-key": view["title_loc_key"],
            "loc-key": view["loc_key"],
            "loc-args": view["loc_args"],
        }
    return {"alert": alert, "badge": unread, "sound": "default", "thread-id": collapse_key(view)}
