"""Friend requests in words."""

from collections.abc import Sequence

from games.blocks.hiding import shown_to
from games.friends.models import Friendship
from games.matches.views.seat_names import seat_name
from players.directory.finding import player_view
from players.models import Notification, Player
from players.notifications.hooks import Description
from uno_api.language.sentences import say


def describe_requests(requests: Sequence[Notification]) -> list[Description]:
    readers = Player.objects.in_bulk({one.player_id for one in requests})
    named = Player.objects.filter(public_id__in={one.about_player_id for one in requests})
    askers = {one.public_id: one.merged_into or one for one in named.select_related("merged_into")}
    open_requests = Friendship.objects.filter(
        player__in=readers, other__in=askers.values(), status="asking", other__banned_at=None
    )
    unanswered = set(open_requests.values_list("player", "other"))

    def describe(request: Notification) -> Description:
        assert request.about_player_id is not None
        asker = askers[request.about_player_id]
        name = seat_name(shown_to(readers[request.player_id], player_view(asker)), None)
        return Description(
            say("A friend request"),
            say("{name} would like to be your friend.", name=name),
            current=(request.player_id, asker.pk) in unanswered,
            by_mail=True,
            arguments=[name],
        )

    return [describe(request) for request in requests]
