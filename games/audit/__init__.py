"""Checking an exported match against the rules, with no server and no database."""

import json
from typing import Any

FORMAT = "uno-api-match"
FORMAT_VERSION = 1
# What a bulk export holds for a match that has not finished, and so has nothing to check.
UNFINISHED_FORMAT = "uno-api-unfinished-match"
Json = dict[str, Any]


class AuditError(Exception):
    """The first thing about an export that does not hold."""


def same(what: str, claimed: Any, found: Any, source: str = "the replay gives") -> None:
    if claimed != found:
        raise AuditError(f"{what} is {shown(claimed)} in the file, but {source} {shown(found)}")


def shown(value: Any) -> str:
    """Show it as JSON, which also keeps a file's control characters away from the terminal."""
    text = json.dumps(value)
    return text if len(text) <= 300 else f"{text[:300]}…"
