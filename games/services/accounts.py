"""Changes to an account that reach into its matches, carried out one match at a time."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError

from games.models.snapshot import ENDED
from games.services.seating import leave, resign
from players.accounts import erase_account
from players.models import Player
from uno_api.errors import ApiError

logger = logging.getLogger(__name__)

# A request that was under way when the account changed may still take a seat for this long.
STRAGGLERS = timedelta(minutes=1)


def delete_account(*, player: Player, now: datetime) -> None:
    erase_account(player=player, now=now)
    _give_up_seats(player, now)


def settle_accounts(*, now: datetime) -> None:
    """Finish what a crash or a race left undone."""
    for player in Player.objects.filter(unsettled_since__lte=now - STRAGGLERS)[:100]:
        if _give_up_seats(player, now):
            same_mark = Player.objects.filter(pk=player.pk, unsettled_since=player.unsettled_since)
            same_mark.update(unsettled_since=None)


def _give_up_seats(player: Player, now: datetime) -> bool:
    """Whether all are given up. A match that raises holds up no other, and is left to the sweep."""
    seats = player.seats.exclude(status__in=ENDED).exclude(left="resigned")
    settled = True
    for match_id in list(seats.values_list("match_id", flat=True)):
        try:
            _give_up_seat(str(match_id), player, now)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            logger.exception("Player %s could not leave match %s", player.public_id, match_id)
            settled = False
    return settled


def _give_up_seat(match_id: str, player: Player, now: datetime) -> None:
    # The match may start or end at any moment, so both ways out are tried, in this order.
    for way_out in (leave, resign):
        with suppress(ApiError):
            way_out(match_id=match_id, player=player, now=now)
            return
