"""Touch alone at 320 px, the keyboard alone, and screen readers."""

import re

import pytest
from playwright.sync_api import expect

from tableside import registry

PANELS = ("Rules", "Saved rolls", "Invite", "Safety", "Seats", "House rules")


@pytest.mark.parametrize("game", registry.installed())
def test_every_games_demo_fits_320_px_and_passes_axe_as_player_and_gm(server, person, game):
    phone = person(320).demo(server.url, game)
    for scheme in ("dark", "light"):
        if scheme == "light":
            phone.page.emulate_media(color_scheme=scheme)
            phone.switch_to(registry.game(game).gm_title)
        for tab in ("sheet", "table"):
            phone.tab(tab)
            phone.fits()
            phone.accessible()


def test_a_roll_and_every_panel_work_by_touch_at_320_px(server, person):
    phone = person(320)
    phone.page.goto(server.url)
    phone.fits()
    phone.accessible()
    phone.demo(server.url, "sapphics")
    phone.button(re.compile("^Invoke"), "#rolls").tap()
    for seat, button in (("Vesper", "Ready"), ("Marisol", "Roll")):
        phone.page.get_by_role("link", name=f"Switch to {seat}").tap()
        phone.sees(seat, ".switcher [aria-current]")
        phone.seated().button(button, "#rolls").tap()
    phone.hears("Marisol takes on Vesper")
    phone.tab("story")
    phone.fits()
    phone.accessible()
    phone.switch_to("Top")
    for panel in (*PANELS, "History"):
        phone.panel(panel)
        phone.fits()
        phone.accessible()
        phone.close()


def test_a_panel_gives_the_focus_back_where_a_click_does_not_focus_as_in_safari(server, person):
    ana = person().demo(server.url, "sapphics")
    ana.page.evaluate("addEventListener('mousedown', (event) => event.preventDefault())")
    ana.tap("Rules")
    ana.close()
    expect(ana.button("Rules")).to_be_focused()


def tab_to(each, name):
    """Press Tab until the control with this name has the focus."""
    for _ in range(150):
        each.page.keyboard.press("Tab")
        if re.search(name, each.page.evaluate(f"({_FOCUSED_NAME})(document.activeElement)")):
            return
    raise AssertionError(f"Tab never reached {name}")


_FOCUSED_NAME = """(it) => it === document.body ? "" :
    (it.getAttribute("aria-label") ?? it.labels?.[0]?.innerText ?? it.innerText).trim()"""


def press(each, name):
    tab_to(each, name)
    each.page.keyboard.press("Enter")
    expect(each.page.locator("[aria-busy]")).to_have_count(0)
    expect(each.page.locator(":focus")).to_have_css("outline-style", "solid")


