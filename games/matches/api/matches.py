"""Reading a match's view."""

import hashlib

from django.http import HttpResponseBase, HttpResponseNotModified
from django.utils import timezone
from django.utils.http import parse_etags
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.blocks.hiding import shown_to
from games.matches.api.access import ShareQuery
from games.matches.finding import shared_or_visible_match
from games.matches.views.drawing import match_view, open_hands
from games.matches.views.moments import as_it_stood, require_finished
from games.matches.views.shapes import MatchView
from players.auth.callers import viewer
from uno_api.api.inputs import MAX_INTEGER, Input, read_query
from uno_api.api.openapi import operation


class RevealQuery(Input):
    reveal = serializers.BooleanField(
        default=False, help_text="Once the match has finished, show all that was hidden."
    )


class ViewQuery(RevealQuery, ShareQuery):
    at = serializers.IntegerField(
        min_value=1,
        max_value=MAX_INTEGER,
        default=None,
        help_text="The view as it stood after the move that made the event with this `seq`.",
    )


class OneMatch(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "get_match",
        {200: MatchView, 304: None},
        parameters=[OpenApiParameter("If-None-Match", location=OpenApiParameter.HEADER), ViewQuery],
        errors=["not_found", "forbidden"],
    )
    def get(self, request: Request, match_id: str) -> HttpResponseBase:
        """The caller's view of a match, with an ETag. A public match needs no token."""
        player, query = viewer(request), read_query(request, ViewQuery)
        match = shared_or_visible_match(match_id, player, query["share"])
        if query["reveal"]:
            require_finished(match, "reveal")
        if query["at"]:
            match = as_it_stood(match, query["at"])
        view = shown_to(player, match_view(match, player, timezone.now()))
        if query["reveal"]:
            open_hands(view, match)
        tag, sent = _etag(view), parse_etags(request.META.get("HTTP_IF_NONE_MATCH", ""))
        if {one.removeprefix("W/") for one in sent} & {tag.removeprefix("W/"), "*"}:
            return HttpResponseNotModified(headers=_caching(tag))
        return Response(view, headers=_caching(tag))


def _etag(view: MatchView) -> str:
    """Hash all that the reader would be sent but the time, so that no change hides behind a 304."""
    timeless = {**view, "clock": {**view["clock"], "now": None}}
    return f'W/"{hashlib.sha256(JSONRenderer().render(timeless)).hexdigest()[:24]}"'


def _caching(tag: str) -> dict[str, str]:
    # A cache that kept the view would answer a 304 with it, and with its old `clock.now`.
    return {"ETag": tag, "Cache-Control": "private, no-cache, no-store"}
