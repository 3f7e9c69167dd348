"""Generates and serves the OpenAPI schema."""

from functools import cache
from threading import Lock
from typing import Any

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from uno_api.api.openapi import Schema

# drf-spectacular fails if two threads make its first schema at once.
_generating = Lock()


class SchemaWithDeleteBodies(AutoSchema):
    """Describes the body of a DELETE, which OpenAPI 3.1 allows and drf-spectacular leaves out."""

    def get_operation(self, *args: Any, **kwargs: Any) -> Schema | None:
        described = super().get_operation(*args, **kwargs)
        if described and self.method == "DELETE" and (body := self.get_request_serializer()):
            schema = self.resolve_serializer(body, "request").ref
            described["requestBody"] = {"content": {"application/json": {"schema": schema}}}
        return described


@cache
def _schema() -> Schema:
    schema: Schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return schema


@extend_schema(exclude=True)
class SchemaEndpoint(APIView):
    """drf-spectacular's own view generates the schema each time, and fails on an odd `version`."""

    authentication_classes = permission_classes = ()

    def get(self, request: Request) -> Response:
        with _generating:
            return Response(_schema(), headers={"Content-Language": "en"})
