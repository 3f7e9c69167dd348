"""The move review of a finished match or of a round that has ended, and a hint during play."""

from django.utils import timezone
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.matches.api.access import ShareQuery, readable_match
from games.matches.finding import visible_match
from games.matches.models.match import Match
from games.matches.views.moments import require_finished
from games.reviews.hints import HintView, hint_for
from games.reviews.models import Review, RoundReview
from games.reviews.running import start_review, start_round_review
from games.reviews.views import ReviewView, review_view
from games.rules.scoring import ROUND_LIMIT
from players.auth.callers import caller, player_or_address, viewer
from uno_api.api.errors import invalid, refusal
from uno_api.api.inputs import read_query
from uno_api.api.limits import spend
from uno_api.api.openapi import operation
from uno_api.language.sentences import say


class ReviewQuery(ShareQuery):
    round = serializers.IntegerField(
        min_value=1,
        max_value=ROUND_LIMIT,
        default=None,
        help_text="Only this round. While the match runs, only the caller's own decisions in it.",
    )
    start = serializers.BooleanField(
        default=True, help_text="If false, a review that nobody has asked for yet is a 204."
    )


class MatchReview(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "get_review",
        {200: ReviewView, 202: ReviewView, 204: None},
        parameters=[ReviewQuery],
        errors=["not_found", "forbidden", "rate_limited"],
    )
    def get(self, request: Request, match_id: str) -> Response:
        """Each person's decisions beside their best alternatives. The first call sets it going."""
        query = read_query(request, ReviewQuery)
        match, number = readable_match(request, match_id), query["round"]
        own = number and match.status != "finished"
        review = (_of_own_round if own else _of_match)(request, match, number, query["start"])
        if review is None:
            return Response(status=204)
        view = review_view(match, review, number)
        if view["status"] == "pending":
            return Response(view, status=202, headers={"Retry-After": "1"})
        return Response(view)


class MatchHint(APIView):
    @operation(
        "get_hint",
        {200: HintView},
        errors=["not_found", "forbidden", "match_not_active", "not_your_turn", "rate_limited"],
    )
    def get(self, request: Request, match_id: str) -> Response:
        """A good move for the caller's turn, which is never a bluff.

        It needs a match with no other person, or one that was made with `hints`. There are none in
        a rated match or a tournament.
        """
        player = caller(request)
        spend("hints_per_player", player_or_address(request))
        return Response(hint_for(visible_match(match_id, player), player))


def _of_match(request: Request, match: Match, number: int | None, start: bool) -> Review | None:
    require_finished(match)
    if number and not match.rounds.filter(number=number).exists():
        detail = say("This match has no round {round}.", round=number)
        raise invalid("round", detail, "no_such_round")
    review = Review.objects.filter(match=match).first()
    if review is None and start:
        spend("reviews_per_caller", player_or_address(request))
        review = start_review(match=match, now=timezone.now())
    return review


def _of_own_round(request: Request, match: Match, number: int, start: bool) -> RoundReview | None:
    player = viewer(request)
    seat = match.snapshot.seat_of(player.pk) if player else None
    if seat is None:
        detail = say("Until a match has finished, only its players review a round.")
        raise refusal("forbidden", "review_needs_seat", detail)
    if not match.rounds.filter(number=number, ended_at__isnull=False).exists():
        detail = say("Round {round} has not ended.", round=number)
        raise refusal("forbidden", "round_not_ended", detail, field="round")
    review = match.round_reviews.filter(round=number, seat=seat).first()
    if review is None and start:
        spend("round_reviews_per_player", player_or_address(request))
        review = start_round_review(match=match, number=number, seat=seat, now=timezone.now())
    return review
