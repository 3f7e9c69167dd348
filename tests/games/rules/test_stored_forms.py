"""What stored matches rely on. Add to these values, and never change one."""

from hashlib import sha256

import pytest

from games.matches.models.clock import Clock
from games.matches.models.events import EVENTS
from games.matches.models.snapshot import Snapshot
from games.rules.dealing import deal, start
from games.rules.editions import EDITIONS
from games.rules.events import EventType, redact, revealed
from games.rules.moves import Move
from games.rules.options import CustomCard, Rules
from games.rules.packing import pack, unpack
from games.rules.positions import Position
from games.rules.state import Game
from tests.games.rules.table import shuffler

DEFAULTS = {
    Rules: {
        "target_score": 500,
        "max_rounds": None,
        "hand_size": 7,
        "deck": "classic",
        "custom_card": CustomCard(),
        "opening_wild": "dealer",
        "wild_draw4": "challenge",
        "uno_call": "catch",
        "wrong_card_penalty": False,
        "advice_penalty": False,
        "drawn_card": "may_play",
        "force_play": False,
        "draw_until_playable": False,
        "stacking": "off",
        "seven_zero": False,
        "jump_in": False,
        "teams": False,
        "scoring": "winner",
        "edition": "original",
        "mercy_limit": None,
    },
    CustomCard: {"text": "", "effect": "none"},
    Clock: {
        "turn_seconds": 86_400,
        "max_timeouts": 3,
        "catch_seconds": 3,
        "bot_seconds": 0,
        "break_seconds": 0,
        "bank_seconds": 0,
    },
    Position: {
        "discard": (),
        "draw": (),
        "color": None,
        "rest": "draw",
        "to_move": None,
        "direction": None,
        "dealer": None,
        "scores": None,
        "side": "light",
        "out": (),
        "aside": (),
        "round": 1,
        "moment": None,
    },
    Move: {"card": "", "color": None, "target": None, "uno": False, "keep": False},
    Game: {
        "hands": (),
        "draw_pile": (),
        "discard_pile": (),
        "color": None,
        "direction": 1,
        "to_move": 0,
        "phase": "play",
        "drawn": None,
        "pending_draw": 0,
        "claim": None,
        "catchable": None,
        "reports": (),
        "fined_for_advice": (),
        "shuffles": 0,
        "round_turns": 0,
        "idle_turns": 0,
        "out": (),
        "aside": (),
        "backs": None,
        "flipped": False,
        "drawn_at": 0,
        "result": None,
        "rules_version": 1,
        "plays_on": False,
    },
    Snapshot: {
        "game": None,
        "turn_began": None,
        "top_since": None,
        "deadline": None,
        "seconds_left": 0,
        "pause_requests": (),
        "paused_until": None,
        "away": {},
        "bank_spent": (),
        "renewed_at": None,
        "ends_at": None,
    },
}
EVENT_DEFAULTS = {}
DECK_HASHES = {
    ("original", 0, "classic"): "945432c7ddb86743",
    ("original", 0, "modern"): "e5de20ee6418ca7a",
    ("flip", 0, "classic"): "65d99538f2634809",
    ("flip", 1, "classic"): "b66545e099a3b258",
    ("no_mercy", 0, "classic"): "a02fe2f20518f801",
}


@pytest.mark.parametrize("kind", DEFAULTS)
def test_the_defaults_that_rows_leave_out_are_frozen(kind):
    defaults = Rules.from_stored({})._asdict() if kind is Rules else kind._field_defaults

    assert defaults == DEFAULTS[kind]


def test_the_defaults_of_later_fields_of_events_are_frozen():
    assert {name: kind.defaults for name, kind in EVENTS.items() if kind.defaults} == EVENT_DEFAULTS


def test_each_deck_keeps_its_cards_and_their_order():
    hashes = {
        (edition.name, number, name): sha256(" ".join(deck).encode()).hexdigest()[:16]
        for edition in EDITIONS.values()
        for number, side in enumerate(edition.sides)
        for name, deck in side.decks.items()
    }

    assert list(hashes.items()) == list(DECK_HASHES.items())


def test_rules_are_stored_as_what_differs_from_the_frozen_defaults():
    rules = Rules(deck="modern", custom_card=CustomCard(text="Sing"), drawn_card="may_play")

    assert Rules().as_stored() == {"drawn_card": "always_ask"}
    assert Rules.from_stored(Rules().as_stored()) == Rules.from_json({}) == Rules()
    assert rules.as_stored() == {"deck": "modern", "custom_card": {"text": "Sing"}}
    assert Rules.from_stored(rules.as_stored()) == Rules.from_json(rules.as_json()) == rules


def test_an_old_event_gets_the_default_of_a_new_field_and_a_hidden_one_stays_hidden():
    defaults = {"loud": False, "why": ""}
    types = {"sang": EventType("", {"seat": int, "loud": bool}, {"why": str}, defaults=defaults)}
    old = {"type": "sang", "seat": 1}

    assert redact(old, 0, types) == old | {"loud": False}
    assert redact(old, 1, types) == revealed(old, types) == old | defaults


def test_a_game_keeps_its_rules_version_through_new_rounds_and_storage():
    game, _ = start(Rules(), shuffler(), [True, True], rules_version=2)

    game = deal(game, [], dealer=0)

    assert unpack(pack(game), game.rules, game.shuffler).rules_version == 2
