"""Ways in which online tables fail their players. None may happen here."""

import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def pair(server, person):
    """The Top and Marisol of a demo table, in separate browsers. Marisol has a roll open."""
    top = person().demo(server.url, "sapphics", "Top")
    return top, person().sit(top.links["Marisol"])


def open_sheet(each, name="Marisol"):
    each.tap(re.compile(f"^{name}"), "#stage")
    each.tap("Sheet", "#face-menu")
    return each.page.get_by_label("Pronouns, looks and backstory")


@pytest.mark.rule("sap.safety")
def test_long_text_comes_back_whole_and_the_x_card_loses_nothing_of_an_open_form(pair):
    top, marisol = pair
    text = "\n🦋 One,\n\n  two 👩‍❤️‍👩 </textarea> &amp;\n".ljust(50, "é") * 100
    open_sheet(marisol).fill(text)
    expect(open_sheet(top)).to_have_value(text)
    marisol.page.reload()
    expect(open_sheet(marisol.seated())).to_have_value(text)

    top.close()
    top.tap("New Doll")
    top.fill("Name", "Half-typed")
    marisol.tap("X-card")
    expect(top.page.locator("#safety-dialog")).to_be_visible()
    top.page.keyboard.press("Escape")
    top.tap("We’ve dealt with it")
    expect(marisol.page.locator("#safety-dialog")).to_be_hidden()
    expect(top.front.get_by_label("Name", exact=True)).to_have_value("Half-typed")


def test_a_half_built_character_is_there_after_the_browser_closes(server, person):
    top, ana = person(), person(390)
    ana.join(top.start(server.url, "sapphics").invite(), "Ana")
    ana.tap("Build a Bottom")
    ana.fill("Name", "Juniper")
    ana.tap("Next")
    ana.front.get_by_role("radiogroup", name="Spirit").get_by_role("radio", name="d10").check()
    ana.tap("Next")
    with ana.page.expect_response(lambda it: "Half a tho" in (it.request.post_data or "")):
        ana.fill("Vibe", "Half a tho")
    for each in (top, ana):
        each.page.close()
    ana.new_tab()
    ana.page.goto(server.url)
    ana.page.get_by_role("link", name="Hollow Pines").click()
    ana.seated().tap("Carry on building")
    expect(ana.front.get_by_label("Vibe", exact=True).first).to_have_value("Half a tho")
    ana.tap("Back")
    for stat, die in (("Spirit", "d10"), ("Strong", "d4")):
        row = ana.front.get_by_role("radiogroup", name=stat)
        expect(row.get_by_role("radio", name=die)).to_be_checked()
    ana.tap("Back")
    expect(ana.front.get_by_label("Name", exact=True)).to_have_value("Juniper")


def test_a_dropped_connection_keeps_the_seat_and_brings_each_missed_move_once(pair):
    top, marisol = pair
    open_sheet(top)
    top.tap("+1 Drive for a setback")
    marisol.sees("3 Drive", "#side > .card:first-child")
    for left in (2, 1):
        marisol.tap(re.compile("^Raise Smooth|^Invoke"), "#rolls")
        marisol.sees(f"{left} Drive", "#side > .card:first-child")
    marisol.go_offline()
    top.close()
    for number in range(5):
        top.tap("Add a place")
        top.fill("A place that matters", f"Missed {number}")
        top.tap("Add a place")
    marisol.context.set_offline(False)
    missed = marisol.page.locator("#story .line", has_text="Missed")
    expect(missed).to_have_text([re.compile(f"Missed {number}") for number in range(5)])
    expect(marisol.page.locator("#offline")).to_be_hidden()
    marisol.sees("1 Drive", "#side > .card:first-child")


def test_a_move_whose_answer_is_lost_is_resent_and_happens_once(server, person):
    top, sent = person(), []

    def lose_the_sockets_answer(page):
        page.on_message(lambda text: (sent.append(text), socket.send(text)))
        socket = page.connect_to_server()
        socket.on_message(lambda text: text.startswith('{"answer"') or page.send(text))

    def lose_the_next_too(route):
        sent.append(route.request.post_data)
        answer = route.fetch()
        route.abort() if len(moves()) < 3 else route.fulfill(response=answer)

    def moves():
        return [each for each in sent if '"move"' in each]

    top.page.route_web_socket("**/live?*", lose_the_sockets_answer)
    top.page.route("**/moves", lose_the_next_too)
    open_sheet(top.demo(server.url, "sapphics", "Top"))
    top.tap("+1 Drive for a setback")
    assert moves() == [moves()[0]] * 3
    top.sees("3 Drive", "#panel")
    expect(top.page.locator("#story .line", has_text="from the Top")).to_have_count(1)


