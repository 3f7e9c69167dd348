"""Asking for the links that come by mail, and using their tokens from an app."""

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.accounts.api.accounts import email_field, password_field
from players.accounts.api.mail_limits import spend_reset, spend_verification
from players.accounts.changing import ask_to_verify
from players.accounts.mail import ask_to_reset
from players.accounts.mailed_links import reset_password, undo_change, unsubscribe, verify_address
from players.auth.callers import caller
from players.idempotency.requests import once
from players.notifications.receiver_views import is_verified
from uno_api.api.errors import invalid, refusal
from uno_api.api.inputs import Input, Text, read_body
from uno_api.api.limits import client_address
from uno_api.api.openapi import IDEMPOTENCY_KEY, operation
from uno_api.config.mail import mail_is_off
from uno_api.language.sentences import say


class AddressInput(Input):
    email = email_field()


class LinkInput(Input):
    token = Text(max_length=200, help_text="From the query of the link in the mail.")


class NewPasswordInput(LinkInput):
    password = password_field()


class UndoInput(LinkInput):
    password = password_field(
        required=False,
        help_text="Set in place of the old password, which whoever made the change may know.",
    )


def _require_mail() -> None:
    if mail_is_off():
        raise refusal(
            "forbidden", "no_mail", say("This server sends no mail. Ask whoever runs it for help.")
        )


class VerificationMail(APIView):
    @operation(
        "resend_verification",
        {202: None},
        parameters=[IDEMPOTENCY_KEY],
        errors=["forbidden", "rate_limited"],
    )
    def post(self, request: Request) -> Response:
        """Send the link that verifies the caller's address again."""
        read_body(request)
        player = caller(request)

        def act() -> Response:
            if not player.email:
                raise invalid("email", say("Set an address first, with PATCH /me."), "no_address")
            if is_verified(player):
                raise invalid("email", say("This address is verified already."), "already_verified")
            _require_mail()
            spend_verification(request, player.email)
            ask_to_verify(player=player, now=timezone.now())
            return Response(status=202)

        return once(request, act)


class Verifications(APIView):
    authentication_classes = permission_classes = ()

    @operation("verify_address", {204: None}, body=LinkInput)
    def post(self, request: Request) -> Response:
        """Verify an address with the token that was mailed to it."""
        verify_address(**read_body(request, LinkInput), now=timezone.now())
        return Response(status=204)


class PasswordResets(APIView):
    authentication_classes = permission_classes = ()

    @operation(
        "ask_to_reset_password",
        {202: None},
        body=AddressInput,
        errors=["forbidden", "rate_limited"],
    )
    def post(self, request: Request) -> Response:
        """Mail a link, if an account has verified this address. The answer does not say."""
        address = read_body(request, AddressInput)["email"]
        _require_mail()
        spend_reset(request, address)
        ask_to_reset(address=address, now=timezone.now())
        return Response(status=202)


class NewPassword(APIView):
    authentication_classes = permission_classes = ()

    @operation("reset_password", {204: None}, body=NewPasswordInput, errors=["forbidden"])
    def post(self, request: Request) -> Response:
        """Set a new password with the token that was mailed.

        It signs out everywhere, removes all webhooks and devices, and unlinks every identity but
        the one that made the account.
        """
        body = read_body(request, NewPasswordInput)
        reset_password(**body, address=client_address(request), now=timezone.now())
        return Response(status=204)


class UndoChange(APIView):
    authentication_classes = permission_classes = ()

    @operation("undo_account_change", {204: None}, body=UndoInput)
    def post(self, request: Request) -> Response:
        """Undo a change to how the account signs in, with the token that was mailed.

        It signs out everywhere, and removes all webhooks and devices.
        """
        body = read_body(request, UndoInput)
        undo_change(**body, address=client_address(request), now=timezone.now())
        return Response(status=204)


class Unsubscriptions(APIView):
    authentication_classes = permission_classes = ()

    @operation("unsubscribe", {204: None}, body=LinkInput)
    def post(self, request: Request) -> Response:
        """Turn off notifications by mail, with the token from one of them."""
        unsubscribe(**read_body(request, LinkInput), now=timezone.now())
        return Response(status=204)
