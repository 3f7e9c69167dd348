"""Live lobbies wait for their people to be there, and live pairings drop those who are gone."""

from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef

from games.lobby.presence import (
    WATCHED,
    gone_seats,
    lobbies_to_gather,
    note_ready,
    watches_presence,
)
from games.lobby.seating import drop_the_gone
from games.lobby.starting import start_if_gathered
from games.matches.finding import find_match, visible_match
from games.matches.models.match import Match, Seat
from games.matches.models.snapshot import IN_PLAY
from games.matches.orders.views import own_seat
from games.matches.playing import require_status
from games.store.schedule import reschedule
from players.auth.presence import watch
from players.models import Player

_BATCH = 200


@transaction.atomic
def ready(*, match_id: str, player: Player, now: datetime) -> Match:
    match = visible_match(match_id, player, lock=True)
    seat = own_seat(match, player)
    # Clients repeat this request, so one that arrives just after the start is no error.
    require_status(match, "waiting", *IN_PLAY)
    if match.status == "waiting" and watches_presence(match):
        watch(player, now)
        if match.ready_check:
            note_ready(match, seat, now)
            reschedule(match)
        start_if_gathered(match, now, caller=seat)
    return match


def gather_lobbies(*, now: datetime) -> None:
    """Start the full lobbies to which everyone has come back, by any request or stream."""
    for match_id in set(lobbies_to_gather(now).values_list("match_id", flat=True)[:_BATCH]):
        with transaction.atomic():
            start_if_gathered(find_match(str(match_id), lock=True), now)


def sweep_waiting(*, now: datetime) -> None:
    """Take those who are gone out of live pairings, and stop watching whom no lobby waits on."""
    unpaired = gone_seats(now).exclude(match__pool="")
    for match_id in set(unpaired.values_list("match_id", flat=True)[:_BATCH]):
        with transaction.atomic():
            drop_the_gone(find_match(str(match_id), lock=True), now)

    awaited = Seat.objects.filter(WATCHED, player=OuterRef("pk"))
    watched = Player.objects.filter(~Exists(awaited), seen_at__isnull=False)
    for pk, seen_at in watched.values_list("pk", "seen_at")[:_BATCH]:
        # The filter spares a player who has sat down again since the list was made.
        Player.objects.filter(pk=pk, seen_at=seen_at).update(seen_at=None)
