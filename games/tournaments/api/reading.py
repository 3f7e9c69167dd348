"""Creating, listing and reading tournaments."""

from collections.abc import Callable, Sequence
from typing import Any

from django.http import HttpResponse
from django.utils import timezone
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.live.api import BY_TOKEN_OR_TICKET, open_stream, stream_of, token_of
from games.live.frames import UpToDate
from games.matches.finding import given
from games.matches.views.drawing import rules_view
from games.tournaments import finding, shapes, views
from games.tournaments.api import inputs
from games.tournaments.exports import standings_csv
from games.tournaments.models import Tournament
from games.tournaments.organising import create_tournament
from games.tournaments.stream import ShutOut, follow_tournament
from games.tournaments.texts import written_name
from players.auth.callers import caller, player_or_address, viewer
from players.directory.finding import named_player
from players.idempotency.requests import Repeated, once
from uno_api.api.inputs import read_body, read_query
from uno_api.api.limits import spend
from uno_api.api.openapi import IDEMPOTENCY_KEY, File, operation, page_of
from uno_api.api.pages import PageQuery, page_response, slice_page


class Tournaments(APIView):
    permission_classes = (IsAuthenticatedOrReadOnly,)

    @operation(
        "list_tournaments", {200: page_of(shapes.TournamentView)}, parameters=[inputs.ListQuery]
    )
    def get(self, request: Request) -> Response:
        """List the public tournaments and those that the caller is in, newest first."""
        query, player = read_query(request, inputs.ListQuery), viewer(request)
        wanted = given(status__in=query["status"], visibility=query["visibility"])
        found = finding.visible_tournaments(player).filter(wanted)
        if query["mine"]:
            found = found.filter(finding.followed_by(player)) if player else found.none()
        page, cursor = slice_page(found, ("-created_at", "-id"), query)
        results = views.tournament_views(page, player, timezone.now())
        return page_response(request, results, cursor=cursor)

    @operation(
        "create_tournament",
        {201: shapes.TournamentView},
        body=inputs.TournamentInput,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        """Create a tournament, by default of one-round matches. Its organiser plays by joining."""
        player, now = caller(request), timezone.now()
        spend("tournaments_per_player", player.pk)
        settings = inputs.settings_from(read_body(request, inputs.TournamentInput))

        def act() -> Response:
            tournament = create_tournament(organiser=player, settings=settings, now=now)
            [view] = views.tournament_views([tournament], player, now)
            return Response(view, 201, headers={"Location": f"/api/v1/tournaments/{view['id']}"})

        return once_with_tournament(request, act)


class OneTournament(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "get_tournament",
        {200: shapes.TournamentView},
        parameters=[inputs.CodeQuery],
        errors=["not_found"],
    )
    def get(self, request: Request, tournament_id: str) -> Response:
        """Get a tournament's settings and progress, and the caller's part in it."""
        code, player = read_query(request, inputs.CodeQuery)["code"], viewer(request)
        tournament = finding.visible_tournament(tournament_id, player, code=code)
        return Response(views.tournament_views([tournament], player, timezone.now())[0])


def page_of_tables(request: Request, tournament: Tournament, query: dict[str, Any]) -> Response:
    wanted = given(stage=query["stage"], match=query["match_id"])
    tables = finding.shown_tables(tournament).filter(wanted)
    page, cursor = slice_page(tables, ("id", "id"), query)
    shown = views.table_views(page, tournament.organiser_id)
    return page_response(request, shown, cursor=cursor)


class Tables(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "list_tables",
        {200: page_of(shapes.TableView)},
        parameters=[inputs.TablesQuery],
        errors=["not_found"],
    )
    def get(self, request: Request, tournament_id: str) -> Response:
        """List the tables of one stage or of all stages, earliest first."""
        query, player = read_query(request, inputs.TablesQuery), viewer(request)
        tournament = finding.visible_tournament(tournament_id, player)
        return page_of_tables(request, tournament, query)


def page_of_standings(
    request: Request, rows: Sequence[shapes.StandingsRow], limit: int
) -> Response:
    """Answer with a page. `rows` has one more than `limit` if another page follows."""
    after = rows[limit - 1]["rank"] if len(rows) > limit else None
    return page_response(request, rows[:limit], after=after)


class Standings(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "list_standings",
        {200: page_of(shapes.StandingsRow)},
        parameters=[inputs.StandingsQuery],
        errors=["not_found"],
    )
    def get(self, request: Request, tournament_id: str) -> Response:
        """List the standings, best first. Before the start they show who has entered."""
        query = read_query(request, inputs.StandingsQuery)
        tournament = finding.visible_tournament(tournament_id, viewer(request))
        limit = query["limit"]
        rows = views.standings_rows(tournament, query["after"], limit + 1)
        return page_of_standings(request, rows, limit)


class StandingsFile(APIView):
    permission_classes = (AllowAny,)

    @operation("export_standings", {200: File("text/csv")}, errors=["not_found"])
    def get(self, request: Request, tournament_id: str) -> HttpResponse:
        """Download all of the standings, with one row for each entrant."""
        spend("exports_per_caller", player_or_address(request))
        tournament = finding.visible_tournament(tournament_id, viewer(request))
        headers = {"Content-Disposition": f'attachment; filename="standings-{tournament.pk}.csv"'}
        text = standings_csv(tournament, viewer(request))
        return HttpResponse(text, "text/csv; charset=utf-8", headers=headers)


class TournamentStream(APIView):
    authentication_classes = BY_TOKEN_OR_TICKET
    permission_classes = (AllowAny,)

    @operation(
        "stream_tournament",
        stream_of(
            tournament=shapes.TournamentView,
            standings=shapes.TopStandings,
            removed=ShutOut,
            heartbeat=UpToDate,
        ),
        errors=["not_found"],
    )
    def get(self, request: Request, tournament_id: str) -> HttpResponse:
        """Server-sent events: the top of the `standings` if it is new, and then the `tournament`,
        now and after each change. It stays open after the end, for corrections."""
        return open_stream(request, follow_tournament(token_of(request), tournament_id))


class PlayerResults(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "list_player_tournaments",
        {200: page_of(shapes.TournamentResult)},
        parameters=[PageQuery],
        errors=["not_found"],
    )
    def get(self, request: Request, username: str) -> Response:
        """List a player's results in the finished tournaments that the caller may see, latest
        first.
        """
        query = read_query(request, PageQuery)
        results = finding.results_of(named_player(username, viewer(request)), viewer(request))
        page, cursor = slice_page(results, ("-id", "-id"), query)
        return page_response(request, [views.result_view(one) for one in page], cursor=cursor)


def once_with_tournament(request: Request, act: Callable[[], Response]) -> Response:
    """Act once. A repeat reads the organiser's texts again, which may have been cleared since."""
    response = once(request, act)
    if isinstance(response, Repeated):
        tournament = finding.find_tournament(response.data["id"])
        response.data["name"] = written_name(tournament)
        response.data["rules"] = rules_view(tournament.rules, tournament.organiser_id)
    return response
