"""Giving standing orders and plans, and carrying them out.

Giving them is no move: it leaves no event, and wakes no stream.
"""

from datetime import datetime

from django.db import transaction

from games.matches.models.match import Match
from games.matches.models.orders import StandingOrders
from games.matches.models.snapshot import IN_PLAY, UNFINISHED
from games.matches.moves import take_match
from games.matches.orders.in_force import (
    automatic_move,
    automatic_time,
    autoplay_of,
    copy_account_orders,
    keep_autoplay,
)
from games.matches.orders.views import own_seat
from games.matches.playing import require_status, seat_in_play
from games.rules.errors import IllegalMoveError
from games.rules.legality import essential
from games.rules.orders import Orders, Plan, checked_plan
from games.rules.state import Game
from games.rules.storing import without_defaults
from games.rules.turns import apply
from games.store.notifying import notify_of_turn
from games.store.recording import Cause, record_play
from games.store.schedule import reschedule, wake_worker_on_commit
from games.wording.refusals import refused_move
from players.directory.finding import lock_player
from players.models import Player
from uno_api.api.errors import ApiError, invalid, refusal
from uno_api.language.sentences import say


@transaction.atomic
def store_account_orders(*, player: Player, orders: Orders, now: datetime) -> None:
    """Store the account's orders. Its matches are updated afterwards, one at a time."""
    lock_player(player)
    StandingOrders.objects.update_or_create(
        player=player, defaults={"options": without_defaults(orders)}
    )
    Player.objects.filter(pk=player.pk).update(unsettled_since=now)


def follow_account_orders(match: Match, player: Player, now: datetime) -> None:
    """Copy the account's orders into a locked match. A lobby takes its copy at the deal instead."""
    seat, before = match.snapshot.seat_of(player.pk), match.autoplay
    if seat is not None and match.status in IN_PLAY:
        copy_account_orders(match, [seat])
        if match.autoplay != before:
            _put_in_force(match, now)


@transaction.atomic
def override_orders(*, match_id: str, player: Player, orders: Orders | None, now: datetime) -> None:
    """Set a player's orders for one match. With None, those of the account apply again."""
    match = take_match(match_id, player, now)
    seat, game = own_seat(match, player), match.snapshot.game
    if game and game.left[seat] == "resigned":
        raise ApiError("not_seated", say("You have left this match."))
    require_status(match, *UNFINISHED)
    given = autoplay_of(match, seat)._replace(orders=orders or Orders(), attended=False)
    keep_autoplay(match, seat, given._replace(overridden=orders is not None))
    if game and orders is None:
        copy_account_orders(match, [seat])
    _put_in_force(match, now)


@transaction.atomic
def set_plan(*, match_id: str, player: Player, plan: Plan | None, now: datetime) -> Match:
    match = take_match(match_id, player, now)
    seat, game = seat_in_play(match, player.pk, *IN_PLAY)
    if plan and plan.round != game.round:
        detail = say(
            "It is round {round}, not {expected}. Fetch the match again.",
            round=game.round,
            expected=plan.round,
        )
        raise refusal("stale_turn", "wrong_round", detail, field="round")
    autoplay = autoplay_of(match, seat)
    if plan:
        played = autoplay.plan.played if autoplay.plan else ()
        plan = _checked(game, seat, plan)._replace(played=played)
    keep_autoplay(match, seat, autoplay._replace(plan=plan))
    _put_in_force(match, now)
    return match


def _checked(game: Game, seat: int, plan: Plan) -> Plan:
    try:
        checked = checked_plan(game, seat, plan)
    except IllegalMoveError as error:
        raise refused_move(error) from None
    if checked.lapsed and plan.cards:
        detail = say("An opponent already has that few cards, so the plan would play nothing.")
        raise invalid("stop_at_cards", detail, "stop_already_met")
    return checked


def _put_in_force(match: Match, now: datetime) -> None:
    """Store the changed orders or plan, and apply them to the turn that is already waiting."""
    was_due, due = match.automatic_at, automatic_time(match, now)
    match.automatic_at = due and (was_due or due)
    if was_due and not due:
        notify_of_turn(match, now)
    reschedule(match)
    if due:
        wake_worker_on_commit(match)


def move_automatically(match: Match, now: datetime) -> None:
    """Make the move that orders or a plan call for, which is due. The match is locked."""
    if match.pace == "correspondence" and match.to_move is not None:
        # The match may not have heard yet that an order was withdrawn.
        copy_account_orders(match, [match.to_move])
    game, found = match.snapshot.game, automatic_move(match)
    if game is None or found is None:
        # The order was withdrawn, so the turn goes back to its player.
        _put_in_force(match, now)
        return
    seat, (move, autoplay) = game.to_move, found
    keep_autoplay(match, seat, autoplay)
    made = essential(game, seat, move).as_json()
    cause = Cause("automatic", seat, made, decided_at=match.automatic_at)
    record_play(match, apply(game, seat, move, automatic=True), cause, now)
