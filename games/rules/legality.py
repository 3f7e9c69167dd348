"""Which moves may be made. Listing them and refusing the rest rest on the same predicates."""

from games.rules.cards import COLOR_OF, COLORS, Card
from games.rules.errors import IllegalMoveError
from games.rules.matching import fits
from games.rules.moves import CALL_UNO, CHALLENGE, DRAW, PASS, Move
from games.rules.state import Game

_CHOICES = {
    "play": "play a card or draw",
    "drawn": "play the card that you drew, or pass",
    "respond": "answer the card that was played on you",
    "color": "name a colour with choose_color",
}


def playable(game: Game, seat: int, card: Card) -> bool:
    """Whether the seat may play this card from its hand right now."""
    if seat != game.to_move:
        return False
    if game.phase == "play":
        return fits(game, seat, card)
    if game.phase == "drawn":
        return card == game.drawn and fits(game, seat, card)
    return False


def may_draw(game: Game) -> bool:
    return game.phase in ("play", "respond")


def may_pass(game: Game) -> bool:
    return game.phase == "drawn"


def may_catch(game: Game, seat: int) -> bool:
    return game.catchable is not None and game.catchable != seat


def legal_moves(game: Game, seat: int) -> list[Move]:
    """Every move that the seat may make now, in or out of turn, each once."""
    if game.result:
        return []
    moves = []
    for card in dict.fromkeys(game.hands[seat]):
        if playable(game, seat, card):
            moves += _ways_to_play(card)
    if seat == game.to_move:
        moves += _moves_without_a_card(game)
    if seat == game.catchable:
        moves.append(CALL_UNO)
    if may_catch(game, seat):
        moves.append(Move("catch", target=game.catchable))
    return moves


def _moves_without_a_card(game: Game) -> list[Move]:
    if game.phase == "color":
        return [Move("choose_color", color=color) for color in COLORS]
    moves = [DRAW] if may_draw(game) else [PASS] if may_pass(game) else []
    return [*moves, CHALLENGE] if game.claim else moves


def _ways_to_play(card: Card) -> list[Move]:
    colors = (None,) if COLOR_OF[card] else COLORS
    return [Move("play", card, color) for color in colors]


def check(game: Game, seat: int, move: Move) -> None:
    """Raise the first objection to a move, in the order that the API promises."""
    if game.result:
        raise IllegalMoveError("match_not_active", "The match has ended.")
    if move.type == "call_uno":
        _allow(seat == game.catchable, "You can call UNO only while you are catchable.")
    elif move.type == "catch":
        _check_catch(game, seat, move.target)
    elif seat != game.to_move:
        raise IllegalMoveError("not_your_turn", f"Wait for your turn: seat {game.to_move} is on.")
    elif move.type == "play":
        _check_play(game, seat, move)
    else:
        _check_phase(game, move)


def _check_phase(game: Game, move: Move) -> None:
    if all(allowed.type != move.type for allowed in _moves_without_a_card(game)):
        raise _wrong_phase(game, move)
    if move.type == "choose_color":
        _require_color(move)


def _check_play(game: Game, seat: int, move: Move) -> None:
    if game.phase in ("color", "respond"):
        raise _wrong_phase(game, move)
    if move.card not in game.hands[seat]:
        raise IllegalMoveError(
            "card_not_in_hand", f"You hold no {move.card}. Play one that you do."
        )
    if not playable(game, seat, move.card):
        raise IllegalMoveError("card_not_playable", _why_not_playable(game, move.card))
    if COLOR_OF[move.card] is None:
        _require_color(move)


def _why_not_playable(game: Game, card: Card) -> str:
    if game.phase == "drawn" and card != game.drawn:
        return f"After drawing you can play only the card that you drew, {game.drawn}."
    return f"{card} does not go on {game.top} with {game.color} in force. See your legal moves."


def _check_catch(game: Game, seat: int, target: int | None) -> None:
    _allow(game.catchable is not None, "Nobody can be caught now.")
    if target in game.seats:
        _allow(target == game.catchable, f"Seat {target} is not catchable.")
    _require_target(game, seat, target)
    _allow(may_catch(game, seat), f"You cannot catch seat {target}.")


def _wrong_phase(game: Game, move: Move) -> IllegalMoveError:
    return IllegalMoveError(
        "move_not_allowed", f"You cannot {move.type} now: {_CHOICES[game.phase]}."
    )


def _allow(allowed: bool, detail: str) -> None:
    if not allowed:
        raise IllegalMoveError("move_not_allowed", detail)


def _require_color(move: Move) -> None:
    if move.color is None:
        raise IllegalMoveError("color_required", f"Name a `color`: {', '.join(COLORS)}.")


def _require_target(game: Game, seat: int, target: int | None) -> None:
    if target == seat or target not in game.seats:
        raise IllegalMoveError("target_required", "Name another seat as the `target`.")
