"""The OpenAPI schema and the docs cover the whole API."""

import json
import re
from io import StringIO
from pathlib import Path
from typing import get_args

import pytest
from django.core.management import call_command
from django.test import Client

from games.live.frames import Kind
from games.matches.models.events import EVENTS
from games.rules.moves import MOVE_TYPES
from uno_api.api.errors import PROBLEMS

pytestmark = pytest.mark.django_db
API_PAGE = Path(__file__).parents[3] / "docs" / "api.md"


@pytest.fixture
def schema(client):
    return client.get("/api/v1/openapi.json").json()


def target(schema, reference):
    return schema["components"]["schemas"][reference.rpartition("/")[2]]


def test_the_schema_is_valid_and_generates_with_no_warnings():
    call_command("spectacular", validate=True, fail_on_warn=True, stdout=StringIO())


def test_every_reference_in_the_schema_resolves(schema):
    for reference in re.findall(r'"(#/[^"]+)"', json.dumps(schema)):
        assert target(schema, reference)


def test_the_docs_page_fills_a_request_in_with_its_defaults(schema):
    rules = target(schema, "RulesInput")["properties"]

    assert (rules["hand_size"]["examples"], rules["jump_in"]["examples"]) == ([7], [False])


def test_every_move_has_a_schema_of_its_own(schema):
    moves = [target(schema, option["$ref"]) for option in target(schema, "Move")["oneOf"]]

    assert {kind for move in moves for kind in move["properties"]["type"]["enum"]} == {*MOVE_TYPES}
    assert set(target(schema, "PlayMove")["required"]) == {"type", "card"}


def test_every_event_has_a_schema_of_its_own_and_later_ones_fit_too(schema):
    events = [target(schema, option["$ref"]) for option in target(schema, "Event")["anyOf"]]

    assert [event["properties"]["type"].get("const") for event in events] == [*EVENTS, None]


def test_every_error_is_typed_and_listed_with_a_route(schema):
    codes = target(schema, "Problem")["properties"]["code"]["x-extensible-enum"]
    routes = json.dumps(schema["paths"])

    assert set(codes) == set(PROBLEMS)
    assert [code for code in codes if f"`{code}`" not in routes] == ["method_not_allowed"]


def test_every_message_of_a_stream_has_a_schema_and_a_place_in_the_guide(schema):
    paths = ("", "/matches/{match_id}", "/tournaments/{tournament_id}")
    routes = [schema["paths"][f"/api/v1{path}/stream"] for path in paths]
    answers = [route["get"]["responses"]["200"]["content"] for route in routes]
    kinds = {kind for each in answers for kind in each["text/event-stream"]["schema"]["x-events"]}
    guide = API_PAGE.with_name("clients.md").read_text()

    assert kinds == set(get_args(Kind))
    assert [kind for kind in kinds if f"\n| `{kind}` |" not in guide] == []


def test_enums_in_answers_are_open(schema):
    shapes = schema["components"]["schemas"]

    closed = [name for name, shape in shapes.items() if '"enum"' in json.dumps(shape)]

    assert [name for name in closed if "Input" not in name and not name.endswith("Move")] == [
        "KnownEventType",
        "KnownFeedEntryType",
    ]
    assert "/Known" not in json.dumps(schema)
    assert "LegalMove" not in closed


def test_the_interactive_docs_load_nothing_from_elsewhere():
    client = Client()

    sources = re.findall(r'(?:src|href)="([^"]+)"', client.get("/api/docs").text)

    assert sources
    for source in sources:
        assert source.startswith("/static/")
        assert client.head(source).status_code == 200


def test_the_docs_list_every_event_and_error():
    page = API_PAGE.read_text()

    assert [name for name in EVENTS if f"\n| `{name}` |" not in page] == []
    assert [code for code in PROBLEMS if f"`{code}`" not in page] == []
