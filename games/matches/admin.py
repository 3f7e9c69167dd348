"""Finding matches, and aborting them."""

import uuid
from contextlib import suppress
from typing import Any, get_args

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.matches.ending import abort_match
from games.matches.finding import read_code
from games.matches.models.match import Match, Seat
from games.matches.models.snapshot import Status
from players.directory.finding import known_as
from uno_api.admin.read_only import ReadOnly
from uno_api.admin.site import site


class StatusFilter(admin.SimpleListFilter):
    """Lists the statuses, for which Django's own filter would read the whole table."""

    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(status, status) for status in get_args(Status)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        return (
            queryset.filter(status=self.value()) if self.value() in get_args(Status) else queryset
        )


class Seats(admin.TabularInline):  # type: ignore[type-arg]
    model = Seat
    fields = ("number", "kind", "player", "level", "score", "left", "won")
    ordering = ("number",)


@admin.register(Match, site=site)
class Matches(ReadOnly):
    list_display = (
        *("id", "status", "community", "players"),
        *("pace", "visibility", "rated", "created_at"),
    )
    list_filter = (StatusFilter, "rated")
    ordering = ("-created_at",)
    search_fields = ("id",)
    search_help_text = "A match's id or invite code, or a player's username or id."
    fields = (
        *("id", "status", "community", "visibility", "pace", "rated"),
        *("rule_options", "clock_options", "version", "to_move", "deadline", "due_at"),
        *("created_at", "updated_at", "ended_at", "packed"),
    )
    inlines = (Seats,)
    actions = ("abort",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.select_related("community").prefetch_related("seats__player")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        named = Q(invite_code=read_code(term))
        with suppress(ValueError):
            named |= Q(pk=uuid.UUID(term))
        ids = Match.objects.filter(named).values("pk")
        players = [one.merged_into_id or one.pk for one in known_as(term)]
        ids = ids.union(Seat.objects.filter(player__in=players).values("match"))
        return queryset.filter(pk__in=ids), False

    def players(self, match: Match) -> str:
        seats = sorted(match.seats.all(), key=lambda seat: seat.number)
        return ", ".join(str(seat.player or seat.kind) for seat in seats)

    @admin.action(description="Abort", permissions=["act"])
    def abort(self, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponse | None:
        return self.act(
            request,
            matches,
            lambda match: abort_match(match_id=str(match.pk), now=timezone.now()),
            done="Aborted.",
            consequence="These matches end for good, and count toward no statistic or rating.",
        )
