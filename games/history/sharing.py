"""Giving out, listing and withdrawing links to finished matches."""

import secrets
from datetime import datetime
from typing import TypedDict

from django.db.models import F, QuerySet

from games.matches.models.match import Match
from games.matches.models.shares import Share
from games.matches.views.moments import require_finished
from players.models import Player
from uno_api.api.errors import refusal
from uno_api.api.times import Time, rfc3339
from uno_api.language.sentences import say


class ShareView(TypedDict):
    """With `?share=` and the `code`, anyone reads the match as if it were public."""

    match_id: str
    code: str
    created_at: Time


def share_view(share: Share) -> ShareView:
    created_at = rfc3339(share.created_at)
    return {"match_id": str(share.match_id), "code": share.code, "created_at": created_at}


def shares_of(player: Player) -> QuerySet[Share]:
    return Share.objects.filter(match__seats__player=player, match__seats__number=F("seat"))


def share(*, match: Match, player: Player, now: datetime) -> Share:
    """Make the player's share code. Asking again gives the same one, until it is withdrawn."""
    seat = _seat(match, player)
    require_finished(match)
    fresh = {"code": secrets.token_hex(12), "created_at": now}
    return match.shares.get_or_create(seat=seat, defaults=fresh)[0]


def withdraw(*, match: Match, player: Player) -> None:
    match.shares.filter(seat=_seat(match, player)).delete()


def _seat(match: Match, player: Player) -> int:
    seat = match.snapshot.seat_of(player.pk)
    if seat is None:
        detail = say("Only someone who played in a match can share it.")
        raise refusal("not_seated", "sharing_needs_seat", detail)
    return seat
