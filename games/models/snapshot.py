"""Everything about a match that a move can change. Every view is drawn from one of these."""

from datetime import datetime
from typing import Any, Literal, NamedTuple

from games.rules import packing
from games.rules.options import Rules
from games.rules.shuffle import Shuffler
from games.rules.state import Game, put
from uno_api.times import rfc3339

Status = Literal["waiting", "active", "paused", "finished", "aborted"]
SeatKind = Literal["human", "bot", "open", "invite"]
ENDED: tuple[Status, ...] = ("finished", "aborted")
_TIMES = ("turn_began", "deadline")


class Occupant(NamedTuple):
    kind: SeatKind
    player_id: int | None = None
    level: str | None = None


OPEN = Occupant("open")


class Snapshot(NamedTuple):
    """It holds no names, so that renaming or deleting a player rewrites no history."""

    status: Status
    seats: tuple[Occupant, ...]
    game: Game | None = None
    # In the future during the break after a round.
    turn_began: datetime | None = None
    deadline: datetime | None = None

    def seat_of(self, player_id: int | None, kind: SeatKind = "human") -> int | None:
        wanted = Occupant(kind, player_id)
        return self.seats.index(wanted) if wanted in self.seats else None

    def with_seat(self, seat: int, occupant: Occupant) -> "Snapshot":
        return self._replace(seats=put(self.seats, seat, occupant))

    def pack(self) -> dict[str, Any]:
        packed: dict[str, Any] = {
            "status": self.status,
            "seats": [[part for part in seat if part is not None] for seat in self.seats],
            "game": self.game and packing.pack(self.game),
            **{name: rfc3339(getattr(self, name)) for name in _TIMES},
        }
        return {name: value for name, value in packed.items() if value}

    @classmethod
    def unpack(cls, packed: dict[str, Any], rules: Rules, shuffler: Shuffler) -> "Snapshot":
        times: dict[str, Any] = {
            name: datetime.fromisoformat(packed[name]) for name in _TIMES if name in packed
        }
        return cls(
            status=packed["status"],
            seats=tuple(
                Occupant("bot", level=seat[1]) if seat[0] == "bot" else Occupant(*seat)
                for seat in packed["seats"]
            ),
            game=packing.unpack(packed["game"], rules, shuffler) if "game" in packed else None,
            **times,
        )
