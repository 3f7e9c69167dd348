"""Tells streams that a match has changed. A wake-up carries no news, and may be lost."""

import json
import uuid
from collections.abc import Callable, Iterable
from functools import cache, partial

from django.conf import settings
from django.db import transaction
from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from uno_api.breaker import IMPATIENT, try_redis

Listener = Callable[[uuid.UUID, list[int]], None]

CHANNEL = "uno:wakeups"
_local_listeners: list[Listener] = []


def wake_on_commit(*, match_id: uuid.UUID, player_ids: Iterable[int]) -> None:
    """Wake the streams of this match and of these players, in every server process."""
    transaction.on_commit(partial(_wake, match_id, list(player_ids)))


def _wake(match_id: uuid.UUID, player_ids: list[int]) -> None:
    if settings.REDIS_URL:
        try_redis(lambda: _publisher().publish(CHANNEL, json.dumps([match_id.hex, player_ids])))
    else:
        for listener in _local_listeners:
            listener(match_id, player_ids)


@cache
def _publisher() -> Redis:
    return Redis.from_url(settings.REDIS_URL, retry=Retry(NoBackoff(), 0), **IMPATIENT)
