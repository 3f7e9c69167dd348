"""Building the views of a tournament, its standings and its tables."""

from collections.abc import Sequence
from datetime import datetime
from typing import cast
from uuid import UUID

from games.matches.models.match import Visibility
from games.matches.models.tournament_links import Insider
from games.matches.views.drawing import rules_view
from games.matches.views.shapes import ClockSettings
from games.rules.shuffle import seed_hash
from games.tournaments import models, shapes
from games.tournaments.formats.conduct import points_at
from games.tournaments.formats.places import WIN
from games.tournaments.models import Entry, Table, Tournament
from games.tournaments.standings import current_standings
from games.tournaments.texts import written_name
from players.directory.finding import PlayerView, player_view
from players.directory.written import written
from players.models import Player
from uno_api.api.times import rfc3339


class Viewers:
    """Loads what these tournaments' views need, for one viewer or with `everyone` for all."""

    def __init__(
        self, tournaments: Sequence[Tournament], viewer: Player | None, *, everyone: bool = False
    ) -> None:
        self._organisers = Player.objects.in_bulk({each.organiser_id for each in tournaments})
        among = {"tournament_id__in": [each.pk for each in tournaments]}
        whose = {} if everyone else {"player__in": [viewer.pk] if viewer else []}
        insiders = Insider.objects.filter(**among, **whose)
        self.inside: set[tuple[UUID, int | None]] = set(
            insiders.values_list("tournament_id", "player_id")
        )
        entries = Entry.objects.filter(**among, **whose).exclude(player=None)
        self._entries = {(entry.tournament_id, entry.player_id): entry for entry in entries}
        running = Table.objects.filter(
            tournament__in={key for key, _ in self._entries}, status="active"
        )
        self._tables = {
            entry: str(match_id)
            for match_id, seated in running.order_by("-stage").values_list("match_id", "entries")
            for entry in seated
        }

    def view(
        self, tournament: Tournament, viewer_id: int | None, now: datetime
    ) -> shapes.TournamentView:
        key = (tournament.pk, viewer_id)
        entry, organiser = self._entries.get(key), self._organisers.get(tournament.organiser_id)
        return {
            "id": str(tournament.pk),
            "name": written_name(tournament),
            "organiser": player_view(organiser) if organiser else None,
            "format": tournament.plan.format,
            "table_size": tournament.table_size,
            "stages": tournament.stages,
            "advance": tournament.advance,
            "rules": rules_view(tournament.rules, tournament.organiser_id),
            "clock": cast(ClockSettings, tournament.clock._asdict()),
            "pace": tournament.clock.pace,
            "stage_seconds": tournament.stage_seconds,
            "vacations": tournament.vacations,
            "rated": tournament.rated,
            "visibility": cast(Visibility, tournament.visibility),
            "max_players": tournament.max_players,
            "starts_at": rfc3339(tournament.starts_at),
            "check_in_seconds": tournament.check_in_seconds,
            "status": cast(models.Status, tournament.status),
            "cancel_reason": cast(models.CancelReason | None, tournament.cancel_reason or None),
            "stage": tournament.stage,
            "stage_ends_at": rfc3339(tournament.stage_ends_at),
            "players": tournament.players,
            "version": tournament.version,
            "seed_hash": seed_hash(bytes.fromhex(tournament.seed)),
            "seed": tournament.seed if tournament.ended_at else None,
            "created_at": rfc3339(tournament.created_at),
            "started_at": rfc3339(tournament.started_at),
            "ended_at": rfc3339(tournament.ended_at),
            "now": rfc3339(now),
            "invite_code": tournament.invite_code if key in self.inside else None,
            "you": self._own(entry) if entry else None,
        }

    def _own(self, entry: Entry) -> shapes.OwnEntry:
        return {
            "status": cast(models.EntryStatus, entry.status),
            "checked_in": entry.checked_in_at is not None,
            "match_id": self._tables.get(entry.pk) if entry.status == "playing" else None,
        }


def tournament_views(
    tournaments: Sequence[Tournament], viewer: Player | None, now: datetime
) -> list[shapes.TournamentView]:
    viewers = Viewers(tournaments, viewer)
    return [viewers.view(each, viewer.pk if viewer else None, now) for each in tournaments]


def entrant_view(entry: Entry) -> PlayerView:
    if entry.player:
        return player_view(entry.player)
    name = f"{entry.level.capitalize()} bot {entry.number}"
    return {"id": str(entry.bot_id), "username": None, "display_name": name}


def standings_rows(
    tournament: Tournament, after: int = 0, limit: int | None = None
) -> list[shapes.StandingsRow]:
    """Build the rows of the standings that come after the rank `after`."""
    rows = current_standings(tournament)[after:][:limit]
    entries = Entry.objects.select_related("player").in_bulk([row.entrant for row in rows])
    return [
        {
            "rank": rank,
            "player": entrant_view(entry),
            "level": entry.level or None,
            "bot_number": entry.number,
            "points": row.points / WIN,
            "played": row.played,
            "tie_breaks": {
                "opponents_points": row.opponents / WIN,
                "match_points": row.scored,
                "draw": row.draw,
            },
            "status": cast(models.EntryStatus, entry.status),
            "checked_in": entry.checked_in_at is not None,
        }
        for rank, row in enumerate(rows, after + 1)
        # Before the start, an entry can be deleted at any moment.
        if (entry := entries.get(row.entrant))
    ]


def table_views(tables: Sequence[Table], organiser_id: int | None) -> list[shapes.TableView]:
    entries = Entry.objects.filter(pk__in={entry for table in tables for entry in table.entries})
    ids = {
        pk: str(player_id or bot_id)
        for pk, player_id, bot_id in entries.values_list("pk", "player__public_id", "bot_id")
    }
    return [
        {
            "stage": table.stage,
            "number": table.number,
            "match_id": str(table.match_id) if table.match_id else None,
            "players": [ids[entry] for entry in table.entries],
            "status": cast(models.TableStatus, table.status),
            "places": table.places or None,
            "points": [part / WIN for part in points_at(table.seated)] if table.places else None,
            "conduct": table.conduct or None,
            "ends_at": rfc3339(table.ends_at),
            "corrections": [
                one | {"reason": written(one["reason"], by=organiser_id)}
                for one in table.corrections
            ],
        }
        for table in tables
    ]


def result_view(entry: Entry) -> shapes.TournamentResult:
    tournament = entry.tournament
    return {
        "id": str(tournament.pk),
        "name": written_name(tournament),
        "format": tournament.plan.format,
        "ended_at": rfc3339(tournament.ended_at),
        "players": tournament.players,
        "rank": entry.rank,
        "points": entry.points,
    }
