"""Reading a contest from what was typed."""

import json
from collections.abc import Sequence
from typing import Any

from games.arena.players import PLAYERS
from games.arena.rounds import Contest
from games.rules.errors import SetupError
from games.rules.options import MAX_SEATS, MIN_SEATS, Declared, Rules, check_rules, declared
from games.rules.presets import PRESET_RULES


def read_contest(players: Sequence[str], preset: str, changes: str, seed: int) -> Contest:
    """`changes` is a JSON object of options to lay over the preset. Raises SetupError."""
    for name in players:
        if name not in PLAYERS:
            raise SetupError("players", f"No player is called {name}. Try {', '.join(PLAYERS)}.")
    if not MIN_SEATS <= len(players) <= MAX_SEATS:
        raise SetupError("players", f"Name {MIN_SEATS} to {MAX_SEATS} players, one for each seat.")
    try:
        fields = json.loads(changes)
    except ValueError as error:
        raise SetupError("rules", f"The rules are not JSON: {error}.") from None
    _check_group("rules", Rules, fields)
    rules = Rules.from_json(PRESET_RULES[preset] | fields)
    check_rules(rules, len(players))
    return Contest(tuple(players), rules, seed)


def _check_group(path: str, group: Any, fields: Any) -> None:
    if not isinstance(fields, dict):
        raise SetupError(path, f"`{path}` must be a JSON object.")
    options = {option.name: option for option in declared(group)}
    for name, value in fields.items():
        if name not in options:
            raise SetupError(path, f"`{path}` has no `{name}`. It has {', '.join(options)}.")
        if options[name].is_group:
            _check_group(name, options[name].kind, value)
        elif wanted := _objection(options[name], value):
            raise SetupError(name, f"`{name}` must be {wanted}.")


def _objection(option: Declared, value: Any) -> str | None:
    least, most = option.about.minimum, option.about.maximum
    if value is None and option.nullable:
        return None
    if option.choices:
        return None if value in option.choices else f"one of {', '.join(option.choices)}"
    if least is None or most is None:
        return None if isinstance(value, bool) else "true or false"
    if option.kind is str:
        fits = isinstance(value, str) and len(value) <= most
        return None if fits else f"text of at most {most} characters"
    fits = type(value) is int and least <= value <= most
    return None if fits else f"a whole number from {least} to {most}"
