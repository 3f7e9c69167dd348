"""Listing and finding the things that belong to the caller."""

import uuid
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db.models import QuerySet
from rest_framework.request import Request
from rest_framework.response import Response

from uno_api.api.errors import ApiError
from uno_api.api.inputs import read_query
from uno_api.api.pages import PageQuery, Row, page_response, slice_page
from uno_api.language.sentences import marked, say

NEWEST_FIRST = ("-created_at", "-id")
_MISSING = {
    "device": marked("You have no device with this id."),
    "identity": marked("You have no identity with this id."),
    "token": marked("You have no token with this id."),
    "webhook": marked("You have no webhook with this id."),
}


def list_owned(request: Request, rows: QuerySet[Row], view: Callable[[Row], Any]) -> Response:
    page, cursor = slice_page(rows, NEWEST_FIRST, read_query(request, PageQuery))
    return page_response(request, [view(row) for row in page], cursor=cursor)


def find_owned(rows: QuerySet[Row], public_id: str, noun: str) -> Row:
    with suppress(ValueError):
        if row := rows.filter(public_id=uuid.UUID(public_id)).first():
            return row
    raise ApiError("not_found", say(_MISSING[noun]))
