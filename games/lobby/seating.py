"""Taking a seat in a lobby, and giving it up."""

import hmac
from datetime import datetime

from django.db import transaction

from games.blocks.finding import kept_from
from games.lobby.creating import require_accounts, require_under_match_limit, start_if_ready
from games.lobby.models import Wish
from games.lobby.presence import (
    call_the_gone,
    gone_from,
    start_afresh,
    watch_people,
    watches_presence,
)
from games.lobby.wishes import admitting, keep_wish, wish_for_anyone, within_range
from games.matches.access import may_see
from games.matches.clocks.deadlines import with_fresh_clock
from games.matches.clocks.vacations import follow_vacations
from games.matches.finding import (
    match_within,
    no_such_match,
    out_of_sight,
    read_code,
    visible_match,
)
from games.matches.models.events import AbortReason
from games.matches.models.match import Match
from games.matches.models.snapshot import IN_PLAY, OPEN, Occupant
from games.matches.moves import apply_queue
from games.matches.playing import require_status
from games.rules import leaving
from games.rules.events import Event
from games.store.recording import Cause, record
from players.auth.presence import watch
from players.directory.suspension import refuse_if_suspended
from players.models import Player
from uno_api.api.errors import ApiError, invalid, refusal
from uno_api.api.times import rfc3339
from uno_api.language.sentences import say


@transaction.atomic
def join(
    *,
    match_id: str,
    player: Player,
    code: str | None = None,
    seat: int | None = None,
    entropy: str | None = None,
    now: datetime,
) -> Match:
    match = match_within(match_id, player, lock=True)
    has_code = hmac.compare_digest(read_code(code or "").encode(), match.invite_code.encode())
    if not (has_code or may_see(match, player.pk)):
        raise out_of_sight(match, player)
    return take_seat(match, player, now, seat=seat, entropy=entropy)


def take_seat(
    match: Match,
    player: Player,
    now: datetime,
    *,
    seat: int | None = None,
    entropy: str | None = None,
    wish: Wish | None = None,
) -> Match:
    """Seat a player who may join, with their `wish` in a pairing. The caller has locked it."""
    apply_queue(match, now)
    if watching := match.status == "waiting" and watches_presence(match):
        watch(player, now)
    if (held := match.snapshot.seat_of(player.pk)) is not None:
        _confirm_seat(match, held, entropy, wish, now)
        return match
    wish = (wish or wish_for_anyone(player, match, now)) if match.pool else None
    unwelcome = _require_welcome(match, player, wish, now)
    snapshot = match.snapshot
    invited = snapshot.seat_of(player.pk, "invite")
    seat = _choose_seat(match, wanted=seat, invited=invited)
    events: list[Event] = []
    if invited is not None and invited != seat:
        snapshot = snapshot.with_seat(invited, OPEN)
        events.append({"type": "seat_freed", "seat": invited})
    snapshot = snapshot.with_seat(seat, Occupant("human", player.pk))
    events.append({"type": "player_joined", "seat": seat, "player_id": str(player.public_id)})
    events += add_entropy(match, seat, entropy)
    if match.ready_check:
        start_afresh(match, seat)
    # Those who are gone from a pairing have lost their seats instead.
    gone = watching and not match.pool and _someone_is_gone(match, now)
    if not gone:
        snapshot = start_if_ready(match, snapshot, events, now)
    record(match, snapshot, events, cause_of("join", seat, entropy), now)
    if wish and match.status == "waiting":
        keep_wish(wish, match, seat)
    if gone and match.auto_start:
        call_the_gone(match, now)
    for other, occupant in enumerate(snapshot.seats):
        if occupant.player_id in unwelcome:
            vacate(match, other, now)
    return match


def _confirm_seat(
    match: Match, seat: int, entropy: str | None, wish: Wish | None, now: datetime
) -> None:
    """Take a repeated join, which may bring new entropy or a new wish, or end a timeout."""
    if match.status == "waiting" and (added := add_entropy(match, seat, entropy)):
        record(match, match.snapshot, added, cause_of("join", seat, entropy), now)
    if wish:
        keep_wish(wish, match, seat)
    _return_to_seat(match, seat, now)


def _someone_is_gone(match: Match, now: datetime) -> bool:
    watch_people(match)
    return bool(gone_from(match, now))


def _require_welcome(match: Match, player: Player, wish: Wish | None, now: datetime) -> set[int]:
    """Refuse a player who may not join, and return the invitees whom a block parts from them."""
    snapshot = match.snapshot
    apart = kept_from(player.pk, snapshot.player_ids)
    sitting = any(snapshot.seat_of(other) is not None for other in apart)
    if sitting or (apart and player.pk not in snapshot.player_ids):
        raise no_such_match()
    fit = wish is None or admits(match, player, wish, now)
    require_lobby(match)
    if wish and not fit and not within_range(wish, Match.objects.filter(pk=match.pk)).exists():
        detail = say("Someone in this pairing asked for players closer to their own rating.")
        raise refusal("forbidden", "outside_rating_range", detail)
    if not fit:
        detail = say(
            "Nobody is paired on vacation, or for a second rated match beside their first."
        )
        raise refusal("forbidden", "unfit_to_pair", detail)
    refuse_if_suspended(player, now)
    require_under_match_limit(player)
    if match.rated:
        require_accounts([player])
    return apart


