"""Handing a mail to the mail server, and how that reads an address."""

import logging
import re
from email.policy import compat32
from email.utils import make_msgid, parseaddr
from smtplib import SMTPDataError, SMTPRecipientsRefused
from typing import Any, NamedTuple

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.message import sanitize_address
from django.utils.encoding import force_bytes

from players.notifications.channel import Failure
from uno_api.config.mail import mail_is_off
from uno_api.language.choosing import active_tag
from uno_api.outgoing.http import UnreachableError

logger = logging.getLogger(__name__)

# These are RFC 3463's statuses for a mailbox or domain that does not exist, has moved or is
# disabled. Any other refusal may be about us, such as Postfix's of a sender or a relay at RCPT.
_BAD_MAILBOX = re.compile(rb"5\.(1\.(1|2|3|6|10)|2\.1)\b")


class Letter(NamedTuple):
    subject: str
    paragraphs: list[str]


class _Mail(EmailMessage):
    def message(self) -> Any:
        """Keep headers unfolded, since a fold right after the colon can break DKIM."""
        message = super().message()
        message.policy = compat32.clone(max_line_length=998)
        return message


def sender_address() -> str:
    return parseaddr(settings.DEFAULT_FROM_EMAIL)[1]


def is_sent_as_written(address: str) -> bool:
    """Say whether mail would go to this very spelling.

    Python decodes `=?utf-8?q?…?=` and drops needless quotes, and so may a mail server.
    """
    name = address.rpartition("@")[0]
    try:
        return "=?" not in name and sanitize_address(address, "utf-8").rpartition("@")[0] == name
    except ValueError:
        return False


def mailbox_of(address: str) -> str:
    """Reduce an address to its mailbox. Many providers ignore dots and what follows a `+`."""
    sent = sanitize_address(address, "utf-8") if is_sent_as_written(address) else address
    name, _, domain = sent.casefold().rpartition("@")
    return f"{name.partition('+')[0].replace('.', '')}@{domain}"


def send_mail(to: str, letter: Letter, headers: dict[str, str] | None = None) -> Failure | None:
    """Send plain text, in which no name can pose as markup. It raises if a retry could help."""
    if mail_is_off():
        return Failure("This server sends no mail.", permanent=True)
    if not is_sent_as_written(to):
        return Failure("The address cannot be mailed as it is written.", permanent=True, gone=True)
    body = "\n\n".join(letter.paragraphs).strip() + "\n"
    always = {
        "Auto-Submitted": "auto-generated",
        "Content-Language": active_tag(),
        # Django's own id would give the machine's name away.
        "Message-ID": make_msgid(domain=sender_address().rpartition("@")[2]),
    }
    try:
        _Mail(letter.subject, body, to=[to], headers=always | (headers or {})).send()
    except (OSError, ValueError) as error:
        logger.warning("A mail was not sent (see EMAIL_URL): %s", error)
        if status := _bad_mailbox_status(error):
            return Failure(f"The mail server refused it with {status}.", permanent=True, gone=True)
        raise UnreachableError("The mail server did not take the mail.") from None
    return None


def _bad_mailbox_status(error: Exception) -> str | None:
    if isinstance(error, SMTPRecipientsRefused):
        [(_, reply)] = error.recipients.values()
    elif isinstance(error, SMTPDataError):
        reply = force_bytes(error.smtp_error)
    else:
        return None
    status = _BAD_MAILBOX.match(reply)
    return status[0].decode() if status else None
