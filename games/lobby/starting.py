"""Starting a lobby: by hand, when its people have gathered, or when its time has come."""

from datetime import datetime

from django.db import transaction

from games.bots import DEFAULT_LEVEL
from games.lobby.creating import start_play
from games.lobby.presence import awaited, call_the_gone, gone_from, watch_people, watches_presence
from games.lobby.seating import abort, add_entropy, cause_of, drop_the_gone, require_lobby
from games.matches.finding import visible_match
from games.matches.models.match import Match
from games.matches.models.snapshot import OPEN, Occupant
from games.matches.orders.in_force import autoplay_of, keep_autoplay
from games.rules.events import Event
from games.store.recording import Cause, record
from players.models import Notification, Player
from uno_api.api.errors import refusal
from uno_api.language.sentences import say


@transaction.atomic
def start(*, match_id: str, player: Player, entropy: str | None = None, now: datetime) -> Match:
    match = visible_match(match_id, player, lock=True)
    seat, waiting = match.snapshot.seat_of(player.pk), match.status == "waiting"
    if match.pool and seat is not None and waiting:
        drop_the_gone(match, now)
        if match.snapshot.people != [seat]:
            detail = say("The others were promised a table of people. Wait, or leave.")
            raise refusal("forbidden", "others_are_waiting", detail)
        _take_over(match, player, seat, now)
    elif match.hosted or seat != match.creator_seat:
        raise refusal("forbidden", "not_the_creator", say("Only the match's creator can start it."))
    elif waiting and watches_presence(match) and set(gone_from(match, now)) - {seat}:
        detail = say("Someone at the table is not here. Wait for them.")
        raise refusal("forbidden", "player_away", detail)
    start_with_bots(match, cause_of("start", match.creator_seat, entropy), now)
    return match


def start_pairing_with_bots(match: Match, level: str, now: datetime) -> None:
    """Start a locked pairing because the time for bots that was asked for has come."""
    seat = match.snapshot.people[0]
    _take_over(match, Player.objects.get(seats__match=match, seats__number=seat), seat, now)
    cause = Cause("player", match.creator_seat, {"type": "start"}, queued=True)
    start_with_bots(match, cause, now, level)


def _take_over(match: Match, player: Player, seat: int, now: datetime) -> None:
    """Move a player to the creator's seat if it is empty, since only that seat starts a match."""
    if (first := match.creator_seat) not in match.snapshot.people:
        entropy, match.entropy[seat] = match.entropy[seat], None
        keep_autoplay(match, first, autoplay_of(match, seat))
        moved = match.snapshot.with_seat(seat, OPEN).with_seat(first, Occupant("human", player.pk))
        events: list[Event] = [
            {"type": "seat_freed", "seat": seat},
            {"type": "player_joined", "seat": first, "player_id": str(player.public_id)},
            *add_entropy(match, first, entropy),
        ]
        record(match, moved, events, cause_of("join", first, entropy), now)


def start_or_expire(match: Match, now: datetime) -> None:
    """Start a lobby whose `starts_at` has come if enough people are in it, and else end it."""
    planned = match.starts_at is not None and match.starts_at <= now
    if not planned or len(match.snapshot.people) < (match.seat_count if match.rated else 1):
        abort(match, "expired", Cause("server", None, {"type": "expire"}), now)
    else:
        start_with_bots(match, Cause("server", None, {"type": "start"}), now)


def start_with_bots(match: Match, cause: Cause, now: datetime, level: str = DEFAULT_LEVEL) -> None:
    """Fill the empty seats with bots, and start. The caller has locked the match."""
    require_lobby(match)
    snapshot = match.snapshot
    if match.rated and len(snapshot.people) < match.seat_count:
        detail = say("A rated match cannot start with bots. Wait until it is full.")
        raise refusal("forbidden", "rated_with_bots", detail)
    events = add_entropy(match, match.creator_seat, cause.input.get("entropy"))
    if dropped := [one.player_id for one in snapshot.seats if one.kind == "invite"]:
        # The match forgets its invitees, so their invitations remember how they ended.
        invitations = Notification.objects.filter(match_id=match.pk, kind="invited")
        for invitation in invitations.filter(player__in=dropped):
            invitation.facts = {**(invitation.facts or {}), "dropped": True}
            invitation.save(update_fields=["facts"])
    for seat, occupant in enumerate(snapshot.seats):
        if occupant.kind in ("open", "invite"):
            snapshot = snapshot.with_seat(seat, Occupant("bot", level=level))
            events.append({"type": "bot_seated", "seat": seat, "level": level})
    snapshot = start_play(match, snapshot, events, now)
    record(match, snapshot, events, cause, now)


def start_if_gathered(match: Match, now: datetime, *, caller: int | None = None) -> None:
    """Start a full lobby whose people are all there, or else call those who are gone.

    The match is locked and watches presence. `caller` is the seat whose request this is, if any.
    """
    if not match.snapshot.ready_to_start:
        return
    watch_people(match)
    if awaited(match, now):
        call_the_gone(match, now)
    elif match.auto_start:
        # History has every start as the creator's, who is told of it unless they asked just now.
        cause = Cause(
            "server" if match.hosted else "player",
            match.creator,
            {"type": "start"},
            queued=caller != match.creator,
        )
        start_with_bots(match, cause, now)
