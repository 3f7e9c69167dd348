"""Keeping a wish for each person in a pairing, and finding the lobbies that suit one."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Abs

from games.lobby.choosing import Waiter, best_first
from games.lobby.models import Wish
from games.matches.access import has_a_block_with
from games.matches.hooks import Change
from games.matches.models.clock import Pace
from games.matches.models.match import Match, Seat
from games.matches.models.snapshot import IN_PLAY
from games.matches.models.vacations import Vacation
from games.ratings.profiles import rating_for
from players.models import Player

# A search reads this many of the next higher ratings, of the next lower, and of the oldest wishes.
WINDOW = 30


def wish_for_anyone(player: Player, match: Match, now: datetime) -> Wish:
    """Make the wish of someone who joins a pairing from the list of public matches."""
    rating = rating_for(player, match.clock.pace, match.rules)
    return Wish(pool=match.pool, rating=rating, since=now)


def keep_wish(wish: Wish, match: Match, seat: int) -> None:
    wish.match, wish.seat = match, seat
    wish.save()


def drop_wishes(change: Change) -> None:
    """Delete the wishes of those who no longer wait in a pairing."""
    match = change.match
    if match.pool and change.before and change.before.status == "waiting":
        waiting = match.snapshot.people if match.status == "waiting" else []
        match.wishes.exclude(seat__in=waiting).delete()


def within_range(wish: Wish, lobbies: QuerySet[Match]) -> QuerySet[Match]:
    """Keep the lobbies in which everyone else's rating and range agree with this wish."""
    others = Wish.objects.filter(match=OuterRef("pk")).exclude(pk=wish.pk)
    too_far = Q(gap__gt=F("rating_range"))
    if wish.rating_range is not None:
        too_far |= Q(gap__gt=wish.rating_range)
    strangers = others.alias(gap=Abs(F("rating") - wish.rating)).filter(too_far)
    return lobbies.filter(~Exists(strangers))


def admitting(
    wish: Wish, player: Player, lobbies: QuerySet[Match], now: datetime
) -> QuerySet[Match]:
    """Keep the lobbies in which this player may be paired with everyone who waits."""
    at_table = Seat.objects.filter(match=OuterRef("pk"))
    away = Vacation.objects.filter(ends_at__gt=now).values("player")
    on_vacation = Exists(at_table.filter(player__in=away)) | Exists(away.filter(player=player))
    running = player.seats.filter(
        status__in=IN_PLAY, left="", match__rated=True, match__pace="correspondence"
    ).exclude(match__pool="")
    rivals = Seat.objects.filter(match__in=running.values("match"), left="").values("player")
    met_again = Q(Exists(at_table.filter(player__in=rivals)), rated=True)
    unfit = Q(on_vacation | met_again, pace="correspondence")
    return within_range(wish, lobbies).exclude(unfit).exclude(has_a_block_with(player.pk))


def lobbies_for(
    wish: Wish, player: Player, pace: Pace, now: datetime, *, thorough: bool = False
) -> list[UUID]:
    """List other lobbies that suit a wish, the best first.

    The search reads three short runs of an index, so its cost does not depend on how many wait. A
    `thorough` one goes on past those who do not suit, and may read the whole pool.
    """
    pool = Wish.objects.filter(pool=wish.pool).exclude(match=wish.match_id)
    if thorough:
        own_lobby = Match.objects.filter(pk=OuterRef("match"))
        pool = pool.filter(Exists(admitting(wish, player, own_lobby, now)))
    runs: list[QuerySet[Any]] = [
        pool.filter(rating__gte=wish.rating).order_by("rating", "pk"),
        pool.filter(rating__lt=wish.rating).order_by("-rating", "-pk"),
        pool.order_by("since"),
    ]
    waiters = [Waiter(*row) for run in runs for row in run.values_list(*Waiter._fields)[:WINDOW]]
    ranked = best_first(waiters, wish.rating, wish.rating_range, pace, now)
    if not (ids := list(dict.fromkeys(waiter.match_id for waiter in ranked))):
        return []
    suited = admitting(wish, player, Match.objects.filter(pk__in=ids), now)
    return sorted(suited.values_list("pk", flat=True), key=ids.index)
