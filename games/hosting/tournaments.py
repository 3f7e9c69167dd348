"""The tournaments that an app runs. It is their organiser, and enters its players itself."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import transaction

from games.hosting.feed_views import external_id_for
from games.hosting.matches import fit_to_seat
from games.tournaments.entering import enter, enter_first
from games.tournaments.models import Tournament
from games.tournaments.organising import Settings, create_tournament, own_tournament
from games.tournaments.shapes import StandingsRow, TournamentView
from games.tournaments.views import standings_rows, tournament_views
from players.models import App, Player
from uno_api.api.errors import invalid, refusal
from uno_api.language.sentences import say


class AppTournamentView(TournamentView):
    """A tournament with the app's own `metadata`. It has an `invite_code` if the app runs it."""

    metadata: dict[str, Any] | None


class AppStandingsRow(StandingsRow):
    """Only the app's own players have an `external_id`."""

    external_id: str | None


@transaction.atomic
def host_tournament(
    *,
    app: App,
    settings: Settings,
    entrants: Sequence[str],
    metadata: dict[str, Any] | None,
    now: datetime,
) -> Tournament:
    """Create a tournament with all of these entrants, or else nothing."""
    tournament = create_tournament(organiser=app, settings=settings, now=now)
    tournament.metadata = metadata
    known = {one.external_id: one for one in app.players.filter(external_id__in=entrants)}
    players = []
    for place, external_id in enumerate(entrants):
        field = f"entrants.{place}"
        if external_id in entrants[:place]:
            raise invalid(field, say("This player is listed twice."), "listed_twice")
        player = fit_to_seat(known.get(external_id), field)
        if player.suspended_until and now < player.suspended_until:
            raise invalid(field, say("This player is suspended."), "player_suspended")
        players.append(player)
    return enter_first(tournament, players, now)


@transaction.atomic
def add_entrant(*, tournament_id: str, app: App, player: Player, now: datetime) -> Tournament:
    tournament = own_tournament(tournament_id, app)
    if player.banned_at:
        raise refusal("forbidden", "player_banned", say("This player is banned."))
    return enter(tournament, player, now)


def app_tournament_views(
    tournaments: Sequence[Tournament], app: App, now: datetime
) -> list[AppTournamentView]:
    return [
        {**view, "metadata": one.metadata, "invite_code": one.invite_code}
        if one.app_id == app.pk
        else {**view, "metadata": None}
        for one, view in zip(tournaments, tournament_views(tournaments, None, now), strict=True)
    ]


def app_standings(
    tournament: Tournament, app: App, after: int, limit: int
) -> list[AppStandingsRow]:
    rows = standings_rows(tournament, after, limit)
    players = Player.objects.filter(public_id__in=[row["player"]["id"] for row in rows])
    known = {str(player.public_id): external_id_for(app.pk, player) for player in players}
    return [{**row, "external_id": known.get(row["player"]["id"])} for row in rows]
