"""What a client may want to know about this server."""

from functools import cache
from typing import TypedDict

from django.conf import settings
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.bots import LEVELS
from games.rules import RULES_VERSION
from games.rules.options import MAX_SEATS
from players.idempotency import KEPT_FOR
from players.notifications.push import public_key
from players.notifications.receivers import MOST
from uno_api import __version__
from uno_api.limits import RATES
from uno_api.openapi import Schema, operation
from uno_api.pages import MAX_LIMIT


class Limits(TypedDict):
    body_bytes: int
    page_size: int
    seats: int
    idempotency_days: int
    rates: dict[str, str]
    receivers: dict[str, int]


class Meta(TypedDict):
    version: str
    rules_version: int
    bot_levels: list[str]
    limits: Limits
    features: list[str]
    vapid_public_key: str


class MetaEndpoint(APIView):
    authentication_classes = permission_classes = ()

    @operation("get_meta", {200: Meta})
    def get(self, request: Request) -> Response:
        """The version, the limits, and the features that are on."""
        features = {
            "bots": True,
            "positions": True,
            "queued_moves": True,
            "streams": True,
            "rate_limits": settings.RATE_LIMITS,
            "email": settings.EMAIL_BACKEND.endswith(".smtp.EmailBackend"),
            "webhooks": True,
            "web_push": True,
            "private_receivers": settings.PRIVATE_RECEIVERS,
        }
        meta: Meta = {
            "version": __version__,
            "rules_version": RULES_VERSION,
            "bot_levels": list(LEVELS),
            "limits": {
                "body_bytes": settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
                "page_size": MAX_LIMIT,
                "seats": MAX_SEATS,
                "idempotency_days": KEPT_FOR.days,
                "rates": RATES if settings.RATE_LIMITS else {},
                "receivers": MOST if settings.RATE_LIMITS else {},
            },
            "features": [name for name, on in features.items() if on],
            "vapid_public_key": public_key(),
        }
        return Response(meta)


@cache
def _schema() -> Schema:
    schema: Schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return schema


@extend_schema(exclude=True)
class SchemaEndpoint(APIView):
    """drf-spectacular's own view generates the schema each time, and fails on an odd `version`."""

    authentication_classes = permission_classes = ()

    def get(self, request: Request) -> Response:
        return Response(_schema())
