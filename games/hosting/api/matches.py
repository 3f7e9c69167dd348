"""The matches that an app hosts, or that its players sit in. It sees them as a spectator does."""

import re
from collections.abc import Callable
from typing import Any, get_args

from django.http import HttpResponseBase
from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.history.api.lists import HistoryQuery, filters_from
from games.history.exports import Export, export
from games.history.json_pieces import json_pieces
from games.history.listing import find_matches
from games.hosting import matches
from games.hosting.api.base import ServiceView, external_id_field, metadata_field
from games.hosting.matches import AppMatchView, app_match, app_match_views
from games.hosting.replacing import replace_player
from games.lobby.api.setups import MatchInput, SeatInput, setup_from
from games.lobby.creating import SeatWish
from games.matches.api.moves import EventsQuery
from games.matches.api.schemas import AnyEvent
from games.matches.models.match import Match, OnLeave
from games.matches.views.drawing import match_view
from games.matches.views.events import events_after
from games.matches.views.moments import require_finished
from games.rules.options import MAX_SEATS, MIN_SEATS
from players.auth.service_keys import calling_app
from players.idempotency.requests import once
from uno_api.api.inputs import Input, Line, Moment, Name, Text, read_body, read_query, wrong
from uno_api.api.limits import spend
from uno_api.api.openapi import IDEMPOTENCY_KEY, operation, page_of
from uno_api.api.pages import page_response, slice_page
from uno_api.language.sentences import say
from uno_api.server.downloads import download


class HostedSeatInput(SeatInput):
    kind = Name(("player", "bot", "open", "invite"))
    external_id = external_id_field(
        required=False, help_text="For kind `player`: which of the app's players is seated."
    )

    def validate(self, seat: dict[str, Any]) -> SeatWish:
        if ("external_id" in seat) != (seat["kind"] == "player"):
            detail = say("A seat of kind `player` needs an `external_id`, and no other takes one.")
            raise wrong("external_id_and_kind", detail, field="external_id")
        return super().validate(seat)


class LabelsInput(Input):
    name = Line(required=False, allow_blank=True, max_length=100)
    metadata = metadata_field()


class NewcomerInput(Input):
    external_id = external_id_field()


class HostedMatchInput(MatchInput, LabelsInput):
    seats = serializers.ListField(
        child=HostedSeatInput(), min_length=MIN_SEATS, max_length=MAX_SEATS
    )
    starts_at = Moment(required=False, help_text="It starts then, with bots in any empty seats.")
    on_leave = Name(
        get_args(OnLeave),
        default="forfeit",
        help_text="With `bot`, the last person plays on against a bot and does not win at once.",
    )
    seed = Text(
        required=False,
        help_text="For a test app: 64 hex digits that fix every deal and every bot's choice.",
    )

    def validate_seed(self, seed: str | None) -> str | None:
        if seed is not None and not re.fullmatch("[0-9a-fA-F]{64}", seed):
            raise wrong("not_a_seed", say("Must be 64 hex digits."))
        return seed and seed.lower()


def _view(request: Request, match: Match, **options: Any) -> Response:
    return Response(app_match_views([match], calling_app(request), timezone.now())[0], **options)


def _act(request: Request, match_id: str, service: Callable[..., Match]) -> Response:
    read_body(request)
    app, now = calling_app(request), timezone.now()
    return once(request, lambda: _view(request, service(match_id=match_id, app=app, now=now)))


