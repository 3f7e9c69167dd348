"""A match's options, each declared once. Validation, the schema and `/rules` follow from these."""

from types import NoneType
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_type_hints

from games.rules.cards import Deck, EditionName
from games.rules.edition import Edition
from games.rules.editions import EDITIONS
from games.rules.errors import SetupError
from games.rules.storing import without_defaults

MIN_SEATS = 2
MAX_SEATS = 10
CustomEffect = Literal["none", "others_draw_2", "skip_everyone", "shuffle_hands"]
# Stored rules that leave one of these options out mean this value, not a new match's default.
_STORED_DEFAULTS = {"drawn_card": "may_play"}
# An export names these only where it uses them, so that the exports of older matches never change.
LATER_OPTIONS = ("edition", "mercy_limit")


class Option(NamedTuple):
    # `make translations` finds this sentence, and `/rules` translates it.
    description: str
    # For text, these bound its length.
    minimum: int | None = None
    maximum: int | None = None


class CustomCard(NamedTuple):
    """What the modern deck's Customizable card says and does."""

    text: Annotated[str, Option("What the card says.", 0, 140)] = ""
    effect: Annotated[CustomEffect, Option("What the card does beside naming a colour.")] = "none"


class Rules(NamedTuple):
    """The defaults are the standard game. Another edition has some defaults of its own."""

    # Stored rules leave defaults out. To change one, put its old value in `_STORED_DEFAULTS`.
    target_score: Annotated[int, Option("The points that end the match.", 1, 10_000)] = 500
    max_rounds: Annotated[
        int | None, Option("Also end the match after this many rounds.", 1, 100)
    ] = None
    hand_size: Annotated[int, Option("The cards dealt to each seat.", 1, 10)] = 7
    deck: Annotated[
        Deck, Option("The modern deck adds two Swap Hands and two Customizable cards.")
    ] = "classic"
    custom_card: Annotated[
        CustomCard, Option("What the Customizable card says and does. Needs the modern deck.")
    ] = CustomCard()
    opening_wild: Annotated[
        Literal["dealer", "first_player"], Option("Who names the colour of an opening wild.")
    ] = "dealer"
    wild_draw4: Annotated[
        Literal["challenge", "strict", "free"],
        Option(
            "Whether a bluffed Wild Draw 4 can be challenged, is refused, or is allowed. In"
            " Flip it governs Wild Draw 2 and Wild Draw Color."
        ),
    ] = "challenge"
    uno_call: Annotated[
        Literal["catch", "automatic", "off"],
        Option("Whether a missed UNO costs two cards when caught, at once, or never."),
    ] = "catch"
    wrong_card_penalty: Annotated[
        bool, Option("Playing a card that does not match costs two cards and the turn.")
    ] = False
    advice_penalty: Annotated[
        bool, Option("A seat that most of the others report for giving advice draws two.")
    ] = False
    drawn_card: Annotated[
        Literal["always_ask", "may_play", "must_play"],
        Option(
            "Whether every draw is followed by a play or a pass, so that keeping a card gives"
            " nothing away, or only a drawn card that fits may or must be played."
        ),
    ] = "always_ask"
    force_play: Annotated[
        bool, Option("A seat that can play may neither draw nor keep a drawn card.")
    ] = False
    draw_until_playable: Annotated[bool, Option("A draw goes on until a card fits.")] = False
    stacking: Annotated[
        Literal["off", "same", "any", "rising"],
        Option(
            "Whether a draw card can be passed on with one of the same kind, with any that could"
            " be played on it, or with any that adds at least as many cards."
        ),
    ] = "off"
    seven_zero: Annotated[
        bool, Option("A 7 exchanges hands with a chosen seat, and a 0 passes every hand on.")
    ] = False
    jump_in: Annotated[
        bool, Option("The top card's twin may be played out of turn. Needs a live clock.")
    ] = False
    teams: Annotated[
        bool, Option("The even seats play against the odd ones. Needs 4, 6, 8 or 10 seats.")
    ] = False
    scoring: Annotated[
        Literal["winner", "lowest"],
        Option("Whether a round's winner scores, or all add their own cards and the lowest wins."),
    ] = "winner"
    edition: Annotated[
        EditionName, Option("The cards that are played with. It sets other options' defaults.")
    ] = "original"
    mercy_limit: Annotated[
        int | None, Option("A seat that holds this many cards is out for the round.", 11, 100)
    ] = None

    @property
    def played(self) -> Edition:
        """Return the edition that is played."""
        return EDITIONS[self.edition]

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"custom_card": self.custom_card._asdict()}

    def as_stored(self) -> dict[str, Any]:
        """Leave out the stored defaults, so that a new option touches no match without it."""
        defaults = self._field_defaults | _STORED_DEFAULTS
        fields = {name: value for name, value in self._asdict().items() if value != defaults[name]}
        if "custom_card" in fields:
            fields["custom_card"] = without_defaults(self.custom_card)
        return fields

    def normalized(self) -> "Rules":
        """Treat `may_play` as `always_ask`, for comparing rules. Both give the same choices."""
        return self._replace(drawn_card="always_ask") if self.drawn_card == "may_play" else self

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Rules":
        """Read the rules of a new match. An option that is left out or null has its default."""
        given = {name: value for name, value in fields.items() if value is not None}
        return cls._read({**EDITIONS[given.get("edition", "original")].defaults, **given})

    @classmethod
    def from_stored(cls, fields: dict[str, Any]) -> "Rules":
        """Read the rules of a stored match, a stored tournament or an export."""
        return cls._read(_STORED_DEFAULTS | fields)

    @classmethod
    def _read(cls, fields: dict[str, Any]) -> "Rules":
        return cls(**fields)._replace(
            custom_card=CustomCard(**fields.get("custom_card", {})),
            # A limit of 0 is no limit.
            max_rounds=fields.get("max_rounds") or None,
            mercy_limit=fields.get("mercy_limit") or None,
        )


