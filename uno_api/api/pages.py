"""Pages lists by cursor."""

import base64
import json
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any, TypeVar

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import Field, Model, Q, QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from uno_api.api.bodies import check_storable
from uno_api.api.errors import invalid
from uno_api.api.inputs import Input
from uno_api.language.sentences import say

DEFAULT_LIMIT = 50
MAX_LIMIT = 500
Row = TypeVar("Row", bound=Model)


class LimitQuery(Input):
    limit = serializers.IntegerField(min_value=1, max_value=MAX_LIMIT, default=DEFAULT_LIMIT)


class PageQuery(LimitQuery):
    cursor = serializers.CharField(default=None, help_text="Taken from the `next` of a page.")


def slice_page(
    rows: QuerySet[Row], order: tuple[str, str], query: dict[str, Any]
) -> tuple[list[Row], str | None]:
    """Return one page and the next one's cursor. `order` is a field and its unique tie-breaker.

    DRF's cursors fall back on offsets among ties, which repeats or skips rows that move.
    """
    names = [field.removeprefix("-") for field in order]
    if query["cursor"]:
        rows = _after(rows, order, query["cursor"])
    page = list(rows.order_by(*order)[: query["limit"] + 1])
    if len(page) <= query["limit"]:
        return page, None
    place = json.dumps([str(getattr(page[-2], name)) for name in names])
    return page[:-1], base64.urlsafe_b64encode(place.encode()).decode().rstrip("=")


def every_page(rows: QuerySet[Row], order: tuple[str, str]) -> Iterator[list[Row]]:
    """Yield each page from a query of its own, so that no cursor or transaction stays open."""
    query: dict[str, Any] = {"cursor": None, "limit": DEFAULT_LIMIT}
    while True:
        page, query["cursor"] = slice_page(rows, order, query)
        yield page
        if query["cursor"] is None:
            return


def every_row(rows: QuerySet[Row]) -> Iterator[Row]:
    for page in every_page(rows, ("id", "id")):
        yield from page


def _after(rows: QuerySet[Row], order: tuple[str, str], cursor: str) -> QuerySet[Row]:
    past = [f"{field[1:]}__lt" if field.startswith("-") else f"{field}__gt" for field in order]
    try:
        text, tie = map(str, json.loads(base64.urlsafe_b64decode(cursor + "==")))
        check_storable("cursor", text + tie)
        value = _read_value(rows, order[0].removeprefix("-"), text)
        return rows.filter(Q((past[0] + "e", value)), Q((past[0], value)) | Q((past[1], tie)))
    except (ValueError, TypeError, RecursionError, ValidationError):
        detail = say("Use the `next` URL of the page before, as it is.")
        raise invalid("cursor", detail, "bad_cursor") from None


def _read_value(rows: QuerySet[Row], name: str, text: str) -> Any:
    annotation = rows.query.annotations.get(name)
    field = annotation.output_field if annotation else rows.model._meta.get_field(name)
    assert isinstance(field, Field)
    value = field.to_python(text)
    # Pages write times in UTC. Other offsets can overflow, here or in the database.
    if isinstance(value, datetime) and value.utcoffset() != timedelta(0):
        raise ValueError(text)
    return value


def page_response(request: Request, results: Sequence[Any], **next_page: Any) -> Response:
    """Answer with a page. `next_page` is the next one's query parameter, or None on the last."""
    if None in next_page.values():
        return Response({"results": results, "next": None})
    query = request.query_params.copy()
    for name, value in next_page.items():
        query[name] = str(value)
    path, public = request.path, settings.PUBLIC_URL
    url = f"{public}{path}" if public else request.build_absolute_uri(path)
    return Response({"results": results, "next": f"{url}?{query.urlencode()}"})
