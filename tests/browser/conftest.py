import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import CHROMIUM_FLAGS, SLOW_HANDS, Person, find_chromium
from tests.support.server import Server

expect.set_options(timeout=20_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="package")
def browser():
    if not (path := find_chromium()):
        advice = "No Chromium on PATH. Install one, as with `apt install chromium`."
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(advice)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path, args=CHROMIUM_FLAGS, slow_mo=SLOW_HANDS
        )
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared between tests, each of which starts its own table."""
    server = Server(tmp_path_factory.mktemp("server")).start()
    yield server
    server.stop()
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def person(browser):
    """Makes people, each in a browser context of their own. No script of theirs may fail."""
    people = []

    # With no graphics card, motion takes much of the processor, so only its own tests have it.
    def make(width=1440, scheme="dark", *, moving=False):
        people.append(Person(browser, width, scheme, moving=moving))
        return people[-1]

    yield make
    for each in people:
        each.context.close()
    assert [fault for each in people for fault in each.faults] == []
