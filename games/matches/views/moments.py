"""A match as it stood after an earlier move."""

from copy import copy

from games.matches.models.match import Match, Move
from games.store.moves import read_moves
from uno_api.api.errors import ApiError, invalid
from uno_api.language.sentences import say


def as_it_stood(match: Match, seq: int) -> Match:
    """Return a copy of the match as it stood after the move that made this event."""
    return after_move(match, move_at(match, seq))


def move_at(match: Match, seq: int) -> Move:
    """Return the move that made this event."""
    for move in read_moves(match, after_seq=seq - 1, limit=1):
        return move
    detail = say("This match's last event is {last}.", last=match.version)
    raise invalid("at", detail, "after_last_event")


def after_move(match: Match, move: Move) -> Match:
    past = copy(match)
    past.snapshot, past.version, past.updated_at = match.unpack(move.state), move.version, move.at
    return past


def require_finished(match: Match, field: str = "") -> None:
    """Refuse the request, or only this field of it, unless the match has finished."""
    if match.status == "finished":
        return
    # Translators: {status} is a code, such as active.
    detail = say("This needs a finished match, and this one is {status}.", status=match.status)
    if field:
        detail = say(
            # Translators: {field} and {status} are codes, such as reveal and active.
            "`{field}` needs a finished match, and this is {status}.",
            field=field,
            status=match.status,
        )
    raise ApiError("forbidden", detail)
