"""Gives each queue threads of its own, so that no kind of work holds up another."""

import logging
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from threading import Event, Lock, Semaphore
from typing import Any

from celery import Task
from django.conf import settings
from django.db import close_old_connections

from uno_api.db.connection_slots import holding_slot
from uno_api.db.watchdog import DATABASE_TROUBLE

logger = logging.getLogger(__name__)

# Threads start when they are first needed.
_THREADS = {
    queue: ThreadPoolExecutor(
        count + settings.QUEUE_WAITERS.get(queue, 0), thread_name_prefix=queue
    )
    for queue, count in settings.QUEUE_THREADS.items()
}
_CONNECTION_SLOTS = {queue: Semaphore(count) for queue, count in settings.QUEUE_THREADS.items()}
_stopping = Event()
_held: Counter[str] = Counter()
_held_lock = Lock()


class QueuedTask(Task):  # type: ignore[type-arg]
    """A task that a worker hands to its queue's threads, since Celery has one pool for all."""

    def __call__(self, *arguments: Any) -> Any:
        if self.request.called_directly:
            return self.run(*arguments)
        queue = str((self.request.delivery_info or {})["routing_key"])
        run_here(queue, partial(self.run, *arguments))
        return None


def held_here() -> Counter[str]:
    """Count, by queue, the tasks that this process is running or has yet to start."""
    with _held_lock:
        return +_held


def _count(queue: str, change: int) -> None:
    with _held_lock:
        _held[queue] += change


def drop_waiting_tasks() -> None:
    """Drop the tasks that have not begun, as the process ends. A sweep finds them again."""
    _stopping.set()
    for threads in _THREADS.values():
        threads.shutdown(wait=False, cancel_futures=True)


def is_stopping() -> bool:
    """Tell a long job whether to return early, since the process waits for it to end."""
    return _stopping.is_set()


def run_here(queue: str, job: Callable[[], object]) -> Future[None]:
    """Run a job on this process's threads for the queue, or drop it if the process is ending."""

    def run() -> None:
        with holding_slot(_CONNECTION_SLOTS[queue]):
            run_logged(f"a task of the queue {queue}", job)

    try:
        submitted = _THREADS[queue].submit(run)
    except RuntimeError:
        if not is_stopping():
            raise
        submitted = Future()
        submitted.cancel()
    _count(queue, 1)
    submitted.add_done_callback(lambda _: _count(queue, -1))
    return submitted


def run_logged(name: str, job: Callable[[], object]) -> None:
    """Run a background job, log its failure, and give back its connection."""
    try:
        job()
    except DATABASE_TROUBLE as error:
        logger.error("The database is unavailable to %s: %s", name, error)
    except Exception:
        logger.exception("%s failed", name)
    finally:
        close_old_connections()
