"""Playing a moment of a finished match again, against bots."""

from datetime import datetime

from games.bots import DEFAULT_LEVEL
from games.lobby.creating import SeatWish, Setup, check_setup, create_match
from games.matches.models.clock import Clock
from games.matches.models.match import Match
from games.matches.views.moments import move_at, require_finished
from games.rules.positions import position_of
from games.rules.state import Game
from games.store.moves import read_moves
from players.models import Player
from uno_api.api.errors import invalid
from uno_api.language.sentences import say


def fork(
    *,
    match: Match,
    player: Player,
    at: int,
    seat: int | None,
    level: str | None,
    clock: Clock | None,
    now: datetime,
) -> Match:
    """Start a match from the event `at`. With no `seat`, the player takes the one to move."""
    require_finished(match)
    if seat is not None and seat >= match.seat_count:
        detail = say("Name a seat from 0 to {last}.", last=match.seat_count - 1)
        raise invalid("seat", detail, "no_such_seat")
    game = _game_at(match, at)
    seats = _seats(match, game.to_move if seat is None else seat, level)
    setup = Setup(
        seats,
        match.rules,
        clock or match.clock,
        position=position_of(game),
        card_author_id=match.card_author_id,
    )
    check_setup(setup)
    return create_match(creator=player, setup=setup, now=now)


def _game_at(match: Match, seq: int) -> Game:
    """Return the game after the move that made this event, or before it if that ended the match."""
    move = move_at(match, seq)
    game = match.unpack(move.state).game
    if game and game.result:
        [before] = read_moves(match, after=move.number - 2, limit=1)
        game = match.unpack(before.state).game
    if game is None:
        detail = say("The cards had not been dealt by then. Name a later event.")
        raise invalid("at", detail, "before_the_deal")
    return game


def _seats(match: Match, own: int, level: str | None) -> list[SeatWish]:
    """Seat the player among bots. A bot keeps its number, and new bots take those that follow."""
    occupants = match.snapshot.seats
    were_bots = [seat for seat, one in enumerate(occupants) if one.kind == "bot"]
    numbers = {seat: occupants[seat].number or place for place, seat in enumerate(were_bots, 1)}
    bots = [seat for seat in range(len(occupants)) if seat != own]
    for seat in bots:
        numbers.setdefault(seat, max(numbers.values(), default=0) + 1)
    # Bots that are numbered in the order of their seats need no number of their own.
    in_order = [numbers[seat] for seat in bots] == list(range(1, len(bots) + 1))
    kept = {} if in_order and not any(one.number for one in occupants) else numbers
    return [
        SeatWish("me")
        if seat == own
        else SeatWish("bot", level or one.level or DEFAULT_LEVEL, number=kept.get(seat))
        for seat, one in enumerate(occupants)
    ]
