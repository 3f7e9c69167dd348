"""Deleting, merging and exporting one's account, and searching for players."""

from django.http import HttpResponse
from django.utils import timezone
from rest_framework import serializers
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.accounts.deleting import delete_account
from games.accounts.export import AccountExport, own_data
from games.accounts.merging import follow_merges, make_alias
from games.accounts.opponents import players_named
from games.history.api.exports import bulk_download
from players.accounts.api import accounts
from players.accounts.api.accounts import OwnAccount
from players.accounts.api.proof import ProofInput, take_proof
from players.accounts.views import Account, account_view
from players.auth.callers import (
    BearerAuthentication,
    caller,
    caller_token,
    player_or_address,
    viewer,
)
from players.directory.finding import PlayerView, player_view
from players.idempotency.requests import once
from uno_api.api.errors import invalid
from uno_api.api.inputs import Input, Text, read_body, read_query
from uno_api.api.limits import spend
from uno_api.api.openapi import IDEMPOTENCY_KEY, operation, page_of
from uno_api.api.pages import PageQuery, page_response, slice_page
from uno_api.language.sentences import say


class Me(OwnAccount):
    @operation("delete_account", {204: None}, body=ProofInput, errors=["forbidden", "rate_limited"])
    def delete(self, request: Request) -> Response:
        """Delete the account. Its seats resign, and history keeps its moves without its names.

        It cannot be undone, and needs `current_password` or `current_identity`.
        """
        take_proof(request, read_body(request, ProofInput))
        delete_account(player=caller(request), now=timezone.now())
        return Response(status=204)


class MergeInput(Input):
    token = Text(max_length=200, help_text="A guest's token.")


class Merge(APIView):
    write_limit = "merges_per_player"

    @operation(
        "merge_guest",
        {200: Account},
        body=MergeInput,
        parameters=[IDEMPOTENCY_KEY],
        errors=["forbidden", "merge_conflict"],
    )
    def post(self, request: Request) -> Response:
        """Merge a guest's matches and statistics into the caller's, and end the guest's token."""
        account, now = caller(request), timezone.now()
        secret = read_body(request, MergeInput)["token"]

        def act() -> Response:
            return Response(account_view(make_alias(account=account, secret=secret, now=now)))

        response = once(request, act)
        # The matches follow afterwards, since one transaction would lock them all at once.
        follow_merges(account=account, now=now)
        return response


class OwnData(APIView):
    @operation("export_own_data", {200: AccountExport}, errors=["rate_limited"])
    def get(self, request: Request) -> HttpResponse:
        """Download all that the server holds about the caller."""
        parts = own_data(caller(request), caller_token(request), timezone.now())
        return bulk_download(request, parts, "application/json", "uno-my-data.json")


class SearchQuery(PageQuery):
    search = serializers.CharField(max_length=100, help_text="How a username starts, in any case.")


class Players(accounts.Players):
    def get_authenticators(self) -> list[BaseAuthentication]:
        """Ignore any token when signing up, even a dead one."""
        signing_up = self.request is not None and self.request.method == "POST"
        return [] if signing_up else [BearerAuthentication()]

    @operation(
        "search_players",
        {200: page_of(PlayerView)},
        parameters=[SearchQuery],
        errors=["rate_limited"],
    )
    def get(self, request: Request) -> Response:
        """Search registered players by name, the caller's opponents first. It needs no token."""
        spend("searches_per_caller", player_or_address(request))
        query = read_query(request, SearchQuery)
        if not (start := query["search"].removeprefix("@")):
            raise invalid("search", say("Give at least one letter of the username."), "blank")
        page, cursor = slice_page(players_named(start, viewer(request)), ("place", "id"), query)
        return page_response(request, [player_view(player) for player in page], cursor=cursor)
