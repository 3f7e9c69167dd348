"""What each card does once it lies on the discard pile."""

from collections.abc import Callable

from games.rules.cards import COLOR_OF, FACE_OF, Card, Cards, Color, without
from games.rules.edition import EffectName
from games.rules.events import DrawReason, Event, Exchange
from games.rules.moves import Move
from games.rules.options import CustomEffect, Rules
from games.rules.piles import count_until, draw, shuffle, turn_over
from games.rules.state import Game

Effect = Callable[[Game, list[Event], int, Move], Game]


def pass_turn(game: Game, seat: int) -> Game:
    return game._replace(to_move=game.after(seat), phase="play", drawn=None)


def lose_turn(game: Game, events: list[Event], seat: int) -> Game:
    if seat not in game.out:
        events.append({"type": "skipped", "seat": seat})
    return pass_turn(game, seat)


def turn_around(game: Game, events: list[Event]) -> Game:
    events.append({"type": "reversed", "direction": -game.direction})
    return game._replace(direction=-game.direction)


def draw_debt(
    game: Game, events: list[Event], seat: int, reason: DrawReason | None = None, extra: int = 0
) -> Game:
    """Make a seat draw what the top card asks for, and then `extra` cards more."""
    symbol, count, color = game.symbol(game.top), game.pending_draw, game.color
    if symbol.effect in ("draw_color", "roulette"):
        game, count = count_until(game, events, seat, lambda card: COLOR_OF[card] == color)
    game = draw(game, events, seat, count + extra, reason or symbol.reason)
    return game._replace(pending_draw=0, claim=None)


def pay_debt(game: Game, events: list[Event], seat: int) -> Game:
    return lose_turn(draw_debt(game, events, seat), events, seat)


def _plain(game: Game, events: list[Event], seat: int, move: Move) -> Game:
    return pass_turn(game, seat)


def _skip(game: Game, events: list[Event], seat: int, move: Move) -> Game:
    return lose_turn(game, events, game.after(seat))


def _reverse(game: Game, events: list[Event], seat: int, move: Move) -> Game:
    game = turn_around(game, events)
    return _skip(game, events, seat, move) if len(game.seats_in) == 2 else pass_turn(game, seat)


def _charge(game: Game, events: list[Event], seat: int, move: Move) -> Game:
    return _owe(game, events, game.after(seat))


def _reverse_and_charge(game: Game, events: list[Event], seat: int, move: Move) -> Game:
    game = turn_around(game, events)
    return _owe(game, events, seat if len(game.seats_in) == 2 else game.after(seat))


def _owe(game: Game, events: list[Event], debtor: int) -> Game:
    """Make a seat draw for the top card, or ask it for its answer.

    Under `stacking` it is asked whatever it holds, so that being asked reveals nothing.
    """
    if game.claim or (game.pending_draw and game.rules.stacking != "off"):
        return game._replace(to_move=debtor, phase="respond", drawn=None)
    return pay_debt(game, events, debtor)


def _roulette(game: Game, events: list[Event], seat: int, move: Move) -> Game:
    return game._replace(to_move=game.after(seat), phase="color", drawn=None)


def _flip(game: Game, events: list[Event], seat: int, move: Move) -> Game:
    game = turn_over(game, events)
    if game.color is None:
        return game._replace(to_move=seat, phase="color", drawn=None)
    return pass_turn(game, seat)


def _swap(game: Game, events: list[Event], seat: int, move: Move) -> Game:
    assert move.target is not None
    moved = {seat: game.hands[move.target], move.target: game.hands[seat]}
    return _exchange(game, events, moved, seat, "swapped", move.target)


def _pass_hands(game: Game, events: list[Event], seat: int, move: Move) -> Game:
    moved = {game.after(giver): game.hands[giver] for giver in game.seats_in}
    return _exchange(game, events, moved, seat, "passed")


def _shuffle_hands(game: Game, events: list[Event], seat: int, move: Move) -> Game:
    game, pool = shuffle(game, sum(game.hands, ()))
    order = [*game.others(seat), seat]
    moved = {taker: pool[place :: len(order)] for place, taker in enumerate(order)}
    return _exchange(game, events, moved, seat, "shuffled")


def _exchange(
    game: Game,
    events: list[Event],
    moved: dict[int, Cards],
    seat: int,
    how: Exchange,
    target: int | None = None,
) -> Game:
    hands = tuple(moved.get(holder, hand) for holder, hand in enumerate(game.hands))
    events.append(
        {
            "type": "hands_exchanged",
            "seat": seat,
            "how": how,
            "target": target,
            "hand_sizes": [len(hand) for hand in hands],
            "hands": [list(moved[holder]) if holder in moved else None for holder in game.seats],
        }
    )
    return pass_turn(game._replace(hands=hands, catchable=None), seat)


def _others_draw_2(game: Game, events: list[Event], seat: int, move: Move) -> Game:
    for other in game.others(seat):
        game = draw(game, events, other, 2, "custom_card")
    return pass_turn(game, seat)


def _skip_everyone(game: Game, events: list[Event], seat: int, move: Move) -> Game:
    for other in game.others(seat):
        game = lose_turn(game, events, other)
    return game


_EFFECTS: dict[EffectName, Effect] = {
    "none": _plain,
    "skip": _skip,
    "skip_everyone": _skip_everyone,
    "reverse": _reverse,
    "draw": _charge,
    "reverse_draw": _reverse_and_charge,
    "draw_color": _charge,
    "roulette": _roulette,
    # `turns.py` has already discarded the other cards, since they count towards UNO.
    "discard_color": _plain,
    "flip": _flip,
    "swap": _swap,
}
_SEVEN_ZERO: dict[str, Effect] = {"7": _swap, "0": _pass_hands}
_CUSTOM: dict[CustomEffect, Effect] = {
    "none": _plain,
    "others_draw_2": _others_draw_2,
    "skip_everyone": _skip_everyone,
    "shuffle_hands": _shuffle_hands,
}


def effect_of(rules: Rules, card: Card) -> Effect:
    if rules.seven_zero and FACE_OF[card] in _SEVEN_ZERO:
        return _SEVEN_ZERO[FACE_OF[card]]
    name = rules.played.symbols[card].effect
    return _CUSTOM[rules.custom_card.effect] if name == "custom" else _EFFECTS[name]


def moves_hands(rules: Rules, card: Card) -> bool:
    return effect_of(rules, card) in (_swap, _pass_hands, _shuffle_hands)


def needs_target(game: Game, seat: int, card: Card) -> bool:
    """Say whether the card needs a seat to swap hands with. A last card never does."""
    return effect_of(game.rules, card) is _swap and len(game.hands[seat]) > 1


def needs_color(rules: Rules, card: Card) -> bool:
    """Say whether the card's player names a colour with it. A Roulette leaves that to the next."""
    return COLOR_OF[card] is None and rules.played.symbols[card].effect != "roulette"


def hand_after(rules: Rules, hand: Cards, card: Card) -> Cards:
    """Return what is left of a hand once this card is played. UNO is due if that is one card."""
    if rules.played.symbols[card].effect == "discard_color":
        return tuple(held for held in hand if COLOR_OF[held] != COLOR_OF[card])
    return without(hand, card)


def color_owed(game: Game) -> Color | None:
    """Return the colour until which the seat to move must draw, if it is to answer such a card."""
    answers = game.phase == "respond" and not game.result
    return game.color if answers and game.symbol(game.top).effect == "draw_color" else None
