"""Quick pairing, which seats together the players who asked for the same match.

Those of one community who asked for the same match are a pool. Whoever changes lobbies in a pool
holds its lock, so two who ask at once always meet, and two matches can be locked together without a
deadlock.
"""

import zlib
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import connection, transaction
from django.db.models import Exists, F, OuterRef, Q

from games.bots import DEFAULT_LEVEL
from games.lobby.creating import SeatWish, Setup, check_setup, create_match
from games.lobby.models import Wish
from games.lobby.seating import admits, drop_the_gone, take_seat, vacate
from games.lobby.starting import start_pairing_with_bots
from games.lobby.wishes import lobbies_for
from games.matches.finding import find_match
from games.matches.models.clock import Clock, Pace
from games.matches.models.match import Match, Seat
from games.matches.models.vacations import Vacation
from games.matches.views.rulebook import PRESETS
from games.ratings.profiles import rating_for
from games.rules.options import Rules
from players.directory.communities import community_of
from players.models import Player
from uno_api.api.errors import ApiError, invalid
from uno_api.language.sentences import say

_BATCH = 50
# This is the first key of the advisory locks that this module takes.
_PAIRING_LOCKS = 0x50414952

POOL_CLOCKS: dict[Pace, Clock] = {
    "live": Clock(turn_seconds=30, break_seconds=5),
    "correspondence": Clock(),
}
POOL_BANKS: dict[Pace, int] = {"live": 60, "correspondence": 3 * 86_400}
POOL_PRESETS = tuple(preset["name"] for preset in PRESETS)


@transaction.atomic
def pair(
    *,
    player: Player,
    seats: int,
    pace: Pace,
    preset: str,
    rated: bool,
    bank: bool = False,
    rating_range: int | None = None,
    bot_after_seconds: int | None = None,
    bot_level: str = DEFAULT_LEVEL,
    entropy: str | None = None,
    now: datetime,
) -> Match:
    """Seat a player with others or in a new lobby. Asking again changes their range and bots."""
    takes_bots = bot_after_seconds is not None
    setup = _setup(seats, pace, preset, rated=rated, bank=bank, takes_bots=takes_bots)
    if community := community_of(player):
        setup = setup._replace(pool=f"{setup.pool} in {community}")
    _lock_pool(setup.pool)
    held = player.seats.filter(status="waiting", match__pool=setup.pool).first()
    wish = (held and _locked_wish(held)) or Wish(pool=setup.pool, since=now)
    wish.rating, wish.rating_range = rating_for(player, pace, setup.rules), rating_range
    wish.bot_level, wish.bots_at = bot_level, None
    if bot_after_seconds is not None:
        wish.bots_at = wish.since + timedelta(seconds=bot_after_seconds)
    match = _place(wish, player, setup, entropy, now)
    if match.status == "waiting" and wish.bots_at and wish.bots_at <= now:
        start_pairing_with_bots(match, bot_level, now)
    return match


def _setup(
    seats: int, pace: Pace, preset: str, *, rated: bool, bank: bool, takes_bots: bool
) -> Setup:
    [options] = [one["rules"] for one in PRESETS if one["name"] == preset]
    rules = Rules.from_json(options)
    if rules.jump_in and pace != "live":
        detail = say("This preset has `jump_in`, which needs the live `pace`.")
        raise invalid("preset", detail, "jump_in_needs_live_pace")
    if rated and takes_bots:
        raise invalid("bot_after_seconds", say("A `rated` match has no bots."), "rated_with_bots")
    # At a larger table, one player's bots would be forced on others who asked for people.
    marks = [
        "rated" if rated else "casual",
        *["bank"] * bank,
        *["bots"] * (takes_bots and seats > 2),
    ]
    setup = Setup(
        seats=[SeatWish("me"), *[SeatWish("open")] * (seats - 1)],
        rules=rules,
        clock=POOL_CLOCKS[pace]._replace(bank_seconds=POOL_BANKS[pace] if bank else 0),
        visibility="public",
        rated=rated,
        pool=" ".join([pace, str(seats), preset, *marks]),
    )
    check_setup(setup)
    return setup


