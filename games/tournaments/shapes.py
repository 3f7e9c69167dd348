"""The shapes of a tournament's answers, for mypy and for the schema."""

from typing import TypedDict

from games.matches.models.clock import Pace
from games.matches.models.match import Visibility
from games.matches.views.shapes import ClockSettings, RulesView
from games.tournaments.formats.seating import Conduct, Format
from games.tournaments.models import CancelReason, EntryStatus, Status, TableStatus
from players.directory.finding import PlayerView
from uno_api.api.openapi import Long
from uno_api.api.times import Time


class OwnEntry(TypedDict):
    """`match_id` is the caller's running table, or the first of several.

    An entrant is `absent` from missing a table until they check in again, and `dropped` if they
    had not checked in by the start.
    """

    status: EntryStatus
    checked_in: bool
    match_id: str | None


class TournamentView(TypedDict):
    """`stage` is 0 until the first is dealt. `version` counts up with each change.

    `invite_code` is for those inside, `you` for an entrant, and `seed` for after the end.
    `organiser` is null if an app runs the tournament.

    `cancel_reason` is `too_few_players` if `starts_at` came without two entrants, one of them a
    person. Only a tournament with no `starts_at` is cancelled as `organiser_left` or `expired`.
    """

    id: str
    name: str
    organiser: PlayerView | None
    format: Format
    table_size: int
    stages: int | None
    advance: int | None
    rules: RulesView
    clock: ClockSettings
    pace: Pace
    stage_seconds: int | None
    vacations: bool
    rated: bool
    visibility: Visibility
    max_players: int
    starts_at: Time | None
    check_in_seconds: int
    status: Status
    cancel_reason: CancelReason | None
    stage: int
    stage_ends_at: Time | None
    players: int
    version: int
    seed_hash: str
    seed: str | None
    created_at: Time
    started_at: Time | None
    ended_at: Time | None
    now: Time
    invite_code: str | None
    you: OwnEntry | None


class TieBreaks(TypedDict):
    """The tie-breaks count in this order. In each, more is better."""

    opponents_points: float
    match_points: int
    draw: Long


class StandingsRow(TypedDict):
    """`level` marks a bot, whose `player` has no account. `played` counts byes too.

    A bot's `display_name` is English. `level` and `bot_number` let a client word it.
    """

    rank: int
    player: PlayerView
    level: str | None
    bot_number: int | None
    points: float
    played: int
    tie_breaks: TieBreaks
    status: EntryStatus
    checked_in: bool


class TopStandings(TypedDict):
    """The first rows of the standings, and how many there are in all."""

    results: list[StandingsRow]
    count: int


class Correction(TypedDict):
    """The organiser changed a table's places from `before` to `places`."""

    at: Time
    before: list[int]
    places: list[int]
    reason: str


class TableView(TypedDict):
    """`players`, `places`, `points` and `conduct` are by seat. A bye has no `match_id`.

    `conduct` says whether each seat `played`, `waited` without ever having to move, `stalled` until
    the time limit, `left`, `missed` the table, or `rested` at a league's bye. It is null while the
    table runs, at other byes, and at tables that ended under 0.1.0.
    """

    stage: int
    number: int
    match_id: str | None
    players: list[str]
    status: TableStatus
    places: list[int] | None
    points: list[float] | None
    conduct: list[Conduct] | None
    ends_at: Time | None
    corrections: list[Correction]


class TournamentResult(TypedDict):
    """A player's result. `players` is the size of the field."""

    id: str
    name: str
    format: Format
    ended_at: Time | None
    players: int
    rank: int | None
    points: float | None
