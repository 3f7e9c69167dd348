"""Every call from a feature to one above it. The lower one declares a hook, and this fills it."""

from collections.abc import Sequence

from django.db.models.signals import post_delete, post_save

from games.accounts.opponents import has_met_others
from games.blocks import hooks as blocks
from games.blocks.models import Block
from games.friends.befriending import end_friendship
from games.friends.notifications import describe_requests
from games.hosting import feed_writing
from games.hosting.matches import host_rematch
from games.live import hooks as live
from games.live.opening import recheck_block, recheck_token
from games.lobby.starting import start_or_expire
from games.lobby.unseating import part_in_lobbies
from games.lobby.wishes import drop_wishes
from games.matches import hooks as matches
from games.moderation import hooks as moderation
from games.ratings.statistics import add_to_records, tally
from games.tournaments import hooks as tournaments
from games.tournaments.notifications import describe
from games.tournaments.stream import follow_tournament
from players.accounts import hooks as accounts
from players.models import Notification, Token
from players.notifications import hooks as notifications


def connect() -> None:
    matches.changed = [tally, drop_wishes, host_rematch, feed_writing.add_change_to_feeds]
    matches.finished = [add_to_records]
    matches.turn_returned = [feed_writing.add_returned_turn_to_feed]
    matches.reminded = [feed_writing.add_reminder_to_feeds]
    matches.lobby_due = [start_or_expire]
    blocks.blocking = [end_friendship]
    blocks.blocked = [part_in_lobbies]
    live.follow_tournament = follow_tournament
    # Tokens and blocks go in many ways, cascades among them, and streams must hear of each.
    post_delete.connect(recheck_token, Token)
    post_save.connect(recheck_block, Block)
    post_delete.connect(recheck_block, Block)
    accounts.has_met_others = has_met_others
    accounts.changed = feed_writing.add_player_change
    accounts.deleting = feed_writing.add_deletion
    moderation.reported = feed_writing.add_report
    tournaments.ended = feed_writing.add_tournament_end
    notifications.describe = _describe


def _describe(news: Sequence[Notification]) -> list[notifications.Description]:
    requests = iter(describe_requests([one for one in news if one.about_player_id]))
    others = iter(describe([one for one in news if not one.about_player_id]))
    return [next(requests if one.about_player_id else others) for one in news]
