"""Drawing on one's turn, and the options that say how much and when it is forbidden."""

from functools import partial

from games.rules.cards import Card
from games.rules.effects import pass_turn
from games.rules.events import Event
from games.rules.matching import fits, playable_cards
from games.rules.piles import count_until, draw
from games.rules.state import Game


def draw_for_turn(game: Game, events: list[Event], seat: int) -> Game:
    held, count = len(game.hands[seat]), 1
    if game.rules.draw_until_playable:
        game, count = count_until(game, events, seat, partial(fits, game, seat))
    game = draw(game, events, seat, count, "turn")
    hand = game.hands[seat]
    if len(hand) > held and (game.rules.drawn_card == "always_ask" or fits(game, seat, hand[-1])):
        place = len(hand) - 1 if game.backs else 0
        return game._replace(phase="drawn", drawn=hand[-1], drawn_at=place)
    return pass_turn(game, seat)


def forced_cards(game: Game) -> list[Card]:
    """List the cards of which `force_play` or `must_play` makes the seat to move play one.

    Nobody is forced to bluff or to stack.
    """
    rules = game.rules
    if game.phase == "drawn":
        forced = rules.force_play or rules.drawn_card == "must_play"
    else:
        forced = rules.force_play and game.phase == "play"
    return playable_cards(game, game.to_move) if forced else []
