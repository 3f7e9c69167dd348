"""Deleting an account, when its player asks or when it is a guest's that was never used."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from games.blocks.models import Block
from games.friends.befriending import end_friendships
from games.history.sharing import shares_of
from games.lobby.unseating import give_up_seat
from games.matches.each_match import in_each_match, open_seats
from games.matches.models.match import Seat
from games.matches.models.orders import StandingOrders
from games.matches.models.tournament_links import Insider
from games.moderation.measures import clear_texts
from players.accounts.changing import erase_account, erase_belongings
from players.models import GUEST, Player, Receiver, Token

IDLE_AFTER = timedelta(days=90)
BATCH = 200


def delete_account(*, player: Player, now: datetime) -> None:
    with transaction.atomic():
        erase_account(player=player, complained_of=_was_complained_of(player), now=now)
        _erase_from_games(player)
    in_each_match(open_seats(player), give_up_seat, player, now)
    erase_stragglers(player, now)


def _was_complained_of(player: Player) -> bool:
    blocks = Block.objects.filter(blocked=player)
    return blocks.exists() or player.reported_in.exists() or player.measures.exists()


def _erase_from_games(player: Player) -> None:
    Block.objects.filter(Q(player=player) | Q(blocked=player)).delete()
    end_friendships(player)
    player.vacations.all().delete()
    player.no_shows.all().delete()
    # Their reports of others stay in the queue, without their words.
    player.reports.update(text="")
    shares_of(player).delete()
    StandingOrders.objects.filter(player=player).delete()


def erase_stragglers(player: Player, now: datetime) -> None:
    """Erase their texts, and whatever a request that was under way has stored since."""
    erase_belongings(player)
    _erase_from_games(player)
    clear_texts(player=player, now=now)


def forget_idle_guests(*, after: int, now: datetime) -> int | None:
    """Delete one batch of idle guests, and return the id to go on from if there may be more.

    Each bare row stays, since the history of a lobby that the guest left still refers to it.
    """
    ids = list(_idle(now).filter(pk__gt=after).order_by("pk").values_list("pk", flat=True)[:BATCH])
    for player_id in ids:
        with transaction.atomic():
            # The guest may have come back since the list was made.
            if guest := _idle(now).select_for_update(no_key=True).filter(pk=player_id).first():
                delete_account(player=guest, now=now)
    return ids[-1] if len(ids) == BATCH else None


def _idle(now: datetime) -> QuerySet[Player]:
    """Find the guests who never played, and have not been seen for a long time."""
    theirs = Q(player=OuterRef("pk"))
    dealt_or_waiting = ~Q(status="aborted") | Q(match__rounds__number=1)
    return Player.objects.filter(
        ~Exists(Token.objects.filter(theirs, last_used_at__gte=now - IDLE_AFTER)),
        ~Exists(Seat.objects.filter(theirs, dealt_or_waiting)),
        # A tournament that they follow may start later than that, or show their name for good.
        ~Exists(Insider.objects.filter(theirs)),
        # With a verified address, a guest can still get a password.
        ~Exists(Receiver.objects.filter(theirs, channel="email")),
        created_at__lt=now - IDLE_AFTER,
        deleted_at=None,
        banned_at=None,
        merged_into=None,
        **GUEST,
    )
