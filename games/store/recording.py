"""The one way in which a change to a match is stored. The caller holds the match's lock."""

from datetime import datetime
from functools import partial
from typing import Any, Literal, NamedTuple

from django.db import transaction

from games.matches import hooks
from games.matches.clocks.bank import charge_bank
from games.matches.clocks.deadlines import with_game
from games.matches.models.compression import deflate
from games.matches.models.match import Match, Move
from games.matches.models.rounds import Hand
from games.matches.models.snapshot import ENDED, OPEN, Snapshot
from games.matches.models.tournament_links import Ending
from games.matches.orders.in_force import follow_move
from games.matches.presence import note_request
from games.rules.events import Event
from games.rules.moves import MOVE_TYPES, SIDE_MOVES
from games.rules.state import Game
from games.store.bot_notes import note_move
from games.store.news import hand_on
from games.store.notifying import notify_of_move
from games.store.projections import changed_hands, mirror_rounds, mirror_seats
from games.store.schedule import next_due, reminder_time, wake_worker_on_commit
from players.models import IdempotencyKey
from uno_api.db import move_sql
from uno_api.workers.wakeups import wake_on_commit


class Cause(NamedTuple):
    actor: Literal["player", "automatic", "bot", "server"]
    seat: int | None
    input: dict[str, Any]
    queued: bool = False
    # If a worker makes the move for a person, their bank does not pay for the wait since then.
    decided_at: datetime | None = None
    # The request's idempotency key. Only a move of the game has one, and is stored with it.
    key: IdempotencyKey | None = None

    @property
    def moved_by_hand(self) -> int | None:
        """Return the seat, if this is a turn move that its player made."""
        kind = self.input["type"]
        is_turn_move = kind in MOVE_TYPES and kind not in SIDE_MOVES
        return self.seat if self.actor == "player" and is_turn_move else None


def record(match: Match, after: Snapshot, events: list[Event], cause: Cause, now: datetime) -> Move:
    """Append a move, and bring the match and the tables that mirror it up to date."""
    if match.packed:
        raise ValueError(f"Match {match.pk} is packed, so no reader would find another move.")
    before = match.snapshot if match.last_move else None
    now = match.time_of_move(now)
    _number_rounds(match, events, before.game.round if before and before.game else 0)
    if before and before.status == "waiting":
        after = _with_renewal(match, after, cause)
    after = after._replace(ends_at=match.ends_at)

    match.snapshot = after
    match.state = after.pack()
    match.status = after.status
    match.version += len(events)
    match.last_move += 1
    match.updated_at = now
    match.ended_at = now if after.status in ENDED else None
    match.open_seats = after.seats.count(OPEN)
    match.to_move = after.game.to_move if after.game and after.status == "active" else None
    if after.deadline != match.deadline:
        match.deadline = after.deadline
        match.remind_at = reminder_time(match, now)
    was_automatic = match.automatic_at is not None
    automatic = cause.actor == "automatic"
    follow_move(match, before, events, automatic=automatic, moved_by_hand=cause.moved_by_hand)
    match.due_at = next_due(match)
    note_move(match, events)
    for listener in hooks.changed:
        listener(hooks.Change(match, before, events, was_automatic))

    move = Move(
        match=match,
        number=match.last_move,
        version=match.version,
        round=after.game.round if after.game else 0,
        at=now,
        actor=cause.actor,
        seat=cause.seat,
        input=cause.input,
        body=deflate([events, match.state]),
    )
    move.events, move.state = events, match.state
    _write(match, move, changed_hands(match, before, events), cause.key)
    mirror_seats(match, before)
    mirror_rounds(match, events)
    notify_of_move(match, move, before, queued=cause.queued, was_automatic=was_automatic)
    if after.status == "finished":
        for on_finish in hooks.finished:
            on_finish(match)
    if match.ended_at and match.tournament_id:
        Ending.objects.create(match=match, tournament_id=match.tournament_id)
    wake_worker_on_commit(match)
    _tell_followers(match, move, before, cause)
    return move


def _tell_followers(match: Match, move: Move, before: Snapshot | None, cause: Cause) -> None:
    after = match.snapshot
    # Only a move of the game is handed on. The rest can change who follows, or come with receipts.
    if move.input.get("type") in MOVE_TYPES and not (cause.queued or match.ended_at):
        transaction.on_commit(partial(hand_on, match, move))
    else:
        told = after.player_ids | (before.player_ids if before else set())
        wake_on_commit(match_id=match.pk, player_ids=told)
    if cause.actor == "player" and cause.input["type"] in ("create", "join"):
        assert cause.seat is not None
        note_request(match, after.seats[cause.seat].player_id)


def _with_renewal(match: Match, after: Snapshot, cause: Cause) -> Snapshot:
    """Renew a lobby only when its creator acts, or visitors could keep it open for ever."""
    renews = cause.seat == match.creator and cause.input["type"] != "leave"
    if renews or after.status != "waiting":
        return after._replace(renewed_at=None)
    return after._replace(renewed_at=match.snapshot.renewed_at or match.updated_at)


def _write(match: Match, move: Move, hands: move_sql.Hands, key: IdempotencyKey | None) -> None:
    if move.input.get("type") in (*MOVE_TYPES, "timeout"):
        move_sql.write_move(match, move, hands, key)
        return
    # Rarer changes, such as a join or a pause, may touch any column.
    match.save(force_insert=move.number == 1)
    move.save(force_insert=True)
    Hand.objects.bulk_create(
        [Hand(match=match, round=at[0], seat=at[1], cards=cards) for at, cards in hands.items()],
        update_conflicts=True,
        unique_fields=["match", "round", "seat"],
        update_fields=["cards"],
    )


def _number_rounds(match: Match, events: list[Event], current: int) -> None:
    for event in events:
        if event["type"] == "round_started":
            current = current + 1 if current else (match.position or {}).get("round", 1)
        if current or event["type"] == "dealer_drawn":
            event["round"] = current or 1


def record_play(
    match: Match, played: tuple[Game, list[Event]], cause: Cause, now: datetime
) -> Move:
    """Record what the rules made of a move."""
    game, events = played
    charged = charge_bank(match, game, events, cause.decided_at or now)
    now = match.time_of_move(now)
    return record(match, with_game(charged, game, events, match.clock, now), events, cause, now)
