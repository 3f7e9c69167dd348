"""Bans, the log of the operator's measures, and what their subject is told."""

from datetime import datetime
from typing import TypedDict, cast

from django.db.models import QuerySet

from players.accounts.models import UNTOLD, AccountMail, Measure, MeasureKind
from players.directory.finding import username_key
from players.directory.local_time import local_time
from players.directory.models import Player
from players.directory.suspension import SUSPENDED
from players.notifications.receiver_views import is_verified
from uno_api.api.errors import refusal
from uno_api.api.times import Time, rfc3339
from uno_api.language.sentences import marked, say
from uno_api.workers.wakeups import recheck_on_commit

# Each former holder of a name costs a hash at every failed attempt to sign in with it.
_RENAMED_PER_NAME = 3
_WORDS: dict[MeasureKind, str] = {
    "warn": marked("A moderator has warned you."),
    "rename": marked("A moderator has renamed you. Your username is {username}."),
    "clear_name": marked("A moderator has cleared your display name."),
    "clear_texts": marked("A moderator has cleared texts that you wrote."),
    "suspend": SUSPENDED,
    "unsuspend": marked("Your suspension is lifted."),
    "ban": marked("Your account is banned."),
    "unban": marked("Your ban is lifted."),
    "unrank": marked("A moderator has taken you off the leaderboard."),
    "rerank": marked("You can be on the leaderboard again."),
}


class MeasureView(TypedDict):
    """`text` says what was done, and `message` is the operator's own."""

    kind: MeasureKind
    text: str
    message: str | None
    until: Time | None
    created_at: Time
    read: bool


def measures_told(player: Player) -> QuerySet[Measure]:
    return player.measures.exclude(kind__in=UNTOLD)


def renamed_from(username: str) -> list[Player]:
    """Find the players whom an operator took this name from, and who have not read of it yet."""
    unread = Measure.objects.filter(kind="rename", read_at=None).exclude(old_username_key="")
    renames = unread.filter(old_username_key=username_key(username.removeprefix("@")))
    players = Player.objects.filter(pk__in=renames.values("player")).exclude(password="")
    return list(players.order_by("-pk")[:_RENAMED_PER_NAME])


def measure_view(measure: Measure) -> MeasureView:
    kind = cast(MeasureKind, measure.kind)
    until = measure.until and local_time(measure.until, measure.player.time_zone)
    return {
        "kind": kind,
        "text": say(_WORDS[kind], until=until, username=measure.player.username),
        "message": measure.message or None,
        "until": rfc3339(measure.until),
        "created_at": rfc3339(measure.created_at),
        "read": measure.read_at is not None,
    }


def log_measure(measure: Measure) -> None:
    measure.save()
    player = measure.player
    if measure.kind not in UNTOLD and is_verified(player):
        AccountMail.objects.create(
            player=player, measure=measure, address=player.email, due_at=measure.created_at
        )


def mark_measures_read(*, player: Player, now: datetime) -> None:
    player.measures.filter(read_at=None).update(read_at=now)


def impose_ban(*, player: Player, now: datetime) -> None:
    """Ban a player. The caller then gives up their seats.

    Their tokens stay, so that a request with one can be told of the ban. Their devices go.
    """
    allowed = Player.objects.filter(pk=player.pk, banned_at=None, deleted_at=None)
    if not allowed.update(banned_at=now, unsettled_since=now):
        raise refusal(
            "forbidden", "already_banned", say("This player is banned or deleted already.")
        )
    player.receivers.filter(channel="push").delete()
    recheck_on_commit([player.pk])


def lift_ban(*, player: Player, now: datetime) -> None:
    if not Player.objects.filter(pk=player.pk, banned_at__isnull=False).update(banned_at=None):
        raise refusal("forbidden", "not_banned", say("This player is not banned."))
    if player.is_guest:
        # A token is a guest's only key. The time under the ban does not count as idle.
        player.tokens.update(last_used_at=now)
    else:
        player.tokens.all().delete()
