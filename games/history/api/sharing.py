"""Sharing a finished match by link, and playing a moment of it again."""

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.bots import DEFAULT_LEVEL, LEVELS
from games.history.forking import fork
from games.history.sharing import ShareView, share, share_view, withdraw
from games.lobby.api.setups import ClockInput
from games.matches.api.access import ShareQuery, readable_match
from games.matches.finding import visible_match
from games.matches.models.clock import Clock
from games.matches.views.drawing import match_view
from games.matches.views.shapes import MatchView
from players.auth.callers import caller
from players.idempotency.requests import once
from uno_api.api.inputs import Input, Integer, Name, read_body
from uno_api.api.limits import spend
from uno_api.api.openapi import IDEMPOTENCY_KEY, operation


class MatchShare(APIView):
    @operation("share_match", {200: ShareView}, errors=["not_found", "not_seated", "forbidden"])
    def post(self, request: Request, match_id: str) -> Response:
        """The caller's code for a finished match. Asking again gives the same one."""
        read_body(request)
        player = caller(request)
        made = share(match=visible_match(match_id, player), player=player, now=timezone.now())
        return Response(share_view(made))

    @operation("withdraw_share", {204: None}, errors=["not_found", "not_seated"])
    def delete(self, request: Request, match_id: str) -> Response:
        """Withdraw the caller's code. Other seats' codes go on working."""
        player = caller(request)
        withdraw(match=visible_match(match_id, player), player=player)
        return Response(status=204)


class ForkInput(Input):
    at = Integer(
        1,
        help_text="A `seq`. Play resumes as the view `?at=` shows it, or one move before if that"
        " ended the match.",
    )
    seat = Integer(default=None, help_text="The caller's. Default: the one that is to move.")
    level = Name(
        tuple(LEVELS),
        required=False,
        help_text=f"Of all the bots. Default: a bot's own, and {DEFAULT_LEVEL} for a person.",
    )
    clock = ClockInput(required=False, help_text="Default: the match's own.")


class Fork(APIView):
    @operation(
        "fork_match",
        {201: MatchView},
        body=ForkInput,
        parameters=[IDEMPOTENCY_KEY, ShareQuery],
        errors=["not_found", "forbidden", "rate_limited"],
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Start a match from a moment of a finished one, with bots in the other seats."""
        player, now = caller(request), timezone.now()
        spend("matches_per_player", player.pk)
        body = read_body(request, ForkInput)

        def act() -> Response:
            match = fork(
                match=readable_match(request, match_id),
                player=player,
                at=body["at"],
                seat=body["seat"],
                level=body.get("level"),
                clock=Clock(**body["clock"]) if "clock" in body else None,
                now=now,
            )
            location = {"Location": f"/api/v1/matches/{match.pk}"}
            return Response(match_view(match, player, now), status=201, headers=location)

        return once(request, act)
