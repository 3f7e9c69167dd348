"""Keeps seats, rounds and hands in step with a match's snapshot, writing only what changed."""

from collections.abc import Collection
from typing import Any

from games.matches.models.match import Match, Seat
from games.matches.models.rounds import Round
from games.matches.models.snapshot import Snapshot
from games.rules.events import Event
from uno_api.db.move_sql import Hands


def _asked(match: Match, snapshot: Snapshot, seat: int) -> str:
    if snapshot.status == "waiting" and snapshot.seats[seat].kind == "invite":
        return "invited"
    if snapshot.status == "waiting" and seat == match.creator:
        return "ready_to_start" if snapshot.ready_to_start else ""
    requests = snapshot.pause_requests if snapshot.status == "active" else ()
    return (
        "pause_requested" if requests and seat in snapshot.people and seat not in requests else ""
    )


def _seat_columns(match: Match, snapshot: Snapshot) -> list[dict[str, Any]]:
    game = snapshot.game
    return [
        {
            "kind": occupant.kind,
            "player_id": occupant.player_id,
            "level": occupant.level or "",
            "score": game.scores[seat] if game else 0,
            "left": (game and game.left[seat]) or "",
            "asked": _asked(match, snapshot, seat),
            "won": has_won(seat, game.result.winners) if game and game.result else None,
            "status": snapshot.status,
        }
        for seat, occupant in enumerate(snapshot.seats)
    ]


def mirror_seats(match: Match, before: Snapshot | None) -> None:
    seats = _seat_columns(match, match.snapshot)
    if before is None:
        Seat.objects.bulk_create(
            Seat(match=match, number=number, created_at=match.created_at, **columns)
            for number, columns in enumerate(seats)
        )
        return
    old = _seat_columns(match, before)
    changed = [number for number, columns in enumerate(seats) if columns != old[number]]
    # Emptied seats go first, so that a player who changes seats never has two.
    for number in sorted(changed, key=lambda number: seats[number]["player_id"] is not None):
        match.seats.filter(number=number).update(**seats[number])


def mirror_rounds(match: Match, events: list[Event]) -> None:
    for event in events:
        if event["type"] == "round_started":
            Round.objects.create(
                match=match,
                number=event["round"],
                dealer=event["dealer"],
                started_at=match.updated_at,
            )
        elif event["type"] == "round_ended":
            match.rounds.filter(number=event["round"]).update(
                ended_at=match.updated_at,
                winner=event["winner"],
                points=event["points"],
                scores=event["scores"],
            )


def changed_hands(match: Match, before: Snapshot | None, events: list[Event]) -> Hands:
    hands = _hands(match.snapshot)
    for event in events:
        if event["type"] == "round_ended":
            hands |= {(event["round"], seat): hand for seat, hand in enumerate(event["hands"])}
    stored = _hands(before) if before else {}
    return {key: cards for key, cards in hands.items() if stored.get(key) != cards}


def _hands(snapshot: Snapshot) -> Hands:
    game = snapshot.game
    return {(game.round, seat): list(hand) for seat, hand in enumerate(game.hands)} if game else {}


def has_won(seat: int, winners: Collection[int]) -> bool | None:
    """Give None for a match that has no winner, since nobody has lost it either."""
    return seat in winners if winners else None
