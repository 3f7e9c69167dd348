"""Bad input gets a 4xx that names the cause, and never a 500."""

import json
from copy import deepcopy
from urllib.parse import quote

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.people import fields, table, url

pytestmark = pytest.mark.django_db

ACCOUNT = {"username": "dan", "password": "long enough", "email": "d@a.io", "display_name": "D"}
SETUP = {
    "seats": [{"kind": "me"}, {"kind": "bot", "level": "easy"}],
    "rules": {"target_score": 9, "max_rounds": 1, "hand_size": 2, "opening_wild": "dealer"},
    "clock": {"turn_seconds": 9, "max_timeouts": 1, "catch_seconds": 1, "break_seconds": 1},
    "visibility": "public",
    "auto_start": True,
    "position": {
        "hands": [["red-1"], ["red-2"]],
        "discard": ["wild"],
        "draw": ["red-3"],
        "color": "red",
        "rest": "out",
        "to_move": 0,
        "direction": 1,
        "dealer": 0,
        "scores": [0, 0],
    },
}
MOVE = {"type": "play", "card": "wild", "color": "red", "target": 1, "uno": True}
# Every route that reads a body, with a body that is well formed.
ROUTES = {
    "POST /players": ACCOUNT,
    "POST /tokens": {"username": "ann", "password": "correct horse"},
    "PATCH /me": ACCOUNT,
    "POST /matches": SETUP,
    "POST {}/moves": MOVE | {"expected_turn": 0},
    "POST {}/join": {"code": "abc", "seat": 1},
    "POST {}/leave": {},
    "POST {}/start": {},
    "POST {}/resign": {},
}
BROKEN = [
    (b'{"a": ', "not valid JSON"),
    (b"a=1&b=2", "not valid JSON"),
    (b"{} {}", "not valid JSON"),
    (b"\xef\xbb\xbf", "not valid JSON"),
    (b'{"a": NaN}', "NaN"),
    (b'{"a": "\xff"}', "UTF-8"),
    (b'{"a": %b}' % (b"9" * 5000), "too many digits"),
    (b"[]", "object"),
    (b"null", "object"),
    (b'{"a": 1, "a": 2}', "twice"),
    (b'{"a": "\\u0000"}', "NUL"),
    (b'{"a": "\\ud800"}', "surrogate"),
    (b'{"a": "\xed\xa0\x80"}', "surrogate"),
    (b'{"\\u0000\\ud800": 1}', "Unknown field"),
    (b'{"colour": "red"}', "colour"),
    (b'{"non_field_errors": 1}', "non_field_errors"),
    (b"[" * 60_000, "nested"),
    (b'{"a":' * 100 + b"1" + b"}" * 100, "nested"),
]


@pytest.fixture
def match(ann):
    return table(ann, "easy", hands=["wild red-1", "red-2"])


def address(route, match):
    return route.format(url(match)).split()


