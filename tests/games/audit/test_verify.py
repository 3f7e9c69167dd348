"""`uno-api verify`, and the entropy that it accounts for."""

import json
import subprocess
import sys
from copy import deepcopy
from io import StringIO
from pathlib import Path
from random import Random

import pytest
from django.core.management import CommandError, call_command

from games.audit import AuditError
from games.audit.reading import read_exports
from games.audit.verifying import verify
from games.models import Match
from games.rules.editions.original import CARDS
from tests.support.people import lobby, table, url
from tests.support.random_matches import random_match

# Written by the release that brought in format version 1. Every later one must verify it.
KEPT = Path(__file__).parent / "export-v1.json"


def leaves(node, path=()):
    if isinstance(node, dict | list):
        for key, value in node.items() if isinstance(node, dict) else enumerate(node):
            yield from leaves(value, (*path, key))
    else:
        yield path, node


def changed(export, path, value):
    export = node = deepcopy(export)
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = value
    return export


def holds(export):
    try:
        verify(export)
    except AuditError:
        return False
    return True


def forgeries(export, dice):
    """For each kind of thing, all the ways found to change one of them."""
    found = {"card": [], "move": [], "score": [], "entropy": [], "seed": [], "who": []}
    for path, value in leaves(export):
        if path[0] in ("seed", "seed_hash"):
            found["seed"].append((path, f"{int(value, 16) ^ 1:064x}"))
        elif path[-1] == "entropy":
            found["entropy"].append((path, f"{value}!"))
        elif value in CARDS:
            found["card"].append((path, dice.choice([card for card in CARDS if card != value])))
        elif {"score", "scores", "points"} & set(path):
            found["score"].append((path, value + 1))
        elif path[-2:] == ("player", "id") or path[-1] == "actor":
            found["who"].append((path, "someone"))
        elif path[-1] in ("round", "move") or (path[-1] == "seat" and len(path) == 3):
            found["who"].append((path, (value or 0) + 1))
        elif path[-2:] == ("input", "type"):
            found["move"].append((path, "draw" if value != "draw" else "pass"))
        elif path[-2:] == ("input", "uno"):
            found["move"].append((path, False))
    return found


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(10, 22))
def test_an_export_holds_and_does_not_with_one_thing_changed(clock, ann, bob, seed):
    match = random_match(clock, [ann, bob], seed)
    export, dice = ann.get(f"{url(match)}/export"), Random(seed)

    verify(export)
    assert ann.request("GET", f"{url(match)}/transcript").text.count("\nRound ") >= 1

    for kind, ways in forgeries(export, dice).items():
        assert ways, kind
        for path, value in dice.sample(ways, min(8, len(ways))):
            assert not holds(changed(export, path, value)), path


@pytest.mark.django_db
def test_a_match_from_a_position_holds(ann, bob):
    match = table(ann, bob, hands=["red-5", "wild"], rules={"max_rounds": 1})
    ann.play(match, "red-5", color="blue", target=1, uno=True)

    export = ann.get(f"{url(match)}/export")

    verify(export)
    assert export["moves"][-1]["input"] == {"type": "play", "card": "red-5"}


@pytest.mark.django_db
def test_any_players_entropy_changes_the_deal_and_goes_with_a_freed_seat(ann, bob, cat):
    def deal(*steps):
        match = lobby(ann, "open", auto_start=False, visibility="public")
        Match.objects.filter(pk=match["id"]).update(seed="00" * 32)
        for person, action, entropy in steps:
            person.act(match, action, **({"entropy": entropy} if entropy else {}))
        return tuple(ann.view(match)["you"]["hand"])

    joins, starts = (bob, "join", None), (ann, "start", None)
    plain, by_ann = deal(joins, starts), deal(joins, (ann, "start", "x"))

    assert len({plain, by_ann, deal((bob, "join", "x"), starts)}) == 3
    assert deal(joins, (ann, "join", "x"), starts) == by_ann
    assert deal((cat, "join", "x"), (cat, "leave", None), joins, starts) == plain


