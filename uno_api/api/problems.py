"""Turns whatever went wrong, in our code, DRF or Django, into a problem+json answer."""

import logging
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, JsonResponse
from rest_framework import exceptions

from uno_api.api.errors import ApiError, invalid
from uno_api.db.read_only import note_failure
from uno_api.db.watchdog import DATABASE_TROUBLE
from uno_api.language.sentences import say

logger = logging.getLogger(__name__)


def problem_response(error: ApiError) -> JsonResponse:
    problem = error.as_problem()
    response = JsonResponse(
        problem, status=problem["status"], content_type="application/problem+json"
    )
    if error.code == "unauthenticated":
        response["WWW-Authenticate"] = "Bearer"
    if error.retry_after is not None:
        response["Retry-After"] = error.retry_after
    return response


def as_api_error(error: Exception) -> ApiError | None:
    """Return the error to answer with, or None for a fault of ours, which is a 500."""
    match error:
        case ApiError():
            return error
        case exceptions.NotAuthenticated():
            detail = say(
                "Send `Authorization: Bearer TOKEN`. POST /api/v1/players gives a guest a token."
            )
            return ApiError("unauthenticated", detail)
        case exceptions.MethodNotAllowed():
            detail = say("This route does not take that method. See the Allow header.")
            return ApiError("method_not_allowed", detail)
        case SuspiciousOperation():
            detail = say("Its Host header or its query string is malformed.")
            return invalid("request", detail, "malformed_request")
        case _ if isinstance(error, DATABASE_TROUBLE):
            logger.error("The database is unavailable: %s", error)
            note_failure(error)
            return unavailable()
    return None


def unavailable() -> ApiError:
    detail = say("The database is unavailable. Try again shortly.")
    return ApiError("unavailable", detail, retry_after=2)


def handle_exception(error: Exception, context: dict[str, Any]) -> JsonResponse | None:
    known = as_api_error(error)
    return problem_response(known) if known else None


def bad_request(request: HttpRequest, exception: Exception) -> JsonResponse:
    malformed = invalid("request", say("The request is malformed."), "malformed_request")
    return problem_response(as_api_error(exception) or malformed)


def not_found(request: HttpRequest, exception: Exception) -> JsonResponse:
    return problem_response(ApiError("not_found", say("No such route. /api/docs lists them.")))


def server_error(request: HttpRequest) -> JsonResponse:
    detail = say("The server failed. Repeat the request with its Idempotency-Key.")
    return problem_response(ApiError("server_error", detail))