def places(value, path=()):
    """Each path into a body, with the value that is there."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key), item
            yield from places(item, (*path, key))


def replaced(body, path, value):
    body = inner = deepcopy(body)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    return body


@pytest.mark.parametrize("route", ROUTES)
def test_a_broken_body_is_refused_with_its_cause(ann, match, route):
    for body, cause in BROKEN:
        problem = ann.refused(*address(route, match), body)

        assert fields(problem)
        assert cause in problem["detail"], body[:40]


@pytest.mark.parametrize("route", [route for route, body in ROUTES.items() if body])
def test_a_wrong_type_or_a_huge_number_is_refused_with_its_field(ann, match, route):
    wrong = {
        str: ["7", "[]"],
        int: ['"1"', "true", "1e999", "-1e999", "1e300", "9" * 4000],
        bool: ["1", '"true"'],
        list: ['"red-1"', "{}"],
        dict: ["[]", "7"],
    }
    for path, value in places(ROUTES[route]):
        template = json.dumps(replaced(ROUTES[route], path, "HERE"))
        for text in wrong[type(value)]:
            body = template.replace('"HERE"', text).encode()
            problem = ann.refused(*address(route, match), body)
            assert fields(problem) == [".".join(map(str, path))], text[:9]


def test_an_unknown_card_colour_or_move_is_named(ann, match):
    for field, name in [("card", "red-10"), ("color", "brown"), ("type", "dance")]:
        problem = ann.refused("POST", f"{url(match)}/moves", MOVE | {field: name})

        assert fields(problem) == [field]
        assert name in problem["detail"]


def test_a_move_needs_a_type_and_a_play_needs_a_card(ann, match):
    assert fields(ann.refused("POST", f"{url(match)}/moves")) == ["type"]
    assert fields(ann.refused("POST", f"{url(match)}/moves", {"type": "play"})) == ["card"]


def test_a_byte_order_mark_before_good_json_is_ignored(ann):
    body = b'\xef\xbb\xbf{"display_name": "Ann"}'

    assert ann.ok("PATCH", "/me", body)["display_name"] == "Ann"


ODD = ["%00", "%ED%A0%80", "%FF", "1e999", "-1", "9" * 5000, "%0A1%0A2"]


def test_an_odd_id_or_code_in_the_path_is_not_found(ann):
    for odd in ODD:
        for path in (f"/matches/{odd}", f"/matches/{odd}/events", f"/invites/{odd}", f"/{odd}"):
            assert ann.refused("GET", path)["code"] == "not_found"
        assert ann.refusal({"id": odd}, "join") == "not_found"


def test_an_odd_query_parameter_is_named(ann, match):
    events = f"{url(match)}/events"
    for path, names in [("/matches", "status limit cursor"), (events, "after limit")]:
        for name in names.split():
            for odd in ODD:
                assert fields(ann.refused("GET", f"{path}?{name}={odd}")) == [name]


def test_too_many_query_parameters_are_refused(ann):
    assert fields(ann.refused("GET", "/matches?" + "a=1&" * 2000)) == ["request"]


def test_the_schema_and_its_page_ignore_odd_parameters(client):
    for path in ("/api/v1/openapi.json", "/api/docs"):
        assert client.get(f"{path}?version=a%0Ab%00&lang=%00&format=%FF").status_code == 200


@pytest.mark.parametrize("odd", ["\x00", "\xed\xa0\x80", "http://[", "9" * 5000], ids=range(4))
def test_an_odd_header_is_refused_or_ignored(ann, match, odd):
    events = f"{url(match)}/events?limit=1"

    def status(header, path=events, value=odd):
        return ann.request("GET", path, headers={header: value}).status_code

    assert status("Authorization", value=f"Bearer {odd}") == 401
    assert status("Host") in (200, 400)
    assert status("Origin") == status("Accept") == status("If-None-Match", url(match)) == 200


TEXT = st.text(st.characters(exclude_categories=()) | st.sampled_from("\x00\ud800 -"), max_size=9)
WORDS = st.sampled_from(["", "me", "invite", "bot", "ann", "wild-draw4", "red", "catch", "draw"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 11) | st.integers() | st.floats() | TEXT | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=4,
)
PLACES = [(route, path) for route, body in ROUTES.items() for path, _ in places(body)]
SEEDED = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)


@settings(SEEDED, max_examples=150)
@given(place=st.sampled_from(PLACES), value=JSON)
def test_no_value_anywhere_in_a_body_is_a_server_error(ann, match, place, value):
    route, path = place
    with transaction.atomic():
        response = ann.request(*address(route, match), replaced(ROUTES[route], path, value))
        transaction.set_rollback(True)

    assert response.status_code < 500


@settings(SEEDED, max_examples=40)
@given(noise=st.binary(max_size=20))
def test_no_bytes_as_a_body_an_id_or_a_cursor_are_a_server_error(ann, noise):
    assert ann.request("PATCH", "/me", noise).status_code < 500
    assert ann.request("GET", f"/invites/{quote(noise)}").status_code < 500
    assert ann.request("GET", f"/matches?cursor={quote(noise)}").status_code < 500


BOT = {"kind": "bot"}
CAUSES = [
    ("PATCH /me", {"username": "a" * 31}, "max_length", {"max_length": 30}),
    ("PATCH /me", {"username": "a"}, "min_length", {"min_length": 2}),
    ("PATCH /me", {"username": ""}, "blank", {}),
    ("PATCH /me", {"email": "ann"}, "not_an_address", {}),
    ("POST /matches", {"seats": [BOT]}, "min_length", {"min_length": 2}),
    ("POST /matches", {"seats": [BOT] * 11}, "max_length", {"max_length": 10}),
    ("POST /matches", {"seats": [BOT, None]}, "null", {}),
    ("POST /matches", {"seats": [BOT, {}]}, "required", {}),
    ("POST /matches", {"seats": [BOT, 7]}, "not_a_dict", {}),
    ("POST /matches", {"seats": 7}, "not_a_list", {}),
    ("POST /matches", {"position": {"hands": [], "scores": [-1]}}, "min_value", {"min_value": 0}),
    ("POST /matches", {"position": {"hands": [["red"]]}}, "unknown_name", {"given": "red"}),
    (
        "POST /matches",
        {"clock": {"bot_seconds": 11}},
        "out_of_range",
        {"min_value": 0, "max_value": 10},
    ),
    ("POST /me/webhooks", {"url": "https://ann:secret@example.com"}, "url_with_credentials", {}),
    ("GET /lobby?limit=501", None, "max_value", {"max_value": 500}),
    ("GET /lobby?limit=x", None, "not_a_whole_number", {}),
    ("GET /lobby?rated=x", None, "not_a_boolean", {}),
    ("GET /lobby?rules=x", None, "unknown_name", {"given": "x", "known": ["standard", "custom"]}),
]


def test_a_wrong_field_has_a_cause_and_arguments(ann):
    for route, body, code, args in CAUSES:
        [error] = ann.refused(*route.split(), body)["errors"]

        assert (error["code"], error["args"]) == (code, args), (route, body)


def test_a_bound_counts_characters_in_a_text_and_elements_in_a_list(ann):
    text = ann.refused("PATCH", "/me", {"username": "a"})
    items = ann.refused("POST", "/matches", {"seats": [BOT]})

    assert text["detail"] == "username: Ensure this field has at least 2 characters."
    assert items["detail"] == "seats: Ensure this field has at least 2 elements."
