"""Finding a tournament, cancelling it and clearing its text."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.tournaments.models import Tournament
from games.tournaments.organising import cancel
from games.tournaments.texts import clear_text
from uno_api.admin.read_only import ReadOnly
from uno_api.admin.site import site


@admin.register(Tournament, site=site)
class Tournaments(ReadOnly):
    list_display = (
        *("name", "status", "community", "host"),
        *("format", "players", "stage", "created_at"),
    )
    list_select_related = ("community", "organiser", "app")
    ordering = ("-created_at",)
    search_fields = ("name", "id")
    fields = ("id", *list_display, "visibility", "starts_at", "due_at", "ended_at")
    actions = ("cancel", "clear")

    @admin.action(description="Cancel", permissions=["act"])
    def cancel(self, request: HttpRequest, rows: QuerySet[Tournament]) -> HttpResponse | None:
        return self.act(
            request,
            rows,
            lambda row: cancel(tournament_id=str(row.pk), player=None, now=timezone.now()),
            done="Cancelled.",
            consequence="These tournaments end for good, and their running tables are aborted.",
        )

    @admin.action(description="Clear the text", permissions=["act"])
    def clear(self, request: HttpRequest, rows: QuerySet[Tournament]) -> HttpResponse | None:
        return self.act(
            request,
            rows,
            lambda row: clear_text(tournament_id=str(row.pk), now=timezone.now()),
            done="Text cleared.",
            consequence="These lose their names, custom cards' text and reasons for corrections.",
        )
