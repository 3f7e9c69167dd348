"""Serves /metrics to Prometheus. Requests are counted as they pass, and gauges read on demand."""

import logging
import os
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cache
from typing import TypeVar

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.module_loading import autodiscover_modules
from drf_spectacular.utils import extend_schema
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from rest_framework.request import Request
from rest_framework.views import APIView

from uno_api.api.errors import ApiError
from uno_api.language.sentences import say
from uno_api.workers.backlog import read_backlog

logger = logging.getLogger(__name__)
Reader = TypeVar("Reader", bound=Callable[[datetime], float])

_this_process = CollectorRegistry()
_requests = Counter(
    "uno_requests", "Requests answered.", ["method", "route", "status"], registry=_this_process
)
_seconds = Histogram(
    "uno_request_seconds",
    "The time until an answer began.",
    ["method", "route"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
    registry=_this_process,
)
_gauges: list[tuple[str, str, Callable[[datetime], float]]] = []


def count_answer(method: str, route: str, status: int, seconds: float) -> None:
    requests, times = _series(method, route, status)
    requests.inc()
    times.observe(seconds)


@cache
def _series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return _requests.labels(method, route, status), _seconds.labels(method, route)


def gauge(name: str, meaning: str) -> Callable[[Reader], Reader]:
    """Register a function in an app's `gauges.py`, which each scrape calls with the time."""

    def register(read: Reader) -> Reader:
        _gauges.append((name, meaning, read))
        return read

    return register


def _database_gauges() -> Iterator[Metric]:
    autodiscover_modules("gauges")
    now, up = timezone.now(), True
    try:
        for name, meaning, read in _gauges:
            yield GaugeMetricFamily(name, meaning, read(now))
    except (OperationalError, InterfaceError) as error:
        logger.error("The database is unavailable to metrics: %s", error)
        up = False
    yield GaugeMetricFamily("uno_database_up", "Whether the database answers.", up)


def _queue_gauges() -> Iterator[Metric]:
    backlog = read_backlog()
    yield GaugeMetricFamily("uno_broker_up", "Whether the broker answers.", backlog is not None)
    if backlog:
        yield GaugeMetricFamily("uno_workers", "Workers whose sweep is running.", backlog.workers)
        depth = GaugeMetricFamily("uno_queue_depth", "Tasks waiting or running.", labels=["queue"])
        for queue in settings.QUEUE_THREADS:
            depth.add_metric([queue], backlog.tasks[queue])
        yield depth


class _Everything(Collector):
    def collect(self) -> Iterator[Metric]:
        if folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
            yield from MultiProcessCollector(None, folder).collect()  # type: ignore[no-untyped-call]
        else:
            yield from _this_process.collect()
        yield from _database_gauges()
        yield from _queue_gauges()


@extend_schema(exclude=True)
class Metrics(APIView):
    authentication_classes = permission_classes = ()

    def get(self, request: Request) -> HttpResponse:
        if not settings.METRICS_TOKEN:
            raise ApiError("not_found", say("Metrics are off. UNO_METRICS_TOKEN turns them on."))
        given = request.headers.get("Authorization", "")
        if not constant_time_compare(given, f"Bearer {settings.METRICS_TOKEN}"):
            raise ApiError("unauthenticated", say("Send UNO_METRICS_TOKEN as a bearer token."))
        return HttpResponse(
            generate_latest(_Everything()), content_type="text/plain; version=0.0.4; charset=utf-8"
        )
