"""The secret links in mails. They are not stored, and stop working when the address changes."""

import re
import uuid
from datetime import datetime, timedelta
from typing import Literal

from django.utils.crypto import constant_time_compare, salted_hmac

from players.auth.tokens import refuse_if_banned
from players.directory.models import Player
from uno_api.api.errors import invalid
from uno_api.config.public_url import public_url
from uno_api.language.sentences import say

Purpose = Literal["verify", "reset", "unsubscribe"]

LIFETIMES: dict[Purpose, timedelta] = {
    "verify": timedelta(days=3),
    "reset": timedelta(hours=1),
    "unsubscribe": timedelta(days=3650),
}
_TOKEN = re.compile(r"([0-9a-f]{32})-([0-9]{1,12})-[0-9a-f]{32}")


def link(purpose: Purpose, player: Player, now: datetime) -> str:
    token = _token(purpose, player, int((now + LIFETIMES[purpose]).timestamp()))
    return f"{public_url()}/api/v1/links/{purpose}?token={token}"


def owner(purpose: Purpose, token: str, now: datetime, *, lock: bool = False) -> Player:
    players = Player.objects.select_for_update(no_key=True) if lock else Player.objects.all()
    if (parts := _TOKEN.fullmatch(token)) and now.timestamp() < int(parts[2]):
        player = players.filter(public_id=uuid.UUID(parts[1]), deleted_at=None).first()
        if player and constant_time_compare(token, _token(purpose, player, int(parts[2]))):
            if purpose == "reset":
                refuse_if_banned(player)
            return player
    raise invalid(
        "token", say("This link is wrong, used or expired. Ask for a new one."), "dead_link"
    )


def _token(purpose: Purpose, player: Player, expiry: int) -> str:
    claim = f"{player.public_id.hex}-{expiry}"
    # A password's hash is salted anew each time, so a reset link works once.
    subject = [player.email, player.password if purpose == "reset" else ""]
    signature = salted_hmac(f"link:{purpose}", "\n".join([claim, *subject]), algorithm="sha256")
    return f"{claim}-{signature.hexdigest()[:32]}"
