"""Making a move, and reading what has happened."""

import re
from datetime import datetime
from functools import partial
from typing import Any

from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.matches.api.access import ShareQuery, readable_match
from games.matches.api.fields import card_field, color_field
from games.matches.api.matches import RevealQuery
from games.matches.api.schemas import AnyEvent, MoveAnswer, move_schema
from games.matches.finding import find_match
from games.matches.models.match import Match
from games.matches.models.match import Move as StoredMove
from games.matches.moves import make_move, queue_move
from games.matches.views.bluffs import with_bluffs
from games.matches.views.drawing import match_view
from games.matches.views.events import events_after, events_of
from games.matches.views.moments import after_move, move_at, require_finished
from games.matches.views.receipts import Receipt, own_queued_move, receipt_view
from games.rules.moves import MOVE_TYPES, Move
from players.auth.callers import caller, viewer
from players.idempotency.requests import key_of, once, once_by_version
from players.models import IdempotencyKey, Player
from uno_api.api.errors import invalid
from uno_api.api.inputs import (
    MAX_INTEGER,
    Boolean,
    Input,
    Integer,
    Name,
    read_body,
    read_query,
    wrong,
)
from uno_api.api.openapi import IDEMPOTENCY_KEY, operation, page_of
from uno_api.api.pages import LimitQuery, page_response
from uno_api.language.sentences import say

_PREFER = OpenApiParameter(
    "Prefer",
    location=OpenApiParameter.HEADER,
    description="With `respond-async`, the move is stored, answered with 202 and applied later.",
)


class MoveInput(Input):
    type = Name(MOVE_TYPES)
    card = card_field(required=False)
    color = color_field(required=False)
    target = Integer(-MAX_INTEGER, required=False, help_text="Another seat.")
    uno = Boolean(required=False, help_text="Call UNO with this card. Harmless at other times.")
    keep = Boolean(
        required=False,
        help_text="Keep whatever is drawn and end the turn, unless the rules force a play.",
    )
    expected_turn = Integer(
        required=False, help_text="Refuse the move if the match's `turn` differs."
    )

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        if fields["type"] == "play" and not fields.get("card"):
            raise wrong("card_required", say("Name the card to play."), field="card")
        given = {name: fields[name] for name in Move._fields if fields.get(name) is not None}
        return {"move": Move(**given), "expected_turn": fields.get("expected_turn")}


class Moves(APIView):
    write_limit = "moves_per_player"

    @operation(
        "make_move",
        {200: MoveAnswer, 202: Receipt},
        body=move_schema(MoveInput),
        parameters=[IDEMPOTENCY_KEY, _PREFER],
        errors=[
            "not_seated",
            "not_found",
            "match_not_active",
            "stale_turn",
            "move_pending",
            "not_your_turn",
            "move_not_allowed",
            "card_not_in_hand",
            "card_not_playable",
            "color_required",
            "target_required",
            "rate_limited",
        ],
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Make a move, or queue it. Either way it is committed before it is answered."""
        player, now = caller(request), timezone.now()
        body = read_body(request, MoveInput)

        def queue() -> Response:
            if body["expected_turn"] is None:
                detail = say("A queued move must name the turn that it is for.")
                raise invalid("expected_turn", detail, "turn_required")
            queued = queue_move(match_id=match_id, player=player, **body, now=now)
            location = {"Location": f"/api/v1/receipts/{queued.pk}"}
            return Response(receipt_view(queued), status=202, headers=location)

        preferences = re.split(r"[\s,;]+", request.META.get("HTTP_PREFER", "").lower())
        if "respond-async" in preferences:
            response = once(request, queue, partial(_answer_again, match_id, player))
        else:
            answer = answer_move(match_id, player, body, key_of(request, now), now)
            response = answer if isinstance(answer, Response) else Response(answer)
        if response.status_code == 202:
            response["Preference-Applied"] = "respond-async"
        return response


def answer_move(
    match_id: str, player: Player, body: dict[str, Any], key: IdempotencyKey | None, now: datetime
) -> dict[str, Any] | Response:
    """Make a move that came over HTTP or a socket, or return the first response to a used key."""

    def make(key: IdempotencyKey | None) -> dict[str, Any]:
        move = make_move(match_id=match_id, player=player, **body, key=key, now=now)
        return _answer(move.match, move, player, now)

    return once_by_version(key, make, partial(_answer_again, match_id, player))


def _answer_again(match_id: str, player: Player, version: int, then: datetime) -> Response:
    match = find_match(match_id)
    move = move_at(match, version)
    return Response(_answer(after_move(match, move), move, player, then))


def _answer(match: Match, move: StoredMove, player: Player, now: datetime) -> dict[str, Any]:
    """Build the answer only from the move and what never changes, so that a repeat is the same."""
    return {**match_view(match, player, now), "events": events_of(move, move.seat)}


class OneReceipt(APIView):
    @operation("get_receipt", {200: Receipt}, errors=["not_found"])
    def get(self, request: Request, receipt_id: str) -> Response:
        """What became of a move that the caller queued."""
        return Response(receipt_view(own_queued_move(receipt_id, caller(request))))


class EventsQuery(LimitQuery, RevealQuery):
    after = serializers.IntegerField(
        min_value=0, max_value=MAX_INTEGER, default=0, help_text="The last `seq` already seen."
    )


class Events(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "list_events",
        {200: page_of(AnyEvent)},
        parameters=[EventsQuery, ShareQuery],
        errors=["not_found", "forbidden"],
    )
    def get(self, request: Request, match_id: str) -> Response:
        """The match's events, oldest first, without the fields that the caller may not see."""
        query, player = read_query(request, EventsQuery), viewer(request)
        match = readable_match(request, match_id)
        if query["reveal"]:
            require_finished(match, "reveal")
        events = events_after(match, match.snapshot.seat_of(player.pk if player else None), **query)
        if query["reveal"]:
            events = with_bluffs(match, events)
        more = events and events[-1]["seq"] < match.version
        return page_response(request, events, after=events[-1]["seq"] if more else None)
