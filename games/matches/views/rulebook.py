"""The rules described as data, from the same declarations that validate a new match."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, NotRequired, TypedDict

from django.utils.translation import get_language

from games.matches.models.clock import Clock
from games.matches.views.shapes import RulesView
from games.rules.cards import Card, Color, EditionName
from games.rules.edition import SIDE_NAMES, Edition, SideName
from games.rules.editions import EDITIONS
from games.rules.editions.original import WILD_CUSTOM
from games.rules.options import Declared, Rules, declared
from games.rules.presets import EDITION_PRESETS, PRESET_RULES
from games.wording.cards import card_name
from uno_api.language.sentences import marked, say

OptionType = Literal["integer", "number", "boolean", "string", "choice", "object"]
_TYPES: dict[Any, OptionType] = {int: "integer", float: "number", bool: "boolean", str: "string"}


class OptionValues(TypedDict):
    """A `choice` is one of `values`. For a `string`, `minimum` and `maximum` bound its length."""

    name: str
    type: OptionType
    description: str
    default: Any
    nullable: bool
    values: NotRequired[list[str | bool]]
    minimum: NotRequired[int]
    maximum: NotRequired[int]


class OptionDescription(OptionValues):
    """One setting. An `object` has further ones as its `fields`."""

    fields: NotRequired[list[OptionValues]]


class CardDescription(TypedDict):
    """`copies` says how many of this card each deck has. In Flip each `side` is listed.

    `title` is what people call it, in the answer's language.
    """

    name: Card
    title: str
    side: SideName | None
    color: Color | None
    points: int
    copies: dict[str, int]


class Preset(TypedDict):
    """`rules` and `clock` can be posted to `/matches` as they are, up to its edition's seats."""

    name: str
    description: str
    rules: dict[str, Any]
    clock: dict[str, Any]


class Rulebook(TypedDict):
    """`options` go in a new match's `rules`, and `clock` in its `clock`.

    The options have this edition's defaults and the values that it allows. Those in which it leaves
    no choice are not listed. `defaults` has all the rules of a match that names only the edition.
    """

    edition: EditionName
    max_seats: int
    colors: list[Color]
    defaults: RulesView
    options: list[OptionDescription]
    clock: list[OptionDescription]
    cards: list[CardDescription]
    presets: list[Preset]


def _preset(name: str, description: str, **clock: int) -> Preset:
    return Preset(name=name, description=description, rules=PRESET_RULES[name], clock=clock)


PRESETS = [
    _preset("standard", marked("The standard game, to 500 points.")),
    _preset("quick", marked("One round, which goes to whoever is out first.")),
    _preset(
        "party",
        marked("A live game with the modern deck, stacking, 7-0 and jumping in."),
        turn_seconds=30,
    ),
    _preset(
        "unforgiving", marked("A wrong card and a missed UNO each cost two cards on the spot.")
    ),
    *(_preset(name, EDITIONS[name].description) for name in EDITION_PRESETS),
]


def rulebook(name: EditionName) -> Rulebook:
    return _rulebook(name, get_language())


@cache
def _rulebook(name: EditionName, active_language: str) -> Rulebook:
    rules = Rules.from_json({"edition": name})
    edition = rules.played
    return {
        "edition": name,
        "max_seats": edition.max_seats,
        "colors": [color for side in edition.sides for color in side.colors],
        "defaults": rules.as_json(),
        "options": list(_options(rules)),
        "clock": [_describe(option) for option in declared(Clock)],
        "cards": _cards(edition),
        "presets": [{**preset, "description": say(preset["description"])} for preset in PRESETS],
    }


def _options(defaults: Rules) -> Iterator[OptionDescription]:
    edition = defaults.played
    for option in declared(Rules):
        allowed = edition.allows.get(option.name)
        if allowed and len(allowed) == 1:
            continue
        if option.name == "custom_card" and WILD_CUSTOM not in edition.symbols:
            continue
        described = _describe(option._replace(default=getattr(defaults, option.name)))
        if allowed:
            described["values"] = list(allowed)
        yield described


def _cards(edition: Edition) -> list[CardDescription]:
    return [
        {
            "name": card,
            "title": card_name(card),
            "side": side_name if edition.two_sided else None,
            "color": face.color,
            "points": face.symbol.points,
            "copies": {name: deck.count(card) for name, deck in side.decks.items()},
        }
        for side_name, side in zip(SIDE_NAMES, edition.sides, strict=False)
        for card, face in side.faces.items()
    ]


def _describe(option: Declared) -> OptionDescription:
    about = option.about
    described: OptionDescription = {
        "name": option.name,
        "type": "object" if option.is_group else _TYPES.get(option.kind, "choice"),
        "description": say(about.description),
        "default": option.default._asdict() if option.is_group else option.default,
        "nullable": option.nullable,
    }
    if option.is_group:
        described["fields"] = [_describe(part) for part in declared(option.kind)]
    elif about.minimum is not None and about.maximum is not None:
        described["minimum"], described["maximum"] = about.minimum, about.maximum
    else:
        described["values"] = [*option.choices] or [False, True]
    return described
