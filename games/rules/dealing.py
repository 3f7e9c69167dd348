"""Starting a match, and going from one round to the next."""

from collections.abc import Sequence
from typing import Any

from games.rules import RULES_VERSION
from games.rules.backs import Backs
from games.rules.cards import COLOR_OF, FACE_OF, NUMBERS
from games.rules.effects import lose_turn, pass_turn, pay_debt, turn_around
from games.rules.events import DealerDraw, Event
from games.rules.options import Rules
from games.rules.piles import faces_shown, shuffle, turn_over
from games.rules.positions import Position, at_moment, lay_cards
from games.rules.scoring import round_winner, score_round
from games.rules.shuffle import Shuffler
from games.rules.state import Game


def start(
    rules: Rules,
    shuffler: Shuffler,
    humans: Sequence[bool],
    position: Position | None = None,
    rules_version: int = RULES_VERSION,
) -> tuple[Game, list[Event]]:
    """Begin a match. `humans` says for each seat whether a person plays it."""
    seats = len(humans)
    game = Game(
        rules=rules,
        shuffler=shuffler,
        humans=tuple(humans),
        scores=(0,) * seats,
        left=(None,) * seats,
        timeouts=(0,) * seats,
        turn=0,
        round=0,
        dealer=seats - 1,
        rules_version=rules_version,
    )
    events: list[Event] = []
    if position:
        game = _lay_out(game._replace(round=position.round), events, position)
    else:
        game = deal(game, events, dealer=_draw_for_dealer(game, events))
    if not game.result:
        announce_turn(game, events)
    return game, events


def announce_turn(game: Game, events: list[Event]) -> None:
    events.append(
        {
            "type": "turn_started",
            "seat": game.to_move,
            "phase": game.phase,
            "turn": game.turn,
            "pending_draw": game.pending_draw,
            "catchable": game.catchable,
        }
    )


def _draw_for_dealer(game: Game, events: list[Event]) -> int:
    """The highest number deals. Seats that tie draw again, from a freshly shuffled deck."""
    draws: list[DealerDraw] = []
    contenders = list(game.seats)
    while len(contenders) > 1:
        game, deck = shuffle(game, game.side.decks[game.rules.deck])
        cards = iter(deck)
        numbers: dict[int, str] = {}
        for seat in contenders:
            while numbers.get(seat) not in NUMBERS:
                card = next(cards)
                draws.append({"seat": seat, "card": card})
                numbers[seat] = FACE_OF[card]
        contenders = [seat for seat in contenders if numbers[seat] == max(numbers.values())]
    events.append({"type": "dealer_drawn", "draws": draws, "dealer": contenders[0]})
    return contenders[0]


def end_round(game: Game, events: list[Event], winner: int | None) -> Game:
    """Score the round, which is blocked if it has no winner. Then end the match or deal again."""
    game = score_round(game, events, winner)
    return game if game.result else deal(game, events, (game.dealer + 1) % len(game.seats))


def deal(game: Game, events: list[Event], dealer: int) -> Game:
    """Deal the next round one card at a time, beginning left of the dealer."""
    game = game.cleared()._replace(round=game.round + 1, dealer=dealer)
    seats = len(game.seats)
    dealt = seats * game.rules.hand_size
    # Each side has a shuffle of its own, so that a back says nothing of its face.
    sides = []
    for side in game.rules.played.sides:
        game, deck = shuffle(game, side.decks[game.rules.deck])
        hands = tuple(deck[(seat - dealer - 1) % seats : dealt : seats] for seat in game.seats)
        sides.append((hands, deck[dealt:]))
    (hands, pile), *dark = sides
    backs = Backs(*dark[0]) if dark else None
    return _open(game._replace(hands=hands, draw_pile=pile, backs=backs), events)


def _lay_out(game: Game, events: list[Event], position: Position) -> Game:
    game = lay_cards(game, position)._replace(
        dealer=game.dealer if position.dealer is None else position.dealer,
        scores=position.scores or game.scores,
    )
    if not position.discard:
        return _open(game, events)
    game = game._replace(
        color=COLOR_OF[game.top] or position.color,
        to_move=position.to_move or 0,
        direction=position.direction or 1,
        out=position.out,
    )
    _announce_round(game, events, returned=0)
    events += ({"type": "seat_out", "seat": seat} for seat in game.out)
    return at_moment(game, position.moment or {})


def _open(game: Game, events: list[Event]) -> Game:
    """Turn up the opening card, and let it take effect."""
    returned = next(place for place, card in enumerate(game.draw_pile) if game.symbol(card).opens)

    def turned_up(table: Game | Backs) -> dict[str, Any]:
        pile = table.draw_pile
        return {
            "draw_pile": pile[returned + 1 :] + pile[:returned],
            "discard_pile": (*table.discard_pile, pile[returned]),
        }

    backs = game.backs._replace(**turned_up(game.backs)) if game.backs else None
    game = game._replace(**turned_up(game), backs=backs, color=COLOR_OF[game.draw_pile[returned]])
    _announce_round(game, events, returned)
    game = _opening_effect(game, events)
    # An opening draw card can put one of two seats out.
    winner = round_winner(game)
    return game if winner is None else end_round(game, events, winner)


def _opening_effect(game: Game, events: list[Event]) -> Game:
    symbol, first = game.symbol(game.top), game.after(game.dealer)
    if symbol.effect == "flip":
        game = turn_over(game, events)
    if game.color is None:
        chooser = game.dealer if game.rules.opening_wild == "dealer" else first
        return game._replace(to_move=chooser, phase="color")
    match symbol.effect:
        case "skip":
            return lose_turn(game, events, first)
        case "reverse":
            return turn_around(game, events)._replace(to_move=game.dealer)
        case "draw":
            return pay_debt(game._replace(pending_draw=symbol.draws), events, first)
    return pass_turn(game, game.dealer)


def _announce_round(game: Game, events: list[Event], returned: int) -> None:
    events.append(
        {
            "type": "round_started",
            "dealer": game.dealer,
            "top": game.top,
            "color": game.color,
            "direction": game.direction,
            "hand_sizes": [len(hand) for hand in game.hands],
            "draw_pile": len(game.draw_pile),
            "discard_pile": len(game.discard_pile),
            "returned": returned,
            "scores": list(game.scores),
            **faces_shown(game),
        }
    )
