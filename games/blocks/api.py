"""Listing, making and lifting one's blocks."""

from django.utils import timezone
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.blocks.blocking import block, unblock
from players.auth.callers import caller
from players.directory.finding import PlayerView, named_player, player_view
from players.directory.owned import list_owned
from uno_api.api.inputs import read_body
from uno_api.api.openapi import operation, page_of
from uno_api.api.pages import PageQuery


class Blocks(APIView):
    # This list alone shows blocked players' names, so that one guest can be told from another.
    renderer_classes = (JSONRenderer,)

    @operation("list_blocks", {200: page_of(PlayerView)}, parameters=[PageQuery])
    def get(self, request: Request) -> Response:
        """The players whom the caller has blocked, the latest first."""
        rows = caller(request).blocks.select_related("blocked")
        return list_owned(request, rows, lambda row: player_view(row.blocked))


class OneBlock(APIView):
    @operation("block_player", {204: None}, errors=["not_found"])
    def put(self, request: Request, username: str) -> Response:
        """Keep this player and the caller apart, and hide their text and tables."""
        read_body(request)
        block(
            player=caller(request),
            blocked=named_player(username, caller(request)),
            now=timezone.now(),
        )
        return Response(status=204)

    @operation("unblock_player", {204: None}, errors=["not_found"])
    def delete(self, request: Request, username: str) -> Response:
        """Lift a block."""
        read_body(request)
        unblock(player=caller(request), blocked=named_player(username, caller(request)))
        return Response(status=204)
