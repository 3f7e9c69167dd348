"""Notifications in words: a tournament's own, and those of its tables with its name added."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from games.blocks.hiding import shown_to
from games.correspondence.notifications import describe as describe_matches
from games.matches.models.match import Match
from games.tournaments.models import Entry, Tournament
from games.tournaments.results import winners_at
from games.tournaments.texts import PLAIN_NAME, written_name
from players.directory.local_time import local_time
from players.models import Notification, Player
from players.notifications.hooks import Description
from uno_api.language.sentences import marked, paragraph, say

_WHY_CANCELLED = {
    "organiser": marked("{tournament} was cancelled, since its organiser called it off."),
    "operator": marked("{tournament} was cancelled, since the server's operator called it off."),
    "too_few_players": marked(
        "{tournament} was cancelled, since too few players were there at the start."
    ),
    "organiser_left": marked("{tournament} was cancelled, since its organiser has left."),
    "expired": marked("{tournament} was cancelled, since it was never started."),
}


def describe(notifications: Sequence[Notification]) -> list[Description]:
    own = [one for one in notifications if one.tournament_id]
    others = [one for one in notifications if one.match_id]
    winners = winners_at([one.match_id for one in others if one.kind == "match_ended"])
    described = dict(zip(map(id, others), describe_matches(others, winners), strict=True))
    described |= _of_tables([one for one in others if one.kind == "match_started"], described)
    described |= _of_tournaments(own)
    return [described[id(one)] for one in notifications]


def _of_tournaments(news: Sequence[Notification]) -> dict[int, Description]:
    tournaments = Tournament.objects.in_bulk({one.tournament_id for one in news})
    players = Player.objects.in_bulk({one.player_id for one in news})
    theirs = Entry.objects.filter(tournament__in=tournaments, player__in=players)
    entries = {(entry.tournament_id, entry.player_id): entry for entry in theirs}
    names = _names(tournaments, players)
    described = {}
    for one in news:
        tournament, zone = tournaments[one.tournament_id], players[one.player_id].time_zone
        name = names[one.player_id][tournament.pk]
        words = _describe(one, tournament, name, entries.get((tournament.pk, one.player_id)), zone)
        described[id(one)] = words._replace(arguments=[name])
    return described


def _of_tables(
    starts: Sequence[Notification], described: dict[int, Description]
) -> dict[int, Description]:
    rows = Match.objects.filter(pk__in=[one.match_id for one in starts]).exclude(tournament_id=None)
    tables = rows.only("tournament_id", "stage").in_bulk()
    tournaments = Tournament.objects.in_bulk({match.tournament_id for match in tables.values()})
    readers = Player.objects.in_bulk({one.player_id for one in starts if one.match_id in tables})
    names = _names(tournaments, readers)
    ready = {}
    for one in starts:
        if table := tables.get(one.match_id):
            name, words = names[one.player_id][table.tournament_id], described[id(one)]
            # Translators: This gives a tournament's name, and the number of one of its stages.
            where = say("{tournament}, stage {stage}.", tournament=name, stage=table.stage)
            ready[id(one)] = words._replace(
                title=say("Your table is ready"),
                text=paragraph([where, words.text]),
                table_of=table.tournament_id,
            )
    return ready


def _names(
    tournaments: Mapping[UUID, Tournament], readers: Mapping[int, Player]
) -> dict[int, dict[UUID | None, str]]:
    """Name the tournaments as each reader is shown them."""
    names: dict[UUID | None, str] = {pk: written_name(one) for pk, one in tournaments.items()}
    return {
        pk: {
            key: say(PLAIN_NAME) if name == PLAIN_NAME else name
            for key, name in shown_to(reader, names).items()
        }
        for pk, reader in readers.items()
    }


def _describe(
    notification: Notification, tournament: Tournament, name: str, entry: Entry | None, zone: str
) -> Description:
    status = entry.status if entry else None
    by_mail = tournament.clock.pace == "correspondence"
    if notification.kind == "check_in_opened":
        by = local_time(tournament.open_until, zone)
        waited_for = entry is not None and status == "playing" and not entry.checked_in_at
        text = say(
            "{tournament}: check in by {time}, or it starts without you.", tournament=name, time=by
        )
        # This is sent at any pace, since someone who entered days ago may be away.
        return Description(
            say("Check-in is open"), text, waited_for and not tournament.started_at, True
        )
    if notification.kind == "table_missed":
        text = say(
            "{tournament}: you made no move at your table. Check in to be seated again.",
            tournament=name,
        )
        if tournament.format == "knockout":
            text = say(
                "{tournament}: you made no move at your table, and are out.", tournament=name
            )
        current = status in ("absent", "eliminated") and not tournament.ended_at
        return Description(say("You missed your table"), text, current, by_mail)
    if tournament.cancel_reason:
        text = say(_WHY_CANCELLED[tournament.cancel_reason], tournament=name)
        title = say("The tournament was cancelled")
        return Description(title, text, True, True, variant="tournament_cancelled")
    text = say("{tournament}: the final standings are in.", tournament=name)
    if entry and entry.rank == 1:
        text = say("{tournament}: you won.", tournament=name)
    elif entry and entry.rank:
        text = say(
            "{tournament}: you are number {rank} of {players}.",
            tournament=name,
            rank=entry.rank,
            players=tournament.players,
        )
    return Description(say("The tournament has ended"), text, True, by_mail)