def test_a_double_tap_pays_once(server, person):
    marisol = person().demo(server.url, "sapphics", "Marisol")
    marisol.button(re.compile("^Raise"), "#rolls").dblclick(delay=60)
    marisol.hears("to raise")
    marisol.say("Done")
    marisol.hears("Done")
    expect(marisol.page.locator("#story .line", has_text="spends 1 Drive")).to_have_count(1)


def test_text_caret_scroll_open_panels_and_a_half_picked_pool_stay_while_others_act(pair):
    top, marisol = pair
    page = marisol.page
    marisol.tap("Every roll")
    page.get_by_text("More ways to spend").click()
    page.evaluate("document.querySelector('#story-scroll').scrollTop = 30")
    page.evaluate("document.querySelector('#scenery').scrollTop = 120")
    chat = page.get_by_label("Say something")
    chat.press_sequentially("Where were you")
    for _ in range(4):
        chat.press("ArrowLeft")
    open_sheet(top)
    top.tap("+1 Drive for a setback")
    marisol.sees("Marisol has 3", "#rolls")
    page.keyboard.type("!")
    expect(chat).to_have_value("Where were! you")
    expect(page.locator("#rolls details[open]")).to_have_count(1)
    scrolled = "[...document.querySelectorAll('#story-scroll, #scenery')].map(e => e.scrollTop)"
    assert page.evaluate(scrolled) == [120, 30]

    about = open_sheet(marisol)
    about.press_sequentially("she/her")
    top.tap("+1 Drive for a setback")
    marisol.sees("4 Drive", "#panel")
    page.keyboard.type(", tall")
    expect(about).to_have_value("she/her, tall")

    for each in pair:
        each.close()
    top.tap("Roll", "#cast li:has-text('Birdie')")
    top.tap(re.compile("Marisol"), "#form")
    marisol.pick("Wants proof")
    open_sheet(top)
    top.tap("+1 Drive for a setback")
    marisol.sees("5 Drive", "#side")
    marisol.tap("These dice")
    expect(top.page.locator("#rolls .pool", has_text="Wants proof")).to_have_count(1)


def test_edits_to_different_fields_both_survive_and_a_clash_is_shown(pair):
    top, marisol = pair
    for each, verb in ((top, "Correct"), (marisol, "Reword")):
        open_sheet(each)
        each.tap(verb, "#panel")
    top.fill("Vibe", "The Top's vibe")
    top.fill("Goal", "The Top's goal")
    top.tap("Make the changes")
    marisol.fill("Skills", "Her skills")
    marisol.fill("Goal", "Her goal")
    marisol.tap("Make the changes")
    marisol.sees("Someone has just changed Goal to “The Top's goal”", "#form")
    marisol.tap("Make the changes")
    for text in ("The Top's vibe", "Her skills", "Her goal"):
        top.sees(text, "#panel")

    marisol.go_offline()
    hers, theirs = (each.page.get_by_label("Pronouns, looks") for each in (marisol, top))
    hers.fill("she/her")
    with top.page.expect_response("**/text/about"):
        theirs.fill("Owes money")
    marisol.context.set_offline(False)
    marisol.sees("Owes money", "#panel .clash")
    expect(hers).to_have_value("she/her")
    marisol.page.keyboard.press("Escape")  # leaving without a choice keeps both
    expect(theirs).to_have_value("Owes money\n\nshe/her")


def test_the_top_overrules_and_rewinds_from_the_page(pair):
    top, marisol = pair
    marisol.tap("Use real dice", "#rolls")
    for place, face in enumerate([9, 4, 3, 3, 4, 2, 2, 1]):
        marisol.page.locator("#real-dice input").nth(place).fill(str(face))
    marisol.tap("These faces")
    marisol.tap(re.compile("^A detail goes my way"))
    top.tap("Go on without Vesper")
    marisol.hears("Vesper takes 2 stress")
    top.tap(re.compile("takes on Vesper"), "#story")
    top.tap("Overrule", "#story .line:has-text('takes on Vesper')")
    top.front.get_by_role("group", name="The Effect goes to").get_by_label("Vesper").check()
    top.tap("Overrule", "#panel")
    marisol.hears("The Top overrules the dice")
    expect(marisol.page.locator("#story .undone", has_text="Vesper takes 2 stress")).to_have_count(
        1
    )
    at_end = "(it) => it.scrollHeight - it.scrollTop - it.clientHeight < 2"
    top.say("Carry on")
    marisol.hears("Carry on")
    assert marisol.page.locator("#story-scroll").evaluate(at_end)
    top.panel("History")
    top.tap("Back to here", "#panel li:has-text('Scene 1')")
    top.sees("The Top overrules", "#panel")
    top.tap("Rewind")
    expect(marisol.page.locator("#rolls > *")).to_have_count(0)


