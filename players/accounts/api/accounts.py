"""The endpoints for signing up, signing in and changing one's own account."""

import re
import unicodedata
from typing import Any, TypedDict

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils import timezone
from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.accounts.api.mail_limits import spend_verification
from players.accounts.api.proof import IdTokenInput, ProofInput, take_proof
from players.accounts.changing import change_account, sign_up, ways_in_changed
from players.accounts.guesses import remember_address, spend_sign_in
from players.accounts.identities import sign_in_as
from players.accounts.proof import is_current_password
from players.accounts.signing_in import sign_in
from players.accounts.views import Account, account_view
from players.auth.callers import caller, caller_token, follow_locale
from players.auth.id_tokens import FalseTokenError, check_id_token
from players.auth.tokens import note_user_agent, revoke_token
from players.directory.finding import PlayerView, player_view
from players.directory.local_time import time_zones
from players.directory.models import Player
from players.directory.names import IN_CONTEXT
from players.notifications.smtp import is_sent_as_written
from uno_api.api.bodies import json_body
from uno_api.api.errors import ApiError, refusal
from uno_api.api.inputs import Boolean, Input, Line, Text, read_body, wrong
from uno_api.api.limits import client_address, spend
from uno_api.api.openapi import operation
from uno_api.language.sentences import say

_LANGUAGE_TAG = re.compile(
    r"([a-z]{2,3}(?:-[a-z]{3}){0,3})(-[a-z]{4})?(-[a-z]{2}|-[0-9]{3})?"
    # Variants, extensions and private use follow the language, script and region.
    r"((?:-[a-z0-9]{5,8}|-[0-9][a-z0-9]{3})*(?:-[a-wyz0-9](?:-[a-z0-9]{2,8})+)*"
    r"(?:-x(?:-[a-z0-9]{1,8})+)?)"
)


class Username(Text):
    def to_internal_value(self, data: Any) -> str:
        name = unicodedata.normalize("NFKC", super().to_internal_value(data))
        # Many scripts need combining marks, which are neither letters nor digits.
        allowed = all(
            letter.isalnum()
            or letter in f"_-.{IN_CONTEXT}"
            or unicodedata.category(letter) in ("Mn", "Mc")
            for letter in name
        )
        if not allowed or not name[:1].isalnum():
            raise wrong(
                "username_characters",
                say("Use letters, digits, `_`, `-` and `.`, and start with a letter or digit."),
            )
        return name


class TimeZone(Text):
    def to_internal_value(self, data: Any) -> str:
        name = super().to_internal_value(data)
        if name.lower() not in time_zones():
            detail = say(
                "'{name}' is not known. Use an IANA name, such as Asia/Tokyo.", name=name[:40]
            )
            raise wrong("unknown_time_zone", detail)
        return time_zones()[name.lower()]


class Locale(Text):
    """A language tag in its usual letter case. `de_AT`, as phones write it, is `de-AT`."""

    def to_internal_value(self, data: Any) -> str:
        tag = _LANGUAGE_TAG.fullmatch(super().to_internal_value(data).replace("_", "-").lower())
        if tag is None:
            raise wrong("not_a_locale", say("Use a BCP 47 tag, such as de or pt-BR."))
        language, script, region, rest = tag.groups("")
        return f"{language}{script.title()}{region.upper()}{rest}"


def password_field(**options: Any) -> Text:
    return Text(min_length=8, max_length=1024, trim_whitespace=False, **options)


def email_field(**options: Any) -> Line:
    return Line(max_length=254, validators=[_check_address], **options)


def _check_address(address: str) -> None:
    try:
        validate_email(address)
    except ValidationError:
        raise wrong(
            "not_an_address", say("That is not an e-mail address. Check its spelling.")
        ) from None
    if not is_sent_as_written(address):
        raise wrong(
            "address_not_plain",
            # Translators: "It" is an e-mail address.
            say("Write it plainly, with no `=?` and no needless quotes."),
        )


class AccountInput(Input):
    username = Username(required=False, min_length=2, max_length=30)
    password = password_field(required=False)
    email = email_field(required=False, allow_blank=True)
    display_name = Line(required=False, allow_blank=True, max_length=40)
    time_zone = TimeZone(
        required=False,
        allow_blank=True,
        help_text="An IANA name, such as Asia/Tokyo, for the deadlines in notifications.",
    )
    locale = Locale(
        required=False,
        allow_blank=True,
        max_length=35,
        help_text="A BCP 47 tag, such as pt-BR. It is the language of mail and pushes, and of"
        " answers to requests with no `Accept-Language`.",
    )


