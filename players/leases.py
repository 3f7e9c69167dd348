"""Sharing work among workers through the database, so that a lost task is only a late one."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import TypeVar

from django.db.models import QuerySet

from players.models import Leased

Row = TypeVar("Row", bound=Leased)

# How long a sweep trusts a task that it sent, before it sends another.
QUEUED = timedelta(seconds=10)
# How long a task that has begun may take, before its worker is taken for dead.
BUSY = timedelta(seconds=60)
SWEEP_BATCH = 100


def unleased(rows: QuerySet[Row], now: datetime) -> QuerySet[Row]:
    return rows.exclude(queued_until__gt=now)


def lease(rows: QuerySet[Row], now: datetime) -> None:
    """Two sweeps may both send a task. `claim` lets only one of them work."""
    unleased(rows, now).update(queued_until=now + QUEUED)


@contextmanager
def claim(row: QuerySet[Row], now: datetime) -> Iterator[Row | None]:
    """The row, or None if it is gone or another worker has it. No transaction is held."""
    until = now + BUSY
    claimed = row.exclude(busy_until__gt=now).update(queued_until=until, busy_until=until)
    yield row.first() if claimed else None
    # After an error the claim is left to run out, which puts the next try off.
    if claimed:
        row.filter(busy_until=until).update(queued_until=None, busy_until=None)
