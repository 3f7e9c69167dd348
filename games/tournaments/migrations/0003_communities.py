"""Puts tournaments in communities, and lets an app run one."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0019_communities"), ("tournaments", "0002_conduct")]

    operations = [
        migrations.AddField(
            "tournament",
            "app",
            models.ForeignKey("players.app", models.PROTECT, related_name="tournaments", null=True),
        ),
        migrations.AddField(
            "tournament",
            "community",
            models.ForeignKey(
                "players.app", models.PROTECT, related_name="+", null=True, db_index=False
            ),
        ),
        migrations.AddField("tournament", "metadata", models.JSONField(null=True)),
        migrations.AlterField(
            "tournament",
            "organiser",
            models.ForeignKey("players.player", models.PROTECT, related_name="+", null=True),
        ),
    ]
