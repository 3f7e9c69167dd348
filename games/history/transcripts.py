"""An exported match as text that a person can read."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import get_args

from games.history.exports import Export, exported_move
from games.matches.models.match import Match
from games.matches.takeovers import taken_over_in
from games.matches.views.bluffs import was_bluff
from games.matches.views.seat_names import seat_name
from games.rules.edition import DebtReason
from games.rules.events import Event
from games.rules.options import Rules
from games.store.moves import every_move
from games.wording.cards import card_names
from games.wording.events import event_in_words
from uno_api.language.choosing import in_language_of
from uno_api.language.sentences import say

_PAST_CHALLENGING = ("card_played", "round_ended", "match_ended")
_DEBT_REASONS = get_args(DebtReason)


def transcript(export: Export, match: Match, locale: str) -> Iterator[str]:
    """Yield a few lines at a time. No language is held between them, as they may change threads."""
    lines = _lines(export, match)
    while True:
        with in_language_of(locale):
            text = "".join(f"{line}\n" for line in islice(lines, 100))
        if not text:
            return
        yield text


def _names_at(move: int, match: Match, names: Sequence[str]) -> Sequence[str]:
    """Keep a newcomer's name off what was done in their seat before they took it over."""
    return [
        say("An earlier player ({seat})", seat=seat) if move < taken_over_in(match, seat) else name
        for seat, name in enumerate(names)
    ]


def _lines(export: Export, match: Match) -> Iterator[str]:
    last_names = [
        # Translators: This is a player's name, and the number of their seat.
        say("{name} ({seat})", name=seat_name(one["player"], one["level"]), seat=one["seat"])
        for one in export["seats"]
    ]
    # The edition is named, and then what differs from its own defaults.
    defaults = Rules.from_json({"edition": match.rules.edition}).as_json() | {"edition": "original"}
    rules = Rules.from_stored(export["rules"]).normalized().as_json()
    options = [f"{name}={value}" for name, value in rules.items() if value != defaults[name]]
    yield from [
        say("UNO match {id}", id=export["id"]),
        say("Played: {start} to {end}", start=export["created_at"], end=export["ended_at"]),
        say("Players (seats): {names}", names=last_names),
        say("Rules: {options}", options=options) if options else say("Rules: standard"),
        say("Seed: {seed}", seed=export["seed"]),
        "",
    ]
    time, bluffer = "", None
    # The stored moves are read, since only their snapshots tell which cards were bluffs.
    for stored in every_move(match):
        move = exported_move(stored)
        names = _names_at(stored.number, match, last_names)
        told: list[str] = []
        for event in move["events"]:
            if bluffer and (
                event["type"] in _PAST_CHALLENGING or event.get("reason") in _DEBT_REASONS
            ):
                told.append(
                    say("That was a bluff by {name}, and it went unchallenged.", name=bluffer)
                )
                bluffer = None
            if event["type"] == "challenged":
                bluffer = None
            elif was_bluff(match, event, stored):
                bluffer = names[event["seat"]]
            told += _tell(event, match.rules, names)
        if told and time != (time := f"[{move['at'][:19].replace('T', ' ')} UTC]"):
            yield time
        yield from told
    assert export["result"] is not None
    for standing in export["result"]["standings"]:
        yield f"  {standing['rank']}. {last_names[standing['seat']]}: {standing['score']}"


def _tell(event: Event, rules: Rules, names: Sequence[str]) -> Iterator[str]:
    if event["type"] in ("round_started", "match_ended"):
        yield ""
    if sentence := event_in_words(event, rules, names):
        yield sentence
    for seat, hand in enumerate(event.get("hands", ())):
        # A seat that is out has no hand to turn over.
        if hand is None or (not hand and event["type"] == "flipped"):
            continue
        words = {"name": names[seat], "cards": card_names(hand)}
        if event["type"] == "round_ended":
            yield "  " + say(
                "{name} holds {cards}; score {score}", **words, score=event["scores"][seat]
            )
        else:
            yield "  " + say("{name} holds {cards}", **words)
