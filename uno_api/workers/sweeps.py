"""Runs the loop in every worker that looks in the database for work that is due."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from django.utils import timezone

from uno_api.workers.queues import run_logged

Job = Callable[[datetime], object]

TICK_SECONDS = 0.5


@dataclass
class _Sweep:
    job: Job
    every: float
    next_run: float = 0.0


_sweeps: list[_Sweep] = []


def sweep(*, every: float) -> Callable[[Job], Job]:
    """Have each worker call this with the time, every so many seconds."""

    def register(job: Job) -> Job:
        _sweeps.append(_Sweep(job, every))
        return job

    return register


def start_sweeping() -> threading.Event:
    """Sweep on a thread until the returned event is set."""
    stop = threading.Event()
    threading.Thread(target=_loop, args=[stop], name="sweep", daemon=True).start()
    return stop


def _loop(stop: threading.Event) -> None:
    while not stop.wait(TICK_SECONDS):
        for due in _sweeps:
            if time.monotonic() >= due.next_run:
                due.next_run = time.monotonic() + due.every
                run_logged(due.job.__name__, partial(due.job, timezone.now()))
