"""The ways in which the rules say no. `games.wording.refusals` has a sentence for each cause."""

from typing import Literal

RuleCode = Literal[
    "match_not_active",
    "not_your_turn",
    "move_not_allowed",
    "card_not_in_hand",
    "card_not_playable",
    "color_required",
    "target_required",
]


class RuleError(Exception):
    """A refusal. `facts` has the JSON values that its sentence speaks of."""

    def __init__(self, cause: str, facts: dict[str, object]) -> None:
        super().__init__(cause, facts)
        self.cause, self.facts = cause, facts


class IllegalMoveError(RuleError):
    """A well-formed move that may not be made now."""

    def __init__(self, code: RuleCode, cause: str, /, **facts: object) -> None:
        super().__init__(cause, facts)
        self.code = code


class SetupError(RuleError):
    """A match that cannot be played as it was described."""

    def __init__(self, field: str, cause: str, /, **facts: object) -> None:
        super().__init__(cause, facts)
        self.field = field