def run(tmp_path, content):
    file = tmp_path / "match.json"
    file.write_bytes(content)
    output = StringIO()
    call_command("verify", str(file), stdout=output)
    return output.getvalue()


def test_the_command_needs_no_settings_and_says_by_its_status_whether_a_file_holds(tmp_path):
    command = [str(Path(sys.executable).with_name("uno-api")), "verify", "-"]
    alone = {"HOME": str(tmp_path), "DATABASE_URL": "nonsense"}
    forged = changed(json.loads(KEPT.read_text()), ("seed",), "00" * 32)
    unplayable = changed(json.loads(KEPT.read_text()), ("rules", "hand_size"), 11)

    good, bad, refused = (
        subprocess.run(command, input=text, env=alone, capture_output=True, text=True)
        for text in (KEPT.read_text(), json.dumps(forged), json.dumps(unplayable))
    )

    assert (good.returncode, good.stdout[:9], good.stderr) == (0, "Verified:", "")
    assert (bad.returncode, bad.stdout) == (1, "")
    assert "seed_hash" in bad.stderr
    assert refused.stderr.startswith('CommandError: The match is against the rules: "hand_size: ')
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_holds_however_it_was_saved_again(tmp_path, encoding):
    text = json.dumps(json.loads(KEPT.read_text()), indent=2, sort_keys=True, ensure_ascii=False)

    assert run(tmp_path, text.replace("\n", "\r\n").encode(encoding)).startswith("Verified")


def test_a_file_holds_with_its_whole_numbers_written_as_decimals(tmp_path):
    export = json.loads(KEPT.read_text(), parse_int=float)

    assert run(tmp_path, json.dumps(export).encode()).startswith("Verified")


def test_the_winner_cannot_be_changed_by_swapping_the_players():
    export = json.loads(KEPT.read_text())
    first, second = export["seats"][:2]
    first["player"], second["player"] = second["player"], first["player"]

    with pytest.raises(AuditError, match="seat 0"):
        verify(export)


def test_a_file_that_is_cut_anywhere_is_called_truncated():
    content = json.dumps(json.loads(KEPT.read_text()), ensure_ascii=False).encode()

    for end in [*range(1, 1500), len(content) - 1]:
        with pytest.raises(AuditError, match="truncated"):
            list(read_exports(content[:end]))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"<html>", "not JSON"),
        (b"[]", "no match export"),
        (b"[" * 100_000, "too deep"),
        (b'{"format": "uno-api-match", "version": 2}', "version is 2"),
        (b'{"seed": "a", "seed": "b"}', "given twice"),
        (b'{"format": "uno-api-unfinished-match"}', "No match in this file has finished"),
    ],
)
def test_a_file_that_is_no_export_gets_its_cause(tmp_path, content, cause):
    with pytest.raises(CommandError, match=cause):
        run(tmp_path, content)


def test_a_bulk_export_is_checked_match_by_match(tmp_path):
    export = json.loads(KEPT.read_text())
    lines = [export, {"format": "uno-api-unfinished-match"}, export]
    cut = export | {"moves": export["moves"][:-1]}

    assert run(tmp_path, "\n".join(map(json.dumps, lines)).encode()).count("Verified") == 2
    with pytest.raises(CommandError, match=r"Match 4 in the file.*stop before"):
        run(tmp_path, "\n".join(map(json.dumps, [*lines, cut])).encode())


def test_no_wrong_value_anywhere_crashes_the_check():
    export, dice = json.loads(KEPT.read_text()), Random(0)
    paths = [path for path, _ in leaves(export)]
    places = [path for path in paths if path[0] != "moves"] + dice.sample(paths, 150)
    refused = 0

    for path in places:
        junk = dice.choice([None, -1, 99, 1.5, "x", [], {}, [[]]])
        place = path[: dice.randint(max(1, len(path) - 1), len(path))]
        refused += not holds(changed(export, place, junk))

    assert refused > len(places) / 2