# Notes each frame in which nothing has the focus. Tab may leave the page, to come round again.
_WATCH_FOCUS = """() => {
  let key = "Tab";
  addEventListener("keydown", (event) => (key = event.key));
  (function look() {
    window.focusFell ||= key !== "Tab" && document.activeElement === document.body;
    requestAnimationFrame(look);
  })();
}"""
_IS_UNCOVERED = """(it) => {
  const { x, y, width, height } = it.getBoundingClientRect();
  return it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


@pytest.mark.parametrize("game", registry.installed())
def test_every_games_demo_roll_is_made_by_keyboard_at_200_percent_and_told_once(
    server, person, game
):
    ana = person(640)
    page = ana.page
    page.set_viewport_size({"width": 640, "height": 360})  # 1280 by 720, zoomed
    ana.demo(server.url, game)
    page.evaluate(_WATCH_FOCUS)
    last_line = page.locator("#story > li").last.get_attribute("id")
    if game == "fast":  # its demo opens on a turn, not on a roll
        press(ana, "^Sheet")
        press(ana, r"Body")
    tab_to(ana, "^Roll$")
    assert page.locator(":focus").evaluate(_IS_UNCOVERED)
    page.keyboard.press("Enter")
    # It is in the story, or else on its card, waiting to be changed.
    results = page.locator(f"#{last_line} ~ li > p, .urgent p:is(.standing, .verdict)")
    words = results.last.text_content().strip().removesuffix("Why?").strip()
    ana.fits()
    live_regions = page.locator("[role=log] p, [role=status], [role=alert]")
    expect(live_regions.filter(has_text=words)).to_have_count(1)
    press(ana, "^Story")
    ana.fits()
    assert page.locator("#story-scroll").bounding_box()["height"] > 120
    assert page.evaluate("focusFell") is False


def test_a_roll_that_can_still_be_changed_is_announced_as_it_stands(server, person):
    dot = person().demo(server.url, "six-hs")
    dot.tap("Use real dice", "#rolls")
    dot.page.locator("#real-dice input").fill("5")
    dot.tap("These faces")
    expect(dot.page.locator("#announcer p", has_text="6 v 9: failing by 3.")).to_have_count(1)


def test_join_build_roll_and_x_card_by_keyboard_alone_with_one_announcement(server, person):
    top, ana = person(), person()
    ana.page.goto(top.start(server.url, "sapphics").invite())
    expect(ana.page.get_by_role("textbox")).to_be_focused()
    ana.page.keyboard.type("Ana\n")
    press(ana.seated(), "^Build a Bottom")
    name = ana.front.get_by_label("Name", exact=True)
    press(ana, "^Next")
    ana.sees("Name cannot be empty.", "#form")
    expect(name).to_be_focused()
    ana.page.keyboard.type("Juniper")
    ana.page.evaluate("async () => (await import('/static/js/dialogs.js')).openPanel('rules')")
    top.say("Take your time")
    ana.sees("Take your time", "#panel-dialog > [role=log]")  # the page behind is not read out
    ana.page.keyboard.press("Escape")
    expect(name).to_have_value("Juniper")
    expect(name).to_be_focused()
    press(ana, "^Surprise me")
    expect(ana.front.get_by_label("Vibe", exact=True).first).not_to_have_value("")
    for _ in range(3):
        press(ana, "^Next")
    ana.accessible()
    press(ana, "^Join the cast")
    ana.sees("1 Drive", "#side")
    press(ana, "^Roll Smart")
    press(ana, "^Something risky")
    top.tap(re.compile("^Fair: d8"))
    ana.sees("Waiting for you", "#rolls")
    expect(ana.page).to_have_title(re.compile("^● Your move"))
    expect(top.page).to_have_title("Hollow Pines · Tableside")
    press(ana, "^Roll$")
    ana.hears("takes the Effect")
    expect(ana.page.locator("#announcer p", has_text="takes the Effect")).to_have_count(1)
    assert ana.page.evaluate("document.activeElement !== document.body")
    live_regions = ana.page.locator("[aria-live], [role=log], [role=status], [role=alert]")
    expect(live_regions.filter(has_text="takes the Effect")).to_have_count(1)
    press(ana, "X-card")
    expect(top.page.locator("#safety-dialog")).to_be_visible()
    expect(ana.page.locator("#safety-dialog")).to_be_visible()
    press(ana, "dealt with it")
    expect(top.page.locator("#safety-dialog")).to_be_hidden()


def test_the_relationship_map_of_eight_has_no_overlap_and_spells_out_whoever_is_tapped(
    server, person
):
    top = person(390).start(server.url, "sapphics")
    top.tap("Roll the rest of the cast")
    top.tab("sheet")
    top.page.get_by_text("Add a Bottom").click()
    for name in ("Marisol", "Vesper", "Wren", "Hazel", "Dot", "Sloane"):
        top.button(re.compile(f"^{name} "), "#another-bottom").press("Enter")
        top.hears(f"{name} joins")
    top.tab("table")
    top.tap("On to relationships")
    top.tap("On to relationships", "#form")
    for left in reversed(range(8)):
        top.tap("Set relationships", "#board")
        top.tap("Surprise me")
        top.tap("Set them")
        expect(top.page.locator("#board [id^=relate-]")).to_have_count(left)
    nodes = top.page.locator("#relationships .node:visible")
    boxes = [node.bounding_box() for node in nodes.all()]
    assert len(boxes) == 8
    for at, a in enumerate(boxes):
        assert a["width"] >= 44
        for b in boxes[:at]:
            assert abs(complex(a["x"] - b["x"], a["y"] - b["y"])) > a["width"]
    top.tap("Wren", "#relationships")
    expect(top.page.locator(".feelings p", has_text="Wren →")).to_have_count(7)
    top.fits()


def test_the_odds_page_compares_as_you_type_and_its_address_is_the_link(server, person):
    designer = person(320)
    page = designer.page
    page.goto(f"{server.url}/odds")
    page.get_by_label("Roll 3").press_sequentially("d8bump")
    designer.sees("Mean 5.14", "#answer-3")
    expect(page.get_by_label("Roll 3")).to_be_focused()
    page.get_by_label("Roll 4").fill("1d6/0")
    designer.sees("zero", "#answer-4")
    designer.pick("At least")
    expect(page).to_have_url(re.compile("d8bump.*at_least"))
    designer.fits()
    designer.accessible()
    page.reload()
    expect(page.locator(".chart polyline")).to_have_count(3)
