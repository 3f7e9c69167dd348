"""Limits on the mail that a caller can have sent, so that the server is of no use for spam."""

from rest_framework.request import Request

from players.auth.callers import viewer
from players.notifications.smtp import mailbox_of
from uno_api.api.limits import client_address, spend


def spend_verification(request: Request, address: str) -> None:
    if player := viewer(request):
        spend("verifications_per_player", player.pk)
    spend("mails_per_address", client_address(request))
    spend_on_mailbox(address)


def spend_on_mailbox(address: str) -> None:
    spend("verifications_per_mailbox", mailbox_of(address))


def spend_reset(request: Request, address: str) -> None:
    spend("mails_per_address", client_address(request))
    spend("password_resets_per_mailbox", mailbox_of(address))
