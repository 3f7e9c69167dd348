"""What entrants and the organiser do to a tournament."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from uuid import UUID

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.tournaments import entering, organising
from games.tournaments.api.inputs import BotsInput, CodeInput, PlacesInput
from games.tournaments.api.reading import once_with_tournament
from games.tournaments.finding import find_tournament
from games.tournaments.models import Tournament
from games.tournaments.running import advance_tournament, clear_tables
from games.tournaments.shapes import TableView, TournamentView
from games.tournaments.views import table_views, tournament_views
from players.auth.callers import caller
from uno_api.api.errors import Code
from uno_api.api.inputs import Input, read_body
from uno_api.api.limits import spend
from uno_api.api.openapi import IDEMPOTENCY_KEY, Method, operation


def _act(
    request: Request,
    tournament_id: str,
    service: Callable[..., Tournament],
    body: type[Input] = Input,
) -> Response:
    """Call a service with the body's fields, and answer with the view."""
    player, fields, now = caller(request), read_body(request, body), timezone.now()
    # Each change has the standings counted again, and is sent to all who follow.
    with suppress(ValueError):
        spend("entry_changes_per_player_and_tournament", (player.pk, UUID(tournament_id)))

    def act() -> Response:
        tournament = service(tournament_id=tournament_id, player=player, **fields, now=now)
        return Response(tournament_views([tournament], player, now)[0])

    return once_with_tournament(request, act)


def tournament_action(
    view: type, name: str, *errors: Code, body: type[Input] | None = None
) -> Callable[[Method], Method]:
    codes: list[Code] = ["not_found", "tournament_not_active", *errors]
    return operation(name, {200: view}, body=body, parameters=[IDEMPOTENCY_KEY], errors=codes)


_action = partial(tournament_action, TournamentView)


class Join(APIView):
    @_action("join_tournament", "tournament_full", "tournament_started", body=CodeInput)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Enter a tournament. A private one needs its `code`.

        A late entrant joins a Swiss at its next stage. Joining during check-in also checks in.
        """
        return _act(request, tournament_id, entering.join, CodeInput)


class Watch(APIView):
    @_action("watch_tournament", body=CodeInput)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Follow a tournament without playing. A private one needs its `code`."""
        return _act(request, tournament_id, entering.watch, CodeInput)


class CheckIn(APIView):
    @_action("check_in", "not_seated")
    def post(self, request: Request, tournament_id: str) -> Response:
        """Check in, once check-in has opened. Do it again to come back after missing a table."""
        return _act(request, tournament_id, entering.check_in)


class Leave(APIView):
    @_action("leave_tournament")
    def post(self, request: Request, tournament_id: str) -> Response:
        """Withdraw, which resigns the running table and keeps all results, or stop following."""
        response = _act(request, tournament_id, entering.leave)
        clear_tables(tournament_id=tournament_id)
        return response


def start_and_seat(
    *, tournament_id: str, player: organising.Organiser, now: datetime
) -> Tournament:
    organising.start(tournament_id=tournament_id, player=player, now=now)
    advance_tournament(tournament_id=tournament_id)
    return find_tournament(tournament_id)


class Start(APIView):
    @_action("start_tournament", "tournament_started", "too_few_players")
    def post(self, request: Request, tournament_id: str) -> Response:
        """Start it now, as its organiser. With over 40 tables, `stage` is 0 until all are dealt."""
        return _act(request, tournament_id, start_and_seat)


class Cancel(APIView):
    @_action("cancel_tournament")
    def post(self, request: Request, tournament_id: str) -> Response:
        """The organiser calls it off, and its running tables are aborted."""
        response = _act(request, tournament_id, organising.cancel)
        clear_tables(tournament_id=tournament_id)
        return response


class Bots(APIView):
    @_action("add_tournament_bots", "tournament_full", "tournament_started", body=BotsInput)
    def post(self, request: Request, tournament_id: str) -> Response:
        """The organiser enters bots, which are seated and ranked as anyone is."""
        return _act(request, tournament_id, organising.add_bots, BotsInput)


class OneEntrant(APIView):
    @operation("remove_entrant", {204: None}, errors=["not_found", "tournament_not_active"])
    def delete(self, request: Request, tournament_id: str, username: str) -> Response:
        """The organiser removes a player for good, or a bot by its id. They rank last."""
        read_body(request)
        player, now = caller(request), timezone.now()
        organising.remove(tournament_id=tournament_id, player=player, name_or_id=username, now=now)
        clear_tables(tournament_id=tournament_id)
        return Response(status=204)


PLACES_ERRORS: list[Code] = [
    "not_found",
    "match_not_active",
    "tournament_started",
    "tournament_not_active",
]


def corrected_places(
    request: Request, organiser: organising.Organiser, tournament_id: str, match_id: str
) -> Response:
    table = organising.correct_places(
        tournament_id=tournament_id,
        player=organiser,
        match_id=match_id,
        **read_body(request, PlacesInput),
        now=timezone.now(),
    )
    advance_tournament(tournament_id=tournament_id)
    return Response(table_views([table], table.tournament.organiser_id)[0])


class Places(APIView):
    @operation("correct_places", {200: TableView}, body=PlacesInput, errors=PLACES_ERRORS)
    def put(self, request: Request, tournament_id: str, match_id: str) -> Response:
        """The organiser corrects the places at a table that has ended, which everyone can see.

        If that changes who goes on in a knockout, the next stage is seated again. It is refused
        once a move has been made there.
        """
        return corrected_places(request, caller(request), tournament_id, match_id)
