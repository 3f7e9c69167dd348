"""`uno-api worker`."""

import logging
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from uno_api.celery import app
from uno_api.sweeps import start_sweeping

logger = logging.getLogger("uno_api")


class Command(BaseCommand):
    help = "Run a Celery worker and the sweep, for bot turns and timeouts. Needs REDIS_URL."

    def handle(self, *_: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Set REDIS_URL. Without it, `uno-api serve` runs its own worker.")
        worker = app.Worker(
            quiet=True, without_mingle=True, without_gossip=True, without_heartbeat=True
        )
        stop_sweeping = start_sweeping()
        logger.info("Working")
        try:
            worker.start()
        finally:
            stop_sweeping.set()
        if worker.exitcode:
            raise CommandError("The worker stopped on an error.", returncode=worker.exitcode)