def _lock_pool(pool: str) -> None:
    """Hold the pool's lock until the transaction ends. SQLite's transactions need none."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            keys = [_PAIRING_LOCKS, zlib.crc32(pool.encode()) % 2**31]
            cursor.execute("SELECT pg_advisory_xact_lock(%s::int, %s::int)", keys)


def _locked_wish(seat: Seat) -> Wish | None:
    """Lock a seat's lobby, and return the seat's wish if the same player still waits there."""
    match = find_match(str(seat.match_id), lock=True)
    if match.snapshot.seat_of(seat.player_id) != seat.number:
        return None
    return match.wishes.filter(seat=seat.number).first()


def _place(wish: Wish, player: Player, setup: Setup, entropy: str | None, now: datetime) -> Match:
    """Seat the player in the best lobby. One whose company still suits them stays."""
    own = wish.match if wish.pk and admits(wish.match, player, wish, now) else None
    has_company = own is not None and len(own.snapshot.people) > 1
    better = None if has_company else _lock_best_lobby(wish, player, setup.clock.pace, now)
    match = better or own or create_match(creator=player, setup=setup, now=now)
    return _seat(wish, player, match, entropy, now)


def _lock_best_lobby(wish: Wish, player: Player, pace: Pace, now: datetime) -> Match | None:
    for match_id in lobbies_for(wish, player, pace, now):
        match = find_match(str(match_id), lock=True)
        if admits(match, player, wish, now):
            return match
    return None


def _seat(wish: Wish, player: Player, match: Match, entropy: str | None, now: datetime) -> Match:
    """Seat the player in a locked lobby, and free their seat in the one that they waited in."""
    if wish.pk and (former := wish.match) != match:
        entropy = entropy or former.entropy[wish.seat]
        if former.status == "waiting" and former.snapshot.seat_of(player.pk) is not None:
            vacate(former, wish.seat, now)
        # Freeing the seat has deleted the row.
        wish.pk = None
    return take_seat(match, player, now, entropy=entropy, wish=wish)


def seat_bots(*, now: datetime) -> None:
    """Start the pairings in which someone has waited for as long as they asked to."""
    due = Wish.objects.filter(bots_at__lte=now)
    for match_id in list(due.order_by("bots_at").values_list("match", flat=True)[:_BATCH]):
        with transaction.atomic():
            match = find_match(str(match_id), lock=True)
            drop_the_gone(match, now)
            if first := due.filter(match=match).order_by("bots_at").first():
                start_pairing_with_bots(match, first.bot_level, now)


def regroup(*, now: datetime) -> None:
    """Pair correspondence players whom a vacation, a block or a first match no longer keeps apart.

    Live players are never moved, since they are watching the lobby that they were given.
    """
    waiting = Seat.objects.filter(status="waiting", kind="human", match__pace="correspondence")
    waiting = waiting.filter(match__visibility="public", match__ended_at=None)
    wishes = Wish.objects.filter(match=OuterRef("match"), seat=OuterRef("number"))
    away = Vacation.objects.filter(ends_at__gt=now).values("player")
    alone = Q(match__open_seats=F("match__seat_count") - 1)
    for seat in list(waiting.filter(Exists(wishes), ~alone, player__in=away)[:_BATCH]):
        _stand_aside(seat, now)

    rivals = Wish.objects.filter(pool=OuterRef("pool")).exclude(match=OuterRef("match"))
    theirs = waiting.filter(alone, match=OuterRef("match")).exclude(player__in=away)
    turns = Wish.objects.filter(Exists(theirs), Exists(rivals))
    batch = list(turns.order_by(F("tried_at").asc(nulls_first=True), "-since", "-pk")[:_BATCH])
    for wish in batch:
        with suppress(ApiError):
            _move_over(wish, now)
        Wish.objects.filter(pk=wish.pk).update(tried_at=now)


@transaction.atomic
def _stand_aside(seat: Seat, now: datetime) -> None:
    """Move an absent player out of a lobby, where they would keep the others from being paired."""
    if (wish := _locked_wish(seat)) and len(wish.match.snapshot.people) > 1:
        vacate(wish.match, seat.number, now)


def _move_over(found: Wish, now: datetime) -> None:
    """Move someone who waits alone to another lobby. The long search is made with no lock held."""
    seat = Seat.objects.select_related("player").get(match=found.match_id, number=found.seat)
    if (player := seat.player) is None:
        return
    for match_id in lobbies_for(found, player, "correspondence", now, thorough=True)[:1]:
        with transaction.atomic():
            _lock_pool(found.pool)
            wish, match = _locked_wish(seat), find_match(str(match_id), lock=True)
            if wish and len(wish.match.snapshot.people) == 1 and admits(match, player, wish, now):
                _seat(wish, player, match, None, now)
