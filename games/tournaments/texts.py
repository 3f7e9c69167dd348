"""What an organiser wrote: marked with its author, and listed or cleared for the operator."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q

from games.matches.card_texts import blank_card, matches_with_text_by, without_card_text
from games.matches.models.match import Match
from games.tournaments.changing import store
from games.tournaments.finding import find_tournament
from games.tournaments.models import Tournament
from players.directory.written import written
from players.models import Player
from uno_api.language.sentences import marked

# The API gives it in English, and the web client translates it in `tournament/words.js`.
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


def clear_text(*, tournament_id: str, now: datetime) -> None:
    with transaction.atomic():
        tournament = find_tournament(tournament_id, lock=True)
        card = tournament.rules.custom_card.text
        tournament.name = PLAIN_NAME
        tournament.rule_options = without_card_text(tournament.rules).as_stored()
        for table in tournament.tables.exclude(corrections=[]):
            table.corrections = [each | {"reason": ""} for each in table.corrections]
            table.save(update_fields=["corrections"])
        store(tournament, now)
    # Rematches and forks of its tables have copies of the card.
    organiser = tournament.organiser
    theirs = matches_with_text_by(organiser) if organiser else Match.objects.none()
    copies = theirs.filter(rule_options__custom_card__text=card)
    tables = tournament.tables.values("match")
    # No transaction locks two matches.
    for match in Match.objects.filter(Q(pk__in=tables) | Q(pk__in=copies.values("pk"))):
        if match.rules.custom_card.text:
            blank_card(match)


def clear_organised(*, player: Player, now: datetime) -> None:
    for pk in list(Tournament.objects.filter(organiser=player).values_list("pk", flat=True)):
        clear_text(tournament_id=str(pk), now=now)
