"""Signing in with a password."""

from datetime import datetime

from django.contrib.auth.hashers import check_password, make_password
from django.db import transaction

from players.accounts.measures import renamed_from
from players.auth.tokens import issue_token, refuse_if_banned
from players.directory.finding import find_player, lock_player
from players.directory.models import Player
from players.notifications.receiver_views import receivers_at
from uno_api.api.errors import ApiError, refusal
from uno_api.language.sentences import say

# Each account of an address costs a hash at every attempt to sign in with it.
_ACCOUNTS_PER_ADDRESS = 10


def accounts_named(name: str) -> list[Player]:
    """Find the accounts with a password that a username, an id or a verified address may mean."""
    if "@" not in name[1:]:
        return [player for player in [find_player(name, None)] if player and player.password]
    mailboxes = receivers_at("email", name).exclude(player__password="").select_related("player")
    found = [mailbox.player for mailbox in mailboxes[: _ACCOUNTS_PER_ADDRESS + 1]]
    return found if len(found) <= _ACCOUNTS_PER_ADDRESS else []


def sign_in(*, username: str, password: str, now: datetime) -> tuple[Player, str]:
    accounts = accounts_named(username)
    if not accounts:
        # Django hashes against an unusable password too, so the time taken gives nothing away.
        check_password(password, make_password(None))
    fitting = [one for one in accounts if check_password(password, one.password)]
    if len(fitting) > 1:
        detail = say("Several accounts have this address and password. Sign in with a username.")
        raise refusal("unauthenticated", "shared_address", detail)
    # A player whom an operator has renamed may have no other way to learn the new name.
    fitting = fitting or [
        one for one in renamed_from(username) if check_password(password, one.password)
    ]
    if not fitting:
        raise _wrong_password()
    with transaction.atomic():
        player = lock_player(fitting[0])
        # A reset may have signed everyone out while the old password was being hashed.
        if player.password != fitting[0].password:
            raise _wrong_password()
        refuse_if_banned(player)
        return player, issue_token(player=player, now=now)


def _wrong_password() -> ApiError:
    return refusal("unauthenticated", "wrong_credentials", say("Wrong username or password."))
