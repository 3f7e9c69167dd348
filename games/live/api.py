"""Opening a stream or a socket. It is an ordinary request, until the hub takes its connection."""

from functools import partial
from typing import Annotated, Any, TypedDict

from django.conf import settings
from django.http import HttpResponse
from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.live.frames import Frame, Removed, UpToDate, as_events
from games.live.hub import hub
from games.live.opening import STREAMS_PER, claim_room, follow_match, interest_of
from games.live.reactions import Reaction
from games.live.socket.session import Session, strangers
from games.live.stream import Ending
from games.live.subscriptions import PlayerSubscription, Subscription
from games.live.tables import PresenceChange
from games.matches.api.access import ShareQuery
from games.matches.api.schemas import AnyEvent
from games.matches.views.receipts import Receipt
from games.matches.views.shapes import MatchView
from players.auth import tickets
from players.auth.callers import BearerAuthentication, caller_token, viewer
from players.models import Token
from uno_api.api.errors import ApiError, invalid
from uno_api.api.inputs import MAX_INTEGER, Input, read_body, read_query
from uno_api.api.limits import client_address
from uno_api.api.openapi import Given, operation, schema_of
from uno_api.api.times import Time, rfc3339
from uno_api.language.sentences import say
from uno_api.server.open_answers import OpenAnswer, keep_open
from uno_api.server.sockets import accept_socket, wants_socket

BY_TOKEN_OR_TICKET = (BearerAuthentication, tickets.TicketAuthentication)
_HEADERS = {"Cache-Control": "no-cache, no-store, no-transform", "X-Accel-Buffering": "no"}
# An EventSource waits this many milliseconds before it reconnects.
_RETRY = b"retry: 1000\n"


class StreamQuery(Input):
    after = serializers.IntegerField(
        min_value=0,
        max_value=MAX_INTEGER,
        default=None,
        help_text="The last `seq` already seen. With none, no past event is sent.",
    )


class StreamTicket(TypedDict):
    """It opens any number of streams until `expires_at`. Those stay open after it."""

    ticket: str
    expires_at: Time


def _messages(**kinds: Any) -> dict[Any, Any]:
    kinds |= {"reaction": Reaction, "presence": PresenceChange}
    return stream_of(**kinds, view=MatchView, receipt=Receipt, removed=Removed, heartbeat=UpToDate)


def stream_of(**kinds: Any) -> dict[Any, Any]:
    """Describe a stream's messages in an extension, since OpenAPI 3.1 has no way to do it."""
    # It has no `type`, since some tools would check the whole text by it and others each message.
    schema = {"x-events": {name: schema_of(kinds[name]) for name in kinds}}
    return {(200, "text/event-stream"): Annotated[str, Given(schema)]}


class PlayerStream(APIView):
    authentication_classes = BY_TOKEN_OR_TICKET

    @operation("stream_my_matches", _messages(synced=UpToDate), errors=["rate_limited"])
    def get(self, request: Request) -> HttpResponse:
        """Server-sent events: a `view` of each of the caller's unfinished matches, then `synced`.

        A `view` follows each change, a `receipt` each queued move, and `removed` a lost seat.
        """
        return open_stream(request, PlayerSubscription(interest_of(token_of(request), None)))


class MatchStream(APIView):
    authentication_classes = BY_TOKEN_OR_TICKET
    permission_classes = (AllowAny,)

    @operation(
        "stream_match",
        _messages(match_event=AnyEvent) | {204: None},
        parameters=[
            StreamQuery,
            ShareQuery,
            OpenApiParameter(
                "Last-Event-ID", int, OpenApiParameter.HEADER, description="Wins over `after`."
            ),
        ],
        errors=["not_found", "rate_limited"],
    )
    def get(self, request: Request, match_id: str) -> HttpResponse:
        """Server-sent events: each `match_event`, and after each batch the `view`.

        It closes after the match's end, and a reconnect with nothing missed then gets 204.
        """
        after, share = _last_seen(request), read_query(request, ShareQuery)["share"]
        subscription = follow_match(token_of(request), match_id, after=after, share=share)
        return open_stream(request, subscription) if subscription else Response(status=204)


class SocketEndpoint(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    # OpenAPI cannot describe a WebSocket, so the client guide does.
    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        if not wants_socket(request):
            raise invalid("Upgrade", say("This route takes only a WebSocket."), "not_a_socket")
        address, most = client_address(request), STREAMS_PER["address"]
        if settings.RATE_LIMITS and strangers[address] >= most:
            detail = say(
                "One address may have {most} sockets that have not said `hello`.", most=most
            )
            raise ApiError("rate_limited", detail, retry_after=10)
        accepted = request.headers.get("Accept-Language", "")
        accept_socket(request, lambda socket: Session(socket, address, accepted).run())
        return HttpResponse(status=101)


class Tickets(APIView):
    @operation("create_stream_ticket", {201: StreamTicket})
    def post(self, request: Request) -> Response:
        """A short-lived ticket, which opens streams as `?ticket=` and can do nothing else."""
        read_body(request)
        expires_at = timezone.now().replace(microsecond=0) + tickets.LIFETIME
        ticket = tickets.issue_ticket(caller_token(request))
        return Response(StreamTicket(ticket=ticket, expires_at=rfc3339(expires_at)), status=201)


def _last_seen(request: Request) -> int | None:
    """Return the last `seq` seen. The header wins, since an EventSource reuses its first URL."""
    after: int | None = read_query(request, StreamQuery)["after"]
    if not (header := request.headers.get("Last-Event-ID", "").strip()):
        return after
    given = StreamQuery(data={"after": header})
    if not given.is_valid():
        detail = say("Give the `id` of the last message, a whole number.")
        raise invalid("Last-Event-ID", detail, "not_a_whole_number")
    return int(given.validated_data["after"])


def token_of(request: Request) -> Token | None:
    return caller_token(request) if viewer(request) else None


def open_stream(request: Request, subscription: Subscription) -> HttpResponse:
    owner = claim_room("streams", subscription.interest.player_id, client_address(request))
    opening = subscription.open()
    if not opening.last:
        keep_open(request, partial(_carry, subscription, owner))
    body = _RETRY + as_events(opening.frames)
    return HttpResponse(body, content_type="text/event-stream", headers=_HEADERS)


async def _carry(subscription: Subscription, owner: str, answer: OpenAnswer) -> None:
    stream = hub.add(subscription, owner, _Events(answer))
    try:
        await answer.wait_until_over()
    finally:
        hub.remove(stream)


class _Events:
    """This outlet writes server-sent events."""

    def __init__(self, answer: OpenAnswer) -> None:
        self._answer = answer

    async def write(self, frames: list[Frame]) -> None:
        await self._answer.write(as_events(frames))

    async def end(self, why: Ending) -> None:
        await self._answer.end(at_once=why == "stopping")
