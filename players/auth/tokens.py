"""Bearer tokens. Only their digests are stored."""

import hashlib
import secrets
from datetime import datetime, timedelta
from typing import TypedDict, cast

from django.db import transaction

from players.auth.models import Scope, Token
from players.auth.presence import note_request
from players.directory.finding import lock_player
from players.directory.models import Player
from uno_api.api.errors import ApiError, Code
from uno_api.api.times import Time, rfc3339
from uno_api.db import move_sql
from uno_api.language.sentences import say

# A service key starts with this, and a token never does.
KEY_PREFIX = "unokey_"
# Writing the last use on every request would turn each read into a write.
LAST_USE_PRECISION = timedelta(hours=1)
# An expired token is kept a while, so that its client is not told that it is wrong.
_EXPIRED_KEPT_FOR = timedelta(days=1)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def issue_token(
    *, player: Player, now: datetime, expires_at: datetime | None = None, scope: Scope = "full"
) -> str:
    secret = f"uno_{secrets.token_urlsafe(32)}"
    Token.objects.create(
        player=player,
        digest=digest(secret),
        created_at=now,
        last_used_at=now,
        expires_at=expires_at,
        scope=scope,
    )
    return secret


def note_user_agent(secret: str, user_agent: str) -> None:
    """Keep the name of the program that signed in, so that its owner can tell devices apart."""
    printable = "".join(filter(str.isprintable, user_agent))
    Token.objects.filter(digest=digest(secret)).update(user_agent=printable[:200])


def find_token(secret: str) -> Token | None:
    token, players = move_sql.read_token(Token, Player, digest(secret))
    if token is None or players[0].deleted_at:
        return None
    token.player = players[0]
    return token


def use_token(token: Token, now: datetime) -> None:
    """Refuse a token that no longer signs its player in, or else note its use."""
    refuse_if_banned(token.player, "unauthenticated")
    if token.has_expired(now):
        raise ApiError(
            "unauthenticated", say("This token has expired. Ask your app for a new one.")
        )
    if now - token.last_used_at > LAST_USE_PRECISION:
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    note_request(token.player, now)


@transaction.atomic
def revoke_token(*, token: Token) -> None:
    """Delete the token, and with it the devices that it registered."""
    if lock_token(token):
        token.delete()


def forget_expired_tokens(*, now: datetime) -> None:
    """Delete expired tokens, except those that a device depends on. Expiry is no sign-out."""
    expired = Token.objects.filter(expires_at__lt=now - _EXPIRED_KEPT_FOR, receiver=None)
    if ids := list(expired.values_list("pk", flat=True)[:500]):
        Token.objects.filter(pk__in=ids).delete()


def lock_token(token: Token) -> bool:
    """Lock the token, and say whether it still signs its player in."""
    usable = Token.objects.filter(pk=token.pk, player__banned_at=None)
    return usable.select_for_update(of=("self",)).exists()


def refuse_if_banned(player: Player, code: Code = "forbidden") -> None:
    """Refuse a banned player with the operator's message. They must have proved who they are."""
    if player.banned_at:
        bans = player.measures.filter(kind="ban", created_at=player.banned_at)
        message = bans.values_list("message", flat=True).last() or None
        detail = (
            say("This account is banned. The moderators say: {message}", message=message)
            if message
            else say("This account is banned. Ask whoever runs this server.")
        )
        raise ApiError(code, detail, ban={"message": message})


class TokenView(TypedDict):
    """`current` marks the token of this request. `last_used_at` can be an hour behind.

    `user_agent` is that header of the request that signed in.
    """

    id: str
    created_at: Time
    last_used_at: Time
    expires_at: Time | None
    user_agent: str | None
    scope: Scope
    current: bool


def token_view(token: Token, current: Token | None) -> TokenView:
    return {
        "id": str(token.public_id),
        "created_at": rfc3339(token.created_at),
        "last_used_at": rfc3339(token.last_used_at),
        "expires_at": rfc3339(token.expires_at),
        "user_agent": token.user_agent or None,
        "scope": cast(Scope, token.scope),
        "current": token == current,
    }


def lock_owner(token: Token) -> Player:
    """Lock a token's player, unless the token has been revoked since the request began."""
    player = lock_player(token.player)
    if not lock_token(token):
        raise ApiError("unauthenticated", say("This token has been revoked. Sign in again."))
    return player
