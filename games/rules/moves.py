"""What a seat can do."""

from typing import Any, Literal, NamedTuple, get_args

from games.rules.cards import Card, Color

MoveType = Literal[
    "play", "draw", "pass", "challenge", "choose_color", "call_uno", "catch", "report_advice"
]
MOVE_TYPES: tuple[MoveType, ...] = get_args(MoveType)
# These leave the turn, its number and its deadline alone.
SIDE_MOVES: frozenset[MoveType] = frozenset({"call_uno", "catch", "report_advice"})


class Move(NamedTuple):
    type: MoveType
    card: Card = ""
    color: Color | None = None
    target: int | None = None
    uno: bool = False

    def as_json(self) -> dict[str, Any]:
        unset = self._field_defaults
        return {
            name: value
            for name, value in zip(self._fields, self, strict=True)
            if name not in unset or value != unset[name]
        }


DRAW = Move("draw")
PASS = Move("pass")
CHALLENGE = Move("challenge")
CALL_UNO = Move("call_uno")
