"""Giving a seat that was left to another of the app's players."""

from datetime import datetime

from django.db import transaction

from games.hosting.matches import own_match, player_to_seat
from games.lobby.creating import refuse_blocked_pair
from games.matches.clocks.deadlines import with_fresh_clock
from games.matches.clocks.vacations import follow_vacations
from games.matches.models.match import Match
from games.matches.models.orders import Autoplay
from games.matches.models.snapshot import IN_PLAY, Occupant
from games.matches.moves import apply_queue
from games.matches.orders.giving import follow_account_orders
from games.matches.orders.in_force import keep_autoplay
from games.matches.playing import require_status
from games.matches.takeovers import Takeover, former_players, taken_over_in, takeovers
from games.rules import leaving
from games.rules.events import Event
from games.rules.state import put
from games.store.notifying import notify_seats
from games.store.recording import Cause, record
from players.directory.suspension import refuse_if_suspended
from players.models import App, Player
from uno_api.api.errors import refusal
from uno_api.api.times import rfc3339
from uno_api.language.sentences import say


@transaction.atomic
def replace_player(*, match_id: str, app: App, seat: int, external_id: str, now: datetime) -> Match:
    """Seat a newcomer with the cards and score of someone who left. A repeat changes nothing."""
    match = own_match(match_id, app)
    if seat >= match.seat_count:
        detail = say("This match has seats 0 to {last}.", last=match.seat_count - 1)
        raise refusal("not_found", "no_such_seat", detail)
    player = player_to_seat(app, external_id, "external_id")
    apply_queue(match, now)
    plays_there = match.snapshot.seat_of(player.pk) == seat and seat in match.snapshot.people
    if plays_there and taken_over_in(match, seat):
        return match
    _check(match, seat, player, now)
    _hand_over(match, seat, player, now)
    notify_seats(match, [(seat, "match_started")], now)
    follow_vacations(match, now)
    follow_account_orders(match, player, now)
    return match


def _check(match: Match, seat: int, player: Player, now: datetime) -> None:
    if match.rated:
        raise refusal("forbidden", "rated_match", say("Nobody is replaced in a rated match."))
    require_status(match, *IN_PLAY)
    snapshot = match.snapshot
    assert snapshot.game is not None
    if not snapshot.game.left[seat]:
        detail = say("Seat {seat} has not been left, so it cannot be taken over.", seat=seat)
        raise refusal("match_full", "seat_not_left", detail)
    # Someone who has sat here before would know the cards of two seats.
    selves = {player.pk, *player.aliases.values_list("pk", flat=True)}
    if selves & {*snapshot.player_ids, *former_players(match)}:
        detail = say("This player has sat in this match already.")
        raise refusal("forbidden", "seated_twice", detail, field="external_id")
    refuse_if_suspended(player, now)
    others = match.seats.exclude(number=seat).select_related("player")
    refuse_blocked_pair(seat, player, {one.number: one.player for one in others if one.player})


def _hand_over(match: Match, seat: int, player: Player, now: datetime) -> None:
    """Seat the newcomer with a full bank, and with no counts, reviews, orders or vacation."""
    before = match.snapshot
    former = before.seats[seat].player_id
    assert before.game is not None and former is not None
    match.replaced = [
        *takeovers(match),
        Takeover(player=former, seat=seat, move=match.last_move + 1, tally=match.tallies[seat]),
    ]
    match.tallies[seat] = {}
    match.round_reviews.filter(seat=seat).delete()
    keep_autoplay(match, seat, Autoplay())
    game, _ = leaving.come_back(before.game, seat)
    after = before.with_seat(seat, Occupant("human", player.pk))._replace(
        game=game,
        away={other: until for other, until in before.away.items() if other != seat},
        bank_spent=before.bank_spent and put(before.bank_spent, seat, 0),
    )
    events: list[Event] = [
        {"type": "player_replaced", "seat": seat, "player_id": str(player.public_id)}
    ]
    if game.to_move == seat:
        after = with_fresh_clock(after, match.clock, match.time_of_move(now))
        events.append({"type": "clock_moved", "deadline": rfc3339(after.deadline)})
    record(match, after, events, Cause("server", seat, {"type": "replace"}), now)
