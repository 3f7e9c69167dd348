"""Creating, changing and erasing an account."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any, get_args

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from players.accounts import hooks
from players.accounts.holds import hold_ways_in, refuse_held_address, refuse_unverified_hold
from players.accounts.models import AccountMail, Changed
from players.accounts.proof import needs_proof, proof_missing
from players.accounts.undoing import offer_undo
from players.accounts.usernames import (
    check_display_name,
    check_username,
    claim_username,
    leave_username,
    username_taken,
)
from players.auth.models import Token
from players.auth.tokens import issue_token, lock_owner
from players.directory.finding import lock_player, username_key
from players.directory.models import Player
from players.directory.suspension import refuse_if_suspended
from players.idempotency.models import IdempotencyKey
from uno_api.api.errors import ApiError, invalid, refusal
from uno_api.language.sentences import say

Changes = Mapping[str, Any]


def sign_up(*, fields: Changes, now: datetime) -> tuple[Player, str]:
    columns = _columns(fields)
    if address := columns.get("email"):
        refuse_unverified_hold(address, now=now)
    with transaction.atomic():
        player = _save(Player(created_at=now), columns, now)
        ask_to_verify(player=player, now=now)
        return player, issue_token(player=player, now=now)


def change_account(*, token: Token, fields: Changes, now: datetime) -> Player:
    """Change the account of the token's player.

    A new password signs out every other token, and a new address has to be verified. These and a
    new username can be undone from the address that was verified until now.
    """
    columns = _columns(fields)
    with transaction.atomic():
        player = lock_owner(token)
        if changed := ways_in_changed(player, fields):
            refuse_if_guest_has_signed_up(token, player)
            if changed != ["username"]:
                refuse_if_an_apps(player)
            if not player.app_id:
                offer_undo(player=player, what=changed, now=now)
        if "password" in columns:
            player.tokens.exclude(pk=token.pk).delete()
        if details := _change(player, columns, now):
            hooks.changed(player, details, "player", now)
        return player


def change_fields(*, player: Player, fields: Changes, is_new: bool, now: datetime) -> None:
    """Change a locked player as their app asks. No link to undo it is sent."""
    details = _change(player, _columns(fields), now)
    if details and not is_new:
        hooks.changed(player, details, "app", now)


def _change(player: Player, columns: Changes, now: datetime) -> list[hooks.Detail]:
    """Save the columns, and list the details that now differ."""
    before = {name: getattr(player, name) for name in get_args(hooks.Column)}
    _save(player, columns, now)
    if player.email != before["email"]:
        player.receivers.filter(channel="email").delete()
        ask_to_verify(player=player, now=now)
    return [name for name, old in before.items() if getattr(player, name) != old]


def ways_in_changed(player: Player, fields: Changes) -> list[Changed]:
    changed: list[Changed] = ["password"] if "password" in fields else []
    if "email" in fields and (fields["email"] or "") != player.email:
        changed.append("email")
    if fields.get("username", player.username) != player.username:
        changed.append("username")
    return changed


def take_name_back(*, player: Player, username: str, now: datetime) -> None:
    """Give a locked player their former username, unless someone else has it by now."""
    if username:
        with suppress(ApiError), transaction.atomic():
            _store(player, _columns({"username": username}), now)


def impose_username(*, player: Player, username: str, now: datetime) -> None:
    """Set a username that the player did not choose, or make one up if it is empty.

    It may be a reserved name, and no undo brings the old one back.
    """
    username = username or f"player{secrets.randbelow(10**8):08}"
    _store(player, _columns({"username": username}), now)
    player.changes.update(username="")


def refuse_if_an_apps(player: Player) -> None:
    """Refuse an app's player, since the app could not revoke a way in that it did not give."""
    if player.app_id:
        raise refusal(
            "forbidden",
            "managed_by_app",
            say("This account's app looks after its sign-in and its address."),
        )


def take_as_verified(*, player: Player, now: datetime) -> None:
    """Mark the player's address as verified, because an app or an issuer vouches for it."""
    if player.email:
        AccountMail.objects.filter(player=player, change=None, measure=None).delete()
        mailbox = {"address": player.email, "created_at": now}
        player.receivers.get_or_create(channel="email", defaults=mailbox)


def ask_to_verify(*, player: Player, now: datetime) -> None:
    if player.email:
        AccountMail.objects.create(player=player, address=player.email, due_at=now)


@transaction.atomic
def erase_account(*, player: Player, complained_of: bool = False, now: datetime) -> None:
    """Erase all but the bare row, which other players' history refers to.

    A suspension or ban stays in force. The username is held as a left one is, and also if anyone
    has complained of the player.
    """
    player = lock_player(player)
    hooks.deleting(player, now)
    leave_username(player=player, always_hold=complained_of, now=now)
    if player.banned_at or (player.suspended_until and now < player.suspended_until):
        hold_ways_in(player=player)
    erase_belongings(player)
    for alias in player.aliases.filter(deleted_at=None):
        erase_account(player=alias, now=now)
    Player(
        pk=player.pk,
        public_id=player.public_id,
        community_id=player.community_id,
        created_at=player.created_at,
        deleted_at=now,
        banned_at=player.banned_at,
        suspended_until=player.suspended_until,
        unsettled_since=now,
    ).save()


def erase_belongings(player: Player) -> None:
    player.notifications.all().delete()
    player.receivers.all().delete()
    player.tokens.all().delete()
    AccountMail.objects.filter(player=player).delete()
    player.changes.all().delete()
    player.identities.all().delete()
    player.name_claims.filter(held_until=None).delete()
    player.measures.update(message="", detail="", old_username_key="")
    IdempotencyKey.objects.filter(player=player).delete()


def refuse_if_guest_has_signed_up(token: Token, locked: Player) -> None:
    """Refuse a request that was asked for no proof, because its player was still a guest then."""
    if needs_proof(locked) and not needs_proof(token.player):
        raise proof_missing(locked)


def _columns(fields: Changes) -> dict[str, Any]:
    """Turn a request's fields into columns. Hashing is slow, so call this before taking a lock."""
    columns = dict(fields)
    if "password" in columns:
        columns["password"] = make_password(columns["password"])
    if "username" in columns:
        columns["username_key"] = username_key(columns["username"])
    return columns


def _save(player: Player, columns: Changes, now: datetime) -> Player:
    """Save the columns. Only what changes is checked, so a name outlasts a rule against it."""
    if (username := columns.get("username")) and username != player.username:
        refuse_if_suspended(player, now)
        check_username(player, username)
    if (name := columns.get("display_name")) and name != player.display_name:
        refuse_if_suspended(player, now)
        check_display_name(name)
    if (address := columns.get("email")) and address != player.email:
        refuse_held_address(address, asker=player, now=now)
    return _store(player, columns, now)


def _store(player: Player, columns: Changes, now: datetime) -> Player:
    old_username = player.username
    for name, value in columns.items():
        setattr(player, name, value)
    if player.password and not player.username:
        raise invalid(
            "username",
            say("Give a username with the password, to sign in with."),
            "password_needs_username",
        )
    try:
        player.save()
    except IntegrityError:
        raise username_taken() from None
    if player.username != old_username:
        claim_username(player=player, now=now)
    return player
