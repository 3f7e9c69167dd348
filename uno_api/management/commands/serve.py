"""`uno-api serve`."""

import logging
import os
import signal
import sys
import tempfile
import threading
from argparse import ArgumentParser
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from uno_api.celery import app
from uno_api.config import environment
from uno_api.config.mail import print_mail_if_local
from uno_api.config.public_url import note_address_served
from uno_api.db.capacity import wait_for_a_session, warn_if_too_many
from uno_api.db.compatibility import check_database
from uno_api.db.maintenance import migrate, no_other_server, reaching_database
from uno_api.server.listening import claim_address, serve_http
from uno_api.workers.queues import drop_waiting_tasks
from uno_api.workers.sweeps import start_sweeping

logger = logging.getLogger("uno_api")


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
                advice = "Stop it, or set UNO_DATA_DIR to another folder."
                stack.enter_context(no_other_server(environment.data_dir(), advice))
            if workers > 1 and settings.METRICS_TOKEN:
                # The processes count in files, so that any of them can answer for all.
                folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="uno-metrics-"))
                os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
            _claim_address(stack, host, port)
            with reaching_database():
                wait_for_a_session()
                warn_if_too_many(workers)
                migrate()
                check_database()
            note_address_served(host, port)
            print_mail_if_local(host)
            if embedded:
                stack.callback(drop_waiting_tasks)
                stack.callback(_start_worker().set)
            logger.info("Serving at http://%s:%d, with docs at /api/docs", host, port)
            serve_http(host, port, workers)


def _claim_address(stack: ExitStack, host: str, port: int) -> None:
    try:
        stack.enter_context(claim_address(host, port))
    except OSError as error:
        raise CommandError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another with --port."
        ) from None


def _start_worker() -> threading.Event:
    worker = app.WorkController(without_mingle=True, without_gossip=True, without_heartbeat=True)
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    return start_sweeping()
