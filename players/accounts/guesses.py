"""Limits guesses at a password without letting strangers lock its owner out.

An address from which the current password was set or used is known. Other addresses share one
allowance for the account, and a known address keeps its own when that one is spent.
"""

from datetime import datetime, timedelta

from django.utils.crypto import salted_hmac

from players.accounts.models import KnownAddress
from players.accounts.signing_in import accounts_named
from players.directory.finding import username_key
from players.directory.models import Player
from uno_api.api.limits import spend_guess

KNOWN_FOR = timedelta(days=90)


def spend_sign_in(*, name: str, address: str) -> None:
    """Count an attempt against every account that this username, id or e-mail address means."""
    accounts = accounts_named(name)
    for account in accounts:
        known = KnownAddress.objects.filter(digest=_digest(account, address)).exists()
        spend_guess(account.username_key, address, known=known)
    if not accounts:
        spend_guess(username_key(name), address, known=False)


def remember_address(*, player: Player, address: str, now: datetime) -> None:
    if player.password:
        KnownAddress.objects.bulk_create(
            [KnownAddress(digest=_digest(player, address), used_at=now)],
            update_conflicts=True,
            unique_fields=["digest"],
            update_fields=["used_at"],
        )


def forget_old_addresses(*, now: datetime) -> None:
    old = KnownAddress.objects.filter(used_at__lt=now - KNOWN_FOR).values("pk")[:5_000]
    KnownAddress.objects.filter(pk__in=old).delete()


def _digest(player: Player, address: str) -> str:
    # The password's hash is part of it, so a new password forgets the addresses that a thief used.
    value = f"{player.pk}\n{player.password}\n{address}"
    return salted_hmac("known-address", value, algorithm="sha256").hexdigest()
