"""Fixtures for tests that call the API in process. Such tests carry the `django_db` mark."""

import os
import random
import uuid
from datetime import UTC, datetime, timedelta
from functools import cache
from random import Random

import pytest
import time_machine
from django.conf import settings as django_settings
from django.utils import timezone
from redis import Redis

from games.matches.advancing import advance, lease_overdue
from tests.support.people import Caller, sign_up
from uno_api.api import limits


def pytest_addoption(parser):
    parser.addoption("--luck", default="0", help="another seed for deals and ids, in process")


@pytest.fixture(autouse=True)
def _seeded_luck(request, monkeypatch):
    """Deals, draws, ids and bots' dice follow from the test's name, so a failure comes again."""
    if not request.node.get_closest_marker("django_db"):
        return

    # A stream for each size, so that one more id does not change the next deal.
    @cache
    def dice(size):
        return Random(f"{request.config.option.luck} {request.node.nodeid} {size}")

    for module, name in ((os, "urandom"), (random, "_urandom")):
        monkeypatch.setattr(module, name, lambda size: dice(size).randbytes(size))


@pytest.fixture(autouse=True)
def _own_rate_counts(monkeypatch):
    """Counts outlast a test, and in Redis a run, so each test keeps its own apart."""
    space = uuid.uuid1().hex
    rates = limits._PARSED.items()
    own = {name: type(rate)(rate.amount, rate.multiples, space) for name, rate in rates}
    monkeypatch.setattr(limits, "_PARSED", own)


@pytest.fixture
def ann():
    return sign_up("ann")


@pytest.fixture
def bob():
    return sign_up("bob")


@pytest.fixture
def cat():
    return sign_up("cat")


@pytest.fixture
def stranger():
    return Caller()


class Clock:
    """Time that moves only when told to. In-process tests have no worker, so it stands in."""

    def __init__(self, traveller):
        self.traveller = traveller
        self.dice = Random(0)

    def skip(self, **span):
        """Let time pass with no worker running."""
        self.traveller.shift(timedelta(**span))

    def run(self, **span):
        """Let time pass, then do all that the sweep finds due."""
        self.skip(**span)
        while overdue := lease_overdue(now=timezone.now()):
            for match_id in overdue:
                advance(match_id=match_id, now=timezone.now(), dice=self.dice)


@pytest.fixture
def clock():
    with time_machine.travel(datetime(2030, 3, 1, 12, tzinfo=UTC), tick=False) as traveller:
        yield Clock(traveller)


@pytest.fixture(scope="session", autouse=True)
def _drop_unread_tasks():
    yield
    if django_settings.REDIS_URL:
        Redis.from_url(django_settings.REDIS_URL).delete("uno")
