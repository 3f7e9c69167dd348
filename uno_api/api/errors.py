"""Every error that the API can answer with."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypedDict

Code = Literal[
    "invalid_request",
    "unauthenticated",
    "not_seated",
    "forbidden",
    "not_found",
    "method_not_allowed",
    "match_not_active",
    "stale_turn",
    "not_your_turn",
    "match_full",
    "match_started",
    "move_pending",
    "username_taken",
    "identity_taken",
    "merge_conflict",
    "tournament_not_active",
    "tournament_started",
    "tournament_full",
    "too_few_players",
    "too_large",
    "url_too_long",
    "headers_too_large",
    "request_timeout",
    "move_not_allowed",
    "card_not_in_hand",
    "card_not_playable",
    "color_required",
    "target_required",
    "idempotency_key_reused",
    "rate_limited",
    "server_error",
    "unavailable",
]

STATUS_OF: dict[Code, int] = {
    "invalid_request": 400,
    "unauthenticated": 401,
    "not_seated": 403,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "match_not_active": 409,
    "stale_turn": 409,
    "not_your_turn": 409,
    "match_full": 409,
    "match_started": 409,
    "move_pending": 409,
    "username_taken": 409,
    "identity_taken": 409,
    "merge_conflict": 409,
    "tournament_not_active": 409,
    "tournament_started": 409,
    "tournament_full": 409,
    "too_few_players": 409,
    "too_large": 413,
    "url_too_long": 414,
    "headers_too_large": 431,
    "request_timeout": 408,
    "move_not_allowed": 422,
    "card_not_in_hand": 422,
    "card_not_playable": 422,
    "color_required": 422,
    "target_required": 422,
    "idempotency_key_reused": 422,
    "rate_limited": 429,
    "server_error": 500,
    "unavailable": 503,
}


class FieldProblem(TypedDict):
    """One cause of an error. `field` is a path such as `seats.1.kind`, or `body` or `request`.

    `code` names the cause, such as `required`, `max_length` or `rated_with_bots`, and later
    releases may add codes. `args` has the values that `detail` speaks of, so that an app can word
    the cause itself.
    """

    field: str
    code: str
    args: dict[str, Any]
    detail: str


class Ban(TypedDict):
    """The account is banned, and `message` is the operator's.

    Keep a guest's token: it works again if the ban is lifted.
    """

    message: str | None


class Problem(TypedDict):
    """An error, as RFC 9457 describes. Programs should go by `code`."""

    type: str
    title: str
    status: int
    code: Code
    detail: str
    errors: NotRequired[list[FieldProblem]]
    ban: NotRequired[Ban]


class ApiError(Exception):
    def __init__(
        self,
        code: Code,
        detail: str,
        *,
        errors: Sequence[FieldProblem] = (),
        retry_after: int | None = None,
        ban: Ban | None = None,
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.errors = errors
        self.retry_after = retry_after
        self.ban = ban

    def as_problem(self) -> Problem:
        problem: Problem = {
            # Without one, the title would have to be the status's own phrase.
            "type": f"/api/docs#{self.code}",
            "title": self.code.replace("_", " ").capitalize(),
            "status": STATUS_OF[self.code],
            "code": self.code,
            "detail": self.detail,
        }
        if self.errors:
            problem["errors"] = list(self.errors)
        if self.ban:
            problem["ban"] = self.ban
        return problem


def field_problem(field: str, cause: str, detail: str) -> FieldProblem:
    return {"field": field, "code": cause, "args": getattr(detail, "args", {}), "detail": detail}


def refusal(
    code: Code, cause: str, detail: str, *, field: str = "request", retry_after: int | None = None
) -> ApiError:
    """Make an error that also names its cause, for a `code` that several causes share."""
    errors = [field_problem(field, cause, detail)]
    return ApiError(code, detail, errors=errors, retry_after=retry_after)


def invalid(field: str, detail: str, cause: str = "invalid") -> ApiError:
    return invalid_fields([field_problem(field, cause, detail)])


def invalid_fields(errors: Sequence[FieldProblem]) -> ApiError:
    detail = " ".join(f"{error['field']}: {error['detail']}" for error in errors[:3])
    return ApiError("invalid_request", detail, errors=errors[:50])
