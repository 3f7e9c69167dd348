"""The keys with which an app's back end calls. Only their digests are stored."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from players.auth.models import ServiceKey, Token
from players.auth.tokens import KEY_PREFIX, LAST_USE_PRECISION, digest
from players.directory.models import App
from uno_api.api.errors import ApiError, refusal
from uno_api.language.sentences import say


@transaction.atomic
def issue_key(*, name: str, shared: bool = False, test: bool = False, now: datetime) -> str:
    """Make a key, and its app if that is new. `shared` and `test` count only for a new app."""
    first = {"created_at": now, "shared": shared, "test": test}
    app, _ = App.objects.get_or_create(name=name, defaults=first)
    secret = f"{KEY_PREFIX}{secrets.token_hex(32)}"
    app.keys.create(digest=digest(secret), ending=secret[-4:], created_at=now)
    return secret


def revoke_older_keys(*, app: App) -> int:
    """Revoke all of the app's keys but the newest, and return how many that was."""
    ids = list(app.keys.order_by("-pk").values_list("pk", flat=True))
    return app.keys.filter(pk__in=ids[1:]).delete()[0]


@contextmanager
def unless_revoked(request: Request) -> Iterator[None]:
    """Commit the block only if the caller's key still stands, so a revocation misses nothing."""
    assert isinstance(request.auth, ServiceKey)
    with transaction.atomic():
        yield
        if not ServiceKey.objects.select_for_update().filter(pk=request.auth.pk).exists():
            raise _wrong_key()


def _wrong_key() -> ApiError:
    detail = say(
        "This service key is wrong or revoked. `uno-api service_key create NAME` makes one."
    )
    return refusal("unauthenticated", "wrong_key", detail)


class KeyAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[App, ServiceKey]:
        scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
        if scheme.lower() != "bearer":
            detail = say(
                "Send `Authorization: Bearer KEY`. `uno-api service_key create NAME` makes one."
            )
            raise refusal("unauthenticated", "no_key", detail)
        sought, now = digest(secret.strip()), timezone.now()
        key = ServiceKey.objects.select_related("app").filter(digest=sought).first()
        if key is None and Token.objects.filter(digest=sought).exists():
            detail = say(
                "This needs a service key, not a player's token."
                " `uno-api service_key create NAME` makes one."
            )
            raise refusal("forbidden", "token_for_key", detail)
        if key is None:
            raise _wrong_key()
        if key.last_used_at is None or now - key.last_used_at > LAST_USE_PRECISION:
            ServiceKey.objects.filter(pk=key.pk).update(last_used_at=now)
        return key.app, key


class KeyScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = KeyAuthentication
    name = "service_key"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


def calling_app(request: Request) -> App:
    app: object = request.user
    assert isinstance(app, App)
    return app