class Matches(ServiceView):
    @operation("list_app_matches", {200: page_of(AppMatchView)}, parameters=[HistoryQuery])
    def get(self, request: Request) -> Response:
        """The matches that the app hosts or that its players sit in, newest first.

        `opponent` is any player at the table, and `outcome` that of another of the app's players.
        Here `name` finds only people, and needs their accents.
        """
        app, query = calling_app(request), read_query(request, HistoryQuery)
        found = find_matches(matches.app_matches(app), app, filters_from(query, app))
        page, cursor = slice_page(found, ("-created_at", "-id"), query)
        return page_response(request, app_match_views(page, app, timezone.now()), cursor=cursor)

    @operation(
        "host_match", {201: AppMatchView}, body=HostedMatchInput, parameters=[IDEMPOTENCY_KEY]
    )
    def post(self, request: Request) -> Response:
        """Create a match in which the app has no seat."""
        app, body = calling_app(request), read_body(request, HostedMatchInput)

        def act() -> Response:
            setup = setup_from(
                body | {"seats": matches.wishes_of(app, body["seats"])},
                hosted=True,
                name=body.get("name") or "",
                starts_at=body.get("starts_at"),
                on_leave=body["on_leave"],
                seed=body.get("seed"),
            )
            metadata = body.get("metadata")
            match = matches.host_match(app=app, setup=setup, metadata=metadata, now=timezone.now())
            location = {"Location": f"/api/v1/service/matches/{match.pk}"}
            return _view(request, match, status=201, headers=location)

        return once(request, act)


class OneMatch(ServiceView):
    @operation("get_app_match", {200: AppMatchView}, errors=["not_found"])
    def get(self, request: Request, match_id: str) -> Response:
        """A match that the app hosts, or that one of its players sits in."""
        return _view(request, app_match(match_id, calling_app(request)))

    @operation("change_hosted_match", {200: AppMatchView}, body=LabelsInput, errors=["not_found"])
    def patch(self, request: Request, match_id: str) -> Response:
        """Change a hosted match's `name`, or replace its `metadata`, in old feed entries too."""
        app, labels = calling_app(request), read_body(request, LabelsInput)
        return _view(request, matches.relabel(match_id=match_id, app=app, **labels))


class OneSeat(ServiceView):
    @operation(
        "replace_player",
        {200: AppMatchView},
        body=NewcomerInput,
        errors=["not_found", "match_not_active", "match_full"],
    )
    def put(self, request: Request, match_id: str, seat: int) -> Response:
        """Give a seat of a hosted match to another player, once its own has resigned or timed out.

        The former player cannot return. It is refused in a rated match, across a block, and for
        anyone who has sat in the match.
        """
        body, app = read_body(request, NewcomerInput), calling_app(request)
        match = replace_player(match_id=match_id, app=app, seat=seat, **body, now=timezone.now())
        return _view(request, match)


class Events(ServiceView):
    @operation(
        "list_app_match_events",
        {200: page_of(AnyEvent)},
        parameters=[EventsQuery],
        errors=["not_found"],
    )
    def get(self, request: Request, match_id: str) -> Response:
        """The match's events, oldest first, without their hidden fields."""
        query, match = read_query(request, EventsQuery), app_match(match_id, calling_app(request))
        if query["reveal"]:
            require_finished(match, "reveal")
        events = events_after(match, None, **query)
        more = events and events[-1]["seq"] < match.version
        return page_response(request, events, after=events[-1]["seq"] if more else None)


class MatchExport(ServiceView):
    @operation("export_app_match", {200: Export}, errors=["not_found"])
    def get(self, request: Request, match_id: str) -> HttpResponseBase:
        """A finished match as one file, which `uno-api verify` can check."""
        app = calling_app(request)
        spend("exports_per_app", app.pk)
        match = app_match(match_id, app)
        require_finished(match)
        parts = json_pieces(export(match, match_view(match, None, timezone.now())), as_answer=True)
        return download(request, app, parts, "application/json")


class Start(ServiceView):
    @operation(
        "start_hosted_match",
        {200: AppMatchView},
        parameters=[IDEMPOTENCY_KEY],
        errors=["not_found", "match_started", "match_not_active"],
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Start a match that the app hosts now, with bots in any empty seats."""
        return _act(request, match_id, matches.start_hosted)


class Abort(ServiceView):
    @operation(
        "abort_hosted_match",
        {200: AppMatchView},
        parameters=[IDEMPOTENCY_KEY],
        errors=["not_found", "match_not_active"],
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Call off a match that the app hosts, begun or not. It counts for nobody."""
        return _act(request, match_id, matches.abort_hosted)
