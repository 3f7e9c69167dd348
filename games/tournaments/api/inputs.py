"""The bodies and queries of tournaments' routes."""

from typing import Any, get_args

from rest_framework import serializers

from games.bots import DEFAULT_LEVEL, LEVELS
from games.lobby.api.setups import PresetInput
from games.matches.models.clock import Clock
from games.matches.models.match import Visibility
from games.rules.options import MAX_SEATS, MIN_SEATS, Rules
from games.tournaments.formats.seating import Format
from games.tournaments.formats.stages import MOST_STAGES
from games.tournaments.models import Status
from games.tournaments.organising import MOST_BOTS, MOST_PLAYERS, Settings
from uno_api.api.inputs import MAX_INTEGER, Boolean, Input, Integer, Line, Moment, Name, Names, Text
from uno_api.api.pages import LimitQuery, PageQuery

_DAY = 86_400


def _optional(low: int, high: int, help_text: str) -> Integer:
    return Integer(low, high, required=False, help_text=help_text)


class TournamentInput(PresetInput):
    name = Line(max_length=100)
    format = Name(get_args(Format), default="swiss")
    table_size = Integer(MIN_SEATS, MAX_SEATS, default=4, help_text="The most at one table.")
    stages = _optional(1, MOST_STAGES, "Default: enough to find a winner, or for all to meet.")
    advance = _optional(1, MAX_SEATS - 1, "In a knockout, from each table. Default: half.")
    stage_seconds = _optional(1, 366 * _DAY, "After this long a table ends as it stands.")
    vacations = Boolean(default=True, help_text="Whether a vacation stops a player's clock.")
    rated = Boolean(default=False)
    visibility = Name(get_args(Visibility), default="private")
    max_players = _optional(MIN_SEATS, MOST_PLAYERS, "Default: 256, or in a league 32.")
    starts_at = Moment(required=False, help_text="Default: when it is started.")
    check_in_seconds = Integer(0, 30 * _DAY, default=0, help_text="How long before `starts_at`.")


def settings_from(body: dict[str, Any]) -> Settings:
    body.pop("preset", None)
    settings = Settings(**body)._replace(clock=Clock(**body.get("clock", {})))
    return settings._replace(rules=Rules.from_json(body["rules"])) if "rules" in body else settings


class CodeInput(Input):
    code = Text(required=False, allow_blank=True, max_length=100)


class BotsInput(Input):
    level = Name(tuple(LEVELS), default=DEFAULT_LEVEL)
    count = _optional(1, MOST_BOTS, "Default: as many as fill every table.")


class PlacesInput(Input):
    places = serializers.ListField(
        child=Integer(1, MAX_SEATS), max_length=MAX_SEATS, help_text="By seat, such as 1, 2, 2, 4."
    )
    reason = Line(default="", allow_blank=True, max_length=200, help_text="Everyone sees it.")


class FilterQuery(PageQuery):
    status = Names(get_args(Status), default=None)
    visibility = Name(get_args(Visibility), default=None)


class ListQuery(FilterQuery):
    mine = serializers.BooleanField(default=False, help_text="Only those that the caller is in.")


class CodeQuery(Input):
    code = serializers.CharField(default=None, help_text="Shows a private one before joining.")


class TablesQuery(PageQuery):
    stage = serializers.IntegerField(min_value=1, max_value=MAX_INTEGER, default=None)
    match_id = serializers.UUIDField(default=None, help_text="Only the table of this match.")


class StandingsQuery(LimitQuery):
    after = serializers.IntegerField(
        min_value=0, max_value=MAX_INTEGER, default=0, help_text="The last rank already seen."
    )
