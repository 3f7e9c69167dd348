"""Reading a contest from what was typed."""

import json
from collections.abc import Sequence

from games.arena.players import PLAYERS
from games.arena.rounds import Contest
from games.rules.options import MAX_SEATS, MIN_SEATS, read_rules
from games.rules.presets import PRESET_RULES


def read_contest(players: Sequence[str], preset: str, changes: str, seed: int) -> Contest:
    """Build a contest from a preset and `changes`, a JSON object of options.

    Raises ValueError with a sentence for the operator, or the rules' SetupError.
    """
    for name in players:
        if name not in PLAYERS:
            raise ValueError(f"No player is called {name}. Try {', '.join(PLAYERS)}.")
    if not MIN_SEATS <= len(players) <= MAX_SEATS:
        raise ValueError(f"Name {MIN_SEATS} to {MAX_SEATS} players, one for each seat.")
    try:
        fields = json.loads(changes)
    except ValueError as error:
        raise ValueError(f"The rules are not JSON: {error}.") from None
    if isinstance(fields, dict):
        fields = PRESET_RULES[preset] | fields
    return Contest(tuple(players), read_rules(fields, len(players)), seed)
