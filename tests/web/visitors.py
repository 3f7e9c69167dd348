"""People at a real browser, who find things by role and name as a screen reader does."""

import itertools
import json
import os
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.client import Client
from tests.support.processes import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PASSWORD = "correct horse"
PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
DESKTOP = {"width": 1280, "height": 800}
# A folder, to be given a picture at each size of every screen that a test checks.
SCREENSHOTS = os.environ.get("SCREENSHOTS")
# In a fan, only a card's corner is sure to be uncovered.
CORNER = {"x": 14, "y": 18}
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
OUT_OF_SIGHT = """(things) => things.filter((thing) => {
    const { left, top, right, bottom, width, height } = thing.getBoundingClientRect();
    const outside = left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
    const front = document.elementFromPoint(left + width / 2, top + height / 2);
    const around = thing.closest(".hand, .board, [data-settling]") ?? thing;
    return outside || scrollY > 0 || !(around.contains(front) || around.matches("[data-settling]"));
}).map((thing) => thing.ariaLabel ?? thing.textContent)"""
_pictures = itertools.count(1)


class Visitor:
    language = "en"
    sizes = (PHONE, SIDEWAYS, DESKTOP)

    def __init__(self, context, player=None):
        self.page = context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        if player:
            session = json.dumps({"token": player.token, "id": player.id})
            store = f"localStorage.setItem('uno.session', {json.dumps(session)})"
            # A blank page has no storage.
            context.add_init_script(f"if (location.host) {store}")

    def open(self, route):
        if not self.page.goto(f"/#{route}"):
            # The page was not loaded anew, and may still show the last screen's heading.
            self.page.evaluate(TWO_FRAMES)
        expect(self.page.get_by_role("heading", level=1)).to_be_visible()
        return self

    def without_socket(self):
        """As behind a proxy that passes no socket on, the page has only HTTP."""
        self.page.route_web_socket("**/socket", lambda socket: socket.close())
        return self

    def sit(self, match):
        return self.open(f"/matches/{match['id']}")

    def named(self, english, whole=False):
        """What a locator must look for, to find this text in the visitor's language."""
        return english

    def role(self, role, name):
        return self.page.get_by_role(role, name=self.named(name))

    def text(self, text):
        return self.page.get_by_text(self.named(text))

    def button(self, name):
        return self.page.get_by_role("button", name=self.named(name, whole=True), exact=True)

    def press(self, name):
        # An open dialog leaves nothing else to press.
        inside = self.dialog if self.dialog.count() else self.page
        inside.get_by_role("button", name=self.named(name, whole=True), exact=True).click()

    def follow(self, link):
        inside = self.dialog if self.dialog.count() else self.page
        inside.get_by_role("link", name=self.named(link)).click()

    def field(self, label):
        return self.page.get_by_label(self.named(label, whole=True), exact=True)

    def play(self, card):
        # Playwright would scroll the page about while a card is not yet taking taps.
        expect(self.page.locator(".hand[data-settling], .hand [data-settling]")).to_have_count(0)
        self.button(card).click(position=CORNER)

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    @property
    def hand(self):
        return self.role("toolbar", "Your hand").get_by_role("button")

    @property
    def match(self):
        self.page.wait_for_url(re.compile("#/matches/"))
        return {"id": self.page.url.rpartition("/")[2]}

    @property
    def token(self):
        return json.loads(self.page.evaluate("localStorage.getItem('uno.session')"))["token"]

    def sees(self, text):
        expect(self.text(text).first).to_be_visible()

    def is_told(self, sentence):
        expect(self.page.get_by_role("log").get_by_text(sentence, exact=True)).to_have_count(1)

    def excuse_failed_requests(self):
        """Chromium itself logs each one as an error."""
        logged = "Failed to load resource", "WebSocket connection to"
        failed = [error for error in self.errors if error.startswith(logged)]
        assert failed, "No request failed."
        self.errors = [error for error in self.errors if error not in failed]

    def look(self, name, *in_view):
        """At each size the screen fits the width, and these are whole and uncovered at its top."""
        usual = self.page.viewport_size
        whole_page = not in_view and not self.dialog.count()
        for size in self.sizes:
            self.page.set_viewport_size(size)
            for things in in_view:
                expect(things.first).to_be_visible()
            self.page.evaluate(TWO_FRAMES)
            if SCREENSHOTS:
                picture = "{}.{}.{width}x{height}.png".format(name, self.language, **size)
                self.page.screenshot(path=Path(SCREENSHOTS, picture), full_page=whole_page)
            self.check_fit(name, in_view)
        self.page.set_viewport_size(usual)

    def check_fit(self, name, in_view):
        where = name, self.page.viewport_size
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), where
        for button in self.dialog.locator(".submit button").all():
            expect(button).to_be_in_viewport(ratio=0.99)
        for things in in_view:
            hidden = things.evaluate_all(OUT_OF_SIGHT)
            assert not hidden, (*where, hidden)

    def check_screen(self):
        """It fits the window's width, and axe-core finds nothing serious."""
        if SCREENSHOTS:
            test = re.search(r"::test_(\w+)", os.environ["PYTEST_CURRENT_TEST"])[1]
            self.look(f"{test[:60]}-{next(_pictures)}")
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        # Without `preload: false`, axe fetches the style sheets itself.
        report = self.page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
        assert report["passes"]
        faults = [
            (fault["id"], node["html"], node["failureSummary"])
            for fault in report["violations"]
            if fault["impact"] in ("serious", "critical")
            for node in fault["nodes"]
        ]
        assert not faults, faults


def registered(server, username, **body):
    answer = server.client.post("/players", {"username": username, "password": PASSWORD, **body})
    return Client(server.client.http, answer["token"], answer["player"]["id"])


def deal(host, *hands, others="bot", top="red-3", draw="", **body):
    """A match from a position, in which the host moves first and bots do not wait."""
    seats = [{"kind": "me"}, *[{"kind": others}] * (len(hands) - 1)]
    position = {"hands": [hand.split() for hand in hands], "discard": [top], "draw": draw.split()}
    return host.create(seats=seats, position=position, **{"clock": {"catch_seconds": 0}, **body})


def duel(host, guest, *hands, **options):
    match = deal(host, *hands, others="open", **options)
    guest.join(match)
    return match
