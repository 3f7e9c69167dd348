"""What only a real HTTP server shows: uploads, static files and the README's curl."""

import json
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPResponse

import pytest

from games.rules.editions import EDITIONS
from tests.support.processes import PATIENCE, ROOT, playable

LIMIT = 64 * 1024


@pytest.fixture(scope="module")
def site():
    with playable("embedded", UNO_RATE_LIMITS="on") as running:
        yield running


@pytest.fixture
def http(site):
    return site.servers[0].client.http


def in_chunks(body):
    return (body[start : start + 1000] for start in range(0, len(body), 1000))


@pytest.mark.parametrize("framed", [bytes, in_chunks])
def test_a_body_of_64_kb_is_read_to_its_end(http, framed):
    body = b'{"display_name": "Ann"}'.rjust(LIMIT)

    answer = http.post("/api/v1/players", content=framed(body))

    assert answer.status_code == 201
    assert answer.json()["player"]["display_name"] == "Ann"


@pytest.mark.parametrize("framed", [bytes, in_chunks])
@pytest.mark.parametrize("size", [LIMIT + 1, 50 * LIMIT])
def test_a_larger_body_gets_413(http, framed, size):
    answer = http.post("/api/v1/players", content=framed(b"{}".rjust(size)))

    assert answer.status_code == 413
    assert answer.headers["Content-Type"] == "application/problem+json"
    assert answer.json()["code"] == "too_large"
    assert http.get("/healthz").status_code == 200


def offering_http2(name, *, chunked=False, connection=b"Upgrade, HTTP2-Settings"):
    """Give the head and body of a sign-up as Java's HttpClient and `curl --http2` send it."""
    body = json.dumps({"display_name": name}).encode().rjust(6000)
    framing = b"Transfer-Encoding: chunked" if chunked else b"Content-Length: %d" % len(body)
    if chunked:
        body = b"".join(b"%x\r\n%b\r\n" % (len(part), part) for part in [*in_chunks(body), b""])
    return (
        b"POST /api/v1/players HTTP/1.1\r\nHost: uno\r\nConnection: %b\r\nUpgrade: h2c\r\n"
        b"HTTP2-Settings: AAMAAABkAAQCAAAAAAIAAAAA\r\n%b\r\n\r\n" % (connection, framing)
    ), body


@pytest.fixture
def line(http):
    with socket.create_connection((http.base_url.host, http.base_url.port), PATIENCE) as line:
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        yield line


@pytest.mark.parametrize("chunked", [False, True], ids=["with a length", "chunked"])
def test_a_request_that_offers_http2_keeps_its_body_however_it_is_split(line, chunked):
    head, body = offering_http2("Ann", chunked=chunked)

    for packets in ([head + body], [head, body], [head[:-1], head[-1:] + body[:9], body[9:]]):
        for packet in packets:
            line.sendall(packet)
            time.sleep(0.03)
        with closing(HTTPResponse(line)) as answer:
            answer.begin()
            assert (answer.version, answer.status) == (11, 201)
            assert json.load(answer)["player"]["display_name"] == "Ann"


def test_pipelined_requests_that_offer_http2_each_keep_their_body(line):
    last = offering_http2("Bob", connection=b"Upgrade, close")

    line.sendall(b"".join([*offering_http2("Ann", chunked=True), *last]))

    with line.makefile("rb") as answers:
        assert re.findall(rb'"display_name": ?"(\w+)"', answers.read()) == [b"Ann", b"Bob"]


@pytest.mark.parametrize("charset", ["charset=hex", "charset*=nonsense''%41"])
def test_an_odd_charset_in_the_content_type_is_ignored(http, charset):
    label = {"Content-Type": f"application/json; {charset}"}

    assert http.get("/api/v1/meta?_=1", headers=label).status_code == 200
    assert http.get("/admin/login/?_=1", headers=label).status_code == 200


def test_a_header_with_underscores_cannot_pose_as_another(site, http):
    ann = site.servers[0].client.guest()
    match = ann.create(seats=[{"kind": "me"}, {"kind": "open"}])
    path, signed = f"/api/v1/matches/{match['id']}", {"Authorization": f"Bearer {ann.token}"}
    tag = http.get(path, headers=signed).headers["ETag"]

    assert http.get(path, headers=signed | {"If-None-Match": tag}).status_code == 304
    assert http.get(path, headers=signed | {"If_None_Match": tag}).status_code == 200


def test_the_first_requests_to_a_new_server_may_all_come_at_once(embedded_site):
    http = embedded_site.serve().client.http
    paths = [f"/api/v1/rules?edition={name}" for name in EDITIONS] + ["/api/v1/openapi.json"] * 4

    with ThreadPoolExecutor(len(paths)) as threads:
        assert {answer.status_code for answer in threads.map(http.get, paths)} == {200}


def test_the_interactive_docs_load_from_the_server_alone(http):
    page = http.get("/api/docs")

    assert page.status_code == 200
    assert not re.search(r"https?://", page.text)
    files = re.findall(r'(?:src|href)="([^"]+)"', page.text)
    assert {file.rpartition(".")[2] for file in files} >= {"js", "css"}
    for file in files:
        assert file.startswith("/static/")
        assert http.get(file).status_code == 200
    assert "/api/v1/openapi.json" in page.text
    assert http.get("/api/v1/openapi.json").json()["paths"]


def test_the_readme_plays_a_first_move(site):
    readme = (ROOT / "README.md").read_text()
    section = readme.split("\n## Play a first move\n")[1].split("\n## ")[0]
    script = "".join(re.findall(r"```sh\n(.*?)```", section, re.DOTALL))
    assert "localhost:8000" in script
    script = script.replace("localhost:8000", site.servers[0].url.removeprefix("http://"))

    status, output = site.run("bash", "-euo", "pipefail", "-c", script)

    assert status == 0, output
    assert json.loads(output.splitlines()[-1])["events"]
