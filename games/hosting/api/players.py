"""An app's players and their tokens."""

from datetime import timedelta
from typing import TypedDict, get_args

from django.core.validators import URLValidator
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response

from games.accounts.deleting import delete_account
from games.hosting.api.base import LONGEST_ID, ServiceView
from players.accounts.api.accounts import AccountInput
from players.accounts.api.mail_limits import spend_on_mailbox
from players.accounts.app_players import (
    AppPlayerView,
    app_player,
    app_player_view,
    find_app_player,
    put_player,
    sign_in_for,
    sign_out_everywhere,
)
from players.auth.models import Scope
from players.auth.service_keys import calling_app, unless_revoked
from players.models import Player
from uno_api.api.errors import invalid
from uno_api.api.inputs import Boolean, Input, Integer, Line, Name, read_body
from uno_api.api.openapi import operation
from uno_api.api.times import Time, rfc3339, to_the_millisecond
from uno_api.language.sentences import say, say_counted

_TEN_YEARS = 3650 * 86_400


class AppPlayerInput(AccountInput):
    password = None  # type: ignore[assignment]
    email_verified = Boolean(
        default=False, help_text="The app has verified `email`, so no mail is sent to do that."
    )
    avatar_url = Line(
        required=False,
        allow_blank=True,
        max_length=2000,
        validators=[URLValidator(["https", "http"], code="not_a_url")],
        help_text="It is shown wherever the player is, and the server never fetches it.",
    )


class AppTokenInput(Input):
    expires_in = Integer(1, _TEN_YEARS, required=False, help_text="Seconds. Default: never.")
    scope = Name(
        get_args(Scope),
        default="full",
        help_text="`play` cannot change, export or delete the account, nor create or join a match,"
        " a pairing or a tournament.",
    )


class AppPlayer(TypedDict):
    player: AppPlayerView


class AppToken(AppPlayer):
    """The token is shown only here. Hand it to the player's client."""

    token: str
    scope: Scope
    expires_at: Time | None


def checked_id(external_id: str) -> str:
    if len(external_id) > LONGEST_ID or not external_id.isprintable():
        detail = say_counted(
            "Use up to {count} printable character.",
            "Use up to {count} printable characters.",
            LONGEST_ID,
        )
        raise invalid("external_id", detail, "bad_external_id")
    # Bytes that are not UTF-8 all arrive as this character, so two users could become one player.
    if "\N{REPLACEMENT CHARACTER}" in external_id:
        raise invalid("external_id", say("Percent-encode it as UTF-8."), "not_utf8")
    return external_id


def own_player(request: Request, external_id: str) -> Player:
    return app_player(calling_app(request), checked_id(external_id))


class OnePlayer(ServiceView):
    @operation("get_app_player", {200: AppPlayer}, errors=["not_found"])
    def get(self, request: Request, external_id: str) -> Response:
        """One of the app's players."""
        return Response(AppPlayer(player=app_player_view(own_player(request, external_id))))

    @operation(
        "put_app_player",
        {200: AppPlayer, 201: AppPlayer},
        body=AppPlayerInput,
        errors=["username_taken"],
    )
    def put(self, request: Request, external_id: str) -> Response:
        """Make the player whom the app knows by this id, or change the fields that are given."""
        app, fields = calling_app(request), read_body(request, AppPlayerInput)
        verified = fields.pop("email_verified")
        known = find_app_player(app, checked_id(external_id))
        if verified and not fields.get("email"):
            raise invalid("email_verified", say("Give the `email` that is verified."), "no_address")
        if not verified and (address := fields.get("email")) and address != (known and known.email):
            spend_on_mailbox(address)
        player, new = put_player(
            app=app, external_id=external_id, fields=fields, verified=verified, now=timezone.now()
        )
        return Response(AppPlayer(player=app_player_view(player)), status=201 if new else 200)

    @operation("delete_app_player", {204: None}, errors=["not_found"])
    def delete(self, request: Request, external_id: str) -> Response:
        """Delete the account, as `DELETE /me` does.

        The id is then free for a new player, once any suspension or ban of this one has ended.
        """
        read_body(request)
        delete_account(player=own_player(request, external_id), now=timezone.now())
        return Response(status=204)


class Tokens(ServiceView):
    @operation("create_app_token", {201: AppToken}, body=AppTokenInput, errors=["not_found"])
    def post(self, request: Request, external_id: str) -> Response:
        """Sign one of the app's players in."""
        body, now = read_body(request, AppTokenInput), timezone.now()
        seconds, scope = body.get("expires_in"), body["scope"]
        player = own_player(request, external_id)
        until = to_the_millisecond(now + timedelta(seconds=seconds)) if seconds else None
        with unless_revoked(request):
            token = sign_in_for(player=player, expires_at=until, scope=scope, now=now)
        answer = AppToken(
            player=app_player_view(player), token=token, scope=scope, expires_at=rfc3339(until)
        )
        return Response(answer, status=201)

    @operation("revoke_app_tokens", {204: None}, errors=["not_found"])
    def delete(self, request: Request, external_id: str) -> Response:
        """Sign the player out everywhere, and forget their devices."""
        read_body(request)
        sign_out_everywhere(player=own_player(request, external_id))
        return Response(status=204)
