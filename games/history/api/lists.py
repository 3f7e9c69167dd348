"""Lists of a player's matches. The route of one's own list also creates a match."""

import re
from datetime import UTC, datetime, timedelta
from typing import Any, get_args

from django.utils import timezone
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.history.listing import Filters, Outcome, find_seats
from games.lobby.api.finding import TableQuery
from games.lobby.api.setups import MatchInput, setup_from
from games.lobby.creating import create_match
from games.matches.models.snapshot import Status
from games.matches.views.drawing import match_view, match_views
from games.matches.views.shapes import MatchView
from players.auth.callers import caller, viewer
from players.directory.communities import Asker
from players.directory.finding import find_player, named_player
from players.idempotency.requests import once
from players.models import Player
from uno_api.api.errors import invalid
from uno_api.api.inputs import Name, Names, read_body, read_query, wrong
from uno_api.api.limits import spend
from uno_api.api.openapi import IDEMPOTENCY_KEY, operation, page_of
from uno_api.api.pages import page_response, slice_page
from uno_api.language.sentences import say


class HistoryQuery(TableQuery):
    status = Names(get_args(Status), default=None)
    opponent = serializers.CharField(default=None, help_text="Another player at the table.")
    name = serializers.CharField(
        default=None,
        max_length=100,
        help_text="Part of the name of anyone else at the table, in any case and with or without"
        " accents. `guest`, `bot` and `strong bot` find those too.",
    )
    outcome = Name(get_args(Outcome), default=None)
    since = serializers.CharField(default=None, help_text="Created on or after this day or time.")
    until = serializers.CharField(
        default=None, help_text="Created before this time, or by the end of this day."
    )

    def validate_since(self, text: str | None) -> datetime | None:
        return _moment(text, timedelta()) if text else None

    def validate_until(self, text: str | None) -> datetime | None:
        return _moment(text, timedelta(days=1)) if text else None


def _moment(text: str, into_day: timedelta) -> datetime:
    # A `+` that was not percent-encoded arrives as a space.
    text = re.sub(r"(?<=:\d\d)(\.\d+)? (?=\d\d:?\d\d$)", r"\1+", text.upper())
    try:
        moment = datetime.fromisoformat(text)
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
        return moment + into_day if len(text) <= len("2030-03-01") else moment
    except (ValueError, OverflowError):
        detail = say("Write a day as 2030-03-01, or a time as 2030-03-01T12:00:00Z.")
        raise wrong("not_a_day_or_time", detail) from None


def filters_from(query: dict[str, Any], asker: Asker) -> Filters:
    filters = Filters(*(query[name] for name in Filters._fields))
    if not query["opponent"]:
        return filters
    if opponent := find_player(query["opponent"], asker, deleted_too=True):
        return filters._replace(opponent=opponent)
    raise invalid("opponent", say("No player has this username or id."), "no_such_player")


def matches_of(player: Player, request: Request) -> Response:
    query, looking = read_query(request, HistoryQuery), viewer(request)
    found = find_seats(player, looking, filters_from(query, looking))
    seats, cursor = slice_page(found, ("-created_at", "-id"), query)
    views = match_views([seat.match for seat in seats], looking, timezone.now())
    return page_response(request, views, cursor=cursor)


class Matches(APIView):
    @operation("list_matches", {200: page_of(MatchView)}, parameters=[HistoryQuery])
    def get(self, request: Request) -> Response:
        """The matches in which the caller has a seat or an invitation, newest first."""
        return matches_of(caller(request), request)

    @operation(
        "create_match",
        {201: MatchView},
        body=MatchInput,
        parameters=[IDEMPOTENCY_KEY],
        errors=["forbidden", "rate_limited"],
    )
    def post(self, request: Request) -> Response:
        """Create a match. With `{}` it is a standard match against a bot."""
        player, now = caller(request), timezone.now()
        spend("matches_per_player", player.pk)
        setup = setup_from(read_body(request, MatchInput))

        def act() -> Response:
            match = create_match(creator=player, setup=setup, now=now)
            location = {"Location": f"/api/v1/matches/{match.pk}"}
            return Response(match_view(match, player, now), status=201, headers=location)

        return once(request, act)


class PlayerMatches(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "list_player_matches",
        {200: page_of(MatchView)},
        parameters=[HistoryQuery],
        errors=["not_found"],
    )
    def get(self, request: Request, username: str) -> Response:
        """Those of a player's matches that the caller may see, newest first."""
        return matches_of(named_player(username, viewer(request)), request)
