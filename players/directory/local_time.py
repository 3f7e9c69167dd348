"""Listing time zones, and writing a time in a player's own zone."""

from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from django.utils.formats import date_format
from django.utils.translation import get_language


@cache
def time_zones() -> dict[str, str]:
    """Map lower-case names to IANA's. They come from `tzdata`, so that all servers agree."""
    names = files("tzdata").joinpath("zones").read_text().split()
    return {name.lower(): name for name in names}


def local_time(moment: datetime, time_zone: str) -> str:
    """Write a date and a time in the active language."""
    there = moment.astimezone(ZoneInfo(time_zone) if time_zone else UTC)
    if get_language() != "en":
        return f"{date_format(there, 'DATETIME_FORMAT')} ({time_zone or 'UTC'})"
    # Django's English formats are American, and this English is for readers everywhere.
    if not time_zone:
        return f"{there:%Y-%m-%d %H:%M} UTC"
    return f"{there:%H:%M} on {there.day} {there:%B} ({time_zone})"
