"""Notifications. This module is all that the app which has news needs to know of them."""

import uuid
from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple, get_args

from django.conf import settings
from django.utils.module_loading import import_string

from players.models import Notification

Kind = Literal["match_started", "your_turn", "deadline_near", "timed_out", "invited", "match_ended"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Notice(NamedTuple):
    player_id: int
    kind: Kind
    match_id: uuid.UUID
    turn: int
    deadline: datetime | None


class Description(NamedTuple):
    """`text` holds users' names. What is not `current` any more is listed, but never sent."""

    title: str
    text: str
    current: bool
    by_mail: bool


def notify(notices: Sequence[Notice], *, now: datetime) -> None:
    """One insert, for the transaction that made the news. Workers take it from there."""
    Notification.objects.bulk_create(
        Notification(**notice._asdict(), created_at=now) for notice in notices
    )


def describe(notifications: Sequence[Notification]) -> list[Description]:
    described: list[Description] = import_string(settings.DESCRIBE_NOTIFICATIONS)(notifications)
    return described
