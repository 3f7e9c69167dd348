"""What a client may want to know about this server."""

from typing import TypedDict

from django.conf import settings
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.bots import LEVELS
from games.rules import RULES_VERSION
from games.rules.options import MAX_SEATS
from players.idempotency.keys import KEPT_FOR
from players.notifications.receivers import MOST
from players.notifications.vapid import public_key
from uno_api import __version__
from uno_api.api.limits import RATES
from uno_api.api.openapi import operation
from uno_api.api.pages import MAX_LIMIT
from uno_api.config.mail import mail_is_printed, mail_is_sent
from uno_api.language.choosing import as_tag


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
    locales: list[str]
    sign_in_providers: list[str]
    vapid_public_key: str


class MetaEndpoint(APIView):
    authentication_classes = permission_classes = ()

    @operation("get_meta", {200: Meta})
    def get(self, request: Request) -> Response:
        """Get the server's version, its limits and the features that are on."""
        features = {
            "bots": True,
            "positions": True,
            "queued_moves": True,
            "streams": True,
            "rate_limits": settings.RATE_LIMITS,
            "email": mail_is_sent(),
            "printed_email": mail_is_printed(),
            "webhooks": True,
            "web_push": True,
            "apns": settings.APNS is not None,
            "fcm": settings.FCM is not None,
            "sign_up": settings.OPEN_SIGN_UP,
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
            "locales": [as_tag(code) for code, _ in settings.LANGUAGES],
            "sign_in_providers": list(settings.OIDC_PROVIDERS),
            "vapid_public_key": public_key(),
        }
        return Response(meta)
