"""Whom a live lobby waits for: those who are gone, and under a ready check those not looking."""

from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.matches.models.match import Match, Seat
from games.store.moves import read_moves
from games.store.notifying import notify_seats
from players.auth.presence import GONE_AFTER, keep_watching
from players.models import Notification, Player, Receiver

# Saying `ready` counts for this long.
GOOD_FOR_SECONDS = 15
# This matches seats at lobbies that may wait for their people. See `watches_presence`.
WATCHED = Q(status="waiting", kind="human", match__pace="live", match__starts_at=None)


def watches_presence(match: Match) -> bool:
    """Say whether this lobby starts only when its people are there.

    A live one does, unless an app or a tournament seated someone or set a time for it.
    """
    if match.pace != "live" or match.starts_at or match.tournament_id:
        return False
    if not match.hosted or match.rematch_of_id:
        return True
    [creation] = read_moves(match, limit=1)
    return all(seat["kind"] != "human" for seat in creation.events[0]["seats"])


def gone_from(match: Match, now: datetime) -> list[int]:
    """List the seats of people with no request and no stream for a minute.

    In a pairing, someone with a webhook is never gone, since their bot waits to be woken by it.
    """
    seats = {match.snapshot.seats[seat].player_id: seat for seat in match.snapshot.people}
    people = Player.objects.filter(~_hooked("pk") if match.pool else Q(), pk__in=seats)
    seen = people.values_list("pk", "seen_at")
    return sorted(seats[pk] for pk, at in seen if now - (at or match.updated_at) >= GONE_AFTER)


def _hooked(player: str) -> Exists:
    webhooks = Receiver.objects.filter(channel="webhook", disabled_at=None)
    return Exists(webhooks.filter(player=OuterRef(player)))


def gone_seats(now: datetime) -> QuerySet[Seat]:
    must_be_there = Q(match__pool="") | ~_hooked("player")
    return Seat.objects.filter(WATCHED, must_be_there, player__seen_at__lte=now - GONE_AFTER)


def lobbies_to_gather(now: datetime) -> QuerySet[Seat]:
    """Find the seats of people who are at a full lobby that can start, or has someone to call."""
    at_table = Q(match=OuterRef("match"))
    there = Seat.objects.filter(
        WATCHED,
        ~Exists(Seat.objects.filter(at_table, kind__in=("open", "invite"))),
        player__seen_at__gt=now - GONE_AFTER,
        match__auto_start=True,
        match__ready_check=False,
        match__pool="",
    )
    gone = gone_seats(now).filter(at_table)
    called = Notification.objects.filter(
        player=OuterRef("player"), match_id=OuterRef("match"), kind="ready_to_start"
    )
    return there.filter(~Exists(gone) | Exists(gone.filter(~Exists(called))))


def start_afresh(match: Match, seat: int) -> None:
    """Reset the lobby's readiness after someone takes a seat, since the table has changed."""
    match.readiness = {other: 0 for other in match.readiness or {} if other != str(seat)}


def note_ready(match: Match, seat: int, now: datetime) -> None:
    """Store when a seat said `ready`. Until the lobby is full that is 0, which never counts."""
    said = match.snapshot.ready_to_start * now.timestamp()
    match.readiness = {**(match.readiness or {}), str(seat): said}


def awaited(match: Match, now: datetime) -> list[int]:
    """List the seats that a full lobby waits for, because they are gone or are not ready."""
    if not (match.snapshot.ready_to_start and watches_presence(match)):
        return []
    gone, said = gone_from(match, now), match.readiness or {}

    def is_ready(person: int) -> bool:
        if match.ready_check and (person == match.creator or str(person) in said):
            return bool(abs(now.timestamp() - said.get(str(person), 0)) < GOOD_FOR_SECONDS)
        # Being there is enough for a client that may know nothing of ready checks.
        return person not in gone

    return [person for person in match.snapshot.people if not is_ready(person)]


def call_the_gone(match: Match, now: datetime) -> None:
    """Tell each person who is gone from a full lobby, once, that it waits for them."""
    snapshot = match.snapshot
    if not snapshot.ready_to_start or not (gone := gone_from(match, now)):
        return
    sent = Notification.objects.filter(
        player__in=snapshot.player_ids, match_id=match.pk, kind="ready_to_start"
    )
    told = set(sent.values_list("player", flat=True))
    untold = [seat for seat in gone if snapshot.seats[seat].player_id not in told]
    notify_seats(match, [(seat, "ready_to_start") for seat in untold], now)


def watch_people(match: Match) -> None:
    seats = match.snapshot.seats
    people = [seat.player_id for seat in seats if seat.player_id and seat.kind == "human"]
    keep_watching(people, match.updated_at)
