"""Finding a game: the lobby, invite links, quick pairing and rematches."""

from typing import get_args

from django.utils import timezone
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.bots import DEFAULT_LEVEL, LEVELS
from games.lobby.api.seats import EntropyInput
from games.lobby.pairing import POOL_PRESETS, pair
from games.lobby.rematches import rematch
from games.matches.api.actions import act_on_match, match_action
from games.matches.finding import invited_match, public_matches
from games.matches.models.clock import Pace
from games.matches.views.drawing import invite_preview, match_view, match_views
from games.matches.views.shapes import InvitePreview, MatchView
from games.rules.options import MAX_SEATS, MIN_SEATS
from players.auth.callers import caller, viewer
from players.idempotency.requests import once
from uno_api.api.inputs import Boolean, Integer, Name, read_body, read_query
from uno_api.api.limits import spend
from uno_api.api.openapi import IDEMPOTENCY_KEY, operation, page_of
from uno_api.api.pages import PageQuery, page_response, slice_page


class TableQuery(PageQuery):
    pace = Name(get_args(Pace), default=None)
    seats = serializers.IntegerField(min_value=MIN_SEATS, max_value=MAX_SEATS, default=None)
    rated = serializers.BooleanField(default=None)


class LobbyQuery(TableQuery):
    status = Name(("waiting", "active"), default="waiting", help_text="To join, or to watch.")
    rules = Name(("standard", "custom"), default=None)


class Lobby(APIView):
    permission_classes = (AllowAny,)

    @operation("list_lobby", {200: page_of(MatchView)}, parameters=[LobbyQuery])
    def get(self, request: Request) -> Response:
        """List the public matches with an open seat, newest first."""
        query = read_query(request, LobbyQuery)
        filters = {name: query[name] for name in ("status", "pace", "seats", "rules", "rated")}
        found = public_matches(viewer(request), **filters)
        matches, cursor = slice_page(found, ("-created_at", "-id"), query)
        views = match_views(matches, viewer(request), timezone.now())
        return page_response(request, views, cursor=cursor)


class PairingInput(EntropyInput):
    seats = Integer(MIN_SEATS, MAX_SEATS, default=2)
    pace = Name(get_args(Pace), default="live")
    preset = Name(POOL_PRESETS, default="standard")
    rated = Boolean(default=False)
    bank = Boolean(default=False, help_text="A time bank: three days, or live one minute.")
    rating_range = Integer(
        0,
        10_000,
        required=False,
        help_text="Pair only with players whose rating differs by at most this. Default: anyone.",
    )
    bot_after_seconds = Integer(
        0,
        14 * 86_400,
        required=False,
        help_text="After this wait, bots take the empty seats. Not with `rated`. Default: never.",
    )
    bot_level = Name(tuple(LEVELS), default=DEFAULT_LEVEL)


class Pairings(APIView):
    @operation("pair", {200: MatchView}, body=PairingInput, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request) -> Response:
        """Sit down with others who asked for the same, or wait for them in a new public match.

        The closest rating comes first. Asking again while waiting changes `rating_range` and the
        bots, and may answer with another match.
        """
        player, now = caller(request), timezone.now()
        spend("matches_per_player", player.pk)
        body = read_body(request, PairingInput)
        return once(
            request, lambda: Response(match_view(pair(player=player, **body, now=now), player, now))
        )


class RematchInput(EntropyInput):
    ready_check = Boolean(
        required=False, help_text="As for a new match. Ignored unless it is live."
    )


class Rematch(APIView):
    @match_action("rematch", "not_seated", "match_full", "match_started", body=RematchInput)
    def post(self, request: Request, match_id: str) -> Response:
        """Offer the same table another match, or accept that offer. Answers with the new one."""
        spend("matches_per_player", caller(request).pk)
        return act_on_match(request, match_id, rematch, RematchInput)


class Invite(APIView):
    permission_classes = (AllowAny,)

    @operation("preview_invite", {200: InvitePreview}, errors=["not_found"])
    def get(self, request: Request, code: str) -> Response:
        """Preview the match that an invite link leads to."""
        return Response(invite_preview(invited_match(code, viewer(request))))
