"""Making a move, and reading what has happened."""

from typing import Any

from django.utils import timezone
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.fields import card_field, color_field
from games.api.schemas import AnyEvent, MoveAnswer, move_schema
from games.rules.moves import MOVE_TYPES, Move
from games.selectors.events import events_after, events_of
from games.selectors.matches import visible_match
from games.selectors.views import match_view
from games.services.moves import make_move
from players.authentication import caller, viewer
from players.idempotency import once
from uno_api.inputs import MAX_INTEGER, Boolean, Input, Integer, Name, read_body, read_query
from uno_api.limits import spend
from uno_api.openapi import IDEMPOTENCY_KEY, operation, page_of
from uno_api.pages import LimitQuery, page_response


class MoveInput(Input):
    type = Name(MOVE_TYPES)
    card = card_field(required=False, allow_null=True)
    color = color_field(required=False, allow_null=True)
    target = Integer(-MAX_INTEGER, required=False, allow_null=True, help_text="Another seat.")
    uno = Boolean(required=False, help_text="Call UNO with this card. Harmless at other times.")
    expected_turn = Integer(
        required=False, allow_null=True, help_text="Refuse the move if the match's `turn` differs."
    )

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        if fields["type"] == "play" and not fields.get("card"):
            raise serializers.ValidationError({"card": "Name the card to play."})
        given = {name: fields[name] for name in Move._fields if fields.get(name) is not None}
        return {"move": Move(**given), "expected_turn": fields.get("expected_turn")}


class Moves(APIView):
    @operation(
        "make_move",
        {200: MoveAnswer},
        body=move_schema(MoveInput),
        parameters=[IDEMPOTENCY_KEY],
        errors=[
            "not_seated",
            "not_found",
            "match_not_active",
            "stale_turn",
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
        """Make a move. It is committed before it is answered."""
        player, now = caller(request), timezone.now()
        spend("moves_per_player", player.pk)
        body = read_body(request, MoveInput)

        def act() -> Response:
            move = make_move(match_id=match_id, player=player, **body, now=now)
            view = match_view(move.match, player, now)
            return Response({**view, "events": events_of(move, move.seat)})

        return once(request, act)


class EventsQuery(LimitQuery):
    after = serializers.IntegerField(
        min_value=0, max_value=MAX_INTEGER, default=0, help_text="The last `seq` already seen."
    )


class Events(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "list_events", {200: page_of(AnyEvent)}, parameters=[EventsQuery], errors=["not_found"]
    )
    def get(self, request: Request, match_id: str) -> Response:
        """The match's events, oldest first, without the fields that the caller may not see."""
        query, player = read_query(request, EventsQuery), viewer(request)
        match = visible_match(match_id, player)
        events = events_after(match, match.snapshot.seat_of(player.pk if player else None), **query)
        more = events and events[-1]["seq"] < match.version
        return page_response(request, events, after=events[-1]["seq"] if more else None)
