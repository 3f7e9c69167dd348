"""Matches under code that has gained a field or a rules version since they were stored."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.audit import AuditError, verifying
from games.audit.verifying import verify
from games.matches.models.events import EVENTS
from games.matches.views.events import events_after
from games.models import Match
from games.rules import RULES_VERSION, dealing
from games.rules.events import TABLE_EVENTS
from tests.support.people import lobby, table, url

KEPT = json.loads((Path(__file__).parent / "export-v1.json").read_text())


def finished(ann, bob, **body):
    match = table(ann, bob, hands=["red-5", "wild"], rules={"max_rounds": 1}, **body)
    ann.play(match, "red-5")
    return match


@pytest.fixture
def versions_dealt(monkeypatch):
    versions, start = [], dealing.start

    def noting(*arguments, **keywords):
        game, events = start(*arguments, **keywords)
        versions.append(game.rules_version)
        return game, events

    monkeypatch.setattr(dealing, "start", noting)
    return versions


@pytest.mark.django_db
def test_a_match_stores_only_what_differs_and_exports_every_setting(ann, bob):
    match = finished(ann, bob, clock={"turn_seconds": 60, "max_timeouts": 3})

    row, export = Match.objects.get(pk=match["id"]), ann.get(f"{url(match)}/export")

    assert row.rule_options == {"max_rounds": 1, "drawn_card": "always_ask"}
    assert row.clock_options == {"turn_seconds": 60}
    assert row.position == {"hands": [["red-5"], ["wild"]], "discard": ["red-3"]}
    assert export["rules"] | {"edition": "original", "mercy_limit": None} == match["rules"]
    assert export["clock"].keys() >= KEPT["clock"].keys()
    unset = dict.fromkeys(["color", "to_move", "direction", "dealer", "scores"])
    assert export["position"] == row.position | unset | {"draw": [], "rest": "draw"}


@pytest.mark.django_db
def test_a_new_field_of_an_event_is_shown_with_its_default_and_old_exports_still_verify(
    ann, bob, monkeypatch
):
    match = finished(ann, bob)
    export, transcript = ann.get(f"{url(match)}/export"), f"{url(match)}/transcript"
    told = ann.request("GET", transcript).text
    old = EVENTS["card_played"]
    new = old._replace(public={**old.public, "loud": bool}, defaults={"loud": False})
    for types in (EVENTS, TABLE_EVENTS):
        monkeypatch.setitem(types, "card_played", new)

    shown = events_after(Match.objects.get(pk=match["id"]), None, 0, 100)

    assert [event["loud"] for event in shown if event["type"] == "card_played"] == [False]
    verify(ann.get(f"{url(match)}/export"))
    assert ann.request("GET", transcript).text == told
    verify(export)


def test_an_export_is_replayed_by_its_own_rules_version(monkeypatch, versions_dealt):
    monkeypatch.setattr(verifying, "RULES_VERSION", RULES_VERSION + 1)

    verify(KEPT)
    with suppress(AuditError):
        verify(KEPT | {"rules_version": RULES_VERSION + 1})

    assert versions_dealt == [1, RULES_VERSION + 1]


@pytest.mark.django_db
def test_a_lobby_is_dealt_by_the_version_that_it_was_created_with(
    ann, bob, monkeypatch, versions_dealt
):
    monkeypatch.setattr("games.matches.models.match.RULES_VERSION", RULES_VERSION + 1)
    match = lobby(ann, "open")
    Match.objects.filter(pk=match["id"]).update(rules_version=RULES_VERSION + 1)

    bob.join(match)

    assert versions_dealt == [RULES_VERSION + 1]


@pytest.mark.parametrize("version", [0, RULES_VERSION + 1, "1", None])
def test_an_unknown_rules_version_is_named(version):
    with pytest.raises(AuditError, match="Its rules_version is"):
        verify(KEPT | {"rules_version": version})


@pytest.mark.django_db
def test_a_match_of_a_later_rules_version_is_not_played_by_older_rules(ann, bob):
    match = table(ann, bob)
    Match.objects.filter(pk=match["id"]).update(rules_version=RULES_VERSION + 1)

    with pytest.raises(ValueError, match="rules version"):
        _ = Match.objects.get(pk=match["id"]).snapshot


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hand_size": 11}, "a whole number from 1 to 10"),
        ({"teams": "no"}, "true or false"),
        ({"custom_card": {"effect": "win"}}, "one of none"),
        ({"sudden_death": True}, "has no `sudden_death`"),
    ],
)
def test_an_option_that_cannot_be_is_named(change, cause, tmp_path):
    file = tmp_path / "export.json"
    file.write_text(json.dumps(KEPT | {"rules": KEPT["rules"] | change}))

    with pytest.raises(CommandError, match=f"The match is against the rules: .*{cause}"):
        call_command("verify", str(file))


@pytest.mark.django_db
@pytest.mark.parametrize(("rules_version", "sizes"), [(1, [2, 3]), (2, [4, 1])])
def test_a_match_keeps_its_rules_version_for_a_missed_call_and_verifies(
    ann, bob, rules_version, sizes
):
    position = {"hands": [["red-7", "blue-1"], ["green-1", "green-2"]], "discard": ["red-3"]}
    rules = {"uno_call": "automatic", "seven_zero": True}
    match = lobby(ann, "open", position=position, rules=rules)
    Match.objects.update(rules_version=rules_version)
    bob.join(match)

    view = ann.play(match, "red-7", target=1)

    assert [seat["cards"] for seat in view["seats"]] == sizes
    bob.act(match, "resign")
    export = ann.get(f"{url(match)}/export")
    assert export["rules_version"] == rules_version
    verify(export)