def admits(match: Match, player: Player, wish: Wish, now: datetime) -> bool:
    """Say whether a locked pairing has a place for this player, after dropping the absent."""
    drop_the_gone(match, now)
    this_one = Match.objects.filter(pk=match.pk, status="waiting")
    if match.snapshot.seat_of(player.pk) is not None:
        return within_range(wish, this_one).exists()
    return admitting(wish, player, this_one, now).exists()


def drop_the_gone(match: Match, now: datetime) -> None:
    """Free the seats of the people who are gone from a pairing. The caller has locked it."""
    if match.status != "waiting" or match.pace != "live":
        return
    gone = gone_from(match, now)
    if len(gone) == len(match.snapshot.people):
        abort(match, "expired", Cause("server", None, {"type": "expire"}), now)
        return
    for seat in gone:
        vacate(match, seat, now)


def cause_of(action: str, seat: int, entropy: str | None) -> Cause:
    return Cause("player", seat, {"type": action, **({"entropy": entropy} if entropy else {})})


def add_entropy(match: Match, seat: int, entropy: str | None) -> list[Event]:
    if not entropy or entropy == match.entropy[seat]:
        return []
    match.entropy[seat] = entropy
    return [{"type": "entropy_added", "seat": seat, "entropy": entropy}]


def _choose_seat(match: Match, *, wanted: int | None, invited: int | None) -> int:
    seats = match.snapshot.seats
    if invited is not None and wanted in (None, invited):
        return invited
    if wanted is None:
        if OPEN not in seats:
            raise ApiError("match_full", say("Every seat is taken or kept for an invited player."))
        return seats.index(OPEN)
    if wanted >= len(seats):
        detail = say("This match has seats 0 to {last}.", last=len(seats) - 1)
        raise invalid("seat", detail, "no_such_seat")
    if seats[wanted] != OPEN:
        detail = say("Seat {seat} is not open. Pick another, or name none.", seat=wanted)
        raise refusal("match_full", "seat_not_open", detail, field="seat")
    return wanted


def _return_to_seat(match: Match, seat: int, now: datetime) -> None:
    snapshot = match.snapshot
    if snapshot.game is None or snapshot.game.left[seat] is None:
        return
    if snapshot.game.left[seat] == "resigned":
        raise ApiError("match_started", say("You resigned from this match, which is final."))
    require_status(match, *IN_PLAY)
    game, events = leaving.come_back(snapshot.game, seat)
    snapshot = snapshot._replace(game=game)
    if game.to_move == seat:
        snapshot = with_fresh_clock(snapshot, match.clock, match.time_of_move(now))
        events.append({"type": "clock_moved", "deadline": rfc3339(snapshot.deadline)})
    record(match, snapshot, events, Cause("player", seat, {"type": "come_back"}), now)
    follow_vacations(match, now)


@transaction.atomic
def leave(*, match_id: str, player: Player, now: datetime) -> Match:
    match = visible_match(match_id, player, lock=True)
    seat = match.snapshot.seat_of(player.pk)
    if seat is None:
        seat = match.snapshot.seat_of(player.pk, "invite")
    if seat is None:
        raise ApiError("not_seated", say("You have no seat or invitation in this match."))
    require_lobby(match)
    vacate(match, seat, now)
    return match


def vacate(match: Match, seat: int, now: datetime) -> None:
    """Free a seat in a locked lobby. Whatever the reason, others see only that the player left."""
    cause = Cause("player", seat, {"type": "leave"})
    # Paired players all asked for the same match, so it lasts while any of them waits.
    if match.snapshot.people == [seat] if match.pool else seat == match.creator:
        abort(match, "creator_left", cause, now)
    elif match.rematch_of_id and len(match.snapshot.player_ids) == 2:
        abort(match, "declined", cause, now)
    else:
        match.entropy[seat] = None
        events = [{"type": "seat_freed", "seat": seat}]
        record(match, match.snapshot.with_seat(seat, OPEN), events, cause, now)


def abort(match: Match, reason: AbortReason, cause: Cause, now: datetime) -> None:
    events = [{"type": "match_aborted", "reason": reason}]
    record(match, match.snapshot._replace(status="aborted"), events, cause, now)


def require_lobby(match: Match) -> None:
    if match.snapshot.game:
        raise ApiError("match_started", say("The match has started. A seat gets out by resigning."))
    require_status(match, "waiting")
