"""The threads of a worker's queues."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

from uno_api.workers import queues


def test_a_job_that_comes_as_the_process_ends_is_dropped_without_an_error(monkeypatch):
    monkeypatch.setattr(queues, "_THREADS", {"chores": ThreadPoolExecutor(1)})
    monkeypatch.setattr(queues, "_stopping", Event())
    held = queues.held_here()

    queues.drop_waiting_tasks()

    assert queues.run_here("chores", print).cancelled()
    assert queues.held_here() == held
