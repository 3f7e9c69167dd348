"""The wheel and the git URL, each installed away from the checkout and played through."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.journeys.scenes import ME
from tests.support.client import plain_move
from tests.support.processes import ROOT, embedded, wait_for

pytestmark = pytest.mark.outside
UV = Path(sys.executable).with_name("uv")


def uv(*arguments):
    subprocess.run([UV, "--quiet", *arguments], cwd=ROOT, check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_server_plays_a_match_and_serves_the_web_client(tmp_path, source):
    package = f"uno-api @ git+{ROOT.as_uri()}"
    if source == "wheel":
        uv("build", "--wheel", "--out-dir", tmp_path)
        [package] = tmp_path.glob("*.whl")
    pins, environment = tmp_path / "pins.txt", tmp_path / "environment"
    uv("export", "--frozen", "--no-emit-project", "--no-hashes", "--output-file", pins)
    uv("venv", "--python", sys.executable, environment)
    uv("pip", "install", "--python", environment, "--constraint", pins, package)
    command = str(environment / "bin" / "uno-api")

    with embedded() as site:
        port = site.free_port()
        client = site.start_server([command, "serve", "--port", str(port)], port).client
        ann = client.guest()
        view = ann.create(
            seats=[ME, {"kind": "bot", "level": "strong"}],
            rules={"max_rounds": 1, "hand_size": 2},
            clock={"catch_seconds": 0},
        )

        def my_turn_or_the_end():
            seen = ann.view(view)
            return seen if seen["round"]["to_move"] != 1 else None

        while move := plain_move(wait_for(my_turn_or_the_end, "a turn", every=0.01)):
            ann.move(view, move)
        export = ann.request("GET", f"/matches/{view['id']}/export")
        (site.folder / "match.json").write_bytes(export.content)
        assert site.run(command, "verify", "match.json")[0] == 0

        for path in ("/words.json", "/api/v1/rules"):
            german = client.http.get(path, headers={"Accept-Language": "de"})
            assert german.headers["Content-Language"] == "de"
            assert "Karte" in german.text

        page = client.http.get("/")
        assert re.search(r'<script[^>]+type="module"', page.text)
        web = ROOT / "uno_api" / "web"
        files = [file for file in web.rglob("*") if file.suffix in (".js", ".css", ".svg")]
        assert files
        for file in files:
            assert client.http.get(f"/{file.relative_to(web)}").status_code == 200, file
        for path in ("/api/docs", "/admin/login/", "/api/v1/links/verify?token=none"):
            assert "<html" in client.http.get(path).text
