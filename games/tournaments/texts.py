"""What an organiser wrote, marked with its author and listed for the operator to judge."""

from games.tournaments.models import Tournament
from players.directory.written import written
from players.models import Player
from uno_api.language.sentences import marked

# Translators: This stands in for a tournament's name that was cleared or is hidden.
PLAIN_NAME = marked("A tournament")


def written_name(tournament: Tournament) -> str:
    return written(tournament.name, by=tournament.organiser_id, stand_in=PLAIN_NAME)


def organised_texts(player: Player, most: int | None = None) -> list[str]:
    """List an organiser's names, custom cards and reasons for corrections, newest first."""
    texts: list[str] = []
    for tournament in Tournament.objects.filter(organiser=player).order_by("-created_at")[:most]:
        corrected = tournament.tables.exclude(corrections=[]).values_list("corrections", flat=True)
        texts += [tournament.name, tournament.rules.custom_card.text]
        texts += [each["reason"] for corrections in corrected for each in corrections]
    return [text for text in texts if text not in ("", PLAIN_NAME)]
