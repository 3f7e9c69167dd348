"""Score sheets, and matches as files."""

from collections.abc import Iterator

from django.http import HttpResponse
from django.utils import timezone
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.blocks.hiding import shown_to
from games.history.exports import Export, export, own_exports
from games.history.json_pieces import json_lines, json_pieces
from games.history.score_sheets import ScoreLine, score_sheet
from games.history.spreadsheets import matches_csv
from games.history.transcripts import transcript
from games.matches.api.access import ShareQuery, readable_match
from games.matches.models.match import Match
from games.matches.views.drawing import match_view
from games.matches.views.moments import require_finished
from games.rules.scoring import ROUND_LIMIT
from players.accounts.api.accounts import Locale
from players.auth.callers import caller, player_or_address, viewer
from uno_api.api.errors import Code
from uno_api.api.inputs import read_query
from uno_api.api.limits import spend
from uno_api.api.openapi import File, operation, page_of
from uno_api.api.pages import LimitQuery, page_response
from uno_api.language.choosing import as_tag, language_for
from uno_api.server.downloads import download


class RoundsQuery(LimitQuery, ShareQuery):
    after = serializers.IntegerField(
        min_value=0, max_value=ROUND_LIMIT, default=0, help_text="The last round already seen."
    )


class ScoreSheet(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "list_rounds", {200: page_of(ScoreLine)}, parameters=[RoundsQuery], errors=["not_found"]
    )
    def get(self, request: Request, match_id: str) -> Response:
        """The score sheet, with each round that has ended, in order."""
        query = read_query(request, RoundsQuery)
        match, limit = readable_match(request, match_id), query["limit"]
        lines = score_sheet(match, query["after"], limit + 1)
        after = lines[limit - 1]["number"] if len(lines) > limit else None
        return page_response(request, lines[:limit], after=after)


def _export(request: Request, match_id: str) -> tuple[Match, Export]:
    spend("exports_per_caller", player_or_address(request))
    match = readable_match(request, match_id)
    require_finished(match)
    view = shown_to(viewer(request), match_view(match, None, timezone.now()))
    return match, export(match, view)


def _named(filename: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{filename}"', "Content-Language": "en"}


_EXPORT_ERRORS: list[Code] = ["not_found", "forbidden", "rate_limited"]


class MatchExport(APIView):
    permission_classes = (AllowAny,)

    @operation("export_match", {200: Export}, parameters=[ShareQuery], errors=_EXPORT_ERRORS)
    def get(self, request: Request, match_id: str) -> HttpResponse:
        """A finished match as one file, which `uno-api verify` can check."""
        _, exported = _export(request, match_id)
        parts, named = json_pieces(exported, as_answer=True), _named(f"uno-{exported['id']}.json")
        return download(request, player_or_address(request), parts, "application/json", named)


class TranscriptQuery(ShareQuery):
    locale = Locale(default="", help_text="Its language. Default: English, whatever the caller's.")


class Transcript(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "get_transcript",
        {200: File("text/plain")},
        parameters=[TranscriptQuery],
        errors=_EXPORT_ERRORS,
    )
    def get(self, request: Request, match_id: str) -> HttpResponse:
        """A finished match in words, with times, every hand, and each unchallenged bluff."""
        language = language_for("", read_query(request, TranscriptQuery)["locale"])
        match, exported = _export(request, match_id)
        lines, headers = (
            transcript(exported, match, language),
            {"Content-Language": as_tag(language)},
        )
        return download(
            request, player_or_address(request), lines, "text/plain; charset=utf-8", headers
        )


def bulk_download(
    request: Request, parts: Iterator[str], content_type: str, filename: str
) -> HttpResponse:
    spend("bulk_exports_per_player", caller(request).pk)
    return download(request, caller(request).pk, parts, content_type, _named(filename))


class OwnMatchesAsLines(APIView):
    @operation("export_matches", {200: File("application/x-ndjson")}, errors=["rate_limited"])
    def get(self, request: Request) -> HttpResponse:
        """All of the caller's matches, oldest first, with one export on each line."""
        lines = json_lines(own_exports(caller(request), timezone.now()))
        return bulk_download(request, lines, "application/x-ndjson", "uno-matches.ndjson")


class OwnMatchesAsTable(APIView):
    @operation("export_match_table", {200: File("text/csv")}, errors=["rate_limited"])
    def get(self, request: Request) -> HttpResponse:
        """All of the caller's matches, oldest first, with one row for each."""
        rows = matches_csv(caller(request), timezone.now())
        return bulk_download(request, rows, "text/csv; charset=utf-8", "uno-matches.csv")
