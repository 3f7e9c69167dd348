"""Clients that openapi-generator makes for Kotlin, Swift and Dart work with a real server.

It needs `java`, `kotlinc` and `dart` on the PATH, and the jars of Gson, OkHttp and Okio in
`CLASSPATH`, or where Debian puts them.
"""

import json
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from importlib.resources import files
from pathlib import Path

import pytest
from drf_spectacular.generators import SchemaGenerator

from tests.outside.mobile.answers import models_of_routes, real_answers
from tests.outside.mobile.models import faults, kotlin_models, swift_models
from tests.players.accounts.conftest import issuer, trust  # noqa: F401
from tests.support.bad_network import BadNetwork
from tests.support.processes import ROOT, playable

pytestmark = pytest.mark.outside
HERE, EXAMPLES = Path(__file__).with_name("mobile"), ROOT / "examples"
QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms512m", "-Xmx2g"]
DEBIANS = [f"/usr/share/java/{name}.jar" for name in ("gson", "okhttp", "okio")]
JARS = os.environ.get("CLASSPATH") or os.pathsep.join(DEBIANS)
# The default, Moshi, is not among Debian's packages. Only the models' annotations differ.
OPTIONS = {"kotlin": {"serializationLibrary": "gson"}, "dart": {}, "swift6": {}}
UNWANTED = dict.fromkeys(["apiDocs", "modelDocs", "apiTests", "modelTests"], "false")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=400, **options)
    assert done.returncode == 0, (done.stdout + done.stderr)[-8000:]
    return done.stdout


class Clients:
    """All three are generated at once, and Kotlin compiles while other tests run."""

    def __init__(self, folder, background):
        self.folder = folder
        (folder / "schema.json").write_text(json.dumps(SchemaGenerator().get_schema(public=True)))
        for name, options in OPTIONS.items():
            setup = {"generatorName": name, "inputSpec": "schema.json", "outputDir": name}
            setup |= {"additionalProperties": options, "globalProperties": UNWANTED}
            (folder / f"{name}.json").write_text(json.dumps(setup))
        generator = files("openapi_generator_cli") / "openapi-generator.jar"
        setups = [f"{name}.json" for name in OPTIONS]
        batch = ["batch", "--fail-fast", "--threads", "1", *setups]
        run("java", *QUICK_START, "-jar", generator, *batch, cwd=folder)
        self._compiled = background.submit(self._compile_kotlin)
        roots = [file.stem for file in HERE.glob("packages/*.dart")]
        for name in roots:
            shutil.copytree(HERE / "packages", folder / name)
        packages = [{"name": name, "rootUri": f"{name}/"} for name in roots]
        packages.append({"name": "openapi", "rootUri": "dart/lib/"})
        (folder / "packages.json").write_text(
            json.dumps({"configVersion": 2, "packages": packages})
        )

    def _compile_kotlin(self):
        """The generated calls need OkHttp 4, which Debian lacks, so they are left out."""
        client = self.folder / "kotlin/src/main/kotlin/org/openapitools/client"
        sources = [client / "models", client / "infrastructure/Serializer.kt"]
        sources += [*client.glob("infrastructure/*Adapter.kt"), HERE / "Echo.kt"]
        sources.append(EXAMPLES / "kotlin/Play.kt")
        flags = [f"-J{flag}" for flag in QUICK_START]
        jar = self.folder / "client.jar"
        run("kotlinc", *flags, "-nowarn", "-include-runtime", "-cp", JARS, "-d", jar, *sources)
        return jar

    def kotlin(self, main, *arguments):
        path = f"{self._compiled.result()}{os.pathsep}{JARS}"
        return run("java", *QUICK_START, "-cp", path, main, *arguments)

    def dart(self, script, *arguments):
        packages = f"--packages={self.folder / 'packages.json'}"
        return run("dart", "--enable-asserts", packages, script, *arguments)

    def echo(self, language, program, answers):
        given, written = self.folder / "answers.json", self.folder / "echo.json"
        given.write_text(json.dumps(answers))
        language(program, given, written)
        return json.loads(written.read_text())


@pytest.fixture(scope="module")
def clients(tmp_path_factory):
    with ThreadPoolExecutor() as background:
        yield Clients(tmp_path_factory.mktemp("clients"), background)


@pytest.fixture(scope="module")
def server():
    with playable("embedded") as site:
        yield site.servers[0]


def test_dart_changes_only_what_it_sets(clients, server):
    told = clients.dart(HERE / "unset.dart", server.url)

    assert told.splitlines() == ["Ann UTC", "[] true", "waiting", "red-1"]


@pytest.mark.django_db
def test_every_routes_answers_fit_the_models(clients, clock, issuer):  # noqa: F811
    found = real_answers(clock, issuer)
    assert set(models_of_routes()) == {name for name, model, _ in found if model != "Problem"}
    novelty = {"type": "novelty", "seq": 1, "at": "2030-03-01T12:00:00Z", "move": 1, "how": "new"}
    args = {"name": "x", "known": ["a", "b"], "places": [1, 2], "days": 1.5, "most": 3, "no": None}
    cause = {"field": "body", "code": "novelty", "args": args, "detail": "No."}
    problem = next(one for _, model, one in found if model == "Problem") | {"errors": [cause]}
    answers = [("Event", novelty), ("Problem", problem), *(each[1:] for each in found)]

    for models in (
        swift_models(clients.folder / "swift6"),
        kotlin_models(clients.folder / "kotlin"),
    ):
        assert {
            fault for name, one in answers for fault in faults(models, name, one, name)
        } == set()
        assert "Event.seq is required" in faults(models, "Event", {"type": "passed"}, "")
    # `export` is a reserved word in Dart.
    in_dart = [("ModelExport" if name == "Export" else name, one) for name, one in answers]
    for echoes in (
        clients.echo(clients.dart, HERE / "echo.dart", in_dart),
        clients.echo(clients.kotlin, "Echo", answers),
    ):
        for (_, answer), echo in zip(answers, echoes, strict=True):
            assert _content(echo) == _content(answer)


def _content(value):
    """Drop what a model cannot tell from a missing field, and read times in any spelling."""
    if isinstance(value, dict):
        return {name: _content(one) for name, one in value.items() if one not in (None, [], {})}
    if isinstance(value, list):
        return [_content(item) for item in value]
    is_time = isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:.]+Z", value)
    return datetime.fromisoformat(value) if is_time else value


@pytest.mark.parametrize("language", ["dart", "kotlin"])
def test_the_example_plays_a_match_on_a_bad_network(clients, server, language):
    program = {"dart": EXAMPLES / "dart/play.dart", "kotlin": "PlayKt"}[language]
    guest = server.client.guest()
    other = guest.create(visibility="public")

    with BadNetwork(server) as network:
        *story, result = getattr(clients, language)(program, network.url).splitlines()

    winner, match_id = re.fullmatch(r"Seat (\d) won match (\S+)\.", result).groups()
    view = server.client.get(f"/matches/{match_id}")
    assert view["result"]["winners"] == [int(winner)]
    assert [int(line.partition(".")[0]) for line in story] == list(range(1, view["version"] + 1))
    running = server.client.get("/lobby?status=active")["results"]
    guest.post(f"/matches/{other['id']}/resign")
    assert [one["id"] for one in running] == [other["id"]], "A repeat made a second match."
    assert min(network.seen[kind] for kind in (b"matches", b"socket")) > 2
