"""What has happened in a match since a seat's last move, from the events that it may see."""

from collections.abc import Iterator, Sequence
from typing import TypedDict

from games.matches.api.schemas import AnyEvent
from games.matches.models.match import Match, Seat
from games.matches.orders.in_force import autoplay_of, why_stopped
from games.matches.views.events import events_of
from games.matches.views.seat_names import seat_name
from games.matches.views.shapes import MatchView
from games.rules.events import Event
from games.store.moves import moves_since_own
from games.wording.events import Part, event_part, part, part_in_words
from uno_api.language.sentences import paragraph

MOST_MOVES, _MOST_EVENTS = 100, 20
# These events get their usual sentence. Plays and draws are summed up for each seat.
_NOTABLE = (
    *("timed_out", "challenged", "uno_caught", "hands_exchanged"),
    *("seat_left", "seat_returned", "player_replaced", "match_resumed", "seat_out"),
)


class SinceLastMove(TypedDict):
    """What has happened since the caller last moved by hand, in words and as the latest events.

    `text` holds users' names, and `parts` has an entry for each of its sentences. `/events` gives
    all of the events from `after`.
    """

    text: str
    parts: list[Part]
    after: int
    events: list[AnyEvent]


def recaps(seats: Sequence[Seat], views: Sequence[MatchView]) -> list[SinceLastMove]:
    """Make a recap for each seat. `views` has the view of each seat's match."""
    moves = moves_since_own([(seat.match, seat.number) for seat in seats], at_most=MOST_MOVES)
    found = []
    for seat, view in zip(seats, views, strict=True):
        own = seat.number if seat.kind == "human" else None
        events = [event for move in moves[seat.match_id] for event in events_of(move, own)]
        names = [seat_name(one["player"], one["level"]) for one in view["seats"]]
        told = [*_tell(seat.match, events), *_made_for_reader(seat, events)]
        parts = [one for place, one in enumerate(told) if one not in told[:place]]
        text = paragraph(part_in_words(one, names, seat.number) for one in parts)
        after, latest = view["version"] - len(events), events[-_MOST_EVENTS:]
        found.append(SinceLastMove(text=text, parts=parts, after=after, events=latest))
    return found


def _tell(match: Match, events: list[Event]) -> Iterator[Part]:
    """Yield the parts. Of a round that has ended, only the result is told, not the cards."""
    played: dict[int, list[str]] = {}
    drew: dict[int, int] = {}
    notable = []
    # Only the last Flip is told, since it says which side is in play.
    flips: list[Part] = []
    # What happened to a seat before it was taken over is not about the player who has it now.
    taken_over = {one["seat"]: one["seq"] for one in events if one["type"] == "player_replaced"}
    events = [one for one in events if one["seq"] >= taken_over.get(one.get("seat"), 0)]
    for event in events:
        match event["type"]:
            case "round_ended":
                yield event_part(event, match.rules)
                played, drew, flips = {}, {}, []
            case "round_started":
                yield part("round_dealt", round=event["round"])
            case "card_played":
                played.setdefault(event["seat"], []).append(event["card"])
            case "cards_discarded":
                played[event["seat"]] += event["cards"]
            case "flipped":
                flips = [event_part(event, match.rules)]
            case "cards_drawn":
                drew[event["seat"]] = drew.get(event["seat"], 0) + event["count"]
            case kind if kind in _NOTABLE:
                notable.append(event_part(event, match.rules))
    yield from (_summary(seat, played.get(seat), drew.get(seat)) for seat in played | drew)
    yield from flips
    yield from notable


def _summary(seat: int, played: list[str] | None, drew: int | None) -> Part:
    if drew is None:
        return part("played", seat=seat, cards=played)
    if played is None:
        return part("drew", seat=seat, count=drew)
    return part("played_and_drew", seat=seat, cards=played, count=drew)


def _made_for_reader(seat: Seat, events: list[Event]) -> Iterator[Part]:
    """Tell of the reader's automatic moves and plan. No other seat's are marked in these events."""
    if moves := {event["move"] for event in events if event.get("automatic")}:
        yield part("automatic_moves", count=len(moves))
    if stop := why_stopped(seat.match, seat.number):
        yield part(f"plan_{stop}")
    elif previous := autoplay_of(seat.match, seat.number).previous:
        # Any other reason would be taken for news of this round.
        yield part("plan_seat_left" if previous.stopped == "seat_left" else "plan_round_ended")
