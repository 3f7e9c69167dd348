"""What holds for every route."""

import pytest
from django.db import OperationalError, connection, connections
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.test import Client

from games.models import Match
from tests.support.contract import check_answer
from tests.support.people import url
from uno_api import __version__

pytestmark = pytest.mark.django_db
ORIGIN = {"Origin": "https://client.example"}


def problem(response):
    assert response["Content-Type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    assert response.json()["detail"]
    return response.status_code, response.json()["code"]


@pytest.mark.parametrize("path", ["/nowhere", "/api/v2/me", "/api/v1/me//", "/static/none.js"])
def test_an_unknown_route_is_a_problem_even_to_a_browser(client, path):
    assert problem(client.get(path, headers={"Accept": "text/html"})) == (404, "not_found")


@pytest.mark.parametrize("path", ["/api/v1/meta", "/healthz", "/api/docs", "/api/v1/openapi.json"])
def test_a_wrong_method_is_a_problem_that_lists_the_right_ones(client, path):
    response = client.put(path)

    assert problem(response) == (405, "method_not_allowed")
    assert "GET" in response["Allow"]


def test_a_body_may_fill_64_kb_and_no_more(stranger):
    assert stranger.post("/players", b"{}".ljust(65_536))
    assert problem(stranger.request("POST", "/players", b"{}".ljust(65_537))) == (413, "too_large")


def test_a_fault_of_ours_is_a_problem_that_gives_nothing_away(ann):
    path = f"/api/v1{url(ann.create(visibility='public'))}"
    Match.objects.update(state={})

    response = Client(raise_request_exception=False).get(path, headers=ORIGIN)

    assert problem(response) == (500, "server_error")
    assert b"KeyError" not in response.content
    assert response["Access-Control-Allow-Origin"] == "*"
    check_answer("GET", path, response)


@pytest.fixture
def _database_gone(ann, tmp_path):
    working = connections["default"]
    gone = {"NAME": str(tmp_path / "no folder" / "uno.sqlite3"), "OPTIONS": {}}
    connections["default"] = DatabaseWrapper(connection.settings_dict | gone)
    yield
    connections["default"] = working


@pytest.mark.usefixtures("_database_gone")
def test_without_its_database_the_server_is_alive_but_unavailable(client, ann, stranger):
    assert client.get("/healthz").status_code == 200
    for response in (
        client.get("/readyz"),
        ann.request("POST", "/matches"),
        stranger.request("POST", "/players"),
    ):
        assert problem(response) == (503, "unavailable")
        assert int(response["Retry-After"]) > 0


def test_a_database_that_goes_while_an_answer_is_rendered_is_unavailable(ann, bob):
    ann.ok("PUT", f"/me/blocks/{bob.id}")

    def lose_it_at_the_blocks(execute, sql, *rest):
        if "games_block" in sql:
            raise OperationalError("The connection is lost.")
        return execute(sql, *rest)

    with connection.execute_wrapper(lose_it_at_the_blocks):
        assert problem(ann.request("GET", "/me")) == (503, "unavailable")


def test_with_its_database_the_server_is_ready(client):
    assert client.get("/readyz").status_code == 200


def test_a_trailing_slash_makes_no_difference(ann):
    match = ann.post("/matches/")

    assert ann.get(f"{url(match)}/events/") == ann.get(f"{url(match)}/events")


@pytest.mark.parametrize(
    "label", ["application/x-www-form-urlencoded", "multipart/form-data", "text/plain", ""]
)
def test_a_body_is_json_whatever_it_is_labelled(client, label):
    body = '{"display_name": "a+b=c&d é"}'.encode()

    response = client.generic("POST", "/api/v1/players", body, label)

    assert response.json()["player"]["display_name"] == "a+b=c&d é"


def test_a_browser_may_send_the_apis_headers_from_any_origin(client):
    asked = ORIGIN | {"Access-Control-Request-Method": "PATCH"}

    response = client.options("/api/v1/me", headers=asked)

    assert (response.status_code, response["Access-Control-Allow-Origin"]) == (200, "*")
    assert "PATCH" in response["Access-Control-Allow-Methods"]
    for name in ("authorization", "content-type", "idempotency-key", "if-none-match"):
        assert name in response["Access-Control-Allow-Headers"]


def test_a_browser_may_read_errors_and_the_apis_headers(stranger):
    for body in (b"{}", b"{", b" " * 70_000):
        response = stranger.request("POST", "/players", body, ORIGIN)

        assert response["Access-Control-Allow-Origin"] == "*"
        assert set(response["Access-Control-Expose-Headers"].split(", ")) >= {
            *("Date", "ETag", "Location", "Preference-Applied", "Retry-After", "X-Request-ID")
        }


def test_a_token_is_neither_cached_nor_set_as_a_cookie(stranger):
    response = stranger.request("POST", "/players")

    assert response["Cache-Control"] == "no-store"
    assert not response.cookies


@pytest.mark.parametrize("limited", [True, False])
def test_meta_gives_the_version_the_limits_and_the_features_that_are_on(
    stranger, settings, limited
):
    settings.RATE_LIMITS = limited

    meta = stranger.get("/meta")

    assert meta["version"] == __version__
    assert (meta["limits"]["body_bytes"], meta["limits"]["page_size"]) == (65_536, 500)
    assert ("rate_limits" in meta["features"]) == bool(meta["limits"]["rates"]) == limited
