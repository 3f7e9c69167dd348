"""Every query of a server or worker has the limits on locks, and its session keeps none."""

from contextlib import nullcontext, suppress
from itertools import product

import pytest
from django.db import DataError, Error, connection, transaction
from django.db.backends.signals import connection_created
from django.utils import timezone
from psycopg import Cursor
from psycopg.pq import TransactionStatus
from psycopg.types.json import Jsonb

from players.models import App
from uno_api.db import lock_timeouts

pytestmark = [pytest.mark.services, pytest.mark.django_db(transaction=True)]
LIMITS = """SELECT current_setting('lock_timeout'),
    current_setting('idle_in_transaction_session_timeout'), %s::text || '%%'"""


@pytest.fixture(params=[None, 0], ids=["unprepared", "prepared"])
def session(monkeypatch, request):
    connection.ensure_connection()
    session = connection.connection
    # These are put back after the test.
    monkeypatch.setitem(connection.settings_dict, "PREPARE_THRESHOLD", request.param)
    monkeypatch.setattr(session, "prepare_threshold", None)
    monkeypatch.setattr(session, "cursor_factory", session.cursor_factory)
    monkeypatch.setattr(connection_created, "receivers", [])
    lock_timeouts.limit_locks()
    connection_created.send(type(connection), connection=connection)
    return session


# The cases are in loops, since every table is emptied after each test, which takes a second.
def test_a_query_is_limited_in_a_transaction_and_outside_one(session):
    for within, kind in product([nullcontext, transaction.atomic], [str, lock_timeouts.Loggable]):
        with within(), connection.cursor() as cursor:
            for text in ("it's 100%s; \\", "é"):
                cursor.execute(lock_timeouts.Preparable(LIMITS), [kind(text)])
                assert cursor.fetchall() == [("3s", "4s", f"{text}%")], (within, kind)

        assert Cursor(session).execute(LIMITS, [""]).fetchone() == ("0", "0", "%")


def test_the_text_that_postgres_would_log_holds_no_value_that_may_be_secret(session):
    for value in ("red-7", b"red-7", Jsonb(["red-7"]), ["red-7"]):
        with connection.cursor() as cursor:
            with pytest.raises(DataError):
                cursor.execute("SELECT %s, 1 / 0", [value])

            for asked, values in (("%s", [value]), ("%(value)s", {"value": value})):
                cursor.execute(f"SELECT current_query(), {asked}", values)
                assert cursor.fetchone()[0] == "SELECT current_query(), $1"


def test_a_transaction_is_rolled_back_whole_whatever_became_of_its_first_statement(session):
    for first in ("SELECT 1", "SELECT 1 / 0", "SELEC 1", "SELECT %s, %s"):
        with suppress(Error), transaction.atomic(), connection.cursor() as cursor:
            with suppress(Error):
                cursor.execute(first, [])
            App.objects.create(name="rolled back", created_at=timezone.now())
            transaction.set_rollback(True)

        assert not App.objects.exists(), first


def test_a_transaction_whose_begin_came_with_its_first_statement_is_committed(session):
    with transaction.atomic():
        App.objects.exists()
        App.objects.create(name="kept", created_at=timezone.now())

    assert session.info.transaction_status == TransactionStatus.IDLE
    assert App.objects.get().name == "kept"


def test_only_a_marked_statement_is_prepared_and_only_if_that_is_asked_for(session):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(lock_timeouts.Preparable("SELECT 'marked', %s"), [1])
        cursor.execute("SELECT 'plain', %s", [1])
        cursor.execute(
            "SELECT statement FROM pg_prepared_statements WHERE statement ~ '(mark|plai)'"
        )
        prepared = [text for (text,) in cursor.fetchall()]

    assert prepared == ([] if session.prepare_threshold is None else ["SELECT 'marked', $1"])
