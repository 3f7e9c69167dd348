"""Times as the API writes them."""

from datetime import UTC, datetime
from typing import Annotated, overload

from uno_api.openapi import Given

Time = Annotated[str, Given({"type": "string", "format": "date-time"})]


@overload
def rfc3339(moment: datetime) -> str: ...
@overload
def rfc3339(moment: datetime | None) -> str | None: ...
def rfc3339(moment: datetime | None) -> str | None:
    if moment is None:
        return None
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
