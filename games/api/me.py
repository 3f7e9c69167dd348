"""The caller's account, with what touches their matches."""

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response

from games.services.accounts import delete_account
from players.api.accounts import OwnAccount
from players.authentication import caller
from uno_api.inputs import read_body
from uno_api.openapi import operation


class Me(OwnAccount):
    @operation("delete_account", {204: None})
    def delete(self, request: Request) -> Response:
        """Delete the account. Its seats resign, and history keeps its moves without its names."""
        read_body(request)
        delete_account(player=caller(request), now=timezone.now())
        return Response(status=204)
