"""What each card does once it lies on the discard pile."""

from collections.abc import Callable

from games.rules.cards import FACE_OF, WILD_DRAW4
from games.rules.events import DrawReason, Event
from games.rules.moves import Move
from games.rules.piles import draw
from games.rules.state import Game

Effect = Callable[[Game, list[Event], int, Move], Game]
DEBTS = {"draw2": 2, WILD_DRAW4: 4}


def pass_turn(game: Game, seat: int) -> Game:
    return game._replace(to_move=game.after(seat), phase="play", drawn=None)


def lose_turn(game: Game, events: list[Event], seat: int) -> Game:
    events.append({"type": "skipped", "seat": seat})
    return pass_turn(game, seat)


def turn_around(game: Game, events: list[Event]) -> Game:
    events.append({"type": "reversed", "direction": -game.direction})
    return game._replace(direction=-game.direction)


def draw_debt(game: Game, events: list[Event], seat: int) -> Game:
    reason: DrawReason = "wild_draw4" if game.top == WILD_DRAW4 else "draw2"
    game = draw(game, events, seat, game.pending_draw, reason)
    return game._replace(pending_draw=0, claim=None)


def pay_debt(game: Game, events: list[Event], seat: int) -> Game:
    return lose_turn(draw_debt(game, events, seat), events, seat)


def _plain(game: Game, events: list[Event], seat: int, move: Move) -> Game:
    return pass_turn(game, seat)


def _skip(game: Game, events: list[Event], seat: int, move: Move) -> Game:
    return lose_turn(game, events, game.after(seat))


def _reverse(game: Game, events: list[Event], seat: int, move: Move) -> Game:
    game = turn_around(game, events)
    return _skip(game, events, seat, move) if len(game.seats) == 2 else pass_turn(game, seat)


def _charge(game: Game, events: list[Event], seat: int, move: Move) -> Game:
    """Draw Two and Wild Draw Four: the next seat pays at once, unless it has a say."""
    if game.claim:
        return game._replace(to_move=game.after(seat), phase="respond", drawn=None)
    return pay_debt(game, events, game.after(seat))


_EFFECTS: dict[str, Effect] = {
    "skip": _skip,
    "reverse": _reverse,
    "draw2": _charge,
    WILD_DRAW4: _charge,
}


def take_effect(game: Game, events: list[Event], seat: int, move: Move) -> Game:
    return _EFFECTS.get(FACE_OF[move.card], _plain)(game, events, seat, move)
