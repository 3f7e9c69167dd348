"""Blocking a player, which keeps the two apart whichever of them acts."""

from datetime import datetime

from django.db import transaction

from games.blocks import hooks
from games.blocks.models import Block
from players.models import Player
from uno_api.api.errors import invalid
from uno_api.language.sentences import say


def block(*, player: Player, blocked: Player, now: datetime) -> None:
    """Block a player. A match that has started goes on, so that this is no way out of losing."""
    if blocked == player:
        raise invalid("username", say("You cannot block yourself."), "own_block")
    with transaction.atomic():
        Player.objects.filter(pk=player.pk).update(has_blocks=True)
        _, new = Block.objects.get_or_create(
            player=player, blocked=blocked, defaults={"created_at": now}
        )
        for part in hooks.blocking:
            part(player, blocked)
    for listener in hooks.blocked:
        listener(player, blocked, new, now)


@transaction.atomic
def unblock(*, player: Player, blocked: Player) -> None:
    row = Player.objects.filter(pk=player.pk)
    list(row.select_for_update(no_key=True))
    player.blocks.filter(blocked=blocked).delete()
    row.update(has_blocks=player.blocks.exists())
