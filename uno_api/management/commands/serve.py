"""`uno-api serve`."""

import logging
import signal
import socket
import sys
import threading
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from filelock import FileLock, Timeout

from uno_api import environment
from uno_api.celery import app
from uno_api.public_url import note_address_served
from uno_api.queues import drop_waiting_tasks
from uno_api.sweeps import start_sweeping

logger = logging.getLogger("uno_api")
_MIGRATION_LOCK = int.from_bytes(b"uno-api")


class Command(BaseCommand):
    help = "Migrate, then serve. With no REDIS_URL, also run the worker and the sweep."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--workers", type=int, default=1, help="server processes; default: 1")

    def handle(self, *_: Any, host: str, port: int, workers: int, **options: Any) -> None:
        embedded = not settings.REDIS_URL
        if not 0 < port < 65536:
            raise CommandError("--port must be from 1 to 65535.")
        if workers < 1 or (embedded and workers > 1):
            raise CommandError("--workers must be 1, or more than 1 with REDIS_URL set.")
        # uvicorn raises the signal again once it has shut down, which would read as a failure.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        with ExitStack() as stack:
            if embedded:
                stack.enter_context(_only_server_in_data_dir())
            _check_address(host, port)
            _migrate()
            note_address_served(host, port)
            if embedded:
                stack.callback(drop_waiting_tasks)
                stack.callback(_start_worker().set)
            logger.info("Serving at http://%s:%d, with docs at /api/docs", host, port)
            uvicorn.run(
                "uno_api.asgi:application",
                host=host,
                port=port,
                workers=workers,
                log_config=None,
                log_level="warning",
                # URLs can hold invite codes.
                access_log=False,
                # UNO_TRUSTED_PROXIES decides whom to believe.
                proxy_headers=False,
                server_header=False,
                lifespan="on",
                ws="none",
                timeout_graceful_shutdown=10,
            )


@contextmanager
def _only_server_in_data_dir() -> Iterator[None]:
    folder = environment.data_dir()
    try:
        held = FileLock(folder / "server.lock").acquire(blocking=False)
    except Timeout:
        raise CommandError(
            f"Another server is using {folder}. Stop it, or set UNO_DATA_DIR to another folder."
        ) from None
    with held:
        yield


def _check_address(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        raise CommandError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another with --port."
        ) from None


def _migrate() -> None:
    try:
        with ExitStack() as stack:
            if connection.vendor == "postgresql":
                # Servers that start together take turns, so only the first has work to do.
                cursor = stack.enter_context(connection.cursor())
                cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
                stack.callback(cursor.execute, "SELECT pg_advisory_unlock_all()")
            call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        raise CommandError(f"Cannot use the database (see DATABASE_URL): {error}") from None
    finally:
        connection.close()


def _start_worker() -> threading.Event:
    worker = app.WorkController(without_mingle=True, without_gossip=True, without_heartbeat=True)
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    return start_sweeping()
