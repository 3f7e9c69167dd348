"""Plays an exported match again from its seed, and compares every step with the record."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from typing import Any

from games.audit import FORMAT, FORMAT_VERSION, AuditError, Json, same, shown
from games.audit.lobby import LOBBY_EVENTS, Lobby
from games.rules import RULES_VERSION, dealing, leaving
from games.rules.effects import hand_after
from games.rules.errors import RuleError
from games.rules.events import TABLE_EVENTS, Event, completed, revealed
from games.rules.legality import essential
from games.rules.matching import playable_cards
from games.rules.moves import MOVE_TYPES, SIDE_MOVES, Move
from games.rules.options import MAX_SEATS, MIN_SEATS, read_rules
from games.rules.positions import Position, check_position
from games.rules.scoring import call_time, standings
from games.rules.shuffle import Shuffler, join_entropy, seed_hash
from games.rules.state import Game
from games.rules.turns import apply

# The server adds these fields to the rules' events.
_ENVELOPE = ("seq", "at", "move", "round", "deadline")
# These changes move no card. Each is listed with the events that it may begin with.
_TIME_AWAY = {
    "pause": ("pause_requested",),
    "resume": ("match_resumed", "pause_declined"),
    "vacation": ("vacation_started", "vacation_ended"),
    "outage": ("clock_moved",),
}


def verify(export: Any) -> None:
    """Replay an export, and raise AuditError at the first thing that does not hold.

    If the rules refused something, their RuleError is its `__cause__`.
    """
    _check_format(export)
    with _within("The match"):
        seed = bytes.fromhex(export["seed"])
        same("seed_hash", export["seed_hash"], seed_hash(seed), "the seed's SHA-256 is")
        replay = _Replay(export, seed)
        moves = list(export["moves"])
    for number, move in enumerate(moves, 1):
        with _within(f"Move {number}"):
            same("number", move["number"], number, "the next is")
            replay.follow(move)
    with _within("The outcome"):
        replay.check_outcome()


def _check_format(export: Any) -> None:
    if not isinstance(export, dict) or export.get("format") != FORMAT:
        raise AuditError("This is no match export. Get one from /api/v1/matches/{id}/export.")
    for name, newest in (("version", FORMAT_VERSION), ("rules_version", RULES_VERSION)):
        known = range(1, newest + 1)
        if export.get(name) not in known:
            raise AuditError(
                f"Its {name} is {shown(export.get(name))}, and this uno-api knows"
                f" {', '.join(map(str, known))}."
            )


class _Replay:
    def __init__(self, export: Json, seed: bytes) -> None:
        self.export, self.seed = export, seed
        self.humans = [seat["kind"] == "human" for seat in export["seats"]]
        if not MIN_SEATS <= len(self.humans) <= MAX_SEATS:
            raise AuditError(f"it has {len(self.humans)} seats")
        self.rules = read_rules(export["rules"], len(self.humans), stored=True)
        self.position = export["position"] and Position.from_json(export["position"])
        if self.position:
            check_position(self.position, self.rules, len(self.humans))
        self.lobby = Lobby(len(self.humans))
        self.game: Game | None = None
        self.rounds: list[Json] = []
        self.dealer: int | None = None
        self.seq = self.round = 0
        self.first_round = self.position.round if self.position else 1

    def follow(self, move: Json) -> None:
        for event in move["events"]:
            self.seq += 1
            if event["type"] == "round_started":
                self.round = self.round + 1 if self.round else self.first_round
            number = self.round or (1 if event["type"] == "dealer_drawn" else None)
            numbers = [event["seq"], event["move"], event.get("round")]
            same("an event's seq, move and round", numbers, [self.seq, move["number"], number])
            if event["type"] in LOBBY_EVENTS and self.game:
                raise AuditError(f"{event['type']} comes after the deal")
        events = self._play(self.game, move) if self.game else self._wait_for_start(move)
        recorded = [completed(one) for one in move["events"] if one["type"] in TABLE_EVENTS]
        for claimed, event in zip_longest(recorded, events, fillvalue={"type": None}):
            same("an event's type", claimed["type"], event["type"])
            found = revealed(event)
            for name in [name for name in found | claimed if name not in _ENVELOPE]:
                same(f"{event['type']}.{name}", claimed.get(name), found.get(name))
            self._keep_score(found)

    def _wait_for_start(self, move: Json) -> list[Event]:
        self.lobby.follow(move)
        if all(event["type"] != "match_started" for event in move["events"]):
            return []
        self.lobby.check_seats(self.export["seats"], players_too=False)
        entropy = "" if self.export.get("seeded") else join_entropy(self.lobby.entropy)
        shuffler = Shuffler(self.seed, entropy)
        self.game, events = dealing.start(
            self.rules, shuffler, self.humans, self.position, self.export["rules_version"]
        )
        self.game = self.game._replace(plays_on=self.export.get("on_leave") == "bot")
        return events

    def _play(self, game: Game, move: Json) -> list[Event]:
        seat, kind = move["seat"], move["input"]["type"]
        if game.result:
            raise AuditError("it comes after the match's end")
        if kind in _TIME_AWAY and not move.get("automatic"):
            _check_time_away(move)
            return []
        if kind == "time_limit":
            _check_time_limit(move, self.export.get("ends_at"))
            self.game, events = call_time(game, move["input"].get("held_up", ()))
            return events
        if seat not in game.seats:
            raise AuditError(f"there is no seat {shown(seat)}")
        if kind == "replace" and game.left[seat]:
            self.lobby.replace(move)
            self.game, _ = leaving.come_back(game, seat)
            return []
        return self._play_for_seat(game, move)

    def _play_for_seat(self, game: Game, move: Json) -> list[Event]:
        seat, kind = move["seat"], move["input"]["type"]
        present = game.humans[seat] and not game.left[seat]
        by_bot = kind in MOVE_TYPES and not present
        same(
            "actor", move["actor"], "server" if kind == "timeout" else "bot" if by_bot else "player"
        )
        if automatic := move.get("automatic", False):
            _check_automatic(game, move)
        if kind in MOVE_TYPES:
            made = Move(**move["input"])
            self.game, events = apply(game, seat, made, automatic=automatic)
            same("input", move["input"], essential(game, seat, made).as_json())
        elif kind == "timeout" and present and seat == game.to_move:
            self.game, events = leaving.time_out(game, self.export["clock"]["max_timeouts"])
        elif kind == "resign" and game.humans[seat] and game.left[seat] != "resigned":
            self.game, events = leaving.resign(game, seat)
        elif kind == "come_back" and game.left[seat] == "timed_out":
            self.game, events = leaving.come_back(game, seat)
        else:
            raise AuditError(f"seat {seat} cannot have {shown(kind)} here")
        return events

    def _keep_score(self, event: Event) -> None:
        if event["type"] == "round_started":
            self.dealer = event["dealer"]
        elif event["type"] == "round_ended":
            line = {name: event[name] for name in ("winner", "points", "hands", "scores")}
            number = self.first_round + len(self.rounds)
            self.rounds.append({"number": number, "dealer": self.dealer, **line})

    def check_outcome(self) -> None:
        game, export = self.game, self.export
        if game is None or game.result is None:
            raise AuditError("the moves stop before the match has ended")
        self.lobby.check_seats(export["seats"], players_too=True)
        same("the number of rounds", len(export["rounds"]), len(self.rounds))
        for claimed, line in zip(export["rounds"], self.rounds, strict=True):
            for name, value in line.items():
                same(f"round {line['number']}'s {name}", claimed[name], value)
        same("the seats' scores", [seat["score"] for seat in export["seats"]], list(game.scores))
        result = export["result"]
        same("winners", result["winners"], list(game.result.winners))
        same("reason", result["reason"], game.result.reason)
        table = [standing._asdict() for standing in standings(game, game.result)]
        same("standings", result["standings"], table)


def _check_automatic(game: Game, move: Json) -> None:
    """Check what holds for every automatic move. The orders and plans are not in the file."""
    seat, made = move["seat"], move["input"]
    on_turn = move["actor"] == "player" and seat == game.to_move
    if not on_turn or made["type"] not in MOVE_TYPES or made["type"] in SIDE_MOVES:
        raise AuditError("only a person's move on their own turn can be automatic")
    if made["type"] != "play":
        return
    if made["card"] not in playable_cards(game, seat):
        raise AuditError("an automatic move is never a bluff or a foul")
    if len(hand_after(game.rules, game.hands[seat], made["card"])) == 1 and not made.get("uno"):
        raise AuditError("an automatic move always calls UNO")


def _check_time_away(move: Json) -> None:
    kind, first = move["input"]["type"], move["events"][0]
    if first["type"] not in _TIME_AWAY[kind]:
        raise AuditError(f"{kind} cannot lead to {shown(first['type'])}")
    seat = first["seat"] if kind in ("pause", "resume") else None
    cause = ["server" if seat is None else "player", seat]
    same("its actor and seat", [move["actor"], move["seat"]], cause, "its events give")


def _check_time_limit(move: Json, ends_at: str | None) -> None:
    same("its actor and seat", [move["actor"], move["seat"]], ["server", None], "its events give")
    # Times are written in one form, in which they sort as text.
    if ends_at is None or move["at"] < ends_at:
        raise AuditError(f"it ends the match early, since its ends_at is {shown(ends_at)}")


@contextmanager
def _within(part: str) -> Iterator[None]:
    try:
        yield
    except AuditError as error:
        raise AuditError(f"{part}: {error}.") from None
    except RuleError as error:
        raise AuditError(f"{part} is against the rules") from error
    except KeyError as error:
        raise AuditError(f"{part}: {shown(error.args[0])} is missing or not known.") from None
    except (TypeError, ValueError, IndexError, AttributeError) as error:
        raise AuditError(f"{part} is malformed: {shown(str(error))}") from None
