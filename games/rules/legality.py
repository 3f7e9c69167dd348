"""Which moves may be made. Listing them and refusing the rest rest on the same predicates."""

from functools import cache, partial

from games.rules.cards import Card, Color
from games.rules.drawing import forced_cards
from games.rules.effects import hand_after, needs_color, needs_target
from games.rules.errors import IllegalMoveError
from games.rules.matching import cards_matching, fits, matches, playable
from games.rules.moves import CALL_UNO, CHALLENGE, DRAW, PASS, Move
from games.rules.penalties import is_foul
from games.rules.state import Game, Report
from games.rules.uno import may_catch

_MUST = {
    "play": "must_play_or_draw",
    "drawn": "must_play_or_pass",
    "respond": "must_respond",
    "color": "must_choose_color",
}


def legal_moves(game: Game, seat: int) -> list[Move]:
    """List every move that the seat may make now, in or out of turn, each once.

    Fouls and reports of advice are accepted too, but are not offered to a player.
    """
    if game.result:
        return []
    moves: list[Move] = []
    # Most cards fail the first test, which is much the quicker. A stack need not match.
    matching = game.side.faces if game.phase == "respond" else cards_matching(game.top, game.color)
    for card in dict.fromkeys(game.hands[seat]):
        if card in matching and playable(game, seat, card):
            targets = sorted(game.others(seat)) if needs_target(game, seat, card) else ()
            colors = game.side.colors if needs_color(game.rules, card) else ()
            moves += _ways_to_play(card, colors, *targets)
    if seat == game.to_move:
        moves += _moves_without_a_card(game)
    if seat == game.catchable:
        moves.append(CALL_UNO)
    if may_catch(game, seat):
        moves.append(Move("catch", target=game.catchable))
    return moves


def _moves_without_a_card(game: Game) -> list[Move]:
    if game.phase == "color":
        return [Move("choose_color", color=color) for color in game.side.colors]
    if forced_cards(game):
        return []
    if game.phase == "drawn":
        return [PASS]
    return [DRAW, CHALLENGE] if game.claim else [DRAW]


@cache
def _ways_to_play(card: Card, named: tuple[Color, ...], *targets: int) -> tuple[Move, ...]:
    colors = named or (None,)
    return tuple(Move("play", card, color, seat) for color in colors for seat in targets or [None])


def check(game: Game, seat: int, move: Move) -> None:
    """Raise the first objection to a move, in the order that the API promises."""
    if game.result:
        raise IllegalMoveError("match_not_active", "match_ended")
    if move.type == "call_uno":
        _allow(seat == game.catchable, "not_catchable")
    elif move.type == "catch":
        _check_catch(game, seat, move.target)
    elif move.type == "report_advice":
        _check_report(game, seat, move.target)
    elif seat != game.to_move and not _jumps_in(game, seat, move):
        raise IllegalMoveError("not_your_turn", "another_seats_turn", seat=game.to_move)
    elif move.type == "play":
        _check_play(game, seat, move)
    else:
        _check_phase(game, move)


def essential(game: Game, seat: int, move: Move) -> Move:
    """Strip a move that has passed `check` of the fields that have no effect on it."""
    if move.type != "play":
        color = move.color if move.type == "choose_color" else None
        target = move.target if move.type in ("catch", "report_advice") else None
        keep = move.keep and move.type == "draw" and game.phase == "play"
        return Move(move.type, color=color, target=target, keep=keep)
    if is_foul(game, move.card):
        return Move("play", move.card)
    return move._replace(
        color=move.color if needs_color(game.rules, move.card) else None,
        target=move.target if needs_target(game, seat, move.card) else None,
        uno=move.uno and len(hand_after(game.rules, game.hands[seat], move.card)) == 1,
        keep=False,
    )


def _jumps_in(game: Game, seat: int, move: Move) -> bool:
    return move.type == "play" and move.card in game.hands[seat] and playable(game, seat, move.card)


def _check_phase(game: Game, move: Move) -> None:
    if all(allowed.type != move.type for allowed in _moves_without_a_card(game)):
        raise _wrong_phase(game, move)
    if move.type == "choose_color":
        _require_color(game, move)


def _check_play(game: Game, seat: int, move: Move) -> None:
    if game.phase == "color" or (game.phase == "respond" and game.rules.stacking == "off"):
        raise _wrong_phase(game, move)
    if move.card not in game.hands[seat]:
        raise IllegalMoveError("card_not_in_hand", "card_not_held", card=move.card)
    if is_foul(game, move.card):
        return
    if not playable(game, seat, move.card):
        raise _not_playable(game, seat, move.card)
    if needs_color(game.rules, move.card):
        _require_color(game, move)
    if needs_target(game, seat, move.card):
        _require_target(game, seat, move.target)


def _not_playable(game: Game, seat: int, card: Card) -> IllegalMoveError:
    because = partial(IllegalMoveError, "card_not_playable")
    if game.phase == "drawn" and card != game.drawn:
        return because("not_the_drawn_card", drawn=game.drawn)
    if matches(game, card) and not fits(game, seat, card):
        return because("bluff_not_allowed", color=game.color)
    if game.phase == "respond":
        return because("card_does_not_stack", card=card, top=game.top)
    return because("card_does_not_match", card=card, top=game.top, color=game.color)


def _check_catch(game: Game, seat: int, target: int | None) -> None:
    _allow(game.catchable is not None, "nobody_catchable")
    _allow(seat not in game.out, "caller_out")
    if target in game.seats:
        _allow(target == game.catchable, "target_not_catchable", seat=target)
    _allow(may_catch(game, seat) or seat == game.catchable, "target_is_partner")
    _require_target(game, seat, target)


def _check_report(game: Game, seat: int, target: int | None) -> None:
    _allow(game.rules.advice_penalty, "no_advice_penalty")
    _require_target(game, seat, target)
    assert target is not None
    _allow(Report(seat, target) not in game.reports, "reported_already", seat=target)


def _wrong_phase(game: Game, move: Move) -> IllegalMoveError:
    cause = "must_play" if forced_cards(game) else _MUST[game.phase]
    return IllegalMoveError("move_not_allowed", cause, type=move.type)


def _allow(allowed: bool, cause: str, **facts: object) -> None:
    if not allowed:
        raise IllegalMoveError("move_not_allowed", cause, **facts)


def _require_color(game: Game, move: Move) -> None:
    colors = game.side.colors
    if move.color not in colors:
        raise IllegalMoveError("color_required", "color_not_in_play", colors=list(colors))


def _require_target(game: Game, seat: int, target: int | None) -> None:
    if target in game.out:
        raise IllegalMoveError("target_required", "target_out", seat=target)
    if target == seat or target not in game.seats:
        raise IllegalMoveError("target_required", "no_other_seat_named")
