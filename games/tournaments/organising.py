"""What only the organiser does."""

import secrets
import uuid
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max, Q

from games.lobby.creating import SeatWish, Setup, check_setup, new_invite_code
from games.matches.models.clock import Clock
from games.matches.models.match import Visibility
from games.rules.options import Rules
from games.rules.shuffle import SEED_BYTES
from games.rules.storing import without_defaults
from games.tournaments.changing import call_off, require_unfinished, store, write_results
from games.tournaments.entering import (
    let_in,
    require_places,
    require_taking_entries,
    shut_out,
    take_out,
)
from games.tournaments.finding import app_tournament, find_tournament, visible_tournament
from games.tournaments.formats.conduct import pardoned
from games.tournaments.formats.league import MOST_IN_A_LEAGUE
from games.tournaments.formats.places import ranked
from games.tournaments.formats.seating import Format
from games.tournaments.formats.standings import draw_of
from games.tournaments.knocking_out import follow_correction, who_goes_on
from games.tournaments.models import STILL_IN, Entry, Table, Tournament
from games.tournaments.shapes import Correction
from games.tournaments.staging import begin
from players.directory.communities import community_of
from players.directory.finding import find_player
from players.directory.suspension import refuse_if_suspended
from players.models import App, Player
from uno_api.api.errors import ApiError, invalid, refusal
from uno_api.api.times import rfc3339
from uno_api.language.sentences import say, say_counted

MOST_PLAYERS = 1_000
USUAL_MOST_PLAYERS = 256
MOST_BOTS = 32
MOST_CORRECTIONS = 20
FURTHEST_START = timedelta(days=366)
# An app's back end can do all that a player does who organises a tournament.
Organiser = Player | App


class Settings(NamedTuple):
    name: str
    format: Format = "swiss"
    table_size: int = 4
    stages: int | None = None
    advance: int | None = None
    rules: Rules = Rules(max_rounds=1)
    clock: Clock = Clock()
    stage_seconds: int | None = None
    vacations: bool = True
    rated: bool = False
    visibility: Visibility = "private"
    max_players: int | None = None
    starts_at: datetime | None = None
    check_in_seconds: int = 0


@transaction.atomic
def create_tournament(*, organiser: Organiser, settings: Settings, now: datetime) -> Tournament:
    if player := organiser if isinstance(organiser, Player) else None:
        refuse_if_suspended(player, now)
    _check(settings, now)
    usual = MOST_IN_A_LEAGUE if settings.format == "league" else USUAL_MOST_PLAYERS
    columns = settings._replace(max_players=settings.max_players or usual)._asdict()
    tournament = Tournament.objects.create(
        community_id=community_of(organiser),
        organiser=player,
        app=organiser if isinstance(organiser, App) else None,
        rule_options=columns.pop("rules").as_stored(),
        clock_options=without_defaults(columns.pop("clock")),
        invite_code=new_invite_code(),
        seed=secrets.token_hex(SEED_BYTES),
        created_at=now,
        **columns,
    )
    if player:
        let_in(tournament, player)
    return store(tournament, now)


def _check(settings: Settings, now: datetime) -> None:
    if settings.rules.teams:
        detail = say("A tournament ranks single players, so it has no `teams`.")
        raise invalid("rules.teams", detail, "tournament_with_teams")
    seats = [SeatWish("open")] * settings.table_size
    check_setup(Setup(seats, settings.rules, settings.clock, rated=settings.rated, hosted=True))
    if settings.format == "knockout" and settings.stages:
        detail = say("A knockout has as many `stages` as it takes to reach a final.")
        raise invalid("stages", detail, "knockout_with_stages")
    if settings.advance and settings.format != "knockout":
        raise invalid("advance", say("Only a knockout has `advance`."), "advance_needs_knockout")
    if settings.advance and settings.advance >= settings.table_size:
        detail = say("`advance` must be less than `table_size`: not all can go on.")
        raise invalid("advance", detail, "advance_too_large")
    if settings.format == "league" and (settings.max_players or 0) > MOST_IN_A_LEAGUE:
        detail = say_counted(
            "A league has at most {count} player.",
            "A league has at most {count} players.",
            MOST_IN_A_LEAGUE,
        )
        raise invalid("max_players", detail, "league_too_large")
    if settings.starts_at and not now < settings.starts_at <= now + FURTHEST_START:
        detail = say("Give a time within a year from now, which is {now}.", now=rfc3339(now))
        raise invalid("starts_at", detail, "start_out_of_range")
    if settings.check_in_seconds and not settings.starts_at:
        detail = say("Check-in opens so long before `starts_at`. Give that.")
        raise invalid("check_in_seconds", detail, "check_in_needs_start")


@transaction.atomic
def start(*, tournament_id: str, player: Organiser, now: datetime) -> Tournament:
    """Start the tournament. A worker or the caller then seats the first stage."""
    tournament = own_tournament(tournament_id, player)
    require_unfinished(tournament)
    if tournament.status != "open":
        raise ApiError("tournament_started", say("The tournament has started."))
    if not begin(tournament, now):
        detail = say("It needs two players to start, and one must be a person.")
        if tournament.is_checking_in(now):
            detail = say("It needs two players who have checked in, and one must be a person.")
        raise ApiError("too_few_players", detail)
    return store(tournament, now)


