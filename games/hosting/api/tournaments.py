"""An app's tournaments, with the routes that an organiser has."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.hosting.api.base import ServiceView, external_id_field, metadata_field
from games.hosting.api.players import checked_id, own_player
from games.hosting.tournaments import (
    AppStandingsRow,
    AppTournamentView,
    add_entrant,
    app_standings,
    app_tournament_views,
    host_tournament,
)
from games.matches.finding import given
from games.tournaments import organising
from games.tournaments.api import acting, inputs
from games.tournaments.api.reading import page_of_standings, page_of_tables
from games.tournaments.finding import app_tournament
from games.tournaments.models import Tournament
from games.tournaments.running import clear_tables
from games.tournaments.shapes import TableView
from players.accounts.app_players import find_app_player
from players.auth.service_keys import calling_app
from players.idempotency.requests import once
from uno_api.api.errors import Code
from uno_api.api.inputs import Input, read_body, read_query
from uno_api.api.openapi import IDEMPOTENCY_KEY, operation, page_of
from uno_api.api.pages import page_response, slice_page

_ERRORS: list[Code] = ["not_found", "tournament_not_active"]
_action = partial(acting.tournament_action, AppTournamentView)


class AppTournamentInput(inputs.TournamentInput):
    entrants = serializers.ListField(
        child=external_id_field(),
        required=False,
        max_length=organising.MOST_PLAYERS,
        help_text="The external ids of the players who are entered at once.",
    )
    metadata = metadata_field()


def _view(request: Request, tournament: Tournament, **options: Any) -> Response:
    [view] = app_tournament_views([tournament], calling_app(request), timezone.now())
    return Response(view, **options)


def _act(
    request: Request,
    tournament_id: str,
    service: Callable[..., Tournament],
    body: type[Input] = Input,
) -> Response:
    given = {"tournament_id": tournament_id, **read_body(request, body), "now": timezone.now()}
    return once(request, lambda: _view(request, service(player=calling_app(request), **given)))


class Tournaments(ServiceView):
    @operation(
        "list_app_tournaments", {200: page_of(AppTournamentView)}, parameters=[inputs.FilterQuery]
    )
    def get(self, request: Request) -> Response:
        """The tournaments that the app runs, and all in its own community, newest first."""
        app, query = calling_app(request), read_query(request, inputs.FilterQuery)
        wanted = given(status__in=query["status"], visibility=query["visibility"])
        found = Tournament.objects.filter(Q(app=app) | Q(community=app), wanted)
        page, cursor = slice_page(found, ("-created_at", "-id"), query)
        views = app_tournament_views(page, app, timezone.now())
        return page_response(request, views, cursor=cursor)

    @operation(
        "host_tournament",
        {201: AppTournamentView},
        body=AppTournamentInput,
        parameters=[IDEMPOTENCY_KEY],
        errors=["tournament_full"],
    )
    def post(self, request: Request) -> Response:
        """Create a tournament that the app runs. It starts at `starts_at`, or on `/start`."""
        body = read_body(request, AppTournamentInput)
        own = {"entrants": body.pop("entrants", []), "metadata": body.pop("metadata", None)}
        settings = inputs.settings_from(body)

        def act() -> Response:
            app, now = calling_app(request), timezone.now()
            tournament = host_tournament(app=app, settings=settings, **own, now=now)
            location = {"Location": f"/api/v1/service/tournaments/{tournament.pk}"}
            return _view(request, tournament, status=201, headers=location)

        return once(request, act)


class OneTournament(ServiceView):
    @operation("get_app_tournament", {200: AppTournamentView}, errors=["not_found"])
    def get(self, request: Request, tournament_id: str) -> Response:
        """A tournament's settings and progress."""
        return _view(request, app_tournament(tournament_id, calling_app(request)))


class Tables(ServiceView):
    @operation(
        "list_app_tables",
        {200: page_of(TableView)},
        parameters=[inputs.TablesQuery],
        errors=["not_found"],
    )
    def get(self, request: Request, tournament_id: str) -> Response:
        """The tables of one stage or of all stages, earliest first."""
        query = read_query(request, inputs.TablesQuery)
        return page_of_tables(request, app_tournament(tournament_id, calling_app(request)), query)


class Standings(ServiceView):
    @operation(
        "list_app_standings",
        {200: page_of(AppStandingsRow)},
        parameters=[inputs.StandingsQuery],
        errors=["not_found"],
    )
    def get(self, request: Request, tournament_id: str) -> Response:
        """The standings, best first. Before the start they show who has entered."""
        app, query = calling_app(request), read_query(request, inputs.StandingsQuery)
        tournament, limit = app_tournament(tournament_id, app), query["limit"]
        rows = app_standings(tournament, app, query["after"], limit + 1)
        return page_of_standings(request, rows, limit)


class Start(ServiceView):
    @_action("start_app_tournament", "tournament_started", "too_few_players")
    def post(self, request: Request, tournament_id: str) -> Response:
        """Start it now. With over 40 tables, `stage` is 0 until all are dealt."""
        return _act(request, tournament_id, acting.start_and_seat)


class Cancel(ServiceView):
    @_action("cancel_app_tournament")
    def post(self, request: Request, tournament_id: str) -> Response:
        """Call it off, which aborts its running tables."""
        response = _act(request, tournament_id, organising.cancel)
        clear_tables(tournament_id=tournament_id)
        return response


class Bots(ServiceView):
    @_action(
        "add_app_tournament_bots", "tournament_full", "tournament_started", body=inputs.BotsInput
    )
    def post(self, request: Request, tournament_id: str) -> Response:
        """Enter bots, which are seated and ranked as anyone is."""
        return _act(request, tournament_id, organising.add_bots, inputs.BotsInput)


class OneEntrant(ServiceView):
    @operation(
        "add_app_entrant",
        {200: AppTournamentView},
        errors=[*_ERRORS, "tournament_full", "tournament_started"],
    )
    def put(self, request: Request, tournament_id: str, external_id: str) -> Response:
        """Enter one of the app's players, as if they had joined."""
        read_body(request)
        app, player = calling_app(request), own_player(request, external_id)
        entered = add_entrant(
            tournament_id=tournament_id, app=app, player=player, now=timezone.now()
        )
        return _view(request, entered)

    @operation("remove_app_entrant", {204: None}, errors=_ERRORS)
    def delete(self, request: Request, tournament_id: str, external_id: str) -> Response:
        """Remove an entrant for good. A bot, or a player who is not the app's, goes by its id."""
        read_body(request)
        app, now = calling_app(request), timezone.now()
        own = find_app_player(app, checked_id(external_id))
        named = str(own.public_id) if own else _as_id(external_id)
        organising.remove(tournament_id=tournament_id, player=app, name_or_id=named, now=now)
        clear_tables(tournament_id=tournament_id)
        return Response(status=204)


def _as_id(text: str) -> str:
    """Return an id, or else a name that nobody has, so that no username is taken for it."""
    with suppress(ValueError):
        return str(UUID(text))
    return ""


class Places(ServiceView):
    @operation(
        "correct_app_places", {200: TableView}, body=inputs.PlacesInput, errors=acting.PLACES_ERRORS
    )
    def put(self, request: Request, tournament_id: str, match_id: str) -> Response:
        """Correct the places at a table that has ended, as an organiser does."""
        return acting.corrected_places(request, calling_app(request), tournament_id, match_id)
