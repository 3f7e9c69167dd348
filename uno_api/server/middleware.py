"""Applies the API's conventions, and keeps the admin's cookies out of the API."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.messages.middleware import MessageMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

from uno_api.api.errors import ApiError
from uno_api.api.problems import handle_exception, problem_response, unavailable
from uno_api.db.watchdog import DATABASE_TROUBLE, database_is_down
from uno_api.language.choosing import active_tag, language_for
from uno_api.language.sentences import say
from uno_api.monitoring.logs import current_request

Handler = Callable[[HttpRequest], HttpResponseBase]


def is_admin(path: str) -> bool:
    return path == "/admin" or path.startswith("/admin/")


def admin_or_api(get_response: Handler) -> Handler:
    """Send a request to the admin's routes or to the API's, and note its route for the log."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        if is_admin(request.path_info):
            request.urlconf = "uno_api.admin.urls"  # type: ignore[attr-defined]
            response = get_response(request)
        else:
            response = _in_language_asked_for(request, get_response)
        if request.resolver_match and (logged := current_request.get()):
            logged.route = f"/{request.resolver_match.route}"
        return response

    return handle


def _in_language_asked_for(request: HttpRequest, get_response: Handler) -> HttpResponseBase:
    """Answer in the request's language. Finding the caller may change it to that of their own."""
    with translation.override(language_for(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))):
        response = _call_api(request, get_response)
        response.headers.setdefault("Content-Language", active_tag())
    patch_vary_headers(response, ("Authorization", "Accept-Language"))
    return response


def _call_api(request: HttpRequest, get_response: Handler) -> HttpResponseBase:
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if int(request.META.get("CONTENT_LENGTH") or 0) > limit:
        detail = say("Keep the body to {limit} bytes.", limit=limit)
        return problem_response(ApiError("too_large", detail))
    request.path_info = request.path_info.removesuffix("/") or "/"
    # Each request would otherwise wait for a connection, and hold up all those behind it.
    if database_is_down() and request.path_info.startswith(("/api/v1/", "/readyz")):
        return problem_response(unavailable())
    response = get_response(request)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


class DatabaseTrouble(MiddlewareMixin):
    """Answers 503 where DRF's handler does not reach, such as while an answer is rendered."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        return handle_exception(error, {}) if isinstance(error, DATABASE_TROUBLE) else None


class _AdminOnly(MiddlewareMixin):
    def __call__(self, request: HttpRequest) -> Any:
        if is_admin(request.path_info):
            return super().__call__(request)
        return self.get_response(request)


class AdminSessions(_AdminOnly, SessionMiddleware): ...


class AdminAuthentication(_AdminOnly, AuthenticationMiddleware): ...


class AdminMessages(_AdminOnly, MessageMiddleware): ...
