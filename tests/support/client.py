"""A caller of a real server."""

from dataclasses import dataclass, replace
from typing import Any

import httpx

Json = dict[str, Any]


@dataclass(frozen=True)
class Client:
    """With no token, a stranger. Threads may share one."""

    http: httpx.Client
    token: str | None = None
    id: str | None = None

    @staticmethod
    def connect(url: str) -> httpx.Client:
        # Idle connections are dropped well before the server would drop them under a request.
        limits = httpx.Limits(keepalive_expiry=1)
        return httpx.Client(base_url=url, trust_env=False, timeout=60, limits=limits)

    def guest(self) -> "Client":
        answer = self.post("/players")
        return Client(self.http, answer["token"], answer["player"]["id"])

    def via(self, other: "Client") -> "Client":
        """The same player, on the other's server."""
        return replace(self, http=other.http)

    def request(
        self,
        method: str,
        path: str,
        body: Json | None = None,
        *,
        key: str | None = None,
        queued: bool = False,
        language: str | None = None,
    ) -> httpx.Response:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        if queued:
            headers["Prefer"] = "respond-async"
        if language:
            headers["Accept-Language"] = language
        if key:
            headers["Idempotency-Key"] = key
        return self.http.request(method, f"/api/v1{path}", json=body, headers=headers)

    def get(self, path: str) -> Json:
        return accepted(self.request("GET", path))

    def post(self, path: str, body: Json | None = None) -> Json:
        return accepted(self.request("POST", path, body))

    def create(self, **body: Any) -> Json:
        return self.post("/matches", body)

    def view(self, match: Json) -> Json:
        return self.get(f"/matches/{match['id']}")

    def try_join(self, match: Json) -> httpx.Response:
        return self.request("POST", f"/matches/{match['id']}/join", {"code": match["invite_code"]})

    def join(self, match: Json) -> Json:
        return accepted(self.try_join(match))

    def try_move(self, match: Json, move: Json, *, key: str | None = None) -> httpx.Response:
        return self.request("POST", f"/matches/{match['id']}/moves", move, key=key)

    def move(self, match: Json, move: Json) -> Json:
        return accepted(self.try_move(match, move))

    def queue(self, match: Json, move: Json) -> Json:
        """The receipt."""
        return accepted(self.request("POST", f"/matches/{match['id']}/moves", move, queued=True))

    def events(self, match: Json, after: int = 0) -> list[Json]:
        page = self.get(f"/matches/{match['id']}/events?limit=500&after={after}")
        events: list[Json] = page["results"]
        return events + self.events(match, events[-1]["seq"]) if page["next"] else events


def accepted(response: httpx.Response) -> Json:
    if not response.is_success:
        raise AssertionError(f"{response.url} answered {response.status_code}: {response.text}")
    answer: Json = response.json()
    return answer


def plain_move(view: Json) -> Json | None:
    """In the viewer's turn: a card if one can be played, with UNO called, and never a challenge."""
    if view["round"]["to_move"] != view["you"]["seat"]:
        return None
    order = ["play", "choose_color", "draw", "pass"]
    moves = [move for move in view["you"]["legal_moves"] if move["type"] in order]
    move: Json = min(moves, key=lambda move: order.index(move["type"]))
    if move["type"] == "play" and len(view["you"]["hand"]) == 2:
        move = move | {"uno": True}
    return move | {"expected_turn": view["turn"]}
