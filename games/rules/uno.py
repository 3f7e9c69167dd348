"""Calling UNO, and what a missed call costs under each `uno_call`."""

from games.rules.events import Event
from games.rules.moves import Move
from games.rules.piles import draw
from games.rules.state import Game
from games.rules.teams import same_side

MISSED_UNO_CARDS = 2


def down_to_one(game: Game, events: list[Event], seat: int, move: Move) -> Game:
    """The seat has played its last card but one, which has yet to take effect."""
    if move.uno:
        return call_uno(game, events, seat, move)
    match game.rules.uno_call:
        case "catch":
            return game._replace(catchable=seat)
        case "automatic":
            return draw(game, events, seat, MISSED_UNO_CARDS, "missed_uno")
    return game


def call_uno(game: Game, events: list[Event], seat: int, move: Move) -> Game:
    events.append({"type": "uno_called", "seat": seat})
    return game._replace(catchable=None)


def may_catch(game: Game, seat: int) -> bool:
    return game.catchable is not None and not same_side(game.rules, seat, game.catchable)


def catch(game: Game, events: list[Event], seat: int, move: Move) -> Game:
    assert move.target is not None
    events.append({"type": "uno_caught", "seat": move.target, "by": seat})
    return draw(game._replace(catchable=None), events, move.target, MISSED_UNO_CARDS, "missed_uno")
