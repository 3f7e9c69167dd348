"""What became of a queued move."""

import uuid
from typing import Literal, TypedDict, cast

from games.matches.models.queue import QueuedMove
from players.models import Player
from uno_api.api.errors import ApiError, Problem, stored_problem
from uno_api.language.sentences import say

ReceiptStatus = Literal["queued", "applied", "rejected"]


class Receipt(TypedDict):
    """`version` is the match's, just after the move was applied."""

    id: str
    match_id: str
    status: ReceiptStatus
    version: int | None
    problem: Problem | None


def receipt_view(queued: QueuedMove) -> Receipt:
    return {
        "id": str(queued.pk),
        "match_id": str(queued.match_id),
        "status": cast(ReceiptStatus, queued.status),
        "version": queued.version,
        "problem": queued.problem and stored_problem(queued.problem),
    }


def own_queued_move(receipt_id: str, player: Player) -> QueuedMove:
    try:
        return QueuedMove.objects.get(pk=uuid.UUID(receipt_id), player=player)
    except (ValueError, QueuedMove.DoesNotExist):
        raise ApiError(
            "not_found", say("You have no such receipt. Old ones are dropped.")
        ) from None
