"""Idempotency keys: a repeated request gets its first answer and has no second effect."""

import hashlib
import json
import re
import zlib
from collections.abc import Callable
from datetime import datetime
from typing import Any, TypeVar

from django.db import IntegrityError, transaction
from django.db.models import QuerySet, Value
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response

from players.directory.models import App
from players.idempotency.models import IdempotencyKey
from players.idempotency.renewed_names import with_current_names
from players.migrations._frozen import KeyHash
from uno_api.api.bodies import json_body
from uno_api.api.errors import ApiError, invalid
from uno_api.language.sentences import say

T = TypeVar("T")

_KEY = re.compile(r"[ -~]{1,255}")
# A digest only has to tell apart two requests that one caller sends with the same key.
_SHORT_DIGEST = 12

# Such a function builds the first answer again, from a match's version and the time of the request.
Redraw = Callable[[int, datetime], Response]


class Repeated(Response):
    """This answer was read back from its idempotency key."""


def once(request: Request, act: Callable[[], Response], redraw: Redraw | None = None) -> Response:
    """Run `act` in the transaction that stores its answer, so that both last or neither does."""
    key = key_of(request, timezone.now())
    if key is None:
        return act()
    with transaction.atomic():
        try:
            # While a first request with this key is still running, this insert waits for it.
            key.save()
        except IntegrityError:
            transaction.set_rollback(True)
        else:
            response = act()
            key.status = response.status_code
            key.location = response.get("Location", "")
            key.body = zlib.compress(json.dumps(response.data).encode(), level=1)
            key.save(update_fields=["status", "location", "body"])
            return response
    return _first_answer(_used(key).get(), key, redraw)


def once_by_version(
    key: IdempotencyKey | None, act: Callable[[IdempotencyKey | None], T], redraw: Redraw
) -> T | Response:
    """Make a move once. `act` stores the key with the match's new version, and not the answer.

    Repeats are rare, so the key is not looked up first. A repeat waits at the match's lock, and
    then either the rules refuse it or the key's unique index rolls it back.
    """
    if key is None:
        return act(None)
    key.request_digest = key.request_digest[:_SHORT_DIGEST]
    try:
        return act(key)
    except (ApiError, IntegrityError):
        first = _used(key).first()
        if first is None:
            raise
    return _first_answer(first, key, redraw)


def key_of(request: Request, now: datetime) -> IdempotencyKey | None:
    """Build the request's key without saving it, or return None if the request has none."""
    key: str | None = request.META.get("HTTP_IDEMPOTENCY_KEY")
    if key is None:
        return None
    return key_for(request.user, key, request.path_info, json_body(request), now)


def key_for(
    caller: Any, key: str, path: str, body: object, now: datetime, field: str = "Idempotency-Key"
) -> IdempotencyKey:
    """Build a player's or an app's key for a request. `field` names where the key was given."""
    key = key.strip()
    if len(key) > 1 and key[0] == key[-1] == '"':
        key = key[1:-1]
    if not _KEY.fullmatch(key):
        raise invalid(
            field, say("Use 1 to 255 printable ASCII characters, say a UUID."), "malformed_key"
        )
    asked = json.dumps([path, body], sort_keys=True)
    digest = hashlib.sha256(asked.encode()).hexdigest()
    owner = {"app_id" if isinstance(caller, App) else "player_id": caller.pk}
    return IdempotencyKey(**owner, key=key, request_digest=digest, created_at=now)


def _used(key: IdempotencyKey) -> QuerySet[IdempotencyKey]:
    if key.app_id:
        return IdempotencyKey.objects.filter(app=key.app_id, key=key.key)
    theirs = IdempotencyKey.objects.filter(player=key.player_id)
    return theirs.alias(hashed=KeyHash("key")).filter(hashed=KeyHash(Value(key.key)))


def _first_answer(first: IdempotencyKey, again: IdempotencyKey, redraw: Redraw | None) -> Response:
    if first.request_digest[:_SHORT_DIGEST] != again.request_digest[:_SHORT_DIGEST]:
        raise ApiError(
            "idempotency_key_reused", say("This key was used for another request. Use a new one.")
        )
    if first.version and redraw:
        return redraw(first.version, first.created_at)
    headers = {"Location": first.location} if first.location else None
    body = with_current_names(json.loads(zlib.decompress(first.body)))
    return Repeated(body, first.status, headers=headers)