class AccountChangeInput(AccountInput, ProofInput):
    appear_offline = Boolean(required=False, help_text="Friends never see the caller online.")


class SignInInput(Input):
    username = Text(
        max_length=254,
        help_text="A username in any letter case, a player's id, or a verified address.",
    )
    password = Text(max_length=1024, trim_whitespace=False)


_ANY_SIGN_IN = PolymorphicProxySerializer("Credentials", [SignInInput, IdTokenInput], None)


class SignedIn(TypedDict):
    """The token is shown only here. Send it as `Authorization: Bearer TOKEN`."""

    player: PlayerView
    token: str


def _signed_in(request: Request, player: Player, token: str) -> Response:
    follow_locale(request, player)
    note_user_agent(token, request.headers.get("User-Agent", ""))
    return Response(SignedIn(player=player_view(player), token=token), status=201)


class Players(APIView):
    authentication_classes = permission_classes = ()

    @operation(
        "sign_up",
        {201: SignedIn},
        body=AccountInput,
        errors=["forbidden", "username_taken", "rate_limited"],
    )
    def post(self, request: Request) -> Response:
        """Create an account, or with `{}` a guest."""
        if not settings.OPEN_SIGN_UP:
            detail = say("This server takes no sign-ups or guests. Please sign in.")
            raise refusal("forbidden", "sign_up_closed", detail)
        spend("sign_ups_per_address", client_address(request))
        fields = read_body(request, AccountInput)
        follow_locale(request, Player(locale=fields.get("locale", "")))
        if fields.get("email"):
            spend_verification(request, fields["email"])
        player, token = sign_up(fields=fields, now=timezone.now())
        remember_address(player=player, address=client_address(request), now=timezone.now())
        return _signed_in(request, player, token)


class Tokens(APIView):
    authentication_classes = permission_classes = ()

    @operation("sign_in", {201: SignedIn}, body=_ANY_SIGN_IN, errors=["forbidden", "rate_limited"])
    def post(self, request: Request) -> Response:
        """Exchange a username and password, or an ID token, for a new token.

        The first sign-in with an ID token makes the player.
        """
        spend("sign_ins_per_address", client_address(request))
        if json_body(request).keys() & {"provider", "id_token"}:
            try:
                vouched = check_id_token(**read_body(request, IdTokenInput))
            except FalseTokenError as error:
                raise refusal("unauthenticated", error.cause, error.detail) from None
            return _signed_in(request, *sign_in_as(vouched=vouched, now=timezone.now()))
        body = read_body(request, SignInInput)
        spend_sign_in(name=body["username"], address=client_address(request))
        player, token = sign_in(**body, now=timezone.now())
        remember_address(player=player, address=client_address(request), now=timezone.now())
        return _signed_in(request, player, token)


class CurrentToken(APIView):
    @operation("sign_out", {204: None})
    def delete(self, request: Request) -> Response:
        """Revoke the token that this request carries."""
        read_body(request)
        revoke_token(token=caller_token(request))
        return Response(status=204)


def _take_proof_of_change(request: Request, fields: dict[str, Any]) -> None:
    """Check the proof, unless this repeats a request that has already set its new password.

    Such a repeat has an outdated proof or none, but knowing the current password is proof enough.
    """
    try:
        take_proof(request, fields, needed=bool(ways_in_changed(caller(request), fields)))
    except ApiError as error:
        may_be_repeat = error.code == "forbidden" and "password" in fields
        if not (may_be_repeat and is_current_password(caller_token(request), fields["password"])):
            raise
        del fields["password"]


class OwnAccount(APIView):
    @operation("get_account", {200: Account})
    def get(self, request: Request) -> Response:
        """The caller's own account."""
        return Response(account_view(caller(request)))

    @operation(
        "change_account",
        {200: Account},
        body=AccountChangeInput,
        errors=["forbidden", "username_taken", "rate_limited"],
    )
    def patch(self, request: Request) -> Response:
        """Change the account. A username and password make a guest a full account.

        A new username, password or address needs `current_password` or `current_identity`, and the
        verified address is sent a link that undoes it. A new password revokes all other tokens. A
        new address is sent a link that verifies it.
        """
        fields = read_body(request, AccountChangeInput)
        _take_proof_of_change(request, fields)
        if "password" in fields:
            spend("password_changes_per_player", caller(request).pk)
        if fields.get("email") and fields["email"] != caller(request).email:
            spend_verification(request, fields["email"])
        player = change_account(token=caller_token(request), fields=fields, now=timezone.now())
        if "password" in fields:
            remember_address(player=player, address=client_address(request), now=timezone.now())
        follow_locale(request, player)
        return Response(account_view(player))
