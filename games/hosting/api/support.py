"""What an app's support and product teams ask about its players, and their bans."""

from django.db.models import Q
from django.http import HttpResponseBase
from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.accounts.export import AccountExport, own_data
from games.history.api.lists import HistoryQuery, filters_from
from games.history.listing import find_seats
from games.hosting.api.base import ServiceView
from games.hosting.api.players import checked_id, own_player
from games.hosting.banning import ban, unban
from games.hosting.feed_views import external_id_for
from games.hosting.matches import AppMatchView, app_match_views
from games.ratings import profiles
from games.ratings.api import PoolQuery
from players.auth.service_keys import calling_app
from uno_api.api.inputs import Input, Text, read_body, read_query
from uno_api.api.limits import spend
from uno_api.api.openapi import operation, page_of
from uno_api.api.pages import page_response, slice_page
from uno_api.server.downloads import download


class PlayerMatches(ServiceView):
    @operation(
        "list_app_player_matches",
        {200: page_of(AppMatchView)},
        parameters=[HistoryQuery],
        errors=["not_found"],
    )
    def get(self, request: Request, external_id: str) -> Response:
        """The matches in which the player has a seat or an invitation, newest first."""
        app, query = calling_app(request), read_query(request, HistoryQuery)
        player = own_player(request, external_id)
        found = find_seats(player, player, filters_from(query, app))
        seats, cursor = slice_page(found, ("-created_at", "-id"), query)
        views = app_match_views([seat.match for seat in seats], app, timezone.now())
        return page_response(request, views, cursor=cursor)


class PlayerStatistics(ServiceView):
    @operation("get_app_player_statistics", {200: profiles.Profile}, errors=["not_found"])
    def get(self, request: Request, external_id: str) -> Response:
        """The player's statistics and ratings."""
        return Response(profiles.profile(own_player(request, external_id), None))


class PlayerExport(ServiceView):
    @operation("export_app_player", {200: AccountExport}, errors=["not_found"])
    def get(self, request: Request, external_id: str) -> HttpResponseBase:
        """All that the server holds about the player, but for their cards in unfinished matches."""
        app = calling_app(request)
        spend("exports_per_app", app.pk)
        parts = own_data(own_player(request, external_id), None, timezone.now())
        return download(request, app, parts, "application/json")


class BanInput(Input):
    message = Text(
        required=False, allow_blank=True, max_length=2000, help_text="The player is shown it."
    )


class PlayerBan(ServiceView):
    @operation("ban_app_player", {204: None}, body=BanInput, errors=["not_found"])
    def put(self, request: Request, external_id: str) -> Response:
        """Ban the player. Their seats resign, and their tokens are refused."""
        message = read_body(request, BanInput).get("message") or ""
        player = own_player(request, external_id)
        ban(app=calling_app(request), player=player, message=message, now=timezone.now())
        return Response(status=204)

    @operation("unban_app_player", {204: None}, errors=["not_found"])
    def delete(self, request: Request, external_id: str) -> Response:
        """Lift the app's own ban, though not the operator's. The player needs a new token.

        If the account has been deleted since, this frees its id for a new player.
        """
        read_body(request)
        unban(app=calling_app(request), external_id=checked_id(external_id), now=timezone.now())
        return Response(status=204)


class AppLeaderboardQuery(PoolQuery):
    external_ids = serializers.CharField(
        default=None,
        trim_whitespace=False,
        help_text="Rank only these players, provisional ratings too. Separate them with commas, or"
        " repeat the parameter.",
    )


class AppLeader(profiles.Leader):
    """Only the app's own players have an `external_id`."""

    external_id: str | None


class Leaderboard(ServiceView):
    @operation("list_app_leaders", {200: page_of(AppLeader)}, parameters=[AppLeaderboardQuery])
    def get(self, request: Request) -> Response:
        """The ranking of one pace and preset in the app's community."""
        app, query, among = calling_app(request), read_query(request, AppLeaderboardQuery), None
        if query["external_ids"]:
            # An id may itself hold a comma, and is then given as a parameter of its own.
            ids = {*query["external_ids"].split(","), *request.query_params.getlist("external_ids")}
            among = Q(player__app=app, player__external_id__in=ids)
        ratings = profiles.ranking(query["pace"], query["preset"], app, among)
        page, cursor = slice_page(ratings, ("-figure", "id"), query)
        rows: list[AppLeader] = [
            {**leader, "external_id": external_id_for(app.pk, rating.player)}
            for leader, rating in zip(profiles.leaders(ratings, page), page, strict=True)
        ]
        return page_response(request, rows, cursor=cursor)
