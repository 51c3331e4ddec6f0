"""A Monstrous Endeavor from its preset to its end, and the taps that a Clash takes."""

import re
from urllib.parse import urljoin

from playwright.sync_api import expect

GAME = "humanity-blessed"


def throw(person, button, *faces):
    """Tap "real dice" beside a button, and type each face as it is asked for."""
    real = person.page.locator(f"#rolls button[data-real][aria-description^='{button}']:visible")
    real.click()
    for face in faces:
        person.page.locator("#real-dice input").fill(str(face))
        person.tap("These faces")


def api(person, path, **request):
    seat = person.page.evaluate("({...document.body.dataset})")
    url = urljoin(person.page.url, f"/api/tables/{seat['table']}/{path}")
    answer = person.context.request.fetch(url, headers={"x-seat": seat["seat"]}, **request)
    assert answer.ok, answer.text()
    return answer.json()


def move(person, slug, /, **fields):
    api(person, "moves", method="POST", data={"move": slug, "fields": fields})


def bids(gm):
    """Those that have been thrown this round."""
    view = api(gm, "view")
    return [it for it in view["endeavor"]["actions"] if it["bid"] is not None]


def bid_with_real_dice(person, stat):
    bid = re.compile(rf"{stat} \d+% to lead")
    expect(person.button(bid)).to_be_visible()
    if person.phone:
        person.can_answer()
    person.front.locator("form:has([data-ask=intent]) summary:visible").click()
    person.pick("Wait for my real dice")
    person.button(bid).evaluate("(it) => it.scrollIntoView({ block: 'center' })")  # back up to it
    person.tap(bid)


def test_two_players_overcome_a_monstrosity(server, person):
    gm, ana, bo = person(), person(390), person(1024, "light")
    link = gm.start(server.url, GAME).invite()
    ana.join(link, "Ana").tap(re.compile("^Pip"))
    bo.join(link, "Bo").tap(re.compile("^Bram"))
    gm.sees("Bram", "#cast")
    gm.tap("When Blessings come")
    gm.pick("Suspend all of these")
    gm.tap("Set")

    gm.tap("Build a Monstrosity")
    gm.fill("Name", "Grub")
    gm.pick("Squishy")
    gm.sees("Passing space 4 Muddles it.")
    gm.tap("Add it")
    gm.page.get_by_text("Start an Endeavor").click()
    gm.tap(re.compile("^A Monstrous Endeavor"))
    gm.tap("Begin")
    ana.sees("Grub’s stamina is 12", "#stage")

    # Round 1: they go in together, and Grub loses its action to their attack.
    bo.tap(re.compile("^Grub"), "#stage")
    bid_with_real_dice(bo, "Hand")
    ana.tap("Team up")
    ana.tap(re.compile(r"^Roll with Bram Hand: \d+% to lead"))
    gm.tap("Grub acts")
    bid_with_real_dice(gm, "Hurt")
    throw(gm, "Roll", 3)
    throw(ana, "Roll", 2)
    throw(bo, "Roll", 7)
    ana.sees("Pip at 0, heading for 3", "#stage")
    ana.fits()
    ana.accessible()
    bo.tap(re.compile("^Share it out Bram to 4 .Muddles Grub., Pip to 3"))
    gm.hears("Bram Muddles Grub.")
    throw(gm, "Roll", 4)
    ana.sees("at 0 · interrupted", "#stage")
    bo.tap(re.compile("^All to Pip"))

    # Round 2: Grub is Muddled, and Pip gets far enough ahead.
    bid_with_real_dice(ana, "Hurry")
    bo.tap("Sit out")
    gm.tap("Grub acts")
    gm.tap(re.compile(r"Hurt \d+% to lead"))
    throw(gm, "Roll", 4)
    throw(ana, "Roll", 5)
    # Whoever holds may cut in, and sees so without unfolding anything. The GM is not invited to.
    bo.tap("Hold")
    expect(bo.page.get_by_text("Bram can go now.")).to_be_visible()
    gm.sees("Bram can go now.", "#endeavor-late")
    expect(gm.page.locator("#endeavor-late")).not_to_have_attribute("open", "")
    throw(gm, "Carry on", 2)
    bo.tap("Do nothing")
    ana.sees("The party’s spaces total 16", "#stage")
    gm.accessible()
    ana.tap("Overcome it")
    bo.sees("Every Monstrosity is overcome.", "#endeavor")
    gm.tap("Put the board away")
    expect(ana.page.locator("#endeavor")).to_have_count(0)


def test_a_clash_is_one_tap_a_character_and_then_one_a_player(server, person):
    gm, ana = person(), person(390)
    ana.join(gm.start(server.url, GAME).invite(), "Ana").tap(re.compile("^Pip"))
    gm.sees("Pip", "#cast")
    move(gm, "set_awards", awards=[])
    move(gm, "start_scene", title="The yard")
    for name in ("Vex", "Moth", "Rook"):
        move(gm, "add_npc", name=name)

    # A Contest is two taps: a face and a Stat.
    ana.tap(re.compile("^Vex"), "#stage")
    ana.tap(re.compile("Heart Easy"), "#face-menu")
    gm.tap("Roll for Vex", "#rolls")
    ana.sees("outcome.", "#rolls")

    move(gm, "start_endeavor", kind="clash", terms={"goal": 0})
    ana.sees("What does Pip do?", "#endeavor")
    expect(ana.page.locator("#endeavor .held")).to_be_in_viewport()
    ana.sees("No Blessings", "#endeavor")
    ana.fill("Pip tries to", "whistle up a friend")
    for who, odds in (("Pip", "to summon"), ("Ember", "to lead"), ("Thistle", "to lead")):
        ana.sees(f"What does {who} do?", "#endeavor")
        expect(ana.page.locator(".lanes .figure b").last).to_be_in_viewport(ratio=0.9)
        ana.tap(re.compile(rf"Head \S+% {odds}"), "#endeavor")
    gm.tap("Roll all the opponents")
    assert len(bids(gm)) == 12  # from four taps

    while closes := [it for it in api(gm, "offers") if it["move"] == "close"]:
        move(gm, "close", **closes[0]["subject"])
    ana.sees("Pip: Head · Ember: Head · Thistle: Head", "#endeavor")
    ana.fits()
    ana.tap("Do the same again")
    gm.tap("Roll all the opponents")
    assert len(bids(gm)) >= 12  # from two, with any new summon
