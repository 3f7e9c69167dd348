"""Making a rematch, or joining the one that another seat has made."""

from datetime import datetime
from typing import cast

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from games.blocks.finding import kept_from
from games.lobby.creating import SeatWish, Setup, create_match, require_under_match_limit
from games.lobby.seating import take_seat
from games.matches.finding import visible_match
from games.matches.models.match import Match, OnLeave, Visibility
from games.matches.models.snapshot import Occupant
from games.matches.playing import require_status
from games.rules.positions import Position
from players.models import Player
from uno_api.api.errors import ApiError
from uno_api.language.sentences import say

_TRIES = 50


@transaction.atomic
def rematch(
    *,
    match_id: str,
    player: Player,
    entropy: str | None = None,
    ready_check: bool = False,
    now: datetime,
) -> Match:
    """Offer a rematch or accept one. The first player to ask invites the others."""
    old = visible_match(match_id, player)
    if old.snapshot.seat_of(player.pk) is None:
        detail = say("Only someone who played in a match can ask for a rematch.")
        raise ApiError("not_seated", detail)
    require_status(old, "finished")
    old = _last_played_again(old, player)
    offered = Match.objects.filter(rematch_of=old).exclude(status="aborted")
    while True:
        invitees = _willing(old, player)
        setup = _same_table(old, player, invitees, ready_check=ready_check)
        try:
            with transaction.atomic():
                return _join_or_create(offered, player, setup, entropy, now)
        except ApiError:
            # Someone may have gone, or blocked the caller, since they were looked up.
            if _willing(old, player).keys() == invitees.keys():
                raise


def _willing(old: Match, player: Player) -> dict[int | None, Player]:
    refusing = kept_from(player.pk, old.snapshot.player_ids)
    willing = Player.objects.filter(deleted_at=None, banned_at=None).exclude(pk__in=refusing)
    return willing.in_bulk(old.snapshot.player_ids)


def _same_table(
    old: Match, player: Player, invitees: dict[int | None, Player], *, ready_check: bool
) -> Setup:
    # The rematch of an app's match is that app's too. A tournament's table has no such host.
    hosted = old.hosted and not old.tournament_id

    def wish(occupant: Occupant) -> SeatWish:
        if occupant.kind == "bot":
            return SeatWish("bot", occupant.level)
        if occupant.player_id == player.pk:
            return SeatWish("player", player=player) if hosted else SeatWish("me")
        invitee = invitees.get(occupant.player_id)
        return SeatWish("invite", username=str(invitee.public_id)) if invitee else SeatWish("open")

    return Setup(
        seats=[wish(occupant) for occupant in old.snapshot.seats],
        rules=old.rules,
        card_author_id=old.card_author_id,
        clock=old.clock,
        visibility=cast(Visibility, old.visibility),
        position=old.position and Position.from_json(old.position),
        auto_start=old.auto_start or hosted,
        ready_check=ready_check and old.pace == "live",
        rated=old.rated,
        hints=old.hints,
        rematch_of=old,
        hosted=hosted,
        sponsor=player,
        name=old.name if hosted else "",
        on_leave=cast(OnLeave, old.on_leave),
    )


def _last_played_again(match: Match, player: Player) -> Match:
    """Follow the chain of rematches to the last one that is over, since each match has only one."""
    while later := Match.objects.filter(rematch_of=match, status="finished").first():
        if later.snapshot.seat_of(player.pk) is None:
            break
        match = later
    return match


def _join_or_create(
    meant: QuerySet[Match], player: Player, setup: Setup, entropy: str | None, now: datetime
) -> Match:
    """Join the rematch, or create it. When players race, one creates it and the others retry."""
    for _ in range(_TRIES):
        for match in meant.select_for_update(no_key=True):
            return take_seat(match, player, now, entropy=entropy)
        if setup.hosted:
            require_under_match_limit(player)
        try:
            created = create_match(creator=None if setup.hosted else player, setup=setup, now=now)
        except IntegrityError:
            continue
        return take_seat(created, player, now, entropy=entropy)
    raise ApiError("unavailable", say("Too many are asking at once. Try again."), retry_after=1)