def test_a_list_with_no_default_takes_only_those_who_are_tapped(server, person):
    gm = person(390).demo(server.url, "script", "GM")
    gm.tap("Call a check")
    rollers = gm.front.get_by_role("group", name="Who rolls")
    expect(rollers.get_by_role("checkbox", checked=True)).to_have_count(0)
    gm.front.locator(".actions .primary").click()
    gm.sees("Who rolls: choose at least 1.", "#form")
    rollers.locator("label", has_text="Bandit").click()
    gm.front.locator(".actions .primary").click()
    gm.hears("from Bandit.")


def test_buttons_are_dimmed_until_their_scripts_have_loaded(server, person):
    ana, held = person(390).demo(server.url, "sapphics"), []
    ana.page.route("**/table.js", lambda route: held.append(route))
    with ana.page.expect_request("**/table.js"):
        ana.page.reload(wait_until="commit")
    more = ana.page.locator(".tabs button", has_text="More")
    expect(more).to_have_css("opacity", "0.6")
    held[0].continue_()
    ana.seated().tap("More")
    expect(ana.page.locator("#panel-title")).to_have_text("Demo table")
    expect(more).to_have_css("opacity", "1")


def test_a_card_taller_than_the_screen_shows_its_answer_and_that_there_is_more(server, person):
    jessie = person(390).demo(server.url, "script")
    jessie.page.set_viewport_size({"width": 390, "height": 620})
    expect(jessie.page.locator("#story-scroll")).to_have_css("height", "0px")
    dock, columns = (jessie.page.locator(it).bounding_box() for it in ("#dock", ".columns"))
    assert 60 < dock["y"] - columns["y"] < 110  # only the top of the stage, where scores are
    table = jessie.page.url.split("?")[0].replace("/t/", "/api/tables/")
    jessie.page.request.post(f"{table}/chat", data={"text": "Hurry up"})
    jessie.sees("Hurry up", "#toast")
    jessie.page.set_viewport_size({"width": 390, "height": 440})
    jessie.page.locator("#dock").evaluate("(it) => it.scrollTo(0, it.scrollHeight)")
    jessie.tab("table")
    jessie.can_answer()
    expect(jessie.page.get_by_text("More below")).to_be_visible()


def test_a_full_list_drops_its_oldest_tick(server, person):
    ana = person(390).join(person().start(server.url, "six-hs").invite(), "Ana")
    ana.tap(re.compile("^Build"))
    ana.tap("Surprise me")
    abilities = ana.front.get_by_role("group", name="Pick two")
    while not abilities.is_visible():
        ana.tap("Next")
    boxes = abilities.get_by_role("checkbox").all()
    for pair in (boxes[-2:], boxes[:2]):
        for box in pair:
            box.set_checked(True, force=True)
    assert [box.is_checked() for box in boxes] == [True, True] + [False] * (len(boxes) - 2)
    boxes[0].set_checked(False, force=True)
    ana.tap("Next")
    expect(ana.front.get_by_text("Pick two: choose at least 2.")).to_be_in_viewport()


def test_a_phone_between_sessions_keeps_its_header_and_a_roll_ends_the_recap(server, person):
    gm = person(390).demo(server.url, "script", "GM")
    x_card = gm.button("X-card", ".bar")
    place = x_card.bounding_box()
    gm.tap(re.compile("^End (the )?session"))
    gm.front.locator(".actions .primary").click()
    gm.sees("Session 1 has ended", "#top")
    assert x_card.bounding_box() == place
    jessie = gm.switch_to("Jessie")
    jessie.sees("Previously…", "#previously")
    jessie.tap(re.compile("^Roll"), "#rolls")
    expect(jessie.page.locator("#previously")).to_have_count(0)
