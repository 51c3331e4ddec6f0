"""What people type: it reaches whom they meant, and is never lost."""

import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def trio(server, person):
    gm = person().start(server.url, "sapphics")
    link = gm.invite()
    return gm, person().join(link, "Ana"), person(390).join(link, "Bo")


def test_chat_keeps_paragraphs_and_a_whisper_never_widens(trio):
    gm, ana, _ = trio
    chat = ana.page.get_by_label("Say something")
    chat.fill("One\n\nTwo")
    chat.press("Shift+Enter")
    chat.press_sequentially("Three\n")
    expect(gm.page.locator("#story .chat .said")).to_have_js_property(
        "innerText", "One\n\nTwo\nThree"
    )
    ana.page.locator("#voice-now").click()
    ana.page.get_by_label("Who hears it").select_option(label="Whisper to Bo")
    chat.fill("The key is mine")
    gm.panel("Seats")
    gm.tap("Remove", "#seats .note:last-of-type")
    gm.tap("Remove")
    ana.sees("Their seat has gone", "#chat")
    ana.page.reload()
    ana.seated().sees("Their seat has gone", "#chat")
    chat.press("Enter")
    ana.sees("That was not sent", "#chat")
    expect(chat).to_have_value("The key is mine")
    expect(gm.page.locator("#story")).not_to_contain_text("The key")


def edit_page(each):
    """The first that the journal lists, unless one is being edited."""
    each.journal()
    each.page.locator("#journal > *").first.wait_for()
    if not note_text(each).count():
        each.page.locator("#journal [data-journal^='page:']").first.click()
        each.tap("Edit")
    return note_text(each)


def note_text(each):
    return each.page.locator("#journal textarea")


def from_the_menu(each, deed):
    each.page.get_by_label("More for this page").click()
    each.tap(deed)


def test_what_is_typed_offline_outlasts_the_page_and_stays_with_its_seat(server, person):
    ana = person().demo(server.url, "sapphics", "Marisol")
    hers = ana.page.url
    ana.page.clock.install()
    ana.page.reload()
    text = ana.seated().new_page("Shared with the table")
    expect(text).to_be_visible()
    ana.go_offline()
    text.fill("Written on the train")
    ana.say("Sent in a tunnel")
    ana.sees("Waiting to be sent: Sent in a tunnel", "#chat")
    ana.page.clock.run_for(300_000)
    ana.context.set_offline(False)
    ana.hears("Sent in a tunnel")
    expect(text).to_have_js_property("defaultValue", "Written on the train")

    ana.go_offline()
    text.fill("Written on the train, and after")
    ana.say("Said while away")
    ana.page.get_by_label("Say something").fill("Half a thought")
    # What a page sends as it closes can outlive the pretence of being offline.
    ana.page.evaluate("() => { fetch = () => Promise.reject(new TypeError('Offline')); }")
    ana.page.close()
    ana.context.set_offline(False)
    ana.new_tab()
    ana.page.goto(hers.partition("?")[0])
    ana.seated().switch_to("Wren")
    expect(ana.page.get_by_label("Say something")).to_have_value("")
    ana.say("Wren is here")
    ana.hears("Wren is here")
    expect(edit_page(ana)).to_have_value("Written on the train")
    expect(ana.page.locator("#story")).not_to_contain_text("Said while away")
    note_text(ana).fill("Wren's words")
    expect(note_text(ana)).to_have_js_property("defaultValue", "Wren's words")

    ana.switch_to("Marisol").hears("Marisol Said while away")
    ana.page.go_back()
    ana.page.go_forward()
    expect(ana.seated().page.get_by_label("Say something")).to_have_value("Half a thought")
    ana.tap("Show it")
    ana.sees("Wren's words", "#form")
    ana.tap("Keep both")
    edit_page(ana)
    both = "Wren's words\n\nWritten on the train, and after"
    expect(note_text(ana)).to_have_js_property("defaultValue", both)
    expect(ana.page.locator("#unsaved")).to_be_hidden()


