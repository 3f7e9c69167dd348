"""Input fields for cards, colours and declared options."""

from collections.abc import Callable
from typing import Any

from rest_framework.fields import Field

from games.rules.cards import ALL_CARDS, ALL_COLORS
from games.rules.options import Declared, Rules, declared
from games.rules.positions import BETWEEN_FACES
from uno_api.api.field_errors import bound_error
from uno_api.api.inputs import Boolean, Input, Integer, Line, Name, Number, Text, wrong
from uno_api.language.sentences import Said, marked, say


def card_field(**options: Any) -> Name:
    hint = marked(
        # Translators: Leave the names of the cards as they are.
        "'{given}' is not known."
        " Name a card such as red-7, blue-skip, green-draw2, wild or wild-draw4."
    )
    return Name(ALL_CARDS, hint=hint, **options)


class PositionCard(Text):
    """A card's name, or for a card with two faces `light/dark`."""

    _face = card_field()

    def to_internal_value(self, data: Any) -> str:
        faces = super().to_internal_value(data).split(BETWEEN_FACES, 1)
        return BETWEEN_FACES.join(map(self._face.to_internal_value, faces))


def color_field(**options: Any) -> Name:
    return Name(ALL_COLORS, **options)


class _GivenOnly(Input):
    # The fields' defaults serve only the schema, since the real ones depend on the edition.

    def to_internal_value(self, data: Any) -> Any:
        read = super().to_internal_value(data)
        return {name: value for name, value in read.items() if data.get(name) is not None}


def options_input(options: type) -> type[Input]:
    """Build the serializer for a NamedTuple of options."""
    fields = {option.name: _field(option) for option in declared(options)}
    return type(f"{options.__name__}Input", (_GivenOnly if options is Rules else Input,), fields)


def _field(option: Declared) -> Field[Any, Any, Any, Any]:
    about = option.about
    if option.is_group:
        return options_input(option.kind)(required=False, help_text=about.description)
    common = {"default": option.default, "help_text": about.description}
    if option.choices:
        return _checked(Name, option)(option.choices, **common)
    if option.kind is bool:
        return _checked(Boolean, option)(**common)
    if option.kind is str:
        return _checked(Line, option)(allow_blank=True, max_length=about.maximum, **common)
    if option.kind is float:
        return _checked(Number, option)(min_value=about.minimum, max_value=about.maximum, **common)
    least = 0 if option.nullable else about.minimum
    return _checked(Integer, option)(least, about.maximum, **common)


def _checked(reader: type, option: Declared) -> Callable[..., Field[Any, Any, Any, Any]]:
    """Build a field that parses as `reader` does, and lets the option itself validate the value.

    The bounds that it is given serve only the schema.
    """

    def run_validators(self: object, value: Any) -> None:
        if option.objection(value):
            raise wrong(*_out_of_bounds(option))

    return type(reader.__name__, (reader,), {"run_validators": run_validators})


def _out_of_bounds(option: Declared) -> tuple[str, Said]:
    """Word the bounds of a text or a number. The reader has refused whatever else can be wrong."""
    bounds = {"min_value": option.about.minimum, "max_value": option.about.maximum}
    if option.kind is str:
        return bound_error("max_length", int(option.about.maximum or 0))
    if option.kind is float:
        return "out_of_range", say("Must be a number from {min_value} to {max_value}.", **bounds)
    if option.nullable:
        return "out_of_range", say(
            "Must be a whole number from {min_value} to {max_value}, or 0 for none.", **bounds
        )
    return "out_of_range", say("Must be a whole number from {min_value} to {max_value}.", **bounds)
