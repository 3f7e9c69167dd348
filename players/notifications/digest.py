"""The e-mail channel: one mail for all the news that has gathered."""

from collections.abc import Sequence
from datetime import datetime

from players.links import link
from players.mail import send_mail
from players.models import Receiver
from players.notifications.listing import NotificationView


def send_digest(mailbox: Receiver, views: Sequence[NotificationView], now: datetime) -> None:
    reminders = [view for view in views if view["kind"] == "deadline_near"]
    reminders.sort(key=lambda view: view["deadline"] or "")
    views = reminders + [view for view in views if view["kind"] != "deadline_near"]
    more = f" (and {len(views) - 1} more)" if len(views) > 1 else ""
    unsubscribe = link("unsubscribe", mailbox.player, now)
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    subject = f"UNO: {views[0]['title']}{more}"
    send_mail(mailbox.address, subject, "digest", headers, news=views, unsubscribe=unsubscribe)
