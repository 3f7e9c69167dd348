"""A match's time settings."""

from typing import Annotated, Literal, NamedTuple

from games.rules.options import Option

Pace = Literal["live", "correspondence"]
LIVE_SECONDS = 300


class Clock(NamedTuple):
    # Stored matches leave the defaults out, so those never change.
    turn_seconds: Annotated[
        int, Option("The time that a seat has for each move in its turn.", 1, 1_209_600)
    ] = 86_400
    max_timeouts: Annotated[
        int, Option("After this many timeouts in a row, a seat has left.", 1, 100)
    ] = 3
    catch_seconds: Annotated[
        float, Option("How long bots wait while a person could call, catch or jump in.", 0, 60)
    ] = 3
    bot_seconds: Annotated[float, Option("How long bots wait at other times.", 0, 10)] = 0
    break_seconds: Annotated[
        float, Option("How long bots and the clock are held after a round.", 0, 60)
    ] = 0
    bank_seconds: Annotated[
        int, Option("Time that each seat may spend in a round beyond `turn_seconds`.", 0, 2_592_000)
    ] = 0

    @property
    def pace(self) -> Pace:
        return "live" if self.turn_seconds <= LIVE_SECONDS else "correspondence"
