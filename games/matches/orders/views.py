"""A player's own orders and plans. Nothing else reads them out."""

from collections.abc import Iterator
from typing import Literal, NotRequired, TypedDict, cast

from games.matches.finding import seats_of
from games.matches.models.match import Match
from games.matches.models.orders import StandingOrders
from games.matches.models.snapshot import UNFINISHED
from games.matches.orders.in_force import account_orders, autoplay_of, why_stopped
from games.rules.cards import Card, Color
from games.rules.orders import Lapse, Orders, Plan
from games.rules.stops import Stop
from games.rules.storing import without_defaults
from players.models import Player
from uno_api.api.errors import ApiError
from uno_api.api.pages import every_row
from uno_api.language.sentences import say


class OrdersView(TypedDict):
    """Standing orders: the moves that the server makes for the caller."""

    draw: bool
    play_drawn: bool
    only_card: bool
    wild_color: bool
    draw4: Literal["ask", "draw", "challenge"]


class PlannedCard(TypedDict):
    card: Card
    color: NotRequired[Color]
    target: NotRequired[int]


class PreviousPlan(TypedDict):
    """A plan that ended while the caller was away. It is kept until their next move."""

    round: int
    played: list[Card]
    stopped: Stop


class PlanView(TypedDict):
    """`cards` are still to be played, best first. `played` is what this round's plans have played.

    `lapsed` says why the cards were dropped early. `stopped` is there whenever the plan makes no
    move. It is the same as `lapsed`, or `used_up`, or it says why this turn is left to the caller:
    `no_card_fits`, `would_bluff`, `needs_target` for a swap, `cards_owed`, `card_drawn` or
    `color_needed`. In `previous` it can also be `round_ended` or `seat_left`.
    """

    round: int
    cards: list[PlannedCard]
    stop_at_cards: int
    played: NotRequired[list[Card]]
    lapsed: NotRequired[Lapse]
    stopped: NotRequired[Stop]
    previous: NotRequired[PreviousPlan]


class MatchAutoplay(TypedDict):
    match_id: str
    orders: OrdersView | None
    plan: PlanView


def own_seat(match: Match, player: Player) -> int:
    if (seat := match.snapshot.seat_of(player.pk)) is None:
        raise ApiError("not_seated", say("You have no seat in this match. Join it first."))
    return seat


def orders_view(orders: Orders) -> OrdersView:
    return cast(OrdersView, orders._asdict())


def orders_of_account(player: Player) -> OrdersView:
    stored = StandingOrders.objects.filter(pk=player.pk).first()
    return orders_view(Orders(**stored.options) if stored else Orders())


def orders_in_match(match: Match, player: Player) -> OrdersView:
    seat = own_seat(match, player)
    autoplay = autoplay_of(match, seat)
    if autoplay.overridden:
        return orders_view(autoplay.orders)
    return orders_view(account_orders(match, [seat])[seat])


def plan_view(match: Match, player: Player) -> PlanView:
    game, seat = match.snapshot.game, own_seat(match, player)
    autoplay = autoplay_of(match, seat)
    plan = autoplay.plan or Plan(game.round if game else 0)
    view: PlanView = {
        "round": plan.round,
        "cards": [cast(PlannedCard, without_defaults(entry)) for entry in plan.cards],
        "stop_at_cards": plan.stop_at_cards,
    }
    if plan.played:
        view["played"] = list(plan.played)
    if plan.lapsed:
        view["lapsed"] = plan.lapsed
    if stopped := why_stopped(match, seat):
        view["stopped"] = stopped
    if ended := autoplay.previous:
        view["previous"] = PreviousPlan(
            round=ended.round, played=list(ended.played), stopped=ended.stopped
        )
    return view


def autoplay_in_matches(player: Player) -> Iterator[MatchAutoplay]:
    """Yield each match in which the player has a plan, or orders other than the account's."""
    seats = seats_of(player, UNFINISHED)
    for seat in every_row(seats.filter(kind="human", match__autoplay__isnull=False)):
        autoplay = autoplay_of(seat.match, seat.number)
        if autoplay.overridden or autoplay.plan or autoplay.previous:
            yield {
                "match_id": str(seat.match_id),
                "orders": orders_view(autoplay.orders) if autoplay.overridden else None,
                "plan": plan_view(seat.match, player),
            }
