"""The conventions that hold for every route."""

from collections.abc import Callable, Iterable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.renderers import BaseRenderer

from uno_api.errors import ApiError, invalid
from uno_api.problems import problem_response, unavailable
from uno_api.watchdog import database_is_down

Handler = Callable[[HttpRequest], HttpResponseBase]


def conventions(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponseBase:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        try:
            length = int(request.META.get("CONTENT_LENGTH") or 0)
        except ValueError:
            return problem_response(invalid("Content-Length", "Give the body's size in bytes."))
        if length > limit:
            return problem_response(ApiError("too_large", f"Keep the body to {limit} bytes."))
        request.path_info = request.path_info.removesuffix("/") or "/"
        # Or each would wait for a connection, and all the others behind it.
        if database_is_down() and request.path_info.startswith(("/api/v1/", "/readyz")):
            return problem_response(unavailable())
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return handle


class NoNegotiation(BaseContentNegotiation):
    """A route has one format, whatever the Accept header asks for."""

    def select_renderer(
        self, request: Any, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
