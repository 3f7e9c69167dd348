"""Reporting a player, and the evidence that a report keeps."""

from datetime import datetime, timedelta
from itertools import pairwise
from statistics import median
from typing import Any, TypedDict, cast

from django.db import transaction

from games.matches.access import may_see
from games.matches.card_texts import texts_by
from games.matches.finding import match_within, no_such_match
from games.matches.models.match import Match
from games.matches.takeovers import former_players, taken_over_in
from games.moderation import hooks
from games.moderation.models import Reason, Report
from games.store.moves import read_moves
from games.tournaments.texts import organised_texts
from players.models import Player
from uno_api.api.errors import invalid
from uno_api.api.times import Time, rfc3339
from uno_api.language.sentences import say

_LAST_MOVES = 200
_MOST_PLAYED = 3
_LAST_TOURNAMENTS = 5
_LOBBY_MOVES = 500
KEPT_AFTER_DELETION = timedelta(days=90)


class ReportView(TypedDict):
    """The player who is reported is never told by whom."""

    id: str
    player_id: str
    reason: Reason
    match_id: str | None
    text: str | None
    created_at: Time


def report_view(report: Report) -> ReportView:
    return {
        "id": str(report.public_id),
        "player_id": str(report.player.public_id),
        "reason": cast(Reason, report.reason),
        "match_id": str(report.match_id) if report.match_id else None,
        "text": report.text or None,
        "created_at": rfc3339(report.created_at),
    }


def evidence(player: Player, match: Match | None, now: datetime) -> list[tuple[str, Any]]:
    """List the evidence as labels and values. It names no card, as an operator may be playing."""
    rivalries = player.rivalries.select_related("opponent").order_by("-matches")[:_MOST_PLAYED]
    records = [
        f"{one.opponent.public_id}: ahead in {one.ahead} of {one.matches}" for one in rivalries
    ]
    organised = organised_texts(player, _LAST_TOURNAMENTS)
    facts = [
        ("Username", player.username),
        ("Display name", player.display_name),
        ("Avatar", player.avatar_url),
        ("Their latest texts", " | ".join(texts_by(player))),
        ("Their tournaments' texts", " | ".join(organised)),
        ("Most played opponents", "; ".join(records)),
        *(_in_match(player, match, now) if match else ()),
    ]
    return [(label, value) for label, value in facts if value not in ("", None)]


def _in_match(player: Player, match: Match, now: datetime) -> list[tuple[str, Any]]:
    facts: list[tuple[str, Any]] = [("Match", f"{match.status}, at event {match.version}")]
    if (seat := match.snapshot.seat_of(player.pk)) is None:
        return facts
    # What was done in the seat before they took it over is no evidence against them.
    took_over = taken_over_in(match, seat)
    moves = read_moves(match, after=max(0, took_over - 1, match.last_move - _LAST_MOVES))
    waits = [
        move.at - before.at
        for before, move in pairwise(moves)
        if move.seat == seat and move.actor != "bot" and before.round
    ]
    if match.to_move == seat:
        waits.append(now - match.updated_at)
    wrote_card = match.card_author_id == player.pk
    seconds = [round(wait / timedelta(seconds=1)) for wait in waits]
    return [
        *facts,
        ("Their seat", seat),
        ("Their custom card", match.rules.custom_card.text if wrote_card else ""),
        ("Their entropy", None if took_over else match.entropy[seat]),
        ("Seconds allowed for a turn", match.clock.turn_seconds),
        ("Seconds that they took, median", median(seconds) if seconds else None),
        ("Seconds that they took, longest", max(seconds, default=None)),
        ("Their timeouts", match.tallies[seat].get("timeouts", 0)),
    ]


@transaction.atomic
def report(
    *,
    reporter: Player,
    player: Player,
    reason: Reason,
    match_id: str | None = None,
    text: str = "",
    now: datetime,
) -> Report:
    """File a report. If the same report is still open, return that one instead."""
    if player == reporter:
        raise invalid("player", say("You cannot report yourself."), "own_report")
    match = match_within(match_id, reporter) if match_id else None
    # This ignores blocks, so that a table which a block has since hidden can still be reported.
    if match and not may_see(match, reporter.pk):
        raise no_such_match()
    if match and not _sat_in(match, player):
        raise invalid("match_id", say("That player had no seat in this match."), "not_in_match")
    fields = {"player": player, "reason": reason, "match": match, "text": text}
    if same := reporter.reports.filter(closed_by=None, **fields).first():
        return same
    made = reporter.reports.create(**fields, evidence=evidence(player, match, now), created_at=now)
    hooks.reported(made)
    return made


def _sat_in(match: Match, player: Player) -> bool:
    return player.pk in {*match.snapshot.player_ids, *former_players(match)} or any(
        event.get("player_id") == str(player.public_id)
        for move in read_moves(match, in_round=0, limit=_LOBBY_MOVES)
        for event in move.events
    )


def forget_reports_of_deleted_players(*, now: datetime) -> None:
    """Delete reports some time after their subject, so that deleting an account hides nothing."""
    Report.objects.filter(player__deleted_at__lte=now - KEPT_AFTER_DELETION).delete()
