"""What accounts need to know of matches. `games.listeners` supplies the answer."""

from collections.abc import Callable
from datetime import datetime
from typing import Literal

from players.directory.models import Player

# This says whether another person has played in a match with this player since the given time.
has_met_others: Callable[[Player, datetime], bool]

# A request can set these columns. An app is also told when one of the other details changes.
Column = Literal["username", "display_name", "email", "time_zone", "locale", "avatar_url"]
Detail = Literal[Column, "banned", "suspended", "created"]
Author = Literal["player", "app", "operator"]

# Both are called in the transaction that changes the player, and `deleting` before any erasing.
changed: Callable[[Player, list[Detail], Author, datetime], None]
deleting: Callable[[Player, datetime], None]
