"""A GM prepares an evening in the journal, and runs it for a player on a phone."""

import re

from playwright.sync_api import expect

from tests.support.journal import zipped


def saved(each, title):
    """A page's text, as the server has it."""
    api = each.page.url.replace("/t/", "/api/tables/").partition("?")[0]
    notes = each.page.request.get(f"{api}/notes").json()
    return next(note["text"] for note in notes if note["title"] == title)


def test_a_scene_is_prepared_and_run_from_its_page(server, person):
    gm = person().start(server.url, "fast")
    ada = person(390).join(gm.invite(), "Ada")
    keys = gm.page.keyboard
    ada.tap(re.compile("lines and veils"))
    ada.fill("A new line", "Spiders")
    ada.tap("Add a line")
    gm.sees("1 so far", "#clocks")
    ada.close()

    gm.journal()
    gm.tap("Import or export pages")
    with gm.page.expect_file_chooser() as chooser:
        gm.page.wait_for_function(
            "() => performance.getEntries().some((it) => /importing/.test(it.name))"
        )
        gm.tap("Choose a zip or files")
    files = {"Letter.md": "Come at dusk.\n\n> [!secret] It is forged.", "Tune.mp3": "x"}
    chooser.value.set_files(
        {"name": "v.zip", "mimeType": "application/zip", "buffer": zipped(files)}
    )
    gm.sees("Added 1 page and 0 pictures to your prep.Skipped “Tune.mp3”", "#panel")
    gm.close()
    gm.tap("Clocks")
    gm.fill("What is coming", "The bell rings")
    gm.front.get_by_label("Who sees it").select_option(label="Everyone")
    gm.tap("Add the clock")
    gm.sees("0 of 4", "#panel")
    gm.close()
    gm.tap("Random tables")
    gm.fill("Name", "Flotsam")
    gm.fill(re.compile("^Rows"), "1-2\tAn oar\n4\tAn oar")
    gm.tap("Add the table")
    gm.sees("No row has 3.", "#panel")
    gm.fill(re.compile("^Rows"), "1-3\tAn oar\n4\tAn oar")
    gm.tap("Add the table")
    gm.close()

    gm.tap("Prep")
    gm.tap(re.compile("scene"), "#panel")
    gm.fill("Title", "The nave")
    gm.tap("Save the draft")
    gm.tap("Prepare", "#panel")
    gm.tap("Write its page")
    expect(gm.page.locator("#journal textarea")).to_be_focused()
    keys.type("Roll 2d6 or [[Flotsam]]. ![[let")
    gm.sees("Letter", "#link-names")
    keys.press("Enter")
    gm.tap("Read aloud")
    keys.type("Black water\nlaps.\n\n[[The bell rings]]")
    gm.accessible()
    gm.tap("Done")
    gm.sees("0 of 4", "#journal")
    assert saved(gm, "The nave") == (
        "Roll 2d6 or [[Flotsam]]. ![[Letter]]\n\n"
        "> [!read-aloud]\n> Black water\n> laps.\n\n[[The bell rings]]"
    )

    gm.tap("All pages")
    gm.tap("Cast")
    keys.press("Control+k")
    keys.type("open nave")
    gm.tap(re.compile("^Move"), "#found")
    expect(gm.page.locator("#journal h2")).to_have_text("The nave")
    gm.tap("Read aloud")
    ada.hears("Black water")
    gm.tap("2d6")
    ada.hears("rolls in secret")
    gm.tap("Flotsam")
    gm.hears("An oar")
    gm.tap("Advance: The bell rings", "#journal")
    ada.sees("1 of 4", "#clocks")
    gm.accessible()
    gm.tap("Give")
    gm.tap("Give to everyone")
    ada.tap("Open", "#toast")
    expect(ada.page.get_by_text("Come at dusk.")).to_be_visible()
    keys.press("Control+k")
    keys.type("lette")
    gm.sees("Letter", "#found")
    keys.press("Enter")
    assert "forged" not in ada.page.content()
    gm.tap("Reveal", "#journal")
    ada.sees("It is forged.", "#journal")
    ada.fits()
    assert "An oar" not in ada.page.content()

    ada.panel("Saved rolls")
    ada.fill(re.compile("^Dice"), "3d6")
    ada.fill("Its name", "Swim")
    ada.tap("Save the roll")
    ada.close()
    ada.tab("table")
    ada.tap("Swim")
    gm.hears("Swim")


def test_a_change_by_paste_cut_undo_or_an_input_method_alone_survives_a_reload(server, person):
    gm = person().start(server.url, "script")
    keys, browser = gm.page.keyboard, gm.context.new_cdp_session(gm.page)
    text = gm.new_page("My prep", "Log")
    text.fill("ab")

    def survives(words):
        expect(text).to_have_js_property("defaultValue", words)
        assert saved(gm, "Log") == words

    survives("ab")
    keys.press("Shift+ArrowLeft")
    keys.press("Control+x")
    survives("a")
    keys.press("Control+z")
    survives("ab")
    keys.press("Home")
    keys.press("Control+v")
    survives("bab")
    browser.send(
        "Input.imeSetComposition", {"text": "りゅう", "selectionStart": 3, "selectionEnd": 3}
    )
    browser.send("Input.insertText", {"text": "竜"})
    gm.page.reload()
    gm.seated().journal()
    gm.tap("Log")
    gm.sees("b竜ab", "#journal")
