"""A finished match's move review, which is worked out a slice at a time."""

from django.db import models

from games.models.tables import Match


class Review(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True)
    decisions = models.JSONField(default=list)
    total = models.IntegerField()  # the decisions that the match has
    last_move = models.IntegerField(default=0)  # of those that have been judged
    steps_left = models.IntegerField()
    failures = models.SmallIntegerField(default=0)
    # When the sweep should send for the next slice. Null once there is no more to do.
    due_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                name="review_due", fields=["due_at"], condition=models.Q(due_at__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return f"review of {self.match_id}"
