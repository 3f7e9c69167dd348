"""Everything about a match that a move can change. Every view is drawn from one of these."""

from collections.abc import Mapping
from datetime import datetime
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from games.matches.models.clock import Clock
from games.rules import packing
from games.rules.options import Rules
from games.rules.shuffle import Shuffler
from games.rules.state import Game, put
from uno_api.api.times import rfc3339

Status = Literal["waiting", "active", "paused", "finished", "aborted"]
SeatKind = Literal["human", "bot", "open", "invite"]
IN_PLAY: tuple[Status, ...] = ("active", "paused")
UNFINISHED: tuple[Status, ...] = (*IN_PLAY, "waiting")
ENDED: tuple[Status, ...] = ("finished", "aborted")
_TIMES = ("turn_began", "top_since", "deadline", "paused_until", "renewed_at", "ends_at")


class Occupant(NamedTuple):
    kind: SeatKind
    player_id: int | None = None
    level: str | None = None
    # A tournament numbers its bots, which keep their numbers at its tables.
    number: int | None = None


OPEN = Occupant("open")


class Snapshot(NamedTuple):
    """A snapshot holds no names, so that renaming or deleting a player rewrites no history."""

    status: Status
    seats: tuple[Occupant, ...]
    game: Game | None = None
    # This is yet to come during the break after a round. A pause or an outage moves it on.
    turn_began: datetime | None = None
    # Under `jump_in`, people have been able to jump in on the top card since this time.
    top_since: datetime | None = None
    # While the clock is stopped there is no deadline, and `seconds_left` keeps the time.
    deadline: datetime | None = None
    seconds_left: float = 0
    pause_requests: tuple[int, ...] = ()
    paused_until: datetime | None = None
    # This maps each seat that is on vacation to when it is back.
    away: Mapping[int, datetime] = MappingProxyType({})
    # Each seat had spent this much of its bank as the turn began. It is empty if none had.
    bank_spent: tuple[float, ...] = ()
    # In a lobby, this is when its creator last acted, unless that was the last move.
    renewed_at: datetime | None = None
    # This is a table's `ends_at` as of this move, since an outage moves it. Old snapshots lack it.
    ends_at: datetime | None = None

    @property
    def people(self) -> list[int]:
        """List the seats that a person plays, without those who have left."""
        return [
            seat
            for seat, occupant in enumerate(self.seats)
            if occupant.kind == "human" and not (self.game and self.game.left[seat])
        ]

    @property
    def player_ids(self) -> set[int]:
        """Return everyone who has a seat or an invitation."""
        return {seat.player_id for seat in self.seats if seat.player_id}

    @property
    def ready_to_start(self) -> bool:
        return self.status == "waiting" and all(one.kind in ("human", "bot") for one in self.seats)

    def bank_left(self, clock: Clock, seat: int) -> float:
        if not self.bank_spent:
            return clock.bank_seconds
        return round(clock.bank_seconds - self.bank_spent[seat], 3)

    def seconds_allowed(self, clock: Clock) -> float:
        """Return the time that this whole turn may take, with the seat's bank."""
        assert self.game is not None
        return clock.turn_seconds + self.bank_left(clock, self.game.to_move)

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
            "seconds_left": self.seconds_left,
            "pause_requests": list(self.pause_requests),
            "away": [[seat, rfc3339(until)] for seat, until in self.away.items()],
            "bank_spent": list(self.bank_spent),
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
                Occupant("bot", None, *seat[1:]) if seat[0] == "bot" else Occupant(*seat)
                for seat in packed["seats"]
            ),
            game=packing.unpack(packed["game"], rules, shuffler) if "game" in packed else None,
            seconds_left=packed.get("seconds_left", 0),
            pause_requests=tuple(packed.get("pause_requests", ())),
            away={seat: datetime.fromisoformat(until) for seat, until in packed.get("away", ())},
            bank_spent=tuple(packed.get("bank_spent", ())),
            **times,
        )
