"""What an operator can do about a player. Each measure is logged, and its subject is told."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction

from games.lobby.seating import leave
from games.lobby.unseating import give_up_seats
from games.matches.card_texts import blank_card, matches_with_text_by, note_text_edit
from games.moderation.models import Report
from games.tournaments.texts import clear_organised, organised_texts
from players.accounts import hooks
from players.accounts.changing import impose_username
from players.accounts.holds import hold_ways_in
from players.accounts.measures import impose_ban, lift_ban, log_measure
from players.accounts.models import MeasureKind
from players.models import Measure, Player
from uno_api.api.errors import ApiError, invalid, refusal
from uno_api.language.sentences import say

# The reports of a deleted account can still be closed, and its address can be released.
_AFTER_DELETION = ("dismiss", "unsuspend", "unban")
_CHANGES: dict[MeasureKind, list[hooks.Detail]] = {
    "rename": ["username", "display_name"],
    "clear_name": ["display_name", "avatar_url"],
    "suspend": ["suspended"],
    "unsuspend": ["suspended"],
    "ban": ["banned"],
    "unban": ["banned"],
}


class Decision(NamedTuple):
    """A decision says which measure an operator has chosen, with what they filled in."""

    kind: MeasureKind
    operator: str
    message: str = ""
    # A rename gives this username, or a made-up one if it is empty.
    username: str = ""
    # A suspension lasts this long.
    length: timedelta = timedelta(0)
    by: hooks.Author = "operator"


def take_measure(
    *, player: Player, decision: Decision, report: Report | None = None, now: datetime
) -> Measure:
    """Carry a decision out, and close the report with the player's others for the same reason."""
    with transaction.atomic():
        player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        if player.deleted_at and decision.kind not in _AFTER_DELETION:
            raise refusal("forbidden", "already_deleted", say("This player is deleted already."))
        if decision.kind == "warn" and not decision.message:
            raise invalid("message", say("Say what the warning is for."), "required")
        if decision.kind == "suspend" and not decision.length:
            raise invalid("days", say("Say for how long."), "required")
        measure = Measure(
            player=player,
            kind=decision.kind,
            operator=decision.operator,
            message=decision.message,
            created_at=now,
        )
        _apply_to_account(measure, decision)
        if decision.kind in ("suspend", "ban"):
            hold_ways_in(player=player)
        log_measure(measure)
        if changed := _CHANGES.get(decision.kind):
            hooks.changed(player, changed, decision.by, now)
        if report:
            # A dismissal is a verdict on one report alone.
            alike = {"pk": report.pk} if decision.kind == "dismiss" else {"reason": report.reason}
            player.reported_in.filter(closed_by=None, **alike).update(closed_by=measure)
    _apply_to_matches(player, decision.kind, now)
    return measure


def _apply_to_account(measure: Measure, decision: Decision) -> None:
    """Change the locked player. A warning and a dismissal change nothing."""
    player, now = measure.player, measure.created_at
    row = Player.objects.filter(pk=player.pk)
    match decision.kind:
        case "rename":
            _rename(measure, decision.username)
        case "clear_name":
            measure.detail = player.display_name
            row.update(display_name="", avatar_url="")
        case "clear_texts":
            texts = [match.rules.custom_card.text for match in matches_with_text_by(player)]
            measure.detail = "\n".join(dict.fromkeys([*texts, *organised_texts(player)]))
        case "suspend":
            measure.until = now + decision.length
            row.update(suspended_until=measure.until)
        case "unsuspend":
            row.update(suspended_until=None)
        case "ban":
            impose_ban(player=player, now=now)
        case "unban":
            lift_ban(player=player, now=now)
        case "unrank" | "rerank":
            row.update(unranked_at=now if decision.kind == "unrank" else None)


def _rename(measure: Measure, username: str) -> None:
    """Clear the display name too, since others see it first and most guests have no other."""
    player = measure.player
    old_names = " / ".join(name for name in (player.display_name, player.username) if name)
    measure.old_username_key = player.username_key or ""
    player.display_name = ""
    impose_username(player=player, username=username, now=measure.created_at)
    measure.detail = f"{old_names or 'No name'} to {player.username}"


def _apply_to_matches(player: Player, kind: MeasureKind, now: datetime) -> None:
    """Apply a measure to the player's matches one at a time. Call it with no lock held."""
    if kind == "ban":
        give_up_seats(player=player, now=now)
    elif kind == "suspend":
        for seat in list(player.seats.filter(status="waiting")):
            with suppress(ApiError):
                leave(match_id=str(seat.match_id), player=player, now=now)
    elif kind in ("rename", "clear_name"):
        for seat in list(player.seats.filter(match__ended_at=None)):
            note_text_edit(seat.match_id)
    elif kind == "clear_texts":
        clear_texts(player=player, now=now)


def clear_texts(*, player: Player, now: datetime) -> None:
    """Clear what a player wrote, one match or tournament at a time. Call it with no lock held."""
    for match in matches_with_text_by(player):
        blank_card(match)
    clear_organised(player=player, now=now)
