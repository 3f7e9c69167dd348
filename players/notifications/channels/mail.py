"""The e-mail channel: one mail for all the news that has gathered."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from players.auth.links import link
from players.notifications.channel import Channel, Failure
from players.notifications.models import Notification, Receiver
from players.notifications.smtp import Letter, send_mail
from players.notifications.views import NotificationView
from uno_api.language.choosing import in_language_of
from uno_api.language.sentences import say, say_counted

# This leaves time for more news to gather, and for someone who is at the table to move.
SETTLING = timedelta(minutes=2)
GAP = timedelta(minutes=15)


def _send_at(notification: Notification, mailbox: Receiver) -> datetime:
    settled = notification.created_at + SETTLING
    return max(settled, mailbox.delivered_at + GAP) if mailbox.delivered_at else settled


def _send(mailbox: Receiver, views: Sequence[NotificationView], now: datetime) -> Failure | None:
    reminders = [view for view in views if view["kind"] == "deadline_near"]
    reminders.sort(key=lambda view: view["deadline"] or "")
    views = reminders + [view for view in views if view["kind"] != "deadline_near"]
    unsubscribe = link("unsubscribe", mailbox.player, now)
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    with in_language_of(mailbox.player.locale):
        return send_mail(mailbox.address, _digest(views, unsubscribe), headers)


def _digest(views: Sequence[NotificationView], unsubscribe: str) -> Letter:
    title, more = views[0]["title"], len(views) - 1
    # Translators: This is a mail's subject. {title} is a notification's, such as "Your turn".
    subject = say("UNO: {title}", title=title)
    if more:
        subject = say_counted(
            # Translators: This is a mail's subject. It counts the other notifications in the mail.
            "UNO: {title} (and {count} more)",
            "UNO: {title} (and {count} more)",
            more,
            title=title,
        )
    news = [f"{view['title']}\n{view['text']}\n{view['url']}" for view in views]
    # Translators: A link follows on the next line.
    footer = say("To get no more of these mails:")
    return Letter(subject, [*news, f"{footer}\n{unsubscribe}"])


CHANNEL = Channel(
    _send,
    _send_at,
    suits=lambda words: words.by_mail,
    gathers=True,
    keeps_gone=True,
    retries_for_days=True,
    queue="mail",
)
