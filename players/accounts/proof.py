"""Asks an account's owner for more than a token, so that a stolen token cannot take the account.

A failed proof is `forbidden`, since a 401 would tell the client that its token is dead.
"""

from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth.hashers import check_password

from players.accounts.apple_grants import keep_authorization_code
from players.auth.id_tokens import FalseTokenError, check_id_token
from players.auth.models import Token
from players.directory.models import Player
from uno_api.api.errors import ApiError, refusal
from uno_api.api.limits import spend
from uno_api.language.sentences import say

FRESH_FOR = timedelta(minutes=5)


def check_proof(
    *,
    token: Token,
    password: str | None,
    identity: dict[str, Any] | None,
    needed: bool,
    now: datetime,
) -> None:
    """Check whichever proof is given, and refuse a request that has none but needs one.

    Hashing and fetching an issuer's keys are slow, so call this before taking any lock.
    """
    player = token.player
    if not needs_proof(player):
        return
    if identity is not None:
        _check_identity(player, identity, now)
    if password is not None and player.password:
        if not is_current_password(token, password):
            detail = say("That is not your current password.")
            raise refusal("forbidden", "wrong_password", detail, field="current_password")
    elif needed and identity is None:
        raise proof_missing(player)


def is_current_password(token: Token, password: str) -> bool:
    # Each token has its own allowance, so a thief's guesses leave the owner's devices alone.
    spend("password_checks_per_token", token.public_id)
    return check_password(password, token.player.password)


def needs_proof(player: Player) -> bool:
    return not (player.is_guest or player.app_id)


def proof_missing(player: Player) -> ApiError:
    if player.password:
        detail = say("Give your current password to do this.")
        return refusal("forbidden", "required", detail, field="current_password")
    detail = say(
        "This account has no password. Give an ID token of the last five minutes to do this."
    )
    return refusal("forbidden", "no_password", detail, field="current_identity")


def _check_identity(player: Player, identity: dict[str, Any], now: datetime) -> None:
    try:
        vouched = check_id_token(**identity)
    except FalseTokenError as error:
        raise refusal("forbidden", error.cause, error.detail, field="current_identity") from None
    if now.timestamp() - vouched.issued_at > FRESH_FOR.total_seconds():
        detail = say("This ID token is more than five minutes old. Get a new one from its issuer.")
        raise refusal("forbidden", "id_token_too_old", detail, field="current_identity")
    if not player.identities.filter(**vouched.identity).exists():
        detail = say("This identity is not linked to your account.")
        raise refusal("forbidden", "identity_not_linked", detail, field="current_identity")
    keep_authorization_code(player, vouched, now)
