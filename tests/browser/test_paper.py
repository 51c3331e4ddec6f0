"""Sheets and cribs, printed by Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tableside import registry


def pages(someone):
    """How many sheets of A4, and of Letter."""
    pdfs = (someone.page.pdf(format=size) for size in ("A4", "Letter"))
    return [len(re.findall(rb"/Type /Page\b", pdf)) for pdf in pdfs]


@pytest.mark.parametrize("key", registry.installed())
def test_a_ready_made_sheet_a_blank_and_a_crib_each_take_one_page(server, person, key):
    player = person(320).demo(server.url, key)
    player.tap("More")
    player.page.get_by_role("link", name=re.compile("My sheet|The party’s sheets")).click()
    expect(player.button("Print")).to_be_visible()
    assert pages(player) == [player.page.locator(".paper").count()] * 2
    player.fits()
    player.accessible()
    for what in ("blank", "crib"):
        player.page.goto(f"{server.url}/games/{key}/print/{what}")
        assert pages(player) == [1, 1]
        player.fits()


def test_a_sheet_prints_from_its_panel_and_leads_back(server, person):
    player = person().demo(server.url, "sapphics")
    player.tap("Full sheet")
    player.page.get_by_role("link", name="Print this sheet").click()
    player.page.wait_for_url("**/print/sheets?*")
    player.page.evaluate("() => { window.print = () => { document.title = 'Printed'; }; }")
    player.tap("Print")
    expect(player.page).to_have_title("Printed")
    player.page.get_by_role("link", name="Back to the table").click()
    player.seated()
