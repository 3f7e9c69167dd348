"""The standings as CSV, and a player's tournaments for their own data."""

from collections.abc import Iterator

from django.db.models import Q
from django.utils import timezone

from games.blocks.hiding import shown_to
from games.history.spreadsheets import csv_line, inert
from games.matches.views.seat_names import untranslated_seat_name
from games.tournaments.finding import followed_by
from games.tournaments.models import Tournament
from games.tournaments.views import result_view, standings_rows, tournament_views
from players.models import Player
from uno_api.api.pages import every_page

COLUMNS = (
    *("rank", "player", "username", "id", "points", "played"),
    *("opponents_points", "match_points", "draw", "status"),
)


def standings_csv(tournament: Tournament, reader: Player | None) -> str:
    # Without the byte order mark, Excel reads UTF-8 as the machine's own code page.
    lines = ["\ufeff" + csv_line(COLUMNS)]
    for row in shown_to(reader, standings_rows(tournament)):
        player, ties = row["player"], row["tie_breaks"]
        bot_name = row["level"] and player["display_name"]
        names = (bot_name or untranslated_seat_name(player, None), player["username"] or "")
        cells = (
            *(row["rank"], *map(inert, names), player["id"]),
            *(round(row["points"], 4), row["played"], round(ties["opponents_points"], 4)),
            *(ties["match_points"], ties["draw"], row["status"]),
        )
        lines.append(csv_line(cells))
    return "".join(lines)


def own_tournaments(player: Player) -> Iterator[object]:
    """Yield each tournament that the player organised, entered or follows, with any result."""
    entered = Q(pk__in=player.entries.values("tournament"))
    theirs = Tournament.objects.filter(followed_by(player) | entered)
    for page in every_page(theirs, ("created_at", "id")):
        ranked = player.entries.filter(tournament__in=page, rank__isnull=False)
        results = {
            one.tournament_id: result_view(one) for one in ranked.select_related("tournament")
        }
        for one, view in zip(page, tournament_views(page, player, timezone.now()), strict=True):
            yield {**view, "result": results.get(one.pk)}
