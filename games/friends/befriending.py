"""Asking for a friendship, agreeing to one and ending one."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q

from games.blocks.finding import kept_from
from games.friends.models import Friendship, FriendStatus
from players.auth.online import start_tracking
from players.directory.finding import no_such_player
from players.directory.suspension import refuse_if_suspended
from players.models import Player
from players.notifications.writing import Notice, notify
from uno_api.api.errors import invalid, refusal
from uno_api.api.limits import spend
from uno_api.language.sentences import say

_MIRRORED: dict[str, FriendStatus] = {"friend": "friend", "asked": "asking", "asking": "asked"}


@transaction.atomic
def befriend(*, player: Player, other: Player, now: datetime) -> Friendship:
    """Ask another player, or agree if they have asked. Repeating it changes nothing."""
    if other == player:
        raise invalid("username", say("You cannot be your own friend."), "own_friend")
    player, other = _lock_both(player, other)
    if player.deleted_at or player.merged_into_id:
        detail = say("This token has been revoked. Sign in again.")
        raise refusal("unauthenticated", "token_revoked", detail)
    if other.deleted_at or other.merged_into_id or other.banned_at:
        raise no_such_player()
    _refuse_across_a_block(player, other)
    own = player.friendships.filter(other=other).first()
    if own is None:
        refuse_if_suspended(player, now)
        spend("friend_requests_per_player", player.pk)
        _tell_of_request(player, other, now)
        own = _store(player.pk, other.pk, "asked", now)
    elif own.status == "asking":
        own = _store(player.pk, other.pk, "friend", now)
    start_tracking(player, now)
    own.other = other
    return own


@transaction.atomic
def unfriend(*, player: Player, other: Player) -> None:
    """Withdraw a request, decline one or end a friendship. Nobody is told."""
    _lock_both(player, other)
    end_friendship(player, other)


def end_friendship(player: Player, other: Player) -> None:
    """Delete both rows. The caller holds the lock on at least one of the players."""
    Friendship.objects.filter(
        Q(player=player, other=other) | Q(player=other, other=player)
    ).delete()


def end_friendships(player: Player) -> None:
    Friendship.objects.filter(Q(player=player) | Q(other=player)).delete()


def pass_friends_on(*, guest: Player, account: Player, now: datetime) -> None:
    """Give a guest's friends and requests to the account. The caller has locked both.

    Call it after their blocks have been merged, since those end friendships of either.
    """
    held = dict(account.friendships.values_list("other", "status"))
    rows = list(guest.friendships.exclude(other=account))
    end_friendships(guest)
    for row in rows:
        # If the two stand differently with someone, then each side has asked or agreed.
        agreed = held.get(row.other_id, row.status) != row.status
        _store(account.pk, row.other_id, "friend" if agreed else row.status, row.created_at)
    apart = kept_from(account.pk, [*held, *(row.other_id for row in rows)])
    for other in Player.objects.filter(pk__in=apart):
        end_friendship(account, other)
    guest.notifications.filter(kind="friend_request").update(player=account)
    if rows:
        start_tracking(account, now)


def _lock_both(player: Player, other: Player) -> tuple[Player, Player]:
    """Lock two players in order of id, so that two who ask each other at once cannot deadlock."""
    both = Player.objects.select_for_update(no_key=True).filter(pk__in=[player.pk, other.pk])
    locked = {one.pk: one for one in both.order_by("pk")}
    return locked[player.pk], locked[other.pk]


def _refuse_across_a_block(player: Player, other: Player) -> None:
    if player.blocks.filter(blocked=other).exists():
        detail = say("You have blocked this player. Unblock them first.")
        raise refusal("forbidden", "blocked_by_you", detail)
    if other.blocks.filter(blocked=player).exists():
        detail = say("This player does not accept your invitations.")
        raise refusal("forbidden", "not_accepting", detail)


def _tell_of_request(player: Player, other: Player, now: datetime) -> None:
    """Notify once for as long as notifications are kept, however often the request is renewed."""
    if not other.notifications.filter(about_player_id=player.public_id).exists():
        notice = Notice(other.pk, "friend_request", None, 0, None, about_player_id=player.public_id)
        notify([notice], now=now)


def _store(player_id: int, other_id: int, status: str, at: datetime) -> Friendship:
    """Write both rows, and return the first player's."""
    rows = [
        Friendship(player_id=player_id, other_id=other_id, status=status, created_at=at),
        Friendship(player_id=other_id, other_id=player_id, status=_MIRRORED[status], created_at=at),
    ]
    Friendship.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["player", "other"], update_fields=["status"]
    )
    return rows[0]
