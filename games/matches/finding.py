"""Finding matches, as far as a viewer may see them."""

import uuid
from collections.abc import Sequence
from datetime import UTC, datetime
from secrets import compare_digest

from django.db.models import Case, DateTimeField, F, Q, QuerySet, Value, When
from django.db.models.functions import Coalesce

from games.matches.access import hidden_by_a_block, hides, is_shown_to
from games.matches.models.match import Match, Seat
from games.matches.models.snapshot import UNFINISHED
from games.matches.presence import note_request
from players.directory.communities import Asker, is_within, within
from players.models import Player
from uno_api.api.errors import ApiError, refusal
from uno_api.db import move_sql
from uno_api.language.sentences import say

_NO_DEADLINE = Value(datetime(9000, 1, 1, tzinfo=UTC), DateTimeField())


def no_such_match() -> ApiError:
    return ApiError(
        "not_found", say("No such match. A private one needs a seat or its invite code.")
    )


def out_of_sight(match: Match | None, viewer: Player | None) -> ApiError:
    """Refuse as if there were no such match, unless the viewer's invitation ended at its start."""
    if match and viewer and viewer.notifications.filter(match_id=match.pk, facts__dropped=True):
        return refusal("not_found", "started_without_you", say("The match started without you."))
    return no_such_match()


def find_match(match_id: str, *, lock: bool = False) -> Match:
    """Find a match for the server's own use, without asking who may see it."""
    matches = Match.objects.select_for_update(no_key=True) if lock else Match.objects.all()
    for match in matches.filter(pk=_parsed_id(match_id)):
        return match
    raise no_such_match()


def match_within(match_id: str, asker: Asker, *, lock: bool = False) -> Match:
    """Find a match in the asker's community. The caller decides whether they may see it."""
    match = find_match(match_id, lock=lock)
    if not is_within(match, asker):
        raise no_such_match()
    return match


def _parsed_id(match_id: str) -> uuid.UUID:
    try:
        return uuid.UUID(match_id)
    except ValueError:
        raise no_such_match() from None


def visible_match(match_id: str, viewer: Player | None, *, lock: bool = False) -> Match:
    """Find a visible match with those at its table, so that its view takes no more queries."""
    match = find_with_players(match_id, lock=lock)
    if match is None or not is_shown_to(match, viewer):
        raise out_of_sight(match, viewer)
    note_request(match, viewer.pk if viewer else None)
    return match


def find_with_players(match_id: str, *, lock: bool) -> Match | None:
    """Read a match and its players in one query."""
    match, players, token_ids = move_sql.read_match(Match, Player, _parsed_id(match_id), lock=lock)
    if match:
        match.players_read, match.token_ids_read = players, token_ids
    return match


def read_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).lower()


def invited_match(code: str, viewer: Player | None) -> Match:
    match = Match.objects.filter(within(viewer), invite_code=read_code(code)).first()
    if match is None or hides(match, viewer):
        raise ApiError("not_found", say("No match has this invite code. Check the link."))
    return match


def seats_of(player: Player, statuses: Sequence[str] | None) -> QuerySet[Seat]:
    seats = Seat.objects.filter(player=player).select_related("match")
    return seats.filter(status__in=statuses) if statuses else seats


def seats_waited_on(player: Player) -> QuerySet[Seat]:
    """List the seats that a match waits for. Their `urgency` sorts the nearest deadline first."""
    on_turn = Q(status="active", left="", match__to_move=F("number"), match__automatic_at=None)
    seats = seats_of(player, UNFINISHED)
    seats = seats.filter(on_turn | ~Q(asked="") | Q(left="timed_out"))
    return seats.annotate(urgency=Coalesce(Case(When(on_turn, "match__deadline")), _NO_DEADLINE))


def given(**conditions: object) -> Q:
    """Build a filter from the conditions whose value is not None."""
    return Q(**{lookup: value for lookup, value in conditions.items() if value is not None})


def public_matches(
    viewer: Player | None,
    *,
    status: str,
    pace: str | None,
    seats: int | None,
    rules: str | None,
    rated: bool | None,
) -> QuerySet[Match]:
    """List the public matches that can be joined, or with `status` active, watched."""
    matches = Match.objects.filter(
        within(viewer),
        given(pace=pace, seat_count=seats, standard=rules and rules == "standard", rated=rated),
        visibility="public",
        ended_at=None,
        status=status,
    )
    if viewer:
        matches = matches.exclude(hidden_by_a_block(viewer))
    return matches.filter(open_seats__gt=0) if status == "waiting" else matches


def shared_match(match_id: str, code: str) -> Match | None:
    match = find_match(match_id)
    codes = match.shares.values_list("code", flat=True)
    return match if any(compare_digest(one.encode(), code.encode()) for one in codes) else None


def shared_or_visible_match(match_id: str, viewer: Player | None, share: str | None) -> Match:
    return (share and shared_match(match_id, share)) or visible_match(match_id, viewer)
