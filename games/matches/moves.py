"""A player's move, made at once or queued.

Whatever changes a match in play first applies its queue, so nothing overtakes a queued move.
"""

from datetime import datetime, timedelta

from games.matches.finding import visible_match
from games.matches.models.match import Match
from games.matches.models.match import Move as StoredMove
from games.matches.models.queue import QueuedMove
from games.matches.playing import play, seat_in_play, stale_turn
from games.rules.moves import Move
from games.store.schedule import reschedule, wake_worker_on_commit
from players.models import IdempotencyKey, Player
from uno_api.api.errors import ApiError
from uno_api.db.commits import committed
from uno_api.language.sentences import say
from uno_api.workers.wakeups import wake_on_commit

RECEIPTS_KEPT_FOR = timedelta(days=14)


@committed()
def make_move(
    *,
    match_id: str,
    player: Player,
    move: Move,
    expected_turn: int | None = None,
    key: IdempotencyKey | None = None,
    now: datetime,
) -> StoredMove:
    """Make a player's move. One that is late but gets the lock before the timeout is accepted.

    With a `key` that is stored already, it raises IntegrityError and does nothing.
    """
    return play(take_match(match_id, player, now), player.pk, move, expected_turn, now, key=key)


@committed()
def queue_move(
    *, match_id: str, player: Player, move: Move, expected_turn: int, now: datetime
) -> QueuedMove:
    match = visible_match(match_id, player, lock=True)
    _, game = seat_in_play(match, player.pk, "active")
    if expected_turn < game.turn:
        raise stale_turn(game, expected_turn)
    waiting = _waiting(match)
    if any(queued.player_id == player.pk for queued in waiting):
        raise ApiError("move_pending", say("You have a queued move already. Wait for its receipt."))
    match.has_queue = True
    reschedule(match)
    wake_worker_on_commit(match)
    return match.queue.create(
        player=player,
        place=len(waiting),
        move=move.as_json(),
        expected_turn=expected_turn,
        created_at=now,
    )


def take_match(match_id: str, player: Player, now: datetime) -> Match:
    """Lock a match that the player can see, apply its queued moves, and return it."""
    match = visible_match(match_id, player, lock=True)
    apply_queue(match, now)
    return match


def apply_queue(match: Match, now: datetime) -> None:
    waiting = _waiting(match)
    if not waiting:
        return
    match.has_queue = False
    reschedule(match)
    for queued in waiting:
        try:
            asked = Move(**queued.move)
            move = play(
                match,
                queued.player_id,
                asked,
                queued.expected_turn,
                now,
                queued_at=queued.created_at,
            )
            queued.status, queued.version = "applied", move.version
        except ApiError as error:
            queued.status, queued.problem = "rejected", error.as_stored()
        queued.settled_at = now
        queued.save(update_fields=["status", "version", "problem", "settled_at"])
    wake_on_commit(match_id=match.pk, player_ids=[queued.player_id for queued in waiting])


def _waiting(match: Match) -> list[QueuedMove]:
    return list(match.queue.filter(status="queued").order_by("place")) if match.has_queue else []


def forget_old_receipts(*, now: datetime, batch: int = 5_000) -> None:
    old = QueuedMove.objects.filter(settled_at__lt=now - RECEIPTS_KEPT_FOR)
    QueuedMove.objects.filter(pk__in=old.values("pk")[:batch]).delete()
