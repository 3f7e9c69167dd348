"""The endpoint that reports a player."""

from typing import get_args

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.moderation.models import Reason
from games.moderation.reports import ReportView, report, report_view
from players.auth.callers import caller
from players.directory.finding import named_player
from players.idempotency.requests import once
from uno_api.api.inputs import Input, Name, Text, read_body
from uno_api.api.openapi import IDEMPOTENCY_KEY, operation


class ReportInput(Input):
    player = Text(max_length=100, help_text="A username or id.")
    reason = Name(get_args(Reason))
    match_id = Text(required=False, max_length=100)
    text = Text(required=False, allow_blank=True, max_length=2000)


class Reports(APIView):
    write_limit = "reports_per_player"

    @operation(
        "report_player",
        {201: ReportView},
        body=ReportInput,
        parameters=[IDEMPOTENCY_KEY],
        errors=["not_found"],
    )
    def post(self, request: Request) -> Response:
        """Put a name, a text or conduct in the operator's queue."""
        body, reporter = read_body(request, ReportInput), caller(request)

        def act() -> Response:
            player = named_player(body.pop("player"), reporter)
            made = report(reporter=reporter, player=player, **body, now=timezone.now())
            return Response(report_view(made), status=201)

        return once(request, act)
