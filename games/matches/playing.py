"""Checks a player's move and plays it. The caller holds the match's lock."""

from datetime import datetime

from games.matches.models.match import Match
from games.matches.models.match import Move as StoredMove
from games.rules.errors import IllegalMoveError
from games.rules.legality import essential
from games.rules.moves import Move
from games.rules.state import Game
from games.rules.turns import apply
from games.store.recording import Cause, record_play
from games.wording.refusals import refused_move
from players.models import IdempotencyKey
from uno_api.api.errors import ApiError
from uno_api.language.sentences import say


def play(
    match: Match,
    player_id: int,
    move: Move,
    expected_turn: int | None,
    now: datetime,
    *,
    queued_at: datetime | None = None,
    key: IdempotencyKey | None = None,
) -> StoredMove:
    """Play and store a move, or raise ApiError having written nothing."""
    seat, game = seat_in_play(match, player_id, "active")
    if expected_turn is not None and expected_turn != game.turn:
        raise stale_turn(game, expected_turn)
    try:
        played = apply(game, seat, move)
    except IllegalMoveError as error:
        raise refused_move(error) from None
    made = essential(game, seat, move).as_json()
    cause = Cause("player", seat, made, queued=queued_at is not None, decided_at=queued_at, key=key)
    return record_play(match, played, cause, now)


def own_seat(match: Match, player_id: int) -> int:
    if (seat := match.snapshot.seat_of(player_id)) is None:
        raise ApiError("not_seated", say("You have no seat in this match. Join it first."))
    return seat


def seat_in_play(match: Match, player_id: int, *statuses: str) -> tuple[int, Game]:
    seat, game = own_seat(match, player_id), match.snapshot.game
    if game and game.left[seat] == "timed_out":
        raise ApiError(
            "not_seated", say("You have left this match. Join it to take your seat back.")
        )
    if game and game.left[seat]:
        raise ApiError("not_seated", say("You have left this match."))
    require_status(match, *statuses)
    assert game is not None
    return seat, game


def require_status(match: Match, *allowed: str) -> None:
    if match.status not in allowed:
        detail = say(
            # Translators: {status} and {needed} are codes, such as paused and active.
            "The match is {status}; this needs it to be {needed}.",
            status=match.status,
            needed=allowed[0],
        )
        raise ApiError("match_not_active", detail)


def stale_turn(game: Game, expected: int) -> ApiError:
    detail = say(
        "It is turn {turn}, not {expected}. Fetch the match again.",
        turn=game.turn,
        expected=expected,
    )
    return ApiError("stale_turn", detail)
