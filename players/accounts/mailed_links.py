"""What following a link in a mail does."""

from datetime import datetime

from django.contrib.auth.hashers import make_password
from django.db import transaction

from players.accounts.changing import impose_username, take_name_back
from players.accounts.guesses import remember_address
from players.accounts.identities import restore_identities, unlink_later_identities
from players.accounts.models import UNDO_WITHIN
from players.accounts.undoing import change_to_undo
from players.auth.links import owner
from players.directory.finding import lock_player
from players.directory.models import Player
from players.notifications.writing import choose_kinds
from uno_api.api.errors import invalid
from uno_api.language.sentences import say


@transaction.atomic
def verify_address(*, token: str, now: datetime) -> None:
    player = owner("verify", token, now, lock=True)
    player.receivers.get_or_create(
        channel="email", defaults={"address": player.email, "created_at": now}
    )
    player.receivers.filter(channel="email").update(disabled_at=None)


def reset_password(*, token: str, password: str, address: str, now: datetime) -> None:
    """Set the password, and remove every way in or out that a thief could have added.

    `address` is the network address of the request.
    """
    # Hashing is slow, so it is done for a good link only, and before the lock is taken.
    owner("reset", token, now)
    hashed = make_password(password)
    with transaction.atomic():
        player = owner("reset", token, now, lock=True)
        player.password = hashed
        player.save(update_fields=["password"])
        unlink_later_identities(player=player)
        _end_later_links(player)
        _sign_out_everywhere(player, address, now)


def _end_later_links(player: Player) -> None:
    """End the undo links that went to other addresses after this one was first told of a change.

    Earlier links stay good, or a thief could end the owner's by resetting the password.
    """
    if first := player.changes.filter(email__iexact=player.email).order_by("pk").first():
        player.changes.filter(pk__gt=first.pk).exclude(email__iexact=player.email).delete()


def _sign_out_everywhere(player: Player, address: str, now: datetime) -> None:
    """Revoke all tokens, with their tickets and streams, and remove all webhooks and devices."""
    player.tokens.all().delete()
    player.receivers.exclude(channel="email").delete()
    # The owner can then sign in from here, however many guesses strangers have spent.
    remember_address(player=player, address=address, now=now)


def undo_change(*, token: str, password: str | None = None, address: str, now: datetime) -> None:
    """Undo a change. A new `password` takes the place of the old one, which a thief may know."""
    change_to_undo(token, now)
    _undo(token, password and make_password(password), address, now)


@transaction.atomic
def _undo(token: str, hashed: str | None, address: str, now: datetime) -> None:
    """Go back to before all that this address was told of, and sign everyone out.

    Going back one change could restore a password that a thief had set just before it.
    """
    player = lock_player(change_to_undo(token, now).player)
    # Read again under the lock, since another link may have done away with this one.
    told = player.changes.filter(email=change_to_undo(token, now).email)
    first = told.filter(created_at__gt=now - UNDO_WITHIN).earliest("pk")
    player.email, player.password = first.email, hashed or first.password
    player.save(update_fields=["email", "password"])
    restore_identities(player=player, change=first)
    take_name_back(player=player, username=first.username, now=now)
    if not (player.username or first.password or player.has_identity):
        # A guest is about to lose their only token, and a password needs a username.
        impose_username(player=player, username="", now=now)
    if hashed and not player.username:
        raise invalid(
            "password",
            say("This account has no username, so leave the password out."),
            "no_username",
        )
    _sign_out_everywhere(player, address, now)
    player.receivers.filter(created_at__gte=first.created_at).delete()
    player.receivers.update_or_create(
        channel="email", defaults={"address": first.email, "created_at": now, "disabled_at": None}
    )
    # Earlier links stay good, or a thief could use their own to kill the owner's.
    player.changes.filter(pk__gte=first.pk).delete()


def unsubscribe(*, token: str, now: datetime) -> None:
    choose_kinds(player=owner("unsubscribe", token, now), changes={"email": []})
