"""A site of its own, and one run of play under faults on it."""

import re
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from random import Random

from tests.chaos.cups import Cups
from tests.chaos.faults import inflict
from tests.chaos.journal import Journal
from tests.chaos.network import Network
from tests.chaos.packing import age_ended_matches
from tests.chaos.postgres import Postgres, start_postgres
from tests.chaos.tables import KINDS, Table
from tests.support.client import Client, accepted
from tests.support.processes import Site, wait_for, wait_until_ready

# A client then tries again, perhaps on the other server, while its first request may live on.
CLIENT_TIMEOUT = 1.5
_TROUBLE = r".*(?:is put off|could not be packed|raised unexpected|failed with 500|DUMP).*"


@contextmanager
def own_site() -> Iterator[tuple[Site, Postgres]]:
    """Two workers and two servers, started together on an empty database."""
    with ExitStack() as cleanup:
        site = Site(cleanup)
        site.prepares = True
        site.start_redis()
        postgres = start_postgres(site)
        wait_until_ready(*[start(wait=False) for start in (site.work, site.serve) * 2])
        yield site, postgres


@contextmanager
def networked_site(*, of_each: int = 2, **variables: str) -> Iterator[Network]:
    """Workers and servers that reach Postgres and Redis over links which can be cut."""
    with ExitStack() as cleanup:
        site = Site(cleanup, **variables)
        site.start_redis()
        # A cut leaves sessions behind, which the relay keeps Postgres from seeing as dead.
        postgres = start_postgres(site, "-c", "max_connections=1000")
        network = Network(cleanup, site, postgres)
        wait_until_ready(*[start(wait=False) for start in (site.work, site.serve) * of_each])
        yield network


def play_under_faults(
    site: Site, postgres: Postgres, *, seed: int, seconds: float, network: Network | None = None
) -> Journal:
    """With a network, the faults include cuts and failovers."""
    journal, closing = Journal(), threading.Event()
    # Few, so that matches which end together contend for the same ratings.
    players = [_register(site.servers[0].client, f"player{number}") for number in range(3)]
    with ExitStack() as stack:
        servers = [stack.enter_context(Client.connect(server.url)) for server in site.servers]
        for server in servers:
            server.timeout = CLIENT_TIMEOUT
        threads = stack.enter_context(ThreadPoolExecutor(len(KINDS) + 2))
        stack.callback(closing.set)
        threads.submit(age_ended_matches, postgres.url, closing)
        tables = [
            threads.submit(Table(kind, players, servers, journal, Random(seed + n), closing).play)
            for n, kind in enumerate(KINDS, 1)
        ]
        cups = Cups(KINDS[0], players, servers, journal, Random(seed), closing)
        tables.append(threads.submit(cups.play))
        journal.spells += inflict(site, postgres, network, Random(seed), seconds)
        # Under faults, the one table with plans may have had too few turns.
        wait_for(lambda: journal.planned or any(one.done() for one in tables), "a planned card")
    journal.complaints += [
        f"A client gave up: {table.exception()!r}" for table in tables if table.exception()
    ]
    for worker in site.workers:
        if not worker.running:
            journal.complaints.append(f"A worker ended: {worker.log[-4000:]}")
    for process in site.processes:
        journal.complaints += re.findall(_TROUBLE, process.log)
    return journal


def _register(stranger: Client, username: str) -> Client:
    player = stranger.guest()
    accepted(player.request("PATCH", "/me", {"username": username, "password": "correct horse"}))
    return player