def read_rules(fields: Any, seats: int, *, stored: bool = False) -> Rules:
    """Read rules from JSON that nobody has checked. Raises SetupError."""
    _check_group("rules", Rules, fields)
    rules = Rules.from_stored(fields) if stored else Rules.from_json(fields)
    check_rules(rules, seats)
    return rules


def _check_group(path: str, group: Any, fields: Any) -> None:
    if not isinstance(fields, dict):
        raise SetupError(path, "not_an_object", path=path)
    options = {option.name: option for option in declared(group)}
    for name, value in fields.items():
        if name not in options:
            raise SetupError(path, "unknown_option", path=path, name=name, known=list(options))
        if options[name].is_group:
            _check_group(name, options[name].kind, value)
        elif wanted := options[name].objection(value):
            raise SetupError(name, "wrong_value", name=name, wanted=wanted)


def check_rules(rules: Rules, seats: int) -> None:
    """Refuse a mix that cannot work."""
    _check_edition(rules, seats)
    _check_mercy_limit(rules)
    if rules.teams and (seats < 4 or seats % 2):
        raise SetupError("rules.teams", "teams_need_even_seats", seats=seats)
    if rules.custom_card != CustomCard() and rules.deck != "modern":
        raise SetupError("rules.custom_card", "custom_card_needs_modern_deck")


def _check_edition(rules: Rules, seats: int) -> None:
    edition = rules.played
    if seats > edition.max_seats:
        facts = {"edition": edition.name, "max_seats": edition.max_seats, "seats": seats}
        raise SetupError("rules.edition", "too_many_seats_for_edition", **facts)
    for name, values in edition.allows.items():
        if getattr(rules, name) not in values:
            facts = {"option": name, "allowed": list(values), "edition": edition.name}
            raise SetupError(f"rules.{name}", "not_in_edition", **facts)


def _check_mercy_limit(rules: Rules) -> None:
    for name, value in (("teams", True), ("scoring", "lowest"), ("advice_penalty", True)):
        if rules.mercy_limit and getattr(rules, name) == value:
            raise SetupError("rules.mercy_limit", "mercy_limit_clashes", option=name, value=value)


class Declared(NamedTuple):
    """One option, as its annotation declares it."""

    name: str
    kind: Any
    nullable: bool
    default: Any
    about: Option

    @property
    def choices(self) -> tuple[str, ...]:
        return get_args(self.kind)

    @property
    def is_group(self) -> bool:
        """Whether its value is a NamedTuple of further options."""
        return isinstance(self.default, tuple)

    def objection(self, value: Any) -> str | None:
        """Say what the value should have been, or return None if the option may have it."""
        least, most = self.about.minimum, self.about.maximum
        # An option that can be null is a limit, which 0 turns off.
        if self.nullable and (value is None or (type(value) is int and value == 0)):
            return None
        if self.choices:
            return None if value in self.choices else f"one of {', '.join(self.choices)}"
        if self.kind is bool:
            return None if isinstance(value, bool) else "true or false"
        assert least is not None and most is not None
        if self.kind is str:
            fits = isinstance(value, str) and least <= len(value) <= most
            return None if fits else f"text of at most {most} characters"
        fits = type(value) in (int, self.kind) and least <= value <= most
        off = ", or 0 for none" if self.nullable else ""
        number = "a whole number" if self.kind is int else "a number"
        return None if fits else f"{number} from {least} to {most}{off}"


def declared(options: Any) -> list[Declared]:
    """List the options that a NamedTuple declares."""
    found = []
    for name, annotation in get_type_hints(options, include_extras=True).items():
        kind, about = get_args(annotation)
        nullable = NoneType in get_args(kind)
        kind = get_args(kind)[0] if nullable else kind
        found.append(Declared(name, kind, nullable, options._field_defaults[name], about))
    return found
