"""Checking an exported match against the rules, with no server and no database."""

FORMAT = "uno-api-match"
FORMAT_VERSION = 1
# What a bulk export holds for a match that has not finished, and so has nothing to check.
UNFINISHED_FORMAT = "uno-api-unfinished-match"


class AuditError(Exception):
    """The first thing about an export that does not hold."""