@transaction.atomic
def cancel(*, tournament_id: str, player: Organiser | None, now: datetime) -> Tournament:
    """Cancel the tournament. `player` is None when the operator does it."""
    if player:
        tournament = own_tournament(tournament_id, player)
    else:
        tournament = find_tournament(tournament_id, lock=True)
    require_unfinished(tournament)
    call_off(tournament, "organiser" if player else "operator", now)
    return store(tournament, now)


@transaction.atomic
def add_bots(
    *, tournament_id: str, player: Organiser, level: str, count: int | None = None, now: datetime
) -> Tournament:
    """Enter bots. With no count, enter as many as it takes to fill every table."""
    tournament = own_tournament(tournament_id, player)
    require_taking_entries(tournament)
    if tournament.rated:
        raise refusal("forbidden", "rated_with_bots", say("A rated tournament has no bots."))
    if count is None:
        count = -tournament.entries.filter(status="playing").count() % tournament.table_size
    require_places(tournament, count)
    bots = tournament.entries.filter(player=None)
    if bots.count() + count > MOST_BOTS:
        detail = say_counted(
            "A tournament has at most {count} bot.",
            "A tournament has at most {count} bots.",
            MOST_BOTS,
        )
        raise invalid("count", detail, "too_many_bots")
    last = bots.filter(level=level).aggregate(last=Max("number", default=0))["last"]
    for number in range(last + 1, last + 1 + count):
        bot_id = uuid.uuid4()
        tournament.entries.create(
            bot_id=bot_id,
            level=level,
            number=number,
            draw=draw_of(tournament.seed, str(bot_id)),
            created_at=now,
            checked_in_at=now,
        )
    return store(tournament, now)


@transaction.atomic
def remove(*, tournament_id: str, player: Organiser, name_or_id: str, now: datetime) -> Tournament:
    """Remove an entrant for good. They rank last, and a bot finishes their running table."""
    tournament = own_tournament(tournament_id, player)
    require_unfinished(tournament)
    entry = _named_entry(tournament, name_or_id, player)
    if entry.player != player:
        take_out(tournament, entry, "removed")
    elif entry.status in STILL_IN:
        take_out(tournament, entry, "withdrawn")
    if entry.player_id:
        shut_out(tournament, entry.player_id)
    return store(tournament, now)


def _named_entry(tournament: Tournament, name_or_id: str, asker: Organiser) -> Entry:
    named = Q(player__in=filter(None, [find_player(name_or_id, asker, deleted_too=True)]))
    with suppress(ValueError):
        named |= Q(bot_id=uuid.UUID(name_or_id))
    if entry := tournament.entries.filter(named).first():
        return entry
    raise ApiError("not_found", say("Nobody with this username or id has entered the tournament."))


@transaction.atomic
def correct_places(
    *,
    tournament_id: str,
    player: Organiser,
    match_id: str,
    places: Sequence[int],
    reason: str = "",
    now: datetime,
) -> Table:
    """Correct a table's places. A knockout's next stage follows, and other stages stay seated."""
    tournament = own_tournament(tournament_id, player)
    try:
        table = tournament.tables.get(match=uuid.UUID(match_id))
    except (ValueError, Table.DoesNotExist):
        raise ApiError("not_found", say("No table of this tournament has this match id.")) from None
    if not table.places:
        detail = say("The table is `{status}`, and has no places.", status=table.status)
        raise refusal("match_not_active", "table_without_places", detail)
    if len(places) != len(table.entries):
        detail = say_counted(
            "Give a place for the table's {count} seat.",
            "Give a place for each of the table's {count} seats.",
            len(table.entries),
        )
        raise invalid("places", detail, "wrong_number_of_places")
    if tuple(places) != ranked(places):
        detail = say(
            "Places count from 1 and skip only after a tie, as in [{places}].",
            places=list(ranked(places)),
        )
        raise invalid("places", detail, "places_out_of_order")
    if list(places) == table.places:
        return table
    if len(table.corrections) >= MOST_CORRECTIONS:
        detail = say_counted(
            "A table can be corrected {count} time.",
            "A table can be corrected {count} times.",
            MOST_CORRECTIONS,
        )
        raise refusal("forbidden", "too_many_corrections", detail)
    correction = Correction(at=rfc3339(now), before=table.places, places=[*places], reason=reason)
    went_on = who_goes_on(tournament, table.stage)
    table.conduct = pardoned(table.seated, places)
    table.places, table.corrections = [*places], [*table.corrections, correction]
    table.save(update_fields=["places", "conduct", "corrections"])
    follow_correction(tournament, table, went_on)
    if tournament.status == "finished":
        write_results(tournament)
    store(tournament, now)
    return table


def own_tournament(tournament_id: str, player: Organiser) -> Tournament:
    if isinstance(player, App):
        tournament = app_tournament(tournament_id, player, lock=True)
    else:
        tournament = visible_tournament(tournament_id, player, lock=True)
    if tournament.host != player:
        detail = say("Only the tournament's organiser can do this.")
        raise refusal("forbidden", "not_the_organiser", detail)
    return tournament
