"""Who may follow what. Event streams and the socket both open their subscriptions here."""

from typing import Any
from uuid import UUID

from django.conf import settings
from django.utils import timezone, translation

from games.blocks.models import Block
from games.live.hub import hub
from games.live.reading import Interest
from games.live.subscriptions import MatchSubscription, Subscription
from games.matches.clocks.outages import correct_clock
from games.matches.finding import shared_or_visible_match
from players.models import Token
from uno_api.api.errors import ApiError
from uno_api.language.sentences import marked, say
from uno_api.workers.wakeups import recheck_on_commit

# Each server process lets one player or address have this many streams open, and as many sockets.
STREAMS_PER = {"player": 100, "address": 1000}
_TOO_MANY = {
    ("player", "streams"): marked("One player may have {most} streams open. Close one."),
    ("player", "sockets"): marked("One player may have {most} sockets open. Close one."),
    ("address", "streams"): marked("One address may have {most} streams open. Close one."),
    ("address", "sockets"): marked("One address may have {most} sockets open. Close one."),
}


def interest_of(token: Token | None, match_id: UUID | None) -> Interest:
    language = translation.get_language()
    if token is None:
        return Interest(None, None, match_id, language=language)
    return Interest(token.player_id, token.pk, match_id, token.expires_at, language)


def follow_match(
    token: Token | None, match_id: str, *, after: int | None, share: str | None
) -> Subscription | None:
    """Subscribe to a match, or return None if it has ended and the reader has missed nothing."""
    match = shared_or_visible_match(match_id, token.player if token else None, share)
    if match.ended_at and after is not None and after >= match.version:
        return None
    correct_clock(match=match, now=timezone.now())
    # A finished match loses no reader, so whoever was let in by a link may read on.
    shared = match.status == "finished"
    return MatchSubscription(interest_of(token, match.pk), after, shared=shared)


def claim_room(what: str, player_id: int | None, address: str) -> str:
    """Return whom one more of these streams or sockets counts against, if the limit allows it."""
    kind = "player" if player_id else "address"
    owner = f"{what} of {kind} {player_id or address}"
    if settings.RATE_LIMITS and hub.count(owner) >= STREAMS_PER[kind]:
        detail = say(_TOO_MANY[kind, what], most=STREAMS_PER[kind])
        raise ApiError("rate_limited", detail, retry_after=10)
    return owner


def recheck_token(instance: Token, **_: Any) -> None:
    recheck_on_commit([instance.player_id])


def recheck_block(instance: Block, **_: Any) -> None:
    recheck_on_commit([instance.player_id, instance.blocked_id])
