"""Reacting at a table, and asking who is there."""

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.live.reactions import ReactionInput, react
from games.live.tables import Presence
from games.matches import presence
from games.matches.finding import visible_match
from games.matches.playing import own_seat
from players.auth.callers import caller
from uno_api.api.inputs import read_body
from uno_api.api.openapi import operation


class Reactions(APIView):
    @operation("react", {204: None}, body=ReactionInput, errors=["not_seated", "not_found"])
    def post(self, request: Request, match_id: str) -> Response:
        """Send a reaction to all who follow the match now. A seat may send ten a minute."""
        react(match_id=match_id, player=caller(request), **read_body(request, ReactionInput))
        return Response(status=204)


class WhoIsThere(APIView):
    @operation("get_presence", {200: Presence}, errors=["not_seated", "not_found"])
    def get(self, request: Request, match_id: str) -> Response:
        """The seats whose people are at the table. By correspondence the list is empty."""
        player = caller(request)
        match = visible_match(match_id, player)
        own_seat(match, player.pk)
        seating = presence.seating_of(match, player.pk)
        present = presence.present_among(presence.sitters_of(match.pk, seating))
        return Response(Presence(seats=presence.seats_present(match.pk, seating, present)))
