"""One embedded server and one Chromium for all the browser tests."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.processes import playable
from tests.web import pseudo_language
from tests.web.readers import Reader
from tests.web.visitors import DESKTOP, Visitor

PATIENCE_MS = 30_000
CHROMIUM = shutil.which(os.environ.get("CHROMIUM", "chromium"))


@pytest.fixture(scope="session")
def site():
    with playable("embedded") as running:
        yield running


@pytest.fixture(scope="session")
def server(site):
    return site.servers[0]


@pytest.fixture(scope="session")
def pseudo_server(tmp_path_factory):
    """A server that has the pseudo-language beside the real ones."""
    folder = tmp_path_factory.mktemp("pseudo")
    pseudo_language.install(folder)
    with playable("embedded", PYTHONPATH=str(folder)) as running:
        yield running.servers[0]


@pytest.fixture(scope="session")
def chromium():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium


@pytest.fixture(scope="session")
def browser(chromium):
    """The headless shell is Chromium without its windows, and opens pages far more cheaply."""
    return _launch(chromium, shutil.which("chromium-headless-shell") or CHROMIUM)


@pytest.fixture(scope="session")
def whole_browser(chromium):
    """Only the whole of Chromium shows notifications."""
    return _launch(chromium, CHROMIUM)


def _launch(chromium, path):
    if not path:
        raise RuntimeError("This needs `chromium` on the PATH, or CHROMIUM set to one.")
    return chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def visit(browser, server):
    """Opens a browser of a player's, or of a stranger's. Its console must show no error."""
    visitors = []

    def open_browser(
        player=None,
        viewport=DESKTOP,
        reduced_motion="reduce",
        at=server,
        using=browser,
        language=None,
    ):
        context = using.new_context(
            base_url=at.url, viewport=viewport, reduced_motion=reduced_motion, locale=language
        )
        context.set_default_timeout(PATIENCE_MS)
        visitors.append(Reader(context, player, language) if language else Visitor(context, player))
        return visitors[-1]

    yield open_browser
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.page.context.close()
    faults = [line for line in server.log.splitlines() if '"level": "ERROR"' in line]
    assert not errors, "\n".join([*errors, *faults[-5:]])


@pytest.fixture
def ann(server):
    return _named(server, "Ann")


@pytest.fixture
def bob(server):
    return _named(server, "Bob")


@pytest.fixture
def cat(server):
    return _named(server, "Cat")


def _named(server, name):
    player = server.client.guest()
    player.request("PATCH", "/me", {"display_name": name}).raise_for_status()
    return player
