"""Reading the description of a new match."""

from typing import Any, get_args

from rest_framework import serializers

from games.bots import DEFAULT_LEVEL, LEVELS
from games.lobby.creating import SeatWish, Setup, check_setup
from games.matches.api.fields import PositionCard, color_field, options_input
from games.matches.models.clock import Clock
from games.matches.models.match import Visibility
from games.matches.views.rulebook import PRESETS
from games.rules.edition import SIDE_NAMES
from games.rules.options import MAX_SEATS, MIN_SEATS, Rules
from games.rules.positions import Position, Rest
from games.rules.presets import PRESET_RULES
from uno_api.api.inputs import Boolean, Input, Integer, Name, Text, wrong
from uno_api.language.sentences import say

_AGAINST_A_BOT = (SeatWish("me"), SeatWish("bot", DEFAULT_LEVEL))
_MOST_CARDS = 200

ClockInput = options_input(Clock)


class SeatInput(Input):
    kind = Name(("me", "bot", "open", "invite"))
    level = Name(tuple(LEVELS), required=False, help_text=f"For a bot. Default: {DEFAULT_LEVEL}.")
    username = Text(required=False, max_length=100, help_text="Whom to invite, by name or id.")

    def validate(self, seat: dict[str, Any]) -> SeatWish:
        for field, kind in (("level", "bot"), ("username", "invite")):
            if field in seat and seat["kind"] != kind:
                detail = say("Only for a seat of kind {kind}.", kind=kind)
                raise wrong("only_for_kind", detail, field=field)
        if seat["kind"] == "invite" and "username" not in seat:
            raise wrong("required", say("Name the player to invite."), field="username")
        if seat["kind"] == "bot":
            seat.setdefault("level", DEFAULT_LEVEL)
        return SeatWish(**seat)


def _cards(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=PositionCard(), max_length=_MOST_CARDS, **options)


class PositionInput(Input):
    """Replaces the first deal.

    By default seat 0 is to move, `direction` is 1, the last seat dealt, all scores are 0, and the
    unnamed cards go under the draw pile. Without `discard`, the first card of the draw pile opens
    the round, and `color`, `to_move` and `direction` may not be given.

    In Flip a card is `light/dark`, such as `red-1/pink-5`. A face of the side in play may stand
    alone, and gets its back from the faces that are left.
    """

    hands = serializers.ListField(child=_cards(), max_length=MAX_SEATS, help_text="By seat.")
    discard = _cards(required=False, help_text="It ends with the top card.")
    draw = _cards(required=False, help_text="The next cards to be drawn, first first.")
    color = color_field(required=False, help_text="For a wild on top.")
    rest = Name(get_args(Rest), required=False, help_text="Where the unnamed cards go.")
    to_move = Integer(required=False)
    direction = Integer(-1, 1, required=False)
    dealer = Integer(required=False)
    scores = serializers.ListField(child=Integer(), required=False, max_length=MAX_SEATS)
    side = Name(SIDE_NAMES, required=False, help_text="In Flip, the side in play. Default: light.")
    out = serializers.ListField(
        child=Integer(),
        required=False,
        max_length=MAX_SEATS,
        help_text="The seats that have reached `mercy_limit`. Their hands are empty.",
    )
    aside = _cards(required=False, help_text="The cards of the seats that are `out`.")

    def validate_direction(self, direction: int) -> int:
        if direction == 0:
            raise wrong("not_a_direction", say("Must be 1 (to the left) or -1."))
        return direction


class PresetInput(Input):
    preset = Name(
        tuple(PRESET_RULES), required=False, help_text="`rules` and `clock` are laid over it."
    )
    rules = options_input(Rules)(required=False)
    clock = ClockInput(required=False)

    def to_internal_value(self, data: Any) -> Any:
        # The preset goes under what was sent, since reading `rules` fills in their defaults.
        read = super().to_internal_value(data)
        for preset in PRESETS:
            if preset["name"] == read.get("preset"):
                under = {"rules": preset["rules"], "clock": preset["clock"]}
                return super().to_internal_value(_laid_over(under, data))
        return read


def _laid_over(under: Any, over: Any) -> Any:
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return under if over is None else over
    return under | {name: _laid_over(under.get(name), value) for name, value in over.items()}


class MatchInput(PresetInput):
    seats = serializers.ListField(
        child=SeatInput(),
        required=False,
        min_length=MIN_SEATS,
        max_length=MAX_SEATS,
        help_text="Exactly one is `me`. Default: the caller and a bot.",
    )
    visibility = Name(get_args(Visibility), default="private")
    auto_start = Boolean(default=True)
    ready_check = Boolean(
        required=False, help_text="A live match starts only when all its people say `ready`."
    )
    rated = Boolean(
        default=False, help_text="For registered people, under an edition's own or quick rules."
    )
    hints = Boolean(
        required=False, help_text="Its people may ask for hints, as one alone with bots always may."
    )
    position = PositionInput(required=False)


def setup_from(body: dict[str, Any], **hosting: Any) -> Setup:
    setup = Setup(
        seats=body.get("seats", _AGAINST_A_BOT),
        rules=Rules.from_json(body.get("rules", {})),
        clock=Clock(**body.get("clock", {})),
        visibility=body["visibility"],
        auto_start=body["auto_start"],
        ready_check=body.get("ready_check", False),
        rated=body["rated"],
        hints=body.get("hints", False),
        position=Position.from_json(body["position"]) if body.get("position") else None,
        **hosting,
    )
    check_setup(setup)
    return setup
