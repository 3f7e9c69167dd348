"""Merging a guest into an account. The player is marked first, and then each match follows."""

from datetime import datetime

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.accounts.tournaments import take_entries
from games.blocks.models import Block
from games.friends.befriending import pass_friends_on
from games.history.sharing import shares_of
from games.matches.clocks.vacations import follow_vacations
from games.matches.finding import find_match
from games.matches.models.match import Match, Seat, add_apps
from games.matches.models.orders import StandingOrders
from games.matches.models.snapshot import ENDED
from games.matches.moves import apply_queue
from games.matches.orders.giving import follow_account_orders
from games.ratings.statistics import recounted
from players.auth.tokens import find_token, lock_token
from players.directory.communities import is_within
from players.directory.finding import lock_player
from players.directory.suspension import refuse_if_suspended
from players.idempotency.keys import pass_keys_on
from players.models import Player
from uno_api.api.errors import invalid, refusal
from uno_api.language.sentences import marked, say
from uno_api.workers.wakeups import wake_on_commit

# This many matches are handed over in the request, and then in each sweep.
MERGED_AT_ONCE = 200
_NO_TOKEN = marked("This token is wrong or revoked, or its guest has been merged already.")


def hand_seat_over(match: Match, guest: Player, account: Player) -> None:
    """Give a guest's seat in a locked match to the account, and record the guest as its alias."""
    with recounted(match, newcomer=account.pk):
        earlier = [old for old, new in (match.aliases or {}).items() if new == guest.pk]
        match.aliases = (match.aliases or {}) | dict.fromkeys([*earlier, str(guest.pk)], account.pk)
        match.snapshot = match.unpack(match.state)
    if match.status != "waiting":
        add_apps(match, [account.app_id])
    match.save(update_fields=["aliases", "apps"])
    match.seats.filter(player=guest).update(player=account)
    match.queue.filter(player=guest).update(player=account)
    # This runs under the match's lock, so a move that was under way has stored its key.
    pass_keys_on(guest=guest, account=account)
    guest.notifications.filter(match_id=match.pk).update(player=account)
    wake_on_commit(match_id=match.pk, player_ids=[account.pk])


@transaction.atomic
def make_alias(*, account: Player, secret: str, now: datetime) -> Player:
    """Make the token's guest an alias of the account, and move everything but their matches."""
    token = find_token(secret)
    if token is None or token.has_expired(now) or token.player.banned_at:
        raise invalid("token", say(_NO_TOKEN), "no_such_guest")
    # The players are locked in order of id, so that two merges cannot deadlock.
    both = sorted([account, token.player], key=lambda one: one.pk)
    locked = {one.pk: lock_player(one) for one in both}
    account, guest = locked[account.pk], locked[token.player_id]
    if not lock_token(token):
        raise invalid("token", say(_NO_TOKEN), "no_such_guest")
    if account.is_guest:
        raise refusal(
            "forbidden",
            "merge_into_guest",
            say("Sign in to an account first. A guest cannot take another in."),
        )
    if not guest.is_guest:
        raise refusal(
            "forbidden",
            "not_a_guest",
            say("That is an account's token. Only a guest can be merged."),
        )
    if not is_within(guest, account):
        raise refusal(
            "forbidden",
            "guest_of_another_community",
            say("A guest cannot be merged into an app's own community."),
        )
    refuse_if_suspended(guest, now)
    if shared := guest.seats.filter(_shared_with(account)).exclude(status__in=ENDED).first():
        detail = say(
            "You and this guest both have a seat or an invitation in match {match_id}."
            " Finish or leave it, and then merge.",
            match_id=str(shared.match_id),
        )
        raise refusal("merge_conflict", "in_one_match", detail)
    guest.tokens.all().delete()
    guest.receivers.all().delete()
    guest.changes.all().delete()
    StandingOrders.objects.filter(player=guest).delete()
    if guest.locale and not (account.locale or account.app_id):
        account.locale = guest.locale
        account.save(update_fields=["locale"])
    _move_blocks(guest, account)
    pass_friends_on(guest=guest, account=account, now=now)
    _move_record(guest, account)
    _withdraw_links_left_behind(guest, account)
    Player.objects.filter(Q(pk=guest.pk) | Q(merged_into=guest)).update(
        merged_into=account, unsettled_since=now, email=""
    )
    take_entries(account=account, guest=guest, now=now)
    return account


def _shared_with(account: Player) -> Exists:
    return Exists(Seat.objects.filter(match=OuterRef("match"), player=account))


def _move_blocks(guest: Player, account: Player) -> None:
    """Move blocks in both directions, so that a merge is no way out of being blocked."""
    blocks = Block.objects.filter(Q(player=guest) | Q(blocked=guest))
    for block in blocks:
        pair = [account.pk if pk == guest.pk else pk for pk in (block.player_id, block.blocked_id)]
        if pair[0] != pair[1]:
            made = {"created_at": block.created_at}
            Block.objects.get_or_create(player_id=pair[0], blocked_id=pair[1], defaults=made)
    blocks.delete()
    if account.blocks.exists():
        Player.objects.filter(pk=account.pk).update(has_blocks=True)


def _move_record(guest: Player, account: Player) -> None:
    """Move reports and measures, so that a merge escapes neither a ban nor a warning."""
    guest.reported_in.update(player=account)
    guest.reports.update(reporter=account)
    guest.measures.update(player=account)


def _withdraw_links_left_behind(guest: Player, account: Player) -> None:
    """Delete the share links of seats that stay the guest's, since nobody could withdraw them."""
    theirs = Seat.objects.filter(Q(player=account) | Q(player__in=account.aliases.values("pk")))
    shares_of(guest).filter(Exists(theirs.filter(match=OuterRef("match")))).delete()


def seats_to_hand_over(guest: Player) -> QuerySet[Seat]:
    """List the seats to move, unfinished first. An ended match that both played is left out."""
    assert guest.merged_into is not None
    seats = guest.seats.exclude(_shared_with(guest.merged_into), status__in=ENDED)
    return seats.order_by(F("match__ended_at").desc(nulls_first=True))


@transaction.atomic
def hand_over(*, match_id: str, guest: Player, now: datetime) -> bool:
    """Hand one seat over. Return False if a race has left the account unable to play it."""
    match, account = find_match(match_id, lock=True), Player.objects.get(aliases=guest)
    apply_queue(match, now)
    if guest.pk not in match.snapshot.player_ids:
        return True
    gone = (account.deleted_at or account.banned_at) and match.status not in ENDED
    if gone or account.pk in match.snapshot.player_ids:
        return False
    hand_seat_over(match, guest, account)
    follow_vacations(match, now)
    follow_account_orders(match, account, now)
    return True


def follow_merges(*, account: Player, now: datetime) -> None:
    """Hand over a first batch of matches. `settling.settle_accounts` does the rest."""
    for guest in account.aliases.filter(unsettled_since__isnull=False):
        seats = seats_to_hand_over(guest)[:MERGED_AT_ONCE]
        for match_id in list(seats.values_list("match_id", flat=True)):
            hand_over(match_id=str(match_id), guest=guest, now=now)
