"""Joining, leaving and starting a match, and answering a ready check."""

from contextlib import suppress
from uuid import UUID

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.lobby import seating, starting
from games.lobby.presence import awaited
from games.lobby.waiting import ready
from games.matches.api.actions import act_on_match, match_action
from games.matches.views.drawing import match_view
from games.matches.views.shapes import MatchView
from games.rules.options import MAX_SEATS
from players.auth.callers import caller, caller_token
from players.auth.scopes import out_of_scope
from players.models import Player
from uno_api.api.inputs import Input, Integer, Line, Text, read_body
from uno_api.api.openapi import operation


class EntropyInput(Input):
    entropy = Line(
        required=False,
        allow_blank=True,
        trim_whitespace=False,
        max_length=256,
        help_text="Random text of the caller's, which goes into every shuffle. It is public.",
    )


class JoinInput(EntropyInput):
    code = Text(required=False, allow_blank=True, max_length=100)
    seat = Integer(0, MAX_SEATS - 1, required=False)


def _sits_in(player: Player, match_id: str) -> bool:
    with suppress(ValueError):
        return player.seats.filter(match=UUID(match_id), kind="human").exists()
    return False


class Join(APIView):
    @match_action("join_match", "match_full", "match_started", body=JoinInput)
    def post(self, request: Request, match_id: str) -> Response:
        """Take one's invited or timed-out seat, else the lowest open one. A private match needs
        its invite `code`, unless the caller was invited by name."""
        if caller_token(request).scope == "play" and not _sits_in(caller(request), match_id):
            raise out_of_scope()
        return act_on_match(request, match_id, seating.join, JoinInput)


class Leave(APIView):
    @match_action("leave_match", "not_seated", "match_started")
    def post(self, request: Request, match_id: str) -> Response:
        """Before the start, free one's seat or decline. The creator's leaving aborts the match,
        but a pairing lasts until its last player leaves."""
        return act_on_match(request, match_id, seating.leave)


class Start(APIView):
    @match_action("start_match", "match_started", body=EntropyInput)
    def post(self, request: Request, match_id: str) -> Response:
        """The creator starts the match now, and bots take the empty seats."""
        return act_on_match(request, match_id, starting.start, EntropyInput)


class LobbyView(MatchView):
    """A match's view, with the seats of the people for whom its full lobby waits."""

    waiting_for: list[int]


class Ready(APIView):
    @operation(
        "say_ready", {200: LobbyView}, errors=["not_found", "not_seated", "match_not_active"]
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Say that the caller is looking at a lobby, and learn whom it is `waiting_for`.

        A full live lobby starts once all its people have made a request in the last minute. Under a
        `ready_check` they must make this one: repeat it every five seconds until the match starts.
        """
        read_body(request)
        player, now = caller(request), timezone.now()
        match = ready(match_id=match_id, player=player, now=now)
        return Response({**match_view(match, player, now), "waiting_for": awaited(match, now)})
