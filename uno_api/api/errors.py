"""Every error that the API can answer with."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypedDict, cast

from uno_api.language.sentences import Said, marked, say, say_again, say_as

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

# Each code has its status and its title.
PROBLEMS: dict[Code, tuple[int, str]] = {
    "invalid_request": (400, marked("Invalid request")),
    "unauthenticated": (401, marked("Unauthenticated")),
    "not_seated": (403, marked("Not seated")),
    "forbidden": (403, marked("Forbidden")),
    "not_found": (404, marked("Not found")),
    "method_not_allowed": (405, marked("Method not allowed")),
    "match_not_active": (409, marked("Match not active")),
    "stale_turn": (409, marked("Stale turn")),
    "not_your_turn": (409, marked("Not your turn")),
    "match_full": (409, marked("Match full")),
    "match_started": (409, marked("Match started")),
    "move_pending": (409, marked("Move pending")),
    "username_taken": (409, marked("Username taken")),
    "identity_taken": (409, marked("Identity taken")),
    "merge_conflict": (409, marked("Merge conflict")),
    "tournament_not_active": (409, marked("Tournament not active")),
    "tournament_started": (409, marked("Tournament started")),
    "tournament_full": (409, marked("Tournament full")),
    "too_few_players": (409, marked("Too few players")),
    "too_large": (413, marked("Too large")),
    "url_too_long": (414, marked("Url too long")),
    "headers_too_large": (431, marked("Headers too large")),
    "request_timeout": (408, marked("Request timeout")),
    "move_not_allowed": (422, marked("Move not allowed")),
    "card_not_in_hand": (422, marked("Card not in hand")),
    "card_not_playable": (422, marked("Card not playable")),
    "color_required": (422, marked("Color required")),
    "target_required": (422, marked("Target required")),
    "idempotency_key_reused": (422, marked("Idempotency key reused")),
    "rate_limited": (429, marked("Rate limited")),
    "server_error": (500, marked("Server error")),
    "unavailable": (503, marked("Unavailable")),
}
MOST_PROBLEMS = 50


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
        detail: Said,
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
        status, title = PROBLEMS[self.code]
        problem: Problem = {
            # Without one, the title would have to be the status's own phrase.
            "type": f"/api/docs#{self.code}",
            "title": say(title),
            "status": status,
            "code": self.code,
            "detail": self.detail,
        }
        if self.errors:
            problem["errors"] = list(self.errors)
        if self.ban:
            problem["ban"] = self.ban
        return problem

    def as_stored(self) -> dict[str, Any]:
        """Return JSON from which `stored_problem` words the code, sentence and cause again."""
        cause = self.errors[0]["code"] if self.errors else None
        return {"code": self.code, "cause": cause, "said": self.detail.as_stored()}


def stored_problem(stored: dict[str, Any]) -> Problem:
    """Word a stored error in the active language. One that was stored as text stays as it is."""
    if "said" not in stored:
        return cast(Problem, stored)
    code, cause, said = stored["code"], stored["cause"], say_again(stored["said"])
    return (refusal(code, cause, said) if cause else ApiError(code, said)).as_problem()


def field_problem(field: str, cause: str, detail: Said) -> FieldProblem:
    return {"field": field, "code": cause, "args": detail.args, "detail": detail}


def refusal(
    code: Code, cause: str, detail: Said, *, field: str = "request", retry_after: int | None = None
) -> ApiError:
    """Make an error that also names its cause, for a `code` that several causes share."""
    errors = [field_problem(field, cause, detail)]
    return ApiError(code, detail, errors=errors, retry_after=retry_after)


def invalid(field: str, detail: Said, cause: str) -> ApiError:
    return invalid_fields([field_problem(field, cause, detail)])


def invalid_fields(errors: Sequence[FieldProblem]) -> ApiError:
    detail, *more = (
        # Translators: This is a field of a request, and a sentence about what is wrong with it.
        say("{field}: {problem}", field=error["field"], problem=error["detail"])
        for error in errors[:3]
    )
    for sentence in more:
        detail = say_as("two sentences", "{first} {second}", first=detail, second=sentence)
    return ApiError("invalid_request", detail, errors=errors[:MOST_PROBLEMS])
