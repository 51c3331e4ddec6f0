"""The stage on a phone: faces to tap, and all that matters on one screen."""

import re

from playwright.sync_api import expect

from tests.browser.test_campaign import MAP, choose_file, is_drawn


def swipe_up(someone, selector):
    box = someone.page.locator(selector).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + 10
    touch = someone.context.new_cdp_session(someone.page)
    for kind, points in (("Start", [y]), ("Move", [y - 40]), ("Move", [y - 90]), ("End", [])):
        event = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": it} for it in points]}
        touch.send("Input.dispatchTouchEvent", event)


def test_three_taps_roll_against_a_friend_with_the_scene_and_story_in_sight(server, person):
    phone = person(390, moving=True).demo(server.url, "sapphics")
    phone.page.get_by_label("More for this").first.click()
    phone.tap("Call it off")
    phone.switch_to("Wren")

    phone.tap(re.compile("^Vesper"), "#stage")
    phone.sees("Effect", "#face-menu")
    phone.accessible()
    phone.tap(re.compile("Strong"), "#face-menu")
    expect(phone.page.locator(".figure.awaited")).to_contain_text("Vesper")
    phone.switch_to("Vesper")
    expect(phone.page.locator("link[rel=icon]")).to_have_attribute("href", re.compile("waiting"))
    phone.tap("Ready", "#rolls")
    phone.switch_to("Wren")
    for part in ("#stage h2", "#stage .figure >> nth=0", "#story-scroll", "#rolls .primary"):
        expect(phone.page.locator(part)).to_be_in_viewport(ratio=0.9)
    phone.tap("Roll", "#rolls")
    expect(phone.page.locator("#rolls .outcome")).to_be_visible()

    phone.switch_to("Marisol").tap("The latest roll")
    expect(phone.page.locator("#rolls")).to_be_hidden()
    expect(phone.page.locator("#stage .opening")).to_be_in_viewport()

    swipe_up(phone.switch_to("Wren"), ".tabs")
    phone.tap("Full sheet")
    face = phone.page.locator("#panel .face.large")
    was = face.get_attribute("src")
    phone.tap("Another face")
    expect(face).not_to_have_attribute("src", was)
    choose_file(phone, "Add a portrait", MAP, "#panel")
    phone.page.get_by_text("Crop the face").click()
    was = face.get_attribute("src")
    phone.page.get_by_label("Closer").fill("3")
    expect(face).not_to_have_attribute("src", was)
    is_drawn(face)
    on_stage = phone.page.locator("#stage .figure", has_text="Wren").locator(".face")
    expect(on_stage).to_have_attribute("src", face.get_attribute("src"))


def test_a_first_load_is_under_400_kb_and_comes_only_from_the_server(server, person):
    gm = person(moving=True).demo(server.url, "fast")
    network = gm.context.new_cdp_session(gm.page)
    network.send("Network.enable")
    network.send("Network.setCacheDisabled", {"cacheDisabled": True})
    gm.page.reload()
    gm.seated().page.evaluate("document.fonts.ready")
    loads = gm.page.evaluate("performance.getEntries().filter((it) => 'transferSize' in it)")
    assert all(each["name"].startswith(server.url) for each in loads)
    assert any(each["name"].endswith(".woff2") and each["responseStatus"] == 200 for each in loads)
    assert 100_000 < sum(each["transferSize"] for each in loads) < 400_000
