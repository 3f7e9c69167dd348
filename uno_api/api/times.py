"""Writes times as the API shows them."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import Annotated, overload

from uno_api.api.openapi import Given

Time = Annotated[str, Given({"type": "string", "format": "date-time"})]


def to_the_millisecond(moment: datetime) -> datetime:
    """Drop the microseconds that the API does not write."""
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


@overload
def rfc3339(moment: datetime) -> str: ...
@overload
def rfc3339(moment: datetime | None) -> str | None: ...
def rfc3339(moment: datetime | None) -> str | None:
    return _written(moment.astimezone(UTC)) if moment else None


# A move writes the same few times into its snapshot, its events and each seat's view.
@lru_cache(maxsize=256)
def _written(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
