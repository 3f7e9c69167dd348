"""docker-compose.yml, checked with no Docker engine: its commands run as plain processes."""

from urllib.parse import urlsplit

import psycopg
import pytest
import yaml

from tests.chaos.postgres import start_postgres
from tests.journeys.scenes import assert_a_bot_answers
from tests.support.processes import ROOT, Worker, wait_for

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
SERVER, WORKER = SERVICES["server"], SERVICES["worker"]


def test_every_service_is_checked_and_only_the_server_is_published():
    assert set(SERVICES) == {"postgres", "redis", "server", "worker"}
    assert all(service["healthcheck"]["test"] for service in SERVICES.values())
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["server"]
    assert SERVICES["postgres"]["volumes"]


def test_the_server_is_published_on_loopback_unless_the_operator_says_otherwise():
    assert SERVER["ports"] == ["${BIND:-127.0.0.1}:${PORT:-8000}:8000"]


def test_server_and_worker_share_the_folder_that_holds_the_secret_key():
    assert SERVER["environment"] == WORKER["environment"]
    assert not SERVER["environment"]["UNO_SECRET_KEY"]
    assert SERVER["volumes"] == WORKER["volumes"]
    assert SERVER["volumes"] == [f"data:{SERVER['environment']['UNO_DATA_DIR']}"]


@pytest.mark.services
def test_the_database_url_migrates_an_empty_database_with_any_password(embedded_site):
    site, password = embedded_site, "a/b#c?d@e%41"
    postgres = start_postgres(site)
    with psycopg.connect(postgres.url, autocommit=True) as admin:
        admin.execute("CREATE DATABASE uno")
        admin.execute(f"ALTER ROLE uno PASSWORD '{password}'")
        [rules] = site.folder.glob("postgres-*/pg_hba.conf")
        rules.write_text("host all all 127.0.0.1/32 scram-sha-256")
        admin.execute("SELECT pg_reload_conf()")
    variables = {
        name: value.replace("${POSTGRES_PASSWORD:-uno}", password).replace(
            "postgres:5432", urlsplit(postgres.url).netloc.partition("@")[2]
        )
        for name, value in SERVER["environment"].items()
        if name in ("DATABASE_URL", "PGPASSWORD")
    }

    site.command("migrate", "games", "0002", **variables)
    assert "[X]" in site.command("showmigrations", "games", **variables)
    with pytest.raises(psycopg.OperationalError, match="password"):
        psycopg.connect(variables["DATABASE_URL"].partition("?")[0], password="another")


@pytest.mark.services
def test_the_log_of_postgres_does_not_quote_a_refused_row(embedded_site):
    program, *options = SERVICES["postgres"]["command"]
    assert program == "postgres"
    postgres = start_postgres(embedded_site, *options)

    with psycopg.connect(postgres.url, autocommit=True) as database:
        database.execute("CREATE TABLE deals (seed text CONSTRAINT planted CHECK (seed = ''))")
        with pytest.raises(psycopg.errors.CheckViolation, match="hidden-seed"):
            database.execute("INSERT INTO deals VALUES (%s)", ["hidden-seed"])
    postgres.stop()

    assert 'violates check constraint "planted"' in postgres.log
    assert "hidden-seed" not in postgres.log


@pytest.mark.services
def test_the_commands_and_health_checks_work(production_site):
    site, port = production_site, production_site.free_port()
    # The site has its own value for each variable that the file sets.
    given = {name for name, value in SERVER["environment"].items() if value}
    assert given - {"PGPASSWORD"} <= set(site.environment)

    def local(command):
        return [word.replace("0.0.0.0", "127.0.0.1").replace("8000", str(port)) for word in command]

    def healthy(service):
        kind, *check = service["healthcheck"]["test"]
        shell = {"CMD": [], "CMD-SHELL": ["sh", "-c"]}[kind]
        return site.run(*shell, *local(check))[0] == 0

    assert not healthy(SERVER)
    assert not healthy(WORKER)
    server = site.start_server(local(SERVER["command"]), port)
    assert healthy(SERVER)
    site.start(Worker, WORKER["command"]).wait_until_ready()
    wait_for(lambda: healthy(WORKER), "a healthy worker", every=0.2)

    assert_a_bot_answers(server.client)
