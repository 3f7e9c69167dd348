"""A match's options, each declared once. Validation and the schema are built from these."""

from types import NoneType
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_type_hints

MIN_SEATS = 2
MAX_SEATS = 10


class Option(NamedTuple):
    description: str
    minimum: int | None = None
    maximum: int | None = None


class Rules(NamedTuple):
    """The defaults are the standard game."""

    target_score: Annotated[int, Option("The points that end the match.", 1, 10_000)] = 500
    max_rounds: Annotated[
        int | None, Option("Also end the match after this many rounds.", 1, 100)
    ] = None
    hand_size: Annotated[int, Option("The cards dealt to each seat.", 1, 10)] = 7
    opening_wild: Annotated[
        Literal["dealer", "first_player"], Option("Who names the colour of an opening wild.")
    ] = "dealer"

    def as_json(self) -> dict[str, Any]:
        return self._asdict()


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


def declared(options: Any) -> list[Declared]:
    """The fields of a NamedTuple of options."""
    found = []
    for name, annotation in get_type_hints(options, include_extras=True).items():
        kind, about = get_args(annotation)
        nullable = NoneType in get_args(kind)
        kind = get_args(kind)[0] if nullable else kind
        found.append(Declared(name, kind, nullable, options._field_defaults[name], about))
    return found
