"""Answers the health checks of load balancers and container runtimes."""

from django.db import connection
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from uno_api.api.errors import ApiError
from uno_api.db.read_only import writes_are_refused
from uno_api.language.sentences import say


@extend_schema(exclude=True)
class Alive(APIView):
    authentication_classes = permission_classes = ()

    def get(self, request: Request) -> Response:
        return Response({"status": "ok"})


@extend_schema(exclude=True)
class Ready(APIView):
    """A server is ready when its database takes writes, since moves do not need Redis."""

    authentication_classes = permission_classes = ()

    def get(self, request: Request) -> Response:
        if writes_are_refused():
            detail = say(
                "The database takes no writes. It may be a standby, or its disk may be full."
            )
            raise ApiError("unavailable", detail, retry_after=2)
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
        return Response({"status": "ok"})
