"""Profiles, rating history and the leaderboard."""

from typing import get_args

from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.friends.views import among_friends_of
from games.matches.finding import given
from games.matches.models.clock import Pace
from games.ratings import profiles
from games.ratings.models import RatedPreset
from players.auth.callers import caller, viewer
from players.directory.finding import named_player
from uno_api.api.errors import ApiError
from uno_api.api.inputs import Name, read_query, wrong
from uno_api.api.openapi import operation, page_of
from uno_api.api.pages import PageQuery, page_response, slice_page
from uno_api.language.sentences import say


class OneProfile(APIView):
    permission_classes = (AllowAny,)

    @operation("get_profile", {200: profiles.Profile}, errors=["not_found"])
    def get(self, request: Request, username: str) -> Response:
        """A player's statistics and ratings."""
        return Response(profiles.profile(named_player(username, viewer(request)), viewer(request)))


class RatingsQuery(PageQuery):
    pace = Name(get_args(Pace), default=None)
    preset = Name(get_args(RatedPreset), default="standard")
    match = serializers.UUIDField(
        default=None, help_text="Only what this match did, whatever its pace and preset."
    )


class RatingHistory(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "list_rating_history",
        {200: page_of(profiles.RatingStep)},
        parameters=[RatingsQuery],
        errors=["not_found"],
    )
    def get(self, request: Request, username: str) -> Response:
        """What each rated match did to a player's rating, the latest first."""
        query = read_query(request, RatingsQuery)
        pool = given(pace=query["pace"], preset=query["preset"])
        wanted = given(match=query["match"]) or pool
        player = named_player(username, viewer(request))
        page, cursor = slice_page(player.rating_changes.filter(wanted), ("-id", "-id"), query)
        steps = profiles.rating_steps(player, page, viewer(request))
        return page_response(request, steps, cursor=cursor)


class Opponents(APIView):
    @operation("list_opponents", {200: page_of(profiles.HeadToHead)}, parameters=[PageQuery])
    def get(self, request: Request) -> Response:
        """The caller's record against each opponent, the most played first."""
        query = read_query(request, PageQuery)
        page, cursor = slice_page(profiles.rivalries(caller(request)), ("-matches", "id"), query)
        return page_response(request, [*map(profiles.head_to_head, page)], cursor=cursor)


class PoolQuery(PageQuery):
    pace = Name(get_args(Pace), default="live")
    preset = Name(get_args(RatedPreset), default="standard")


class LeaderboardQuery(PoolQuery):
    established = serializers.BooleanField(
        default=True, help_text="There is one ranking, so `false` is refused."
    )
    friends = serializers.BooleanField(
        default=False,
        help_text="Only the caller and their friends, provisional ratings too. It needs a token.",
    )

    def validate_established(self, established: bool) -> bool:
        if not established:
            detail = say(
                "There is no ranking by the plain rating, since a second account that resigns"
                " could top it. Leave this out."
            )
            raise wrong("only_established", detail)
        return established


class Leaderboard(APIView):
    permission_classes = (AllowAny,)

    @operation("list_leaders", {200: page_of(profiles.Leader)}, parameters=[LeaderboardQuery])
    def get(self, request: Request) -> Response:
        """The ranking of one pace and preset, which only play against several people can raise."""
        query = read_query(request, LeaderboardQuery)
        player = viewer(request)
        if query["friends"] and player is None:
            raise ApiError("unauthenticated", say("Send a token that works to rank your friends."))
        among = among_friends_of(player) if player and query["friends"] else None
        ratings = profiles.ranking(query["pace"], query["preset"], player, among)
        page, cursor = slice_page(ratings, ("-figure", "id"), query)
        return page_response(request, profiles.leaders(ratings, page), cursor=cursor)
