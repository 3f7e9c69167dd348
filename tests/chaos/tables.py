"""Clients that play one match after another, and repeat each request until it is answered."""

import threading
import time
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from random import Random

import httpx

from tests.chaos.journal import Attempt, Confirmed, Journal
from tests.chaos.sockets import move_over_a_socket
from tests.journeys.scenes import BOT, ME, OPEN
from tests.support.client import Client, Json, accepted, plain_move
from tests.support.processes import wait_for

_CLOCK = {"turn_seconds": 3, "catch_seconds": 0, "max_timeouts": 100}
_ONE_ROUND = {"rules": {"max_rounds": 1}, "clock": _CLOCK}
_RATED = {"seats": [ME, OPEN], "rated": True, "clock": _CLOCK}
_ORDERS = dict.fromkeys(("draw", "play_drawn", "only_card", "wild_color"), True) | {"draw4": "draw"}
_BEGUN_BY = {"card_played": "play", "passed": "pass", "color_chosen": "choose_color"}
# What a move may be told when a timeout came first.
_TOO_LATE = ("stale_turn", "match_not_active", "not_seated")


@dataclass(frozen=True)
class Kind:
    settings: Json
    moves: int  # after so many, the people resign
    idle: bool = False  # or leave the match to its clock
    autoplay: bool = False  # they have orders, plan after each move, and race both


KINDS = (
    Kind({"seats": [ME, BOT], **_ONE_ROUND}, moves=40),
    Kind({"seats": [ME, BOT, OPEN, BOT], **_ONE_ROUND}, moves=40),
    Kind({"seats": [ME, OPEN], **_ONE_ROUND}, moves=80),
    Kind({"seats": [ME, OPEN, BOT], **_ONE_ROUND}, moves=20, autoplay=True),
    Kind(_RATED, moves=8),
    Kind(_RATED, moves=15),
    Kind(_RATED | {"clock": {"turn_seconds": 2, "max_timeouts": 1}}, moves=0, idle=True),
)


@dataclass
class Table:
    kind: Kind
    players: Sequence[Client]
    servers: Sequence[httpx.Client]
    journal: Journal
    dice: Random
    closing: threading.Event
    # Each of these sends a confirmed move again, and checks the answer.
    repeats: list[Callable[[], None]] = field(default_factory=list)

    def play(self) -> None:
        while not self.closing.is_set():
            self._play_once()
            while self.repeats:
                self.repeats.pop()()

    def _play_once(self) -> None:
        host, guest = self.dice.sample(self.players, 2)
        view = accepted(self._ask(host, "/matches", self.kind.settings))
        path = f"/matches/{view['id']}"
        people = self.journal.people[view["id"]] = {0: host}
        if view["status"] == "waiting":
            view = accepted(self._ask(guest, f"{path}/join", {"code": view["invite_code"]}))
            people[view["you"]["seat"]] = guest
        self._give_orders(people, path)

        def next_turn() -> Json | None:
            seen = accepted(self._ask(host, path))
            seat = seen["round"]["to_move"]
            if seat and seat in people:
                seen = accepted(self._ask(people[seat], path))
            return seen if seen["round"]["to_move"] in (None, seen["you"]["seat"]) else None

        for _ in range(self.kind.moves):
            view = wait_for(next_turn, f"a person's turn in {path}")
            if view["status"] != "active" or self.closing.is_set():
                break
            self._move(people[view["you"]["seat"]], view)
            if self.kind.autoplay:
                self._plan(people[view["you"]["seat"]], path)
        if not self.kind.idle:
            for person in people.values():
                self._unless_too_late(self._ask(person, f"{path}/resign", {}))
        wait_for(lambda: accepted(self._ask(host, path))["result"], f"{path} to end", every=0.2)
        for seat, person in people.items() if self.kind.autoplay else ():
            self._note_automatic_moves(person, view["id"], seat)

    def _move(self, person: Client, view: Json) -> None:
        move, queued = plain_move(view), self.dice.random() < 0.2
        path, key = f"/matches/{view['id']}/moves", str(uuid.uuid4())
        answer = self._unless_too_late(self._ask(person, path, move, key=key, queued=queued))
        if answer is None:
            return
        confirmed = Confirmed(view["id"], view["you"]["seat"], move, answer)
        (self.journal.queued if queued else self.journal.moves).append(confirmed)

        def repeat() -> None:
            again = self._ask(person, path, move, key=key, queued=queued).json()
            changed = {name: again[name] for name in again if again[name] != answer.get(name)}
            assert again == answer, f"A repeat in {path} got another answer: {changed}"

        if (chance := self.dice.random()) < 0.1:
            repeat()
        elif chance < 0.3:
            self.repeats.append(repeat)
        if queued:
            receipt = f"/receipts/{answer['id']}"
            wait_for(lambda: accepted(self._ask(person, receipt))["status"] != "queued", receipt)

    def _give_orders(self, people: dict[int, Client], path: str) -> None:
        for person in people.values() if self.kind.autoplay else ():
            self._unless_too_late(self._ask(person, f"{path}/autoplay", _ORDERS, method="PUT"))

    def _plan(self, person: Client, path: str) -> None:
        view = accepted(self._ask(person, path))
        for card in accepted(self._ask(person, f"{path}/plan")).get("played", ()):
            self.journal.planned.add((view["id"], view["you"]["seat"], card))
        cards = [{"card": card} for card in view["you"]["hand"][:3]]
        answer = self._ask(person, f"{path}/plan", {"round": 1, "cards": cards}, method="PUT")
        # An automatic move may have played one of them since.
        if answer.json().get("code") != "card_not_in_hand":
            self._unless_too_late(answer)

    def _note_automatic_moves(self, person: Client, match_id: str, seat: int) -> None:
        """Its own events are how a seat is told of them. The checker holds them to the same."""
        events: list[Json] = []
        path = f"/matches/{match_id}/events?limit=500&after="
        while page := accepted(self._ask(person, f"{path}{len(events)}"))["results"]:
            events += page
        marked = (event for event in events if event.get("automatic"))
        for _, of_one_move in groupby(marked, lambda event: event["move"]):
            told = list(of_one_move)
            move = {"type": _BEGUN_BY.get(told[0]["type"], "draw"), "card": told[0].get("card", "")}
            answer = {"version": told[-1]["seq"], "events": told}
            self.journal.moves.append(Confirmed(match_id, seat, move, answer))

    def _unless_too_late(self, response: httpx.Response) -> Json | None:
        return None if response.json().get("code") in _TOO_LATE else accepted(response)

    def _ask(
        self,
        person: Client,
        path: str,
        body: Json | None = None,
        *,
        key: str = "",
        queued=False,
        method="POST",
    ) -> httpx.Response:
        method, key = ("GET", None) if body is None else (method, key or str(uuid.uuid4()))

        def attempt() -> httpx.Response | None:
            caller, began = replace(person, http=self.dice.choice(self.servers)), time.time()
            try:
                # Each attempt picks its way, so a key that was sent one way is repeated the other.
                if path.endswith("/moves") and not queued and self.dice.random() < 0.5:
                    response = move_over_a_socket(caller, path.split("/")[2], body, key)
                else:
                    response = caller.request(method, path, body, key=key, queued=queued)
            except httpx.TransportError:
                response = None
            status = response and response.status_code
            self.journal.attempts.append(Attempt(path, began, time.time() - began, status))
            return response if status and status < 500 else None

        return wait_for(attempt, f"an answer to {path}")
