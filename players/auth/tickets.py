"""Tickets stand in for a token on streams, since a browser's EventSource can send no header.

A ticket is a token's public id, signed. So it needs no table, and dies with its token.
"""

from datetime import timedelta
from typing import Any

from django.core.signing import BadSignature, SignatureExpired, TimestampSigner
from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from players.auth.callers import follow_locale
from players.auth.models import Token
from players.auth.tokens import refuse_if_banned
from players.directory.models import Player
from uno_api.api.errors import refusal
from uno_api.language.sentences import say

LIFETIME = timedelta(minutes=5)


def _signer() -> TimestampSigner:
    return TimestampSigner(salt="stream-ticket", sep=".")


def issue_ticket(token: Token) -> str:
    return _signer().sign(token.public_id.hex)


def token_of(ticket: str) -> Token:
    try:
        public_id = _signer().unsign(ticket, max_age=LIFETIME)
        token = Token.objects.select_related("player").get(public_id=public_id)
        refuse_if_banned(token.player, "unauthenticated")
        if not token.has_expired(timezone.now()):
            return token
        cause = "token_expired"
        detail = say(
            "This ticket's token has expired. POST /api/v1/stream-tickets gives a new one."
        )
    except SignatureExpired:
        cause = "ticket_expired"
        detail = say("This ticket has expired. POST /api/v1/stream-tickets gives a new one.")
    except BadSignature:
        cause = "wrong_ticket"
        detail = say("This ticket is wrong. POST /api/v1/stream-tickets gives a new one.")
    except Token.DoesNotExist:
        cause = "token_revoked"
        detail = say("This ticket's token is revoked. POST /api/v1/stream-tickets gives a new one.")
    raise refusal("unauthenticated", cause, detail)


class TicketAuthentication(BaseAuthentication):
    query_parameter = "ticket"

    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        if ticket := request.query_params.get(self.query_parameter):
            token = token_of(ticket)
            follow_locale(request, token.player)
            return token.player, token
        return None


class TicketScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TicketAuthentication
    name = "ticket"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "apiKey", "in": "query", "name": "ticket"}