def test_a_long_note_a_refused_paste_and_a_deleted_note_lose_nothing(trio):
    gm, ana, bo = trio
    gm.journal()
    gm.button("New page: Shared with the table").dblclick(delay=150)
    for each in (ana, bo):
        edit_page(each)
    long = "ж" * 19_440
    note_text(ana).fill(long)
    expect(note_text(gm)).to_have_value(long)
    note_text(ana).press_sequentially("end")
    ana.page.goto("about:blank")
    expect(note_text(gm)).to_have_value(re.compile("жend$"))

    note_text(bo).fill("x" * 100_001)
    bo.tap("Done")
    bo.tap("Show it")
    bo.sees("the limit is 100,000", "#form")
    bo.accessible()
    bo.tap("Keep in my private notes")
    expect(bo.page.locator("#unsaved")).to_be_hidden()
    api = bo.page.url.replace("/t/", "/api/tables/").partition("?")[0]
    kept = [len(note["text"]) for note in bo.page.request.get(f"{api}/notes").json()]
    assert kept == [19_443, 100_000, 1]

    bo.tap("Edit")
    note_text(bo).fill("The butler")
    expect(note_text(gm)).to_have_value("The butler")
    gm.tap("Done")
    from_the_menu(gm, "Delete")
    gm.tap("Delete", "#form")
    bo.sees("Someone has deleted this page", "#journal")
    with bo.page.expect_response(lambda answer: answer.status == 422):
        bo.page.keyboard.type(" did it")
    bo.tap("Restore", "#journal article")
    gm.sees("The butler did it", "#journal")
    expect(bo.page.locator("#journal .warn")).to_have_count(0)

    bo.tap("Done")
    for each in (gm, bo):
        each.tap("All pages")
    shared = bo.page.locator("#shelf-shared li")
    gm.new_page("My prep")
    gm.tap("Done")
    from_the_menu(gm, "Share with the table")
    expect(shared).to_have_count(1)
    gm.tap("Share with the table", "#form")
    bo.hears("The Top reveals a page.")
    expect(shared).to_have_count(2)
    gm.button("Hide from the table").wait_for(state="hidden")
    from_the_menu(gm, "Hide from the table")
    gm.tap("Hide from the table", "#form")
    expect(shared).to_have_count(1)


def test_a_form_keeps_its_words_and_its_secrecy_until_it_is_sent(server, person):
    gm = person().demo(server.url, "sapphics", "Top")
    ana = person().join(gm.invite(), "Ana")
    gm.tap("New scene")
    gm.fill("Title", "The ambush")
    gm.front.get_by_role("checkbox", name=re.compile("hidden", re.IGNORECASE)).check()
    gm.page.reload()
    gm.seated().tap("New scene")
    expect(gm.front.get_by_label("Title")).to_have_value("The ambush")
    gm.tap("Save the draft")
    gm.tap("New scene")
    expect(gm.front.get_by_label("Title")).to_have_value("")

    ana.tap("More")
    ana.page.get_by_label("My name").wait_for()
    ana.page.route("**/seats/*", lambda route: route.abort())
    ana.fill("My name", "Anabel")
    ana.page.reload()
    ana.page.unroute("**/seats/*")
    ana.seated().tap("More")
    gm.close()
    gm.panel("Seats")
    expect(gm.page.locator("#seats").get_by_text("Anabel").first).to_be_visible()
    ana.close()

    ana.tap("Build a Bottom")
    ana.go_offline()
    ana.fill("Name", "Juniper")
    url = ana.page.url
    ana.page.close()
    ana.context.set_offline(False)
    ana.new_tab()
    with ana.page.expect_response("**/form"):
        ana.page.goto(url)
    ana.page.reload()
    ana.seated().tap("Carry on building")
    expect(ana.front.get_by_label("Name", exact=True)).to_have_value("Juniper")


def test_a_page_or_tv_that_wakes_with_a_dead_socket_hears_the_x_card(server, person):
    gm, phone, tv = person().start(server.url, "fast"), person(390), person()
    for each in (phone, tv):
        each.page.add_init_script(
            """WebSocket = class extends WebSocket {
                constructor(url) { super(url); window.latest = this; }
            }"""
        )
    phone.join(gm.invite(), "Bo")
    api = gm.page.url.replace("/t/", "/api/tables/").partition("?")[0]
    tv.page.goto(gm.page.request.post(f"{api}/tv").json()["link"])
    for waking in ("visibilitychange", "online"):
        for each in (phone, tv):
            expect(each.page.get_by_text("out of the story").locator("visible=true")).to_be_hidden()
            each.seated().page.evaluate("latest.onmessage = null")
        gm.button("X-card").dblclick(delay=150)
        for each in (phone, tv):
            each.page.evaluate(f"document.dispatchEvent(new Event('{waking}', {{bubbles: true}}))")
            expect(each.page.get_by_text("out of the story").locator("visible=true")).to_have_count(
                1
            )
        gm.tap("We’ve dealt with it")


LEFT_EDGES = """(line, words) => words.map((word) => {
    const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().data.includes(word));
    const range = new Range(), node = walker.currentNode;
    range.setStart(node, node.data.indexOf(word));
    range.setEnd(node, node.data.indexOf(word) + word.length);
    return range.getBoundingClientRect().left;
})"""


def test_arabic_and_hebrew_leave_the_numbers_and_punctuation_beside_them_in_place(server, person):
    gm = person().start(server.url, "fast")
    sara = person().join(gm.invite(), "سارة")
    gm.tap("Every roll")
    for typed, left_to_right in (
        ("3 coins", ["سارة", "3", "coins"]),
        ("שלום עולם!", ["سارة", "!", "עולם", "שלום"]),
        ("/r 1d8 --faces 7 # هجوم", ["سارة", "rolls", "هجوم", ":", "7"]),
    ):
        sara.say(typed)
        line = gm.page.locator("#story li:last-child p", has_text=left_to_right[2])
        edges = line.evaluate(LEFT_EDGES, left_to_right)
        assert edges == sorted(edges), typed
