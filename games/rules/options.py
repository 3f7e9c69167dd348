"""A match's options, each declared once. Validation and the schema are built from these."""

from typing import Annotated, Literal, NamedTuple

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
