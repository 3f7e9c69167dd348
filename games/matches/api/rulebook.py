"""The options, cards and presets from which a client builds its settings screen."""

from contextlib import suppress

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.matches.views.rulebook import Rulebook, rulebook
from games.rules.editions import EDITIONS
from players.auth.callers import BearerAuthentication
from uno_api.api.errors import ApiError
from uno_api.api.inputs import Input, Name, read_query
from uno_api.api.openapi import operation


class RulebookQuery(Input):
    edition = Name(tuple(EDITIONS), default="original")


class RulebookEndpoint(APIView):
    authentication_classes = permission_classes = ()

    @operation("get_rules", {200: Rulebook}, parameters=[RulebookQuery])
    def get(self, request: Request) -> Response:
        """An edition's cards and the options that it allows, the clock's settings, and presets."""
        # A token only chooses the language here, so a dead one is no error.
        with suppress(ApiError):
            BearerAuthentication().authenticate(request)
        return Response(rulebook(read_query(request, RulebookQuery)["edition"]))
