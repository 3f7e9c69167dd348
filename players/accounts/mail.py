"""Sending the mails that verify an address, reset a password or tell of a change or measure."""

from datetime import datetime

from players.accounts import letters
from players.accounts.models import AccountMail
from players.notifications.receiver_views import receivers_at
from players.notifications.smtp import send_mail
from players.notifications.timing import retry_at
from uno_api.db.leases import claim, lease
from uno_api.language.choosing import in_language_of
from uno_api.outgoing.http import UnreachableError


def ask_to_reset(*, address: str, now: datetime) -> None:
    """Queue a reset mail. A worker looks for the account, so the time taken reveals nothing."""
    AccountMail.objects.create(address=address, due_at=now)


def lease_account_mails(*, now: datetime) -> list[int]:
    due = AccountMail.objects.filter(due_at__lte=now).order_by("due_at")
    return lease(due, "queued_until", now)


def send_account_mail(*, mail_id: int, now: datetime) -> None:
    row = AccountMail.objects.filter(pk=mail_id)
    with claim(row, now) as mail:
        if mail is None or mail.due_at > now:
            return
        try:
            _send(mail, now)
        except UnreachableError:
            if again := retry_at(mail.failures, now):
                row.update(due_at=again, failures=mail.failures + 1)
                return
        row.delete()


def _send(mail: AccountMail, now: datetime) -> None:
    if mail.player is None:
        mailboxes = receivers_at("email", mail.address).exclude(player__username="")
        mailboxes = mailboxes.filter(player__app=None)
        # Only the address's owner can verify it, so no stranger can make this list long.
        for mailbox in mailboxes.select_related("player").order_by("pk"):
            with in_language_of(mailbox.player.locale):
                send_mail(mailbox.player.email, letters.to_reset(mailbox.player, now))
        return
    with in_language_of(mail.player.locale):
        if mail.change:
            send_mail(mail.address, letters.about_change(mail.change))
        elif mail.measure:
            send_mail(mail.address, letters.about_measure(mail.measure))
        elif mail.player.email == mail.address:
            send_mail(mail.address, letters.to_verify(mail.player, now))
