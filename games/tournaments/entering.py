"""Following a tournament, entering it, checking in and leaving."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction

from games.lobby.creating import require_accounts
from games.matches.models.tournament_links import Insider
from games.tournaments.changing import require_unfinished, store
from games.tournaments.finding import REMOVED, visible_tournament
from games.tournaments.formats.standings import draw_of
from games.tournaments.models import STILL_IN, Entry, EntryStatus, Tournament
from players.directory.suspension import refuse_if_suspended
from players.models import Player
from uno_api.api.errors import ApiError, refusal
from uno_api.api.times import rfc3339
from uno_api.language.sentences import say


@transaction.atomic
def watch(
    *, tournament_id: str, player: Player, code: str | None = None, now: datetime
) -> Tournament:
    tournament = visible_tournament(tournament_id, player, code=code, lock=True)
    _own_entry(tournament, player)
    return store(tournament, now) if let_in(tournament, player) else tournament


@transaction.atomic
def join(
    *, tournament_id: str, player: Player, code: str | None = None, now: datetime
) -> Tournament:
    """Enter the player. Joining again changes nothing, except that it ends an absence.

    Whoever joins while check-in is open is checked in.
    """
    return enter(visible_tournament(tournament_id, player, code=code, lock=True), player, now)


def enter(tournament: Tournament, player: Player, now: datetime) -> Tournament:
    """Enter a player who may join. The caller has locked the tournament."""
    entry = _own_entry(tournament, player)
    require_unfinished(tournament)
    checking_in = tournament.is_checking_in(now)
    if entry and entry.status in STILL_IN:
        waited_for = entry.status == "absent" or (checking_in and not entry.checked_in_at)
        return _be_present(tournament, entry, now) if waited_for else tournament
    require_taking_entries(tournament)
    refuse_if_suspended(player, now)
    if tournament.rated:
        require_accounts([player])
    if entry is None or entry.status == "dropped":
        require_places(tournament, 1)
    draw = draw_of(tournament.seed, str(player.public_id))
    entry = entry or Entry(tournament=tournament, player=player, draw=draw, created_at=now)
    entry.status = "playing"
    if checking_in:
        entry.checked_in_at = now
    entry.save()
    let_in(tournament, player)
    return store(tournament, now)


def enter_first(tournament: Tournament, players: Sequence[Player], now: datetime) -> Tournament:
    """Enter the first players of a new tournament, with a few queries however many they are."""
    require_places(tournament, len(players))
    Entry.objects.bulk_create(
        Entry(
            tournament=tournament,
            player=player,
            draw=draw_of(tournament.seed, str(player.public_id)),
            created_at=now,
            checked_in_at=now if tournament.is_checking_in(now) else None,
        )
        for player in players
    )
    Insider.objects.bulk_create(Insider(tournament_id=tournament.pk, player=one) for one in players)
    return store(tournament, now)


@transaction.atomic
def check_in(*, tournament_id: str, player: Player, now: datetime) -> Tournament:
    """Mark an entrant as present, before the start or after they have missed a table."""
    tournament = visible_tournament(tournament_id, player, lock=True)
    entry = _own_entry(tournament, player)
    require_unfinished(tournament)
    if entry is None or entry.status not in STILL_IN:
        raise ApiError("not_seated", say("You are not playing in this tournament. Join it first."))
    opens_at = tournament.check_in_at
    if tournament.status == "open" and opens_at and now < opens_at:
        detail = say("Check-in opens at {time}.", time=rfc3339(opens_at))
        raise refusal("tournament_not_active", "check_in_not_open", detail)
    return _be_present(tournament, entry, now)


@transaction.atomic
def leave(*, tournament_id: str, player: Player, now: datetime) -> Tournament:
    """An entrant withdraws and keeps their results. Anyone else stops following."""
    tournament = visible_tournament(tournament_id, player, lock=True)
    entry = _own_entry(tournament, player)
    if entry is None:
        return store(tournament, now) if shut_out(tournament, player.pk) else tournament
    require_unfinished(tournament)
    if entry.status in STILL_IN:
        take_out(tournament, entry, "withdrawn")
    if tournament.status == "open":
        shut_out(tournament, player.pk)
    return store(tournament, now)


def take_out(tournament: Tournament, entry: Entry, status: EntryStatus) -> None:
    """Take an entrant out. Of one who was never seated, only a person's removal is kept."""
    seated = any(entry.pk in one for one in tournament.tables.values_list("entries", flat=True))
    if not seated and (status == "withdrawn" or entry.player_id is None):
        entry.delete()
    else:
        entry.status, entry.disqualified = status, status == "removed"
        entry.save(update_fields=["status", "disqualified"])


def let_in(tournament: Tournament, player: Player) -> bool:
    return Insider.objects.get_or_create(tournament_id=tournament.pk, player=player)[1]


def shut_out(tournament: Tournament, player_id: int) -> bool:
    """End a player's access, and say whether they had any. The organiser always keeps theirs."""
    inside = Insider.objects.filter(tournament_id=tournament.pk, player=player_id)
    return player_id != tournament.organiser_id and inside.delete()[0] > 0


def require_taking_entries(tournament: Tournament) -> None:
    require_unfinished(tournament)
    takes_late = tournament.format == "swiss" and tournament.stage != tournament.stages
    if tournament.status != "open" and not takes_late:
        detail = say(
            "The tournament has started. Only a Swiss takes late entrants, until its last stage."
        )
        raise ApiError("tournament_started", detail)


def require_places(tournament: Tournament, wanted: int) -> None:
    if (free := tournament.max_players - tournament.players) < wanted:
        detail = say(
            # Translators: Both are numbers of entrants.
            "The tournament has room for {free} more, of {most} in all.",
            free=free,
            most=tournament.max_players,
        )
        raise refusal("tournament_full", "too_little_room", detail)


def _own_entry(tournament: Tournament, player: Player) -> Entry | None:
    entry = tournament.entries.filter(player=player).first()
    if entry and entry.status == "removed":
        raise refusal("forbidden", "removed_from_tournament", say(REMOVED))
    return entry


def _be_present(tournament: Tournament, entry: Entry, now: datetime) -> Tournament:
    assert entry.player is not None
    refuse_if_suspended(entry.player, now)
    entry.status, entry.checked_in_at = "playing", now
    entry.save(update_fields=["status", "checked_in_at"])
    return store(tournament, now)
