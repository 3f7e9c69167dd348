"""Who sat where with what entropy, by the events before the deal."""

from games.audit import Json, same

LOBBY_EVENTS = ("match_created", "player_joined", "seat_freed", "bot_seated", "entropy_added")


class Lobby:
    def __init__(self, seats: int) -> None:
        # Each seat's occupant is its kind, its player's id and its level.
        self.occupants: list[list[str | None]] = []
        self.entropy: list[str | None] = [None] * seats
        self.creator: int | None = None  # a hosted match has none

    def follow(self, move: Json) -> None:
        for event in move["events"]:
            self._note(event)
            if event["type"] == "match_created" and move["actor"] != "server":
                self.creator = event["creator"]
        cause = [move["actor"], move["input"]["type"], move["seat"]]
        kind, seat = self._cause(move)
        found = ["server" if seat is None else "player", kind, seat]
        same("its actor, type and seat", cause, found, "its events give")
        if given := move["input"].get("entropy"):
            same("its entropy", given, self.entropy[move["seat"]], "its events give")

    def replace(self, move: Json) -> None:
        """Follow a move in which the app gave a seat to another player."""
        event = move["events"][0]
        cause = [move["actor"], "player_replaced", move["seat"]]
        found = ["server", event["type"], event["seat"]]
        same("its actor, event and seat", cause, found, "its events give")
        self._note(event)

    def _note(self, event: Json) -> None:
        match event["type"]:
            case "match_created":
                self.occupants = [[s["kind"], s["player_id"], s["level"]] for s in event["seats"]]
            case "player_joined" | "player_replaced":
                self.occupants[event["seat"]] = ["human", event["player_id"], None]
            case "bot_seated":
                self.occupants[event["seat"]] = ["bot", None, event["level"]]
            case "seat_freed":
                self.occupants[event["seat"]] = ["open", None, None]
                self.entropy[event["seat"]] = None
            case "entropy_added":
                self.entropy[event["seat"]] = event["entropy"]

    def _cause(self, move: Json) -> tuple[str, int | None]:
        seats = {event["type"]: event.get("seat") for event in move["events"]}
        if "match_created" in seats:
            return "create", self.creator
        if "player_joined" in seats:
            return "join", seats["player_joined"]
        if "match_started" in seats:
            return "start", self.creator
        if "seat_freed" in seats:
            return "leave", seats["seat_freed"]
        return "join", seats["entropy_added"]

    def check_seats(self, seats: list[Json], *, players_too: bool) -> None:
        """Compare the export's seats, which name the players who had them at the end."""
        for number, (seat, occupant) in enumerate(zip(seats, self.occupants, strict=True)):
            player_id = seat["player"] and seat["player"]["id"] if players_too else occupant[1]
            claimed = [seat["seat"], seat["kind"], player_id, seat["level"], seat["entropy"]]
            found = [number, *occupant, self.entropy[number]]
            same(f"seat {number}", claimed, found, "the events give")
