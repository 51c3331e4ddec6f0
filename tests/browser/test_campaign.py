"""A campaign from week to week, in the browser."""

import re
from base64 import b64encode

from playwright.sync_api import expect

from tests.support.pictures import picture

MAP = {"name": "map.png", "mimeType": "image/png", "buffer": picture(size=(900, 600))}


def choose_file(someone, button, file, within=None):
    with someone.page.expect_file_chooser() as chooser:
        someone.button(button, within).click()
    chooser.value.set_files(file)


def is_drawn(image):
    image.scroll_into_view_if_needed()
    expect(image).not_to_have_js_property("naturalWidth", 0)


def tv_for(gm, person):
    gm.panel("The TV")
    gm.tap("Make a TV link")
    tv = person(1920)
    tv.page.set_viewport_size({"width": 1920, "height": 1080})
    tv.page.goto(gm.page.get_by_label("TV link", exact=True).input_value())
    gm.close()
    gm.close()
    return tv.seated()


def add_foes(gm):
    """The first two are asked for before the box's script has come, as on a slow network."""
    late = []
    gm.page.route("**/foes/finder.js*", lambda route: late.append(route), times=1)
    with gm.page.expect_request("**/foes/finder.js*"):
        gm.page.locator("#panel").get_by_role("button", name="Prepare").last.click()
    gm.fill("A foe’s name", "Lurker")
    gm.page.keyboard.press("Enter")
    gm.button(re.compile("^Large Predator")).click()
    late[0].continue_()
    expect(gm.page.locator(".foes > li")).to_have_count(2)
    gm.fill("A foe’s name", "large pred")
    expect(gm.page.locator(".ready > li:visible")).to_have_count(1)
    gm.fill("A foe’s name", "Bat ×2")
    gm.page.keyboard.press("Enter")
    expect(gm.page.locator(".foes > li")).to_have_count(4)


def test_foes_an_encounter_and_a_picture_wait_unseen_and_reach_the_tv_in_one_tap(server, person):
    gm = person().demo(server.url, "fast")
    gm.page.goto(gm.page.locator(".switcher a").first.evaluate("(link) => link.href"))
    tv = tv_for(gm.seated(), person)
    gm.page.locator("#fight summary").first.click()  # the demo opens in a fight
    gm.tap("End the fight")
    gm.panel("Prep")
    gm.tap("Draft a scene")
    gm.fill("Title", "The salt mine")
    gm.tap("Save the draft")
    add_foes(gm)
    beast = gm.page.locator(".foes > li", has_text="Large Predator")
    beast.get_by_role("button", name="Hold back").click()
    gm.page.locator(".foes summary").first.click()
    gm.page.locator(".foes > li").first.get_by_label("Full hit points").fill("791")
    gm.page.keyboard.press("Tab")
    gm.sees("791 of 791", ".foes > li:first-child")
    gm.sees(re.compile("the party wins|stalemate"), ".glance")
    gm.tap(re.compile("^Start a fight"), "#panel")
    gm.tap("Keep it ready", "#form")
    choose_file(gm, "Add a picture", MAP, "#panel")
    is_drawn(gm.page.locator("#panel img:not(.face)"))
    assert not re.search("Lurker|salt mine|/pictures/", tv.page.content())
    gm.tap(re.compile("^Start now, revealing Lurker"), "#panel")
    expect(gm.page.locator("#panel-dialog")).to_be_hidden()
    tv.sees("The salt mine", "#stage h2")
    tv.sees("Round 1", "#tv-stage")
    assert not re.search("Predator|791", tv.page.content())
    gm.page.locator("#stage .offstage button").click()
    gm.tap("Bring into the fight")
    tv.sees("Large Predator", "#tv-stage .procedure")
    is_drawn(tv.page.locator("#tv-stage figure img"))


def test_the_tv_shows_the_x_card_and_goes_dark_when_turned_off(server, person):
    gm = person(390).start(server.url, "script")
    tv = tv_for(gm, person)
    expect(tv.page.locator("#tv-join .qr")).to_be_visible()
    gm.say("The lamps go out.")
    tv.sees("The lamps go out.", "#tv-told")
    tv.accessible()
    tv.tap("X-card")
    gm.sees("out of the story", "#safety")
    tv.sees("out of the story", "#tv-signal")
    gm.tap("We’ve dealt with it")
    expect(tv.page.locator("#tv-signal")).to_have_count(0)
    gm.panel("The TV")
    gm.tap("Turn off all TV links")
    gm.tap("Turn off all TV links", "#form")
    tv.sees("no longer good")


