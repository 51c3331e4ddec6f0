"""A newcomer with a phone and no book."""

import re

from playwright.sync_api import expect

MIDDLE_OF = """(element, word) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !walker.currentNode.data.includes(word));
  const [range, at] = [new Range(), walker.currentNode.data.indexOf(word)];
  range.setStart(walker.currentNode, at);
  range.setEnd(walker.currentNode, at + word.length);
  const { x, y, width, height } = range.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""
UNDERLINED = """() => [...CSS.highlights.get("term") ?? []]
  .map((it) => it.startContainer.data.slice(it.startOffset, it.endOffset))"""


def tap_word(who, word, within):
    place = who.page.locator(within).filter(has_text=word).last
    place.scroll_into_view_if_needed()
    who.page.touchscreen.tap(*place.evaluate(MIDDLE_OF, word))


def invitation(url, request):
    """To a table whose DM has no page, since one is slow to open."""
    dm = request.post(f"{url}/api/tables", data={"game": "six-hs", "name": "The pond"}).json()
    api, headers = f"{url}/api/tables/{dm['table']}", {"authorization": f"Bearer {dm['token']}"}
    npc = {"move": "add_npc", "fields": {"name": "Head Warden", "hidden": False}}
    assert request.post(f"{api}/moves", data=npc, headers=headers).ok
    return f"{url}/join/{request.get(api, headers=headers).json()['invites']['player']}"


def test_a_newcomer_learns_six_hs_from_the_page(server, person):
    pia = person(390)
    pia.join(invitation(server.url, pia.context.request), "Pia")
    page = pia.page
    bubble, hint = page.locator("#bubble"), page.locator(".first-time:visible")
    expect(page.locator(".ready-card").first).to_be_in_viewport()

    # Abilities are searched and compared, and a redrawn form keeps both.
    pia.tap("Build a character")
    pia.tap("Surprise me")
    for _ in range(4):
        pia.tap("Next")
    pia.front.get_by_role("searchbox").fill("protection")
    expect(page.locator("[data-option]:visible")).to_have_count(5)
    pia.tap("Compare Armored Skin")
    pia.tap("Compare Tactful Speech")
    with page.expect_response(re.compile("/form$")):
        page.locator(".comparison:visible button").last.click()
    expect(page.locator(".comparison:visible")).to_contain_text("you persuade")
    expect(page.locator("[data-option]:visible")).to_have_count(5)
    tap_word(pia, "Protection", ".comparison:visible")
    expect(bubble).to_contain_text("never turns a miss into a success")
    pia.fits(), pia.accessible()
    page.keyboard.press("Escape")  # closes the bubble alone
    expect(page.locator("#form form")).to_be_visible()
    pia.close()

    pia.tap(re.compile("^Roxy"))
    expect(page.locator("#take-back")).to_contain_text("“Roxy” · Roxy joins the story.")
    pia.say("My Blessings are none of your business")
    tap_word(pia, "Blessings", "#story .said")
    expect(bubble).to_have_count(0)

    pia.tab("sheet")
    page.wait_for_function(f"() => ({UNDERLINED})().includes('Armored Skin')")
    assert page.evaluate(UNDERLINED).count("Inspirations") == 1
    pia.button("Feat").click(force=True)  # Playwright would wait for it to be enabled
    expect(bubble).to_contain_text("A feat costs 2 Inspirations.")
    pia.button("Roll Hurt, d10 +1").focus()
    page.keyboard.press("?")
    expect(bubble.locator("li").first).to_contain_text("The Stat for meaning harm")
    pia.tap("Read the rule", "#bubble")
    expect(page.locator("#topic-stats")).to_have_attribute("open", "")
    pia.close()

    # A hint is shown once, and the switch holds too.
    pia.tap("Contest")
    expect(hint).to_contain_text("the loser is wounded")
    page.wait_for_function("() => JSON.stringify(localStorage).includes('start_contest')")
    with page.expect_response(re.compile("guide.json$")):
        page.reload()
    pia.seated().tab("sheet")
    pia.tap("Contest")
    expect(page.locator("#form .first-time")).to_be_attached()
    expect(hint).to_have_count(0)
    pia.close()
    pia.tap("More")
    page.get_by_label("Hints").uncheck()
    page.get_by_label("Hints").check()
    pia.close()
    pia.tap("Contest")
    pia.tap("No more hints")
    expect(hint).to_have_count(0)
    assert any('"off":true' in it for it in page.evaluate("Object.values(localStorage)"))
