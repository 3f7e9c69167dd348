"""Offering an account's verified address a link that undoes a change to how it signs in."""

from datetime import datetime

from django.core.signing import BadSignature, Signer

from players.accounts.models import UNDO_WITHIN, AccountChange, AccountMail, Changed
from players.directory.models import Player
from players.notifications.receiver_views import is_verified
from uno_api.api.errors import invalid
from uno_api.config.public_url import public_url
from uno_api.language.sentences import say


def undo_link(change: AccountChange) -> str:
    """Make the link that undoes a change. Unlike other links, it outlasts later changes."""
    return f"{public_url()}/api/v1/links/undo?token={_undo_signer().sign(change.public_id.hex)}"


def change_to_undo(token: str, now: datetime) -> AccountChange:
    undoable = AccountChange.objects.filter(created_at__gt=now - UNDO_WITHIN)
    try:
        return undoable.select_related("player").get(public_id=_undo_signer().unsign(token))
    except (BadSignature, AccountChange.DoesNotExist):
        raise invalid("token", say("This link is wrong, used or expired."), "dead_link") from None


def _undo_signer() -> Signer:
    return Signer(salt="link:undo", sep=".")


def offer_undo(*, player: Player, what: list[Changed], now: datetime) -> None:
    """Record a locked player's ways in before they change, and queue the mail with the link."""
    if is_verified(player):
        change = player.changes.create(
            what=what,
            created_at=now,
            email=player.email,
            username=player.username,
            password=player.password,
            identities=list(player.identities.values("provider", "issuer", "subject")),
        )
        AccountMail.objects.create(player=player, change=change, address=player.email, due_at=now)


def forget_old_changes(*, now: datetime) -> None:
    old = AccountChange.objects.filter(created_at__lte=now - UNDO_WITHIN)
    if ids := list(old.values_list("pk", flat=True)[:500]):
        AccountChange.objects.filter(pk__in=ids).delete()
