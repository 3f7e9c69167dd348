"""Notifications, their receivers, and the deliveries that are waiting."""

import uuid
from datetime import datetime, timedelta
from typing import Any, Literal, get_args

from django.db import models
from django.db.models.functions import Lower

from players.auth.models import Token
from players.directory.models import Player

Kind = Literal[
    "match_started",
    "your_turn",
    "deadline_near",
    "timed_out",
    "invited",
    "match_ended",
    "round_ended",
    "pause_requested",
    "ready_to_start",
    "invitation_declined",
    "check_in_opened",
    "table_missed",
    "tournament_ended",
    "friend_request",
]
KINDS: tuple[Kind, ...] = get_args(Kind)
SubjectType = Literal["match", "tournament", "player"]


class Notification(models.Model):
    """News for one player. It holds no names: its words are found when it is shown."""

    public_id = models.UUIDField(default=uuid.uuid4, unique=True)
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="notifications")
    kind = models.CharField(max_length=20)
    # Exactly one of these three is set, to the public id of its subject.
    match_id = models.UUIDField(null=True)
    tournament_id = models.UUIDField(null=True)
    about_player_id = models.UUIDField(null=True)
    turn = models.IntegerField()
    deadline = models.DateTimeField(null=True)
    # These are public facts that its words need, which the match may no longer show by then.
    facts = models.JSONField(null=True)
    created_at = models.DateTimeField(db_index=True)
    read_at = models.DateTimeField(null=True)
    # This is true once a delivery has been written for each receiver that wants it.
    routed = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(name="notification_by_player", fields=["player", "created_at", "id"]),
            models.Index(
                name="notification_unrouted", fields=["id"], condition=models.Q(routed=False)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} about {self.subject[1]}"

    @property
    def subject(self) -> tuple[SubjectType, uuid.UUID]:
        if self.match_id:
            return "match", self.match_id
        if self.tournament_id:
            return "tournament", self.tournament_id
        assert self.about_player_id is not None
        return "player", self.about_player_id


class Leased(models.Model):
    """Something that one worker at a time attends to. See `uno_api.db.leases`."""

    queued_until = models.DateTimeField(null=True)
    busy_until = models.DateTimeField(null=True)

    class Meta:
        abstract = True


class Destination(Leased):
    """Something that `players.notifications.sending` sends to, and how that has been going."""

    attempted_at = models.DateTimeField(null=True)
    # This says why the last attempt failed, and is empty if it did not.
    error = models.TextField(blank=True)
    # This says whether the last attempt took long.
    slow = models.BooleanField(default=False)
    # These count and date the failures since the last success.
    failures = models.IntegerField(default=0)
    failing_since = models.DateTimeField(null=True)
    # Nothing is sent before this time.
    resting_until = models.DateTimeField(null=True)
    # A disabled destination is sent nothing more, and is kept so that its owner can see why.
    disabled_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @property
    def lags(self) -> bool:
        return self.slow or bool(self.error)

    @property
    def queue(self) -> str:
        """Name its Celery queue. Slow and failing destinations wait only for each other."""
        return "retries" if self.lags else "deliveries"

    def has_failed_for_days(self, now: datetime) -> bool:
        # The count spares a quiet webhook that merely failed twice, a week apart.
        return self.failures >= 10 and now - (self.failing_since or now) >= timedelta(days=5)

    def update(self, **columns: Any) -> bool:
        """Set and store these columns, and say whether the row still exists."""
        vars(self).update(columns)
        return bool(type(self)._default_manager.filter(pk=self.pk).update(**columns))


class Receiver(Destination):
    """Where a player's notifications go: their verified address, a webhook or a device."""

    public_id = models.UUIDField(default=uuid.uuid4, unique=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="receivers")
    channel = models.CharField(max_length=10)
    address = models.TextField()
    # This holds a webhook's secret, a browser's encryption keys, or a native app's options.
    keys = models.JSONField(default=dict)
    # Only a device has these two. It is deleted with the token that registered it.
    kind = models.CharField(max_length=20, blank=True)
    token = models.ForeignKey(Token, models.CASCADE, null=True)
    created_at = models.DateTimeField()
    delivered_at = models.DateTimeField(null=True)
    # This maps each player whose invitation it was lately sent to the time of that.
    invited_by = models.JSONField(null=True)

    class Meta:
        indexes = [models.Index(Lower("address"), name="receiver_by_address")]
        constraints = [
            models.UniqueConstraint(
                name="one_mailbox", fields=["player"], condition=models.Q(channel="email")
            )
        ]

    def __str__(self) -> str:
        return f"{self.channel} {self.public_id}"


class Delivery(models.Model):
    """A notification that a receiver has yet to get."""

    notification = models.ForeignKey(Notification, models.CASCADE)
    # With no constraint, removing a receiver cannot collide with the sweep that writes these.
    receiver = models.ForeignKey(
        Receiver, models.CASCADE, db_constraint=False, related_name="deliveries"
    )
    due_at = models.DateTimeField(db_index=True)
    failures = models.SmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.notification_id} to {self.receiver_id}"
