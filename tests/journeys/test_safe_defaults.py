"""What protects an installation whose operator has set nothing."""

import sqlite3
import stat
from contextlib import closing

import psycopg
import pytest

from tests.support.processes import wait_for, wait_until_ready

NEW_KEY = {"UNO_SECRET_KEY": "0123456789abcdef" * 4}
UPGRADE = (
    "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_next', '2030-01-01')"
)
# As if this SQLite had the bug, whichever version it is.
AUTOCHECKPOINT = """
from django.db import connection
from uno_api.db import checkpoints
checkpoints.has_reset_bug = lambda: True
print("pages:", *connection.cursor().execute("PRAGMA wal_autocheckpoint").fetchone())
"""


def assert_refused(process, why):
    assert process.wait() == 1
    assert why in process.log
    assert not [word for word in ("Traceback", "Serving at", "Working") if word in process.log]


def assert_stopped(process, why):
    process.wait()
    assert why in process.log
    assert "Traceback" not in process.log


def open_to_others(folder):
    return [path.name for path in [folder, *folder.iterdir()] if path.stat().st_mode & 0o077]


@pytest.mark.services
def test_servers_and_workers_share_one_secret_key_which_the_operator_can_change(production_site):
    site = production_site
    # Migrating from a machine that has no key does not choose the key.
    site.command("migrate", UNO_DATA_DIR="deployer")
    server, worker = site.serve("--workers", "2", wait=False), site.work(wait=False)
    wait_until_ready(server, worker)
    ann = server.client.guest()

    for start in (site.serve, site.work):
        assert_refused(start(wait=False, UNO_DATA_DIR="second-machine"), "accept_secret_key")
    site.command("accept_secret_key", **NEW_KEY)

    for process in (server, worker):
        assert_stopped(process, "another secret key")
    assert ann.via(site.serve(**NEW_KEY).client).get("/me")["id"] == ann.id
    assert NEW_KEY["UNO_SECRET_KEY"] not in site.logs()


def test_a_newer_database_stops_a_server_and_is_refused_by_any_command(embedded_site):
    site, server = embedded_site, embedded_site.serve()

    with closing(sqlite3.connect(site.folder / "data/uno.sqlite3", timeout=20)) as file, file:
        file.execute(UPGRADE)

    assert_stopped(server, "newer than this release")
    assert_refused(site.serve(wait=False), "games.9999_next")
    for command in ("migrate", "compact"):
        site.run("uno-api", command)
        assert_refused(site.processes[-1], "newer than this release")


@pytest.mark.services
def test_a_newer_database_stops_a_worker_and_keeps_it_from_starting(production_site):
    production_site.skip_migrating()
    worker = production_site.work()

    with psycopg.connect(production_site.environment["DATABASE_URL"]) as database:
        database.execute(UPGRADE)

    assert_stopped(worker, "newer than this release")
    assert_refused(production_site.work(wait=False), "newer than this release")


def test_a_data_folder_that_was_there_and_all_files_in_it_become_private(embedded_site):
    site, folder = embedded_site, embedded_site.folder / "data"
    folder.mkdir()
    folder.chmod(0o755)

    server = site.serve()
    server.client.guest()
    assert {"secret-key", "uno.sqlite3", "uno.sqlite3-wal"} <= {f.name for f in folder.iterdir()}
    assert open_to_others(folder) == []

    server.kill()
    for path in [folder, *folder.iterdir()]:
        path.chmod(stat.S_IMODE(path.stat().st_mode) | 0o044)
    site.serve()
    assert open_to_others(folder) == []


def test_no_command_checkpoints_by_itself_where_sqlite_has_the_reset_bug(embedded_site):
    assert "pages: 0" in embedded_site.command("shell", "--command", AUTOCHECKPOINT)


def test_mail_is_printed_at_a_local_address_and_not_at_a_public_one(embedded_site):
    site, account = embedded_site, {"password": "correct horse", "email": "ann@example.com"}
    local = site.serve()
    local.client.post("/players", account | {"username": "ann"})
    wait_for(lambda: "/links/verify?token=" in local.log, "the printed mail")
    assert "printed_email" in local.client.get("/meta")["features"]
    local.terminate()

    public = site.serve(UNO_PUBLIC_URL="http://uno.example")
    public.client.post("/players", account | {"username": "bob"})
    with closing(sqlite3.connect(site.folder / "data/uno.sqlite3")) as file:
        wait_for(lambda: not file.execute("SELECT 1 FROM players_accountmail").fetchall(), "mail")

    assert not {"email", "printed_email"} & set(public.client.get("/meta")["features"])
    public.terminate()
    assert "token=" not in public.log
    assert "Set EMAIL_URL" in public.log
