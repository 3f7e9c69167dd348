"""Keeps a process that freezes in a transaction from stalling the others with its locks.

The limits are set for each transaction, because a pooler shares a session among its clients.
"""

from datetime import date, timedelta
from typing import Any, Self
from uuid import UUID

from django.db.backends.signals import connection_created
from psycopg import ClientCursor, Cursor
from psycopg.errors import ReadOnlySqlTransaction
from psycopg.pq import TransactionStatus

from uno_api.db.watchdog import note_read_only_session

# The wait is the shorter, or the waiting threads of a frozen process would get the lock one by one.
_LIMITS = "SET LOCAL lock_timeout = '3s'; SET LOCAL idle_in_transaction_session_timeout = '4s'"


class Loggable(str):
    """Marks a text that is no secret, so that a statement may carry it inline."""


# Postgres logs the text of a statement that fails. Every secret is a text, bytes or JSON.
_LOGGABLE = (int, float, date, timedelta, UUID, Loggable, type(None))


class Preparable(str):
    """Marks a statement that is prepared if `DATABASE_URL` has a `prepare_threshold`.

    No other is, since the best plan for most statements depends on their values.
    """


class _LimitedCursor(Cursor[Any]):
    def execute(self, query: Any, params: Any = None, **options: Any) -> Self:
        session, atomic = self.connection, not self.connection.autocommit
        # With None, psycopg prepares a statement once it has run `prepare_threshold` times.
        options["prepare"] = None if isinstance(query, Preparable) else False
        try:
            if session.pgconn.transaction_status != TransactionStatus.IDLE:
                return super().execute(query, params, **options)
            # In autocommit psycopg sends no BEGIN, so ours can travel with the statement.
            # `commit` and `rollback` still end that transaction.
            session.autocommit = True
            return self._execute_first(query, params, options, atomic=atomic)
        except ReadOnlySqlTransaction:
            note_read_only_session()
            raise
        finally:
            # A statement that failed before its BEGIN must not leave the next ones on their own.
            if atomic and session.pgconn.transaction_status == TransactionStatus.IDLE:
                session.autocommit = False

    def _execute_first(self, query: Any, params: Any, options: Any, *, atomic: bool) -> Self:
        """Send a first statement with the limits, unless it is prepared or may hold a secret."""
        session = self.connection
        values = params.values() if isinstance(params, dict) else params or ()
        # Outside `atomic`, a prepared statement would need two more trips, which is no gain.
        prepared = isinstance(query, Preparable) and session.prepare_threshold is not None
        if not (prepared and atomic) and all(isinstance(value, _LOGGABLE) for value in values):
            # Postgres runs the statements of one string in one transaction.
            merged = ClientCursor(session).mogrify(query, params)
            super().execute(f"{'BEGIN; ' if atomic else ''}{_LIMITS}; {merged}", prepare=False)
            while self.nextset():
                pass
            return self
        super().execute(f"BEGIN; {_LIMITS}", prepare=False)
        try:
            return super().execute(query, params, **options)
        finally:
            # If the statement failed, Postgres takes this as a rollback.
            if not (atomic or session.closed):
                session.commit()


def limit_locks() -> None:
    """Limit every query of this server or worker. Other commands take as long as they need."""
    connection_created.connect(_limit)


def _limit(connection: Any, **_: object) -> None:
    if connection.vendor == "postgresql":
        connection.connection.cursor_factory = _LimitedCursor
        connection.connection.prepare_threshold = connection.settings_dict["PREPARE_THRESHOLD"]
