"""Finding matches, as far as a viewer may see them."""

import uuid
from collections.abc import Sequence

from django.db.models import QuerySet

from games.models import Match, Seat
from players.models import Player
from uno_api.errors import ApiError


def no_such_match() -> ApiError:
    return ApiError("not_found", "No such match. A private one needs a seat or its invite code.")


def find_match(match_id: str, *, lock: bool = False) -> Match:
    """For the server's own use: it does not ask who is looking."""
    matches = Match.objects.select_for_update(no_key=True) if lock else Match.objects
    try:
        return matches.get(pk=uuid.UUID(match_id))
    except (ValueError, Match.DoesNotExist):
        raise no_such_match() from None


def may_see(match: Match, viewer: Player | None) -> bool:
    if match.visibility == "public":
        return True
    return viewer is not None and any(seat.player_id == viewer.pk for seat in match.snapshot.seats)


def visible_match(match_id: str, viewer: Player | None, *, lock: bool = False) -> Match:
    match = find_match(match_id, lock=lock)
    if not may_see(match, viewer):
        raise no_such_match()
    return match


def read_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).lower()


def invited_match(code: str) -> Match:
    match = Match.objects.filter(invite_code=read_code(code)).first()
    if match is None:
        raise ApiError("not_found", "No match has this invite code. Check the link.")
    return match


def seats_of(player: Player, statuses: Sequence[str] | None) -> QuerySet[Seat]:
    seats = Seat.objects.filter(player=player).select_related("match")
    return seats.filter(status__in=statuses) if statuses else seats
