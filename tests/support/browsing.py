"""One person at one browser, in the words of the page."""

import os
import re
import shutil
from contextlib import closing
from urllib.parse import urljoin, urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tableside.service import TableRegistry
from tableside.store import Database
from tests.support.casts import start_cast
from tests.support.server import DATABASES

# Chromium maps this name to loopback, and treats it as it would a laptop's address on Wi-Fi.
INSECURE_HOST = "laptop.test"
CHROMIUM_FLAGS = [
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]

# In milliseconds. `make races` sets each in turn, so that a test which passes by luck fails.
SLOW_HANDS, SLOW_NETWORK = (int(os.environ.get(it, "0")) for it in ("SLOW_HANDS", "SLOW_NETWORK"))

# The controls that go on with the game, and whether each can be tapped where it is now.
ANSWERS = """() => {
    const controls = ":is(.primary, .choice, .way, .answer button, .quick button)";
    const asked = ["#real-dice", ".urgent:not(.finished)", ":is(#rolls, #guide, #quick)"]
        .map((place) => `#dock ${place} ${controls}`)
        .map((selector) => [...document.querySelectorAll(selector)])
        .map((found) => found.filter((it) => it.checkVisibility()))
        .find((found) => found.length) ?? [];
    const isUnder = (it, share) => {
        const { left, top, width, height } = it.getBoundingClientRect();
        return it.contains(document.elementFromPoint(left + width / 2, top + height * share));
    };
    return asked.map((it) => [it.innerText, isUnder(it, 0.15) && isUnder(it, 0.85)]);
}"""

IS_AN_ANSWER = """(it) => it.matches(".awaited #dock :is(.primary, .choice)")"""


def find_chromium():
    # The headless shell has no window to draw, and so takes less of the processor.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


class Person:
    def __init__(self, browser, width=1440, scheme="dark", *, moving=True):
        self.phone = width < 900
        self.context = browser.new_context(
            viewport={"width": width, "height": 780 if self.phone else 860},
            has_touch=self.phone,
            color_scheme=scheme,
            reduced_motion="no-preference" if moving else "reduce",
        )
        self.faults = []
        self.new_tab()

    def new_tab(self):
        self.page = self.context.new_page()
        self.page.set_default_timeout(20_000)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_console)
        self._delay = self.context.new_cdp_session(self.page) if SLOW_NETWORK else None
        if self._delay:
            self._delay.send("Network.enable")
            speed = {"latency": SLOW_NETWORK, "downloadThroughput": -1, "uploadThroughput": -1}
            self._delay.send("Network.emulateNetworkConditions", speed | {"offline": False})

    def go_offline(self):
        if self._delay:  # it would keep the page online
            self._delay = self._delay.detach()
        self.context.set_offline(True)
        expect(self.page.locator("#offline")).to_be_visible()

    def _note_console(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def seated(self):
        self.page.wait_for_selector("body[data-live]", state="attached")
        return self

    def _game_card(self, url, game):
        self.page.goto(url)
        return self.page.locator(f".game[data-game='{game}']")

    def start(self, url, game, name="Hollow Pines"):
        card = self._game_card(url, game)
        card.get_by_role("textbox").fill(name)
        card.get_by_role("button", name="Start as").click()
        return self.seated()

    def demo(self, url, game, seat=""):
        """Hold every seat of a table with the tests' own cast, and sit where it is waiting."""
        with closing(Database(DATABASES[urlsplit(url).port])) as database:
            live = start_cast(tables := TableRegistry(database), game)
            seats, awaited = live.table.seats.values(), live.table.awaited(live.table.state)
            self.links = {it.name: f"{url}/seat/{tables.new_link(live, it)}" for it in seats}
        for link in self.links.values():
            self.context.request.post(link, max_redirects=0)
        first = min(seats, key=lambda it: (it.name != seat, it.id not in awaited, it.is_gm))
        self.page.goto(f"{url}/t/{live.info.id}?seat={first.id}")
        return self.seated()

    def sit(self, link):
        """By a personal link, past the page that asks first."""
        page = self.context.request.post(link, max_redirects=0).headers["location"]
        self.page.goto(urljoin(link, page))
        return self.seated()

    def invite(self):
        self.panel("Invite")
        link = self.page.get_by_label("Invite link", exact=True).input_value()
        self.close()
        return link

    def join(self, link, name):
        self.page.goto(link)
        self.page.get_by_role("textbox").fill(name)
        self.page.get_by_role("button", name="Take a seat").click()
        return self.seated()

    def switch_to(self, seat):
        self.page.locator(".switcher a", has_text=seat).click()
        expect(self.page.locator(".switcher [aria-current]")).to_contain_text(seat)
        return self.seated()

    @property
    def front(self):
        """The top dialog if one is open, or else the page."""
        dialogs = self.page.locator("dialog[open]")
        return dialogs.last if dialogs.count() else self.page.locator("body")

    def button(self, name, within=None):
        """By its exact name, or a pattern."""
        scope = self.page.locator(within) if within else self.front
        return scope.get_by_role("button", name=name, exact=isinstance(name, str)).first

    def tap(self, name, within=None):
        """Press a button, and wait until the server has answered."""
        button = self.button(name, within)
        if button.evaluate(IS_AN_ANSWER):
            self.can_answer()
        button.click()
        expect(self.page.locator("[aria-busy]:not([data-confirm])")).to_have_count(0)

    def pick(self, label):
        """Tick an option of a form."""
        self.front.locator("label:visible", has_text=label).first.click()

    def fill(self, label, text):
        self.front.get_by_role("textbox", name=label, exact=isinstance(label, str)).first.fill(text)

    def type_faces(self, *faces):
        fields = self.page.locator("#real-dice input")
        expect(fields).to_have_count(len(faces))
        for place, face in enumerate(faces):
            fields.nth(place).fill(str(face))
        self.tap("These faces")

    def tab(self, name):
        if self.phone:
            self.page.locator(f".tabs [data-tab={name}]").click()

    def panel(self, name):
        self.tap("More")
        self.tap(re.compile(f"^{name}"), "#panel")
        expect(self.page.locator("#panel-title")).to_have_text(name)

    def journal(self):
        self.page.locator("[data-tab=journal], [data-side=journal]").locator(
            "visible=true"
        ).last.click()

    def new_page(self, shelf, title=""):
        """Returns the field for its text."""
        self.journal()
        self.tap(f"New page: {shelf}")
        expect(self.page.get_by_placeholder("Title")).to_be_focused()
        if title:
            self.fill("Title", title)
        return self.page.locator("#journal textarea")

    def close(self):
        self.tap("Close")

    def say(self, text):
        self.tab("story")
        self.page.get_by_label("Say something").fill(text)
        self.page.keyboard.press("Enter")

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text)

    def hears(self, text):
        self.sees(text, "#story")

    def fits(self):
        """Nothing on the page, or in a column or dialog, scrolls sideways."""
        wide = self.page.evaluate(
            """() => [...document.querySelectorAll("html, .column, .dialog-body")]
                .filter((it) => it.scrollWidth > it.clientWidth + 1)
                .map((it) => it.id || it.className)"""
        )
        assert wide == []

    def can_answer(self):
        """A control that goes on with the game is on screen, uncovered, with no scrolling."""
        try:
            self.page.wait_for_function(f"() => ({ANSWERS})().some(([, seen]) => seen)")
        except PlaywrightTimeout:
            raise AssertionError(f"None is on screen: {self.page.evaluate(ANSWERS)}") from None
        return self

    def accessible(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        found = self.page.evaluate(
            "axe.run({ resultTypes: ['violations'] }).then((it) => it.violations)"
        )
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
