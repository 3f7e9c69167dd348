"""Real servers and workers on loopback ports, with a folder, database and Redis of their own.

    with production(UNO_RATE_LIMITS="on") as site:
        server, worker = site.serve(), site.work()
        site.redis.freeze()

Leaving the block ends every process and drops the data. The benchmarks use this too.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import httpx
import redis

from tests.support.client import Client
from tests.support.databases import copy_migrated_postgres, copy_migrated_sqlite, new_database

T = TypeVar("T")

ROOT = Path(__file__).parents[2]
# Only there to end a test that hangs, so it is long enough for a busy machine.
PATIENCE = 60.0


def wait_for(check: Callable[[], T | None], what: str, *, every: float = 0.05) -> T:
    """The first true result of `check`."""
    give_up = time.monotonic() + PATIENCE
    while not (result := check()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"Waited {PATIENCE:.0f} s for {what}.")
        time.sleep(every)
    return result


class Process:
    """A command that can be killed and started again. Signals go by its id."""

    user: str | None = None

    def __init__(self, command: Sequence[str], environment: dict[str, str], log: Path) -> None:
        self.command = command
        self.environment = environment
        self.log_file = log

    def start(self) -> None:
        with self.log_file.open("ab") as log:
            self._log_start = log.tell()
            self._child = subprocess.Popen(
                self.command,
                env=self.environment,
                cwd=self.log_file.parent,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                user=self.user,
                # Its own group, so that its children can be ended with it.
                start_new_session=True,
            )

    @property
    def pid(self) -> int:
        return self._child.pid

    @property
    def running(self) -> bool:
        return self._child.poll() is None

    @property
    def log(self) -> str:
        """All its output, across restarts."""
        return self.log_file.read_text(errors="replace")

    def is_ready(self) -> bool:
        return True

    def wait_until_ready(self) -> None:
        def ready() -> bool:
            if not self.running:
                raise RuntimeError(f"{' '.join(self.command)} ended early:\n{self.log}")
            return self.is_ready()

        try:
            wait_for(ready, " ".join(self.command))
        except TimeoutError as error:
            error.add_note(self.log)
            raise

    def wait(self) -> int:
        """The exit status."""
        return self._child.wait(PATIENCE)

    def terminate(self) -> int:
        """Ask it to end, as a supervisor does, and give the exit status."""
        self._child.terminate()
        return self.wait()

    def kill(self) -> None:
        self._signal_group(signal.SIGKILL)
        self.wait()

    def freeze(self) -> None:
        self._signal_group(signal.SIGSTOP)

    def thaw(self) -> None:
        self._signal_group(signal.SIGCONT)

    def _signal_group(self, number: int) -> None:
        if self.running:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, number)

    def _has_logged(self, text: bytes) -> bool:
        return text in self.log_file.read_bytes()[self._log_start :]


class Server(Process):
    url: str
    client: Client

    def has_migrated(self) -> bool:
        return self._has_logged(b"Serving at")

    def is_ready(self) -> bool:
        try:
            return self.client.http.get("/readyz").status_code == 200
        except httpx.TransportError:
            return False


class Worker(Process):
    def is_ready(self) -> bool:
        return self._has_logged(b"Working")


class Redis(Process):
    url: str

    def is_ready(self) -> bool:
        return self._has_logged(b"Ready to accept connections")

    def flush(self) -> None:
        with redis.Redis.from_url(self.url) as connection:
            connection.flushall()


P = TypeVar("P", bound=Process)


class Site:
    """One installation. Keyword arguments in capitals are environment variables."""

    redis: Redis
    # Its processes then ask for prepared statements, as the manual advises without a pooler.
    prepares = False

    def __init__(self, cleanup: ExitStack, **variables: str) -> None:
        self._cleanup = cleanup
        self.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="uno-site-")))
        self.processes: list[Process] = []
        self._first_database = variables.get("DATABASE_URL")
        self.environment = {
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
            "HOME": str(self.folder),
            "LANG": "C.UTF-8",
            "UNO_DATA_DIR": str(self.folder / "data"),
            "UNO_RATE_LIMITS": "off",
            **{name: value for name, value in os.environ.items() if name.startswith("PG")},
            **variables,
        }

    @property
    def servers(self) -> list[Server]:
        return [process for process in self.processes if isinstance(process, Server)]

    @property
    def workers(self) -> list[Worker]:
        return [process for process in self.processes if isinstance(process, Worker)]

    def serve(self, *options: str, wait: bool = True, **variables: str) -> Server:
        if wait and not variables.keys() & {"DATABASE_URL", "UNO_DATA_DIR"}:
            self.skip_migrating()
        port = self.free_port()
        command = ["uno-api", "serve", "--port", str(port), *options]
        return self.start_server(command, port, wait=wait, **variables)

    def start_server(
        self, command: Sequence[str], port: int, *, wait: bool = True, **variables: str
    ) -> Server:
        server = self.start(Server, command, **variables)
        server.url = f"http://127.0.0.1:{port}"
        server.client = Client(self._cleanup.enter_context(Client.connect(server.url)))
        if wait:
            server.wait_until_ready()
        return server

    def skip_migrating(self) -> None:
        """Give an untouched site a copy of a migrated database, which saves it several seconds.

        A site still starts empty if it first runs a command, or a server that is not waited for.
        """
        data, address = Path(self.environment["UNO_DATA_DIR"]), self.environment.get("DATABASE_URL")
        has_run = any(not isinstance(process, Redis) for process in self.processes)
        if has_run or data.exists() or address != self._first_database:
            return
        if address:
            copy_migrated_postgres(address)
        else:
            copy_migrated_sqlite(data)

    def work(self, *options: str, wait: bool = True, **variables: str) -> Worker:
        worker = self.start(Worker, ["uno-api", "worker", *options], **variables)
        if wait:
            worker.wait_until_ready()
        return worker

    def start_redis(self) -> None:
        if not shutil.which("redis-server"):
            raise RuntimeError("This needs redis-server on the PATH.")
        port = self.free_port()
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        self.redis = self.start(Redis, command)
        self.environment["REDIS_URL"] = self.redis.url = f"redis://127.0.0.1:{port}/0"
        self.redis.wait_until_ready()

    def run(self, *command: str, **variables: str) -> tuple[int, str]:
        """The exit status and output of a command that ends by itself."""
        process = self.start(Process, command, **variables)
        return process.wait(), process.log

    def start(self, kind: type[P], command: Sequence[str], /, **variables: str) -> P:
        log = self.folder / f"{len(self.processes)}.log"
        environment = self.environment | variables
        if self.prepares and (address := environment.get("DATABASE_URL")):
            environment["DATABASE_URL"] += f"{'&' if '?' in address else '?'}prepare_threshold=0"
        process = kind(command, environment, log)
        process.start()
        self._cleanup.callback(process.kill)
        self.processes.append(process)
        return process

    def command(self, *arguments: str, **variables: str) -> str:
        """The output of a `uno-api` command that must succeed."""
        status, output = self.run("uno-api", *arguments, **variables)
        if status:
            raise RuntimeError(f"uno-api {' '.join(arguments)} failed:\n{output}")
        return output

    def free_port(self) -> int:
        holder = self._cleanup.enter_context(socket.socket())
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        port: int = holder.getsockname()[1]
        # Linux lets a server listen beside the holder, which keeps others off during a restart.
        if sys.platform != "linux":
            holder.close()
        return port

    def logs(self) -> str:
        return "\n".join(
            f"$ {' '.join(process.command)}\n{process.log[-8000:]}" for process in self.processes
        )


@contextmanager
def embedded(**variables: str) -> Iterator[Site]:
    """SQLite in a temporary folder. No process has been started."""
    with ExitStack() as cleanup:
        yield Site(cleanup, **variables)


@contextmanager
def production(**variables: str) -> Iterator[Site]:
    """An empty database on the Postgres at TEST_DATABASE_URL, and a running Redis."""
    with ExitStack() as cleanup:
        site = Site(cleanup, DATABASE_URL=cleanup.enter_context(new_database()), **variables)
        site.start_redis()
        yield site


@contextmanager
def playable(way: str, *, servers: int = 1, **variables: str) -> Iterator[Site]:
    """Either way to run, with all that a match needs started. Embedded has one server at most."""
    if way == "embedded":
        with embedded(**variables) as site:
            site.serve()
            yield site
        return
    with production(**variables) as site:
        site.prepares = True
        site.skip_migrating()
        wait_until_ready(*[site.serve(wait=False) for _ in range(servers)])
        site.work()
        yield site


def wait_until_ready(*processes: Process) -> None:
    for process in processes:
        process.wait_until_ready()


def restart(*processes: Process) -> None:
    """Kill those that still run, then start them all."""
    for process in processes:
        process.kill()
    for process in processes:
        process.start()
    wait_until_ready(*processes)


TUNED = """
import os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "uno_api.settings"
django.setup()
from games.live import hub
from games.live import opening as streams
from games.live.socket import session
from games.matches import presence
from uno_api.cli import main
from uno_api.server import open_answers
{}
main()
"""


def serve_tuned(site: Site, constants: str, **variables: str) -> Server:
    """A server that first runs some Python, which may lower its limits."""
    site.skip_migrating()
    port = site.free_port()
    command = [sys.executable, "-c", TUNED.format(constants), "serve", "--port", str(port)]
    return site.start_server(command, port, **variables)
