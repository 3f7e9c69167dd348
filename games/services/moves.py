"""A player's move."""

from datetime import datetime

from django.db import transaction

from games import models
from games.rules.errors import IllegalMoveError
from games.rules.moves import Move
from games.rules.turns import apply
from games.selectors.matches import visible_match
from games.services.recording import Cause, record_play
from games.services.seating import require_status
from players.models import Player
from uno_api.errors import ApiError


@transaction.atomic
def make_move(
    *, match_id: str, player: Player, move: Move, expected_turn: int | None = None, now: datetime
) -> models.Move:
    """A move that is late but beats the timeout to the lock is accepted."""
    match = visible_match(match_id, player, lock=True)
    seat, game = match.snapshot.seat_of(player.pk), match.snapshot.game
    if seat is None:
        raise ApiError("not_seated", "You have no seat in this match. Join it first.")
    if game and game.left[seat]:
        advice = "Join it to take your seat back." if game.left[seat] == "timed_out" else ""
        raise ApiError("not_seated", f"You have left this match. {advice}".strip())
    require_status(match, "active")
    assert game is not None
    if expected_turn not in (None, game.turn):
        raise ApiError(
            "stale_turn", f"It is turn {game.turn}, not {expected_turn}. Fetch the match again."
        )
    try:
        played = apply(game, seat, move)
    except IllegalMoveError as error:
        raise ApiError(error.code, error.detail) from None
    return record_play(match, played, Cause("player", seat, move.as_json()), now)
