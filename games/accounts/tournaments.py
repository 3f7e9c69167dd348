"""Keeping tournaments in step with accounts that were merged, deleted or banned."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q

from games.matches.models.tournament_links import Insider
from games.tournaments.changing import store
from games.tournaments.entering import let_in, shut_out, take_out
from games.tournaments.finding import find_tournament
from games.tournaments.models import STILL_IN, UNFINISHED, Entry, Tournament
from players.models import Player
from uno_api.api.errors import refusal
from uno_api.language.sentences import say

_AT_ONCE = 100


def take_entries(*, account: Player, guest: Player, now: datetime) -> None:
    """Give a guest's tournaments to the account, or refuse if both play in an unfinished one."""
    followed = Insider.objects.filter(player=guest).values("tournament_id")
    theirs = Q(organiser=guest) | Q(pk__in=guest.entries.values("tournament")) | Q(pk__in=followed)
    locked = Tournament.objects.filter(theirs).select_for_update(no_key=True).order_by("pk")
    for tournament in locked:
        both = tournament.entries.filter(player__in=[guest, account]).count() == 2
        if both and tournament.status in UNFINISHED:
            detail = say(
                "You and this guest are both in tournament {tournament_id}. Merge when it ends.",
                tournament_id=str(tournament.pk),
            )
            raise refusal("merge_conflict", "in_one_tournament", detail)
        _hand_over(tournament, guest, account, now)


def follow_accounts(*, now: datetime, recent: bool = True) -> None:
    """Update the tournaments of players who were deleted, banned or merged.

    With `recent`, an index finds those who changed in the last minute. Without, all are scanned.
    """
    changed = Player.objects.exclude(deleted_at=None, banned_at=None, merged_into=None)
    if recent:
        changed = changed.filter(unsettled_since__isnull=False)
    if not changed.exists():
        return
    lost = changed.filter(merged_into=None)
    entered = Entry.objects.filter(player__in=lost, status__in=STILL_IN).values("tournament")
    theirs = Q(pk__in=entered) | Q(organiser__in=lost, status="open", starts_at=None)
    # This only saves time, since a tournament checks its entrants before each step.
    Tournament.objects.filter(theirs, ended_at=None).update(due_at=now)
    Insider.objects.filter(player__in=changed.exclude(deleted_at=None)).delete()
    merged = Insider.objects.filter(player__in=changed.exclude(merged_into=None))
    # These guests joined while they were being merged, so `take_entries` could not see them.
    for insider in merged.select_related("player__merged_into")[:_AT_ONCE]:
        assert insider.player.merged_into is not None
        with transaction.atomic():
            tournament = find_tournament(str(insider.tournament_id), lock=True)
            _hand_over(tournament, insider.player, insider.player.merged_into, now)


def _hand_over(tournament: Tournament, guest: Player, account: Player, now: datetime) -> None:
    """Put the account in the guest's place in a locked tournament.

    If both have entered, the guest withdraws.
    """
    entries = tournament.entries.filter(player=guest)
    if not tournament.entries.filter(player=account).exists():
        entries.update(player=account)
    elif not tournament.ended_at and (entry := entries.filter(status__in=STILL_IN).first()):
        take_out(tournament, entry, "withdrawn")
    if tournament.organiser_id == guest.pk:
        tournament.organiser = account
    if shut_out(tournament, guest.pk):
        let_in(tournament, account)
    store(tournament, now)
