"""Who is calling."""

from typing import Any

from django.utils import timezone, translation
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from players.auth.models import Token
from players.auth.online import note_caller
from players.auth.scopes import check_scope
from players.auth.tokens import KEY_PREFIX, find_token, use_token
from players.directory.models import Player
from uno_api.api.errors import ApiError
from uno_api.api.limits import client_address
from uno_api.api.openapi import operation_of
from uno_api.language.choosing import language_for
from uno_api.language.sentences import say


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        header = request.META.get("HTTP_AUTHORIZATION", "").strip()
        if not header:
            return None
        token = token_in(header)
        if (player := token.player).locale:
            follow_locale(request, player)
        use_token(token, timezone.now())
        if token.scope != "full":
            check_scope(token, operation_of(request), reads=request.method in SAFE_METHODS)
        # A move is spared the write. Whoever moves also reads the match, or follows it.
        if not request.path.endswith("/moves"):
            note_caller(player, timezone.now())
        return player, token


def follow_locale(request: Request, player: Player) -> None:
    """Answer in the player's own language, unless the request asks for one that is here."""
    accepted = request.META.get("HTTP_ACCEPT_LANGUAGE", "")
    translation.activate(language_for(accepted, player.locale))


def token_in(header: str) -> Token:
    scheme, _, secret = header.partition(" ")
    if scheme.lower() != "bearer":
        raise ApiError("unauthenticated", say("Write the header as `Authorization: Bearer TOKEN`."))
    if secret.strip().startswith(KEY_PREFIX):
        raise ApiError(
            "unauthenticated", say("A service key is only for /api/v1/service. Send a token.")
        )
    token = find_token(secret.strip())
    if token is None:
        raise ApiError("unauthenticated", say("This token is wrong or revoked. Sign in again."))
    return token


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


def viewer(request: Request) -> Player | None:
    """Return the caller, or None if they sent no token."""
    user: object = request.user
    return user if isinstance(user, Player) else None


def player_or_address(request: Request) -> int | str:
    """Say whom a limit counts against, on a route that anyone may use."""
    player = viewer(request)
    return player.pk if player else client_address(request)


def caller(request: Request) -> Player:
    """Return the caller of a route that needs a token."""
    player = viewer(request)
    assert player is not None
    return player


def caller_token(request: Request) -> Token:
    token: object = request.auth
    assert isinstance(token, Token)
    return token
