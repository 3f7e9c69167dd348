"""`uno-api worker`."""

import logging
from argparse import ArgumentParser
from datetime import datetime
from pathlib import Path
from typing import Any

from celery.signals import worker_ready
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from uno_api.celery import app
from uno_api.sweeps import start_sweeping, sweep

logger = logging.getLogger("uno_api")


class Command(BaseCommand):
    help = "Run a Celery worker and the sweep, for bots, timeouts and mail. Needs REDIS_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--alive-file",
            type=Path,
            help="for health checks: touched every 5 s while the sweep reaches the database",
        )

    def handle(self, *_: Any, alive_file: Path | None, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Set REDIS_URL. Without it, `uno-api serve` runs its own worker.")
        if alive_file:
            _keep_fresh(alive_file)
        worker = app.Worker(
            quiet=True, without_mingle=True, without_gossip=True, without_heartbeat=True
        )
        stop_sweeping = start_sweeping()
        worker_ready.connect(lambda **_: logger.info("Working"), weak=False)
        try:
            worker.start()
        finally:
            stop_sweeping.set()
        if worker.exitcode:
            raise CommandError("The worker stopped on an error.", returncode=worker.exitcode)


def _keep_fresh(file: Path) -> None:
    """Matches go on for as long as the sweep does, so Redis has no say in a worker's health."""

    @sweep(every=5)
    def touch_alive_file(now: datetime) -> None:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
        file.touch()