def test_a_pasted_handout_is_secret_until_it_is_shown_to_everyone(server, person):
    gm = person().start(server.url, "six-hs")
    ada = person(390).join(gm.invite(), "Ada")
    text = gm.new_page("My prep")
    choose_file(gm, "Picture", MAP | {"buffer": b"Dear diary"}, "#journal")
    gm.sees("This is no picture", "#journal")
    text.evaluate(
        """(field, data) => {
            const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
            const clipboardData = new DataTransfer();
            clipboardData.items.add(new File([bytes], "image.png", { type: "image/png" }));
            field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        b64encode(MAP["buffer"]).decode(),
    )
    expect(text).to_have_value(re.compile(r"^!\[\[picture-"))
    gm.tap("Done")
    is_drawn(image := gm.page.locator("#journal img"))
    assert ada.page.request.get(server.url + image.get_attribute("src")).status == 404
    gm.tap("Edit")
    text.fill(text.input_value().replace("]]", "|The ransom note]]"))
    gm.tap("Done")
    gm.panel("Pictures")
    expect(image).to_have_attribute("alt", "The ransom note")
    gm.accessible()
    gm.tap("Show everyone")
    is_drawn(ada.page.locator("#lightbox img"))
    ada.accessible()
    ada.close()
    ada.fits()
    ada.tap("Put away")
    expect(gm.page.locator("#lightbox-dialog")).to_be_hidden()
    ada.panel("Pictures")
    is_drawn(ada.page.locator("#panel img"))


def test_a_character_and_her_portrait_move_to_a_copy_of_the_table(server, person, tmp_path):
    gm = person().start(server.url, "sapphics")
    ada = person(390).join(gm.invite(), "Ada")
    ada.tap(re.compile("^Wren"))
    ada.tab("sheet")
    ada.tap("Full sheet")
    choose_file(ada, "Add a portrait", MAP, "#panel")
    is_drawn(ada.button("Enlarge: Wren").locator("img"))
    with ada.page.expect_download() as download:
        ada.page.get_by_role("link", name="Export this character").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    gm.panel("House rules")
    gm.tap(re.compile("^Only the table rolls"))
    gm.close()
    gm.tap("More")
    gm.tap("Copy this table’s set-up")
    gm.fill("The new table’s name", "Season two")
    gm.button("Start the new table").click()
    gm.sees("Season two", "h1")
    expect(gm.seated().page.locator("body")).to_have_class(re.compile("no-real-dice"))
    ada.join(gm.invite(), "Ada")
    cut_off = {"name": "Wren.json", "mimeType": "text/plain", "buffer": file.read_bytes()[:99]}
    choose_file(ada, "Bring in a character from a file", cut_off)
    ada.sees("The file is cut off at line", "#who-are-you")
    choose_file(ada, "Bring in a character from a file", file)
    gm.hears("Ada brings in Wren")
    ada.tab("sheet")
    is_drawn(ada.page.locator("#side .own-head .face"))
    ada.fits()


def test_the_table_opens_on_previously_at_the_first_unread_line_and_can_be_searched(server, person):
    gm = person().start(server.url, "fast")
    ada = person().join(gm.invite(), "Ada")
    gm.say("The lighthouse fell.")
    ada.hears("The lighthouse fell.")
    ada.tap("Star", "#story li:last-child")
    expect(gm.page.locator("#story .star").last).to_have_attribute("aria-pressed", "true")
    ada.panel("Invite")
    ada.tap("My link for another device")
    link = ada.page.get_by_label("Personal link", exact=True).input_value()
    recap = ada.page.url.replace("/t/", "/api/tables/").partition("?")[0]
    with ada.page.expect_response("**/bookmark"):
        ada.page.evaluate("dispatchEvent(new Event('pagehide'))")
    ada.page.goto("about:blank")
    for number in range(65):  # more than a page, so the mark is one page back
        who = (gm, ada)[number % 2]
        assert who.page.request.post(f"{recap}/chat", data={"text": f"Missed {number}"}).ok
    gm.panel("Previously…")
    gm.fill("The story so far", "It was a dark night, and the <lighthouse> fell.")
    expect(gm.page.locator("#panel textarea")).to_have_js_property(
        "defaultValue", "It was a dark night, and the <lighthouse> fell."
    )

    phone = person(390)
    phone.page.goto(link)
    phone.page.locator("main button").click()
    phone.seated().sees("the <lighthouse> fell.", "#previously")
    phone.tap("Carry on")
    phone.page.reload()
    expect(phone.seated().page.locator("#previously")).to_have_count(0)
    phone.tab("story")
    expect(phone.page.locator(".first-unread")).to_have_text("GM Missed 0")
    expect(phone.page.locator(".first-unread")).to_be_in_viewport()
    phone.tap("Search")
    phone.page.get_by_role("searchbox").fill("LIGHTH")
    expect(phone.page.locator("#found mark")).to_have_text("lighthouse")
    phone.accessible()
    phone.tap(re.compile("The lighthouse fell"), "#found")
    phone.sees("Missed 3", "#moment")
    phone.tap("Back to the search")
    phone.sees("1 found", "#search")
    phone.close()
    phone.tap("Go to the latest")
    expect(phone.page.locator("#story .line").last).to_be_in_viewport()
    phone.say("Caught up.")
    expect(phone.page.locator("#story li", has_text="Caught up.")).to_be_in_viewport()
    phone.page.reload()
    expect(phone.seated().page.locator("#story li.first-unread", has_text="Missed")).to_have_count(
        0
    )
