"""Giving a player a name that nobody could take for another's."""

from datetime import datetime, timedelta

from django.db import IntegrityError, transaction

from players.accounts import hooks
from players.accounts.models import NameClaim
from players.directory import names
from players.directory.communities import within
from players.directory.models import Player
from uno_api.api.errors import ApiError, invalid
from uno_api.language.sentences import say

HELD_FOR = timedelta(days=90)
# Without a cap, one match and many renames would keep any number of names from everyone else.
MOST_HELD = 5


def username_taken() -> ApiError:
    return ApiError(
        "username_taken",
        say("That username is taken, reserved, or too like another. Choose another."),
    )


def check_username(player: Player, username: str) -> None:
    if not names.is_well_formed(username):
        raise invalid(
            "username",
            # Translators: "It" is a username.
            say("It holds an invisible character, or one that is out of place."),
            "invisible",
        )
    refused = names.is_reserved(username) or names.holds_refused_word(username)
    if refused and not names.skeletons(username) & _claimed(player):
        raise username_taken()


def check_display_name(name: str) -> None:
    if names.is_blank(name):
        raise invalid(
            "display_name",
            # Translators: "It" is a display name.
            say("It must show something. To have none, leave it empty."),
            "shows_nothing",
        )
    if names.holds_refused_word(name):
        # Translators: "It" is a display name.
        detail = say("It holds a word that this server refuses.")
        raise invalid("display_name", detail, "refused_word")


def claim_username(*, player: Player, now: datetime) -> None:
    """Reserve the username that the player has just been saved with, in the same transaction."""
    wanted = names.skeletons(player.username) if player.username else set()
    NameClaim.objects.filter(skeleton__in=wanted, held_until__lte=now).delete()
    _let_go(player, wanted, now)
    player.name_claims.filter(skeleton__in=wanted).update(held_until=None)
    new = wanted - _claimed(player)
    if NameClaim.objects.filter(within(player), skeleton__in=new).exists():
        raise username_taken()
    try:
        with transaction.atomic():
            NameClaim.objects.bulk_create(
                NameClaim(
                    skeleton=skeleton, player=player, community_id=player.community_id, since=now
                )
                for skeleton in sorted(new)
            )
    except IntegrityError:
        raise username_taken() from None


def leave_username(*, player: Player, always_hold: bool, now: datetime) -> None:
    """Hold or free the username of a player who is being deleted."""
    if always_hold:
        player.name_claims.filter(held_until=None).update(held_until=now + HELD_FOR)
    else:
        _let_go(player, set(), now)


def _claimed(player: Player) -> set[str]:
    return set(player.name_claims.values_list("skeleton", flat=True)) if player.pk else set()


def _let_go(player: Player, kept: set[str], now: datetime) -> None:
    former = player.name_claims.filter(held_until=None).exclude(skeleton__in=kept)
    if (since := min(former.values_list("since", flat=True), default=None)) is None:
        return
    held = player.name_claims.filter(held_until__gt=now).exclude(skeleton__in=kept)
    under_cap = held.values("held_until").distinct().count() < MOST_HELD
    if under_cap and hooks.has_met_others(player, since):
        former.update(held_until=now + HELD_FOR)
    else:
        former.delete()


def forget_lapsed_claims(*, now: datetime) -> None:
    NameClaim.objects.filter(held_until__lte=now).delete()
