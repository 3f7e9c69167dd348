"""The matches that wait on the caller."""

from typing import Literal, TypedDict, cast

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.blocks.hiding import shown_to
from games.correspondence.recaps import SinceLastMove, recaps
from games.matches.finding import seats_waited_on
from games.matches.models.match import Seat
from games.matches.views.drawing import match_views
from games.matches.views.shapes import MatchView
from players.auth.callers import caller
from uno_api.api.inputs import read_query
from uno_api.api.openapi import operation, page_of
from uno_api.api.pages import PageQuery, page_response, slice_page

Reason = Literal["your_turn", "invited", "ready_to_start", "pause_requested", "timed_out"]


class InboxItem(TypedDict):
    match: MatchView
    reason: Reason
    since_last_move: SinceLastMove


class Inbox(APIView):
    @operation("list_inbox", {200: page_of(InboxItem)}, parameters=[PageQuery])
    def get(self, request: Request) -> Response:
        """The caller's turns, nearest deadline first, and then all else that waits on them."""
        query, player = read_query(request, PageQuery), caller(request)
        seats, cursor = slice_page(seats_waited_on(player), ("urgency", "id"), query)
        matches = [seat.match for seat in seats]
        views = shown_to(player, match_views(matches, player, timezone.now()))
        items = [
            InboxItem(match=view, reason=_reason(seat), since_last_move=recap)
            for seat, view, recap in zip(seats, views, recaps(seats, views), strict=True)
        ]
        return page_response(request, items, cursor=cursor)


def _reason(seat: Seat) -> Reason:
    if seat.left:
        return "timed_out"
    on_turn = seat.match.to_move == seat.number and not seat.match.automatic_at
    return "your_turn" if on_turn else cast(Reason, seat.asked)
