"""Keeping a suspended or banned player from starting afresh with the same address or identity.

A hold applies in its player's community. It is a plain hash and not a keyed one, so that
changing the secret key lifts no hold.
"""

import hashlib
import json
from datetime import datetime

from django.db.models import Q

from players.accounts.models import Hold
from players.directory.communities import Asker, within
from players.directory.models import App, Player
from uno_api.api.errors import ApiError, refusal
from uno_api.language.sentences import say


def hold_ways_in(*, player: Player) -> None:
    """Note the player's address and identities. They are held while a suspension or ban lasts."""
    digests = [_digest(one.issuer, one.subject) for one in player.identities.all()]
    if player.email:
        verified = player.receivers.filter(channel="email").exists()
        digests.append((_address_digest if verified else _unverified_digest)(player.email))
    if player.app_id:
        digests.append(_digest(player.app_id, player.external_id))
    holds = [Hold(player=player, digest=digest) for digest in digests]
    Hold.objects.bulk_create(holds, ignore_conflicts=True)


def refuse_held_address(address: str, *, asker: Asker, now: datetime) -> None:
    if _is_held(_address_digest(address), asker, now):
        raise _address_held()


def refuse_unverified_hold(address: str, *, now: datetime) -> None:
    """Refuse a sign-up with an address that a suspended or banned player gave but never verified.

    It may be a stranger's, so it can still be added to an account or be vouched for by an issuer.
    """
    if _is_held(_unverified_digest(address), None, now):
        raise _address_held()


def refuse_held_identity(issuer: str | int, subject: str, *, asker: Asker, now: datetime) -> None:
    """Refuse a held identity: an issuer's URL with a subject, or an app's id with a user's id."""
    if _is_held(_digest(issuer, subject), asker, now):
        detail = say("This identity cannot be used at present. Ask whoever runs this server.")
        raise refusal("forbidden", "identity_held", detail)


def deleted_but_banned(app: App, external_id: str) -> Player | None:
    """Find the deleted player whose ban still holds one of an app's external ids."""
    held = Player.objects.filter(holds__digest=_digest(app.pk, external_id))
    return held.filter(deleted_at__isnull=False, banned_at__isnull=False).first()


def forget_lapsed_holds(*, now: datetime) -> None:
    Hold.objects.exclude(_in_force(now)).delete()


def _address_held() -> ApiError:
    detail = say("This address cannot be used at present. Ask whoever runs this server.")
    return refusal("forbidden", "address_held", detail)


def _is_held(digest: str, asker: Asker, now: datetime) -> bool:
    holds = Hold.objects.filter(_in_force(now), within(asker, "player__community"), digest=digest)
    own = asker.pk if isinstance(asker, Player) else None
    return bool(set(holds.values_list("player", flat=True)) - {own})


def _in_force(now: datetime) -> Q:
    return Q(player__banned_at__isnull=False) | Q(player__suspended_until__gt=now)


def _address_digest(address: str) -> str:
    return _digest(_mailbox(address))


def _unverified_digest(address: str) -> str:
    return _digest("unverified", "address", _mailbox(address))


def _mailbox(address: str) -> str:
    """Ignore letter case and a `+tag`, which reach the same mailbox."""
    name, _, domain = address.casefold().rpartition("@")
    return f"{name.partition('+')[0]}@{domain}"


def _digest(*parts: str | int) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
