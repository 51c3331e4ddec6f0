import re

import pytest
from playwright.sync_api import expect

from tests.support.taps import taps


def type_faces(who, faces):
    """Real dice, a handful at a time as the table asks for them."""
    for handful in faces:
        form = who.page.locator("[data-faces]")
        expect(form.locator("input")).to_have_count(len(handful))
        for box, face in zip(form.locator("input").all(), handful, strict=True):
            box.fill(str(face))
        with who.page.expect_response(re.compile("/faces")):
            box.press("Enter")
        expect(who.page.locator("[aria-busy]")).to_have_count(0)


def from_catalogue(who, words, name):
    who.page.get_by_label("Search the catalogue").fill(words)
    who.tap(re.compile(f"^{name} "), "#shelf")


@pytest.fixture
def table(server, person):
    gm = person().start(server.url, "fast", "Pier 9")
    ana = person(390, "light").join(gm.invite(), "Ana")
    ana.tap(re.compile("^Hua Mulan"))
    gm.tap("Everything")
    return gm, ana


@pytest.mark.rule("fast.x-card")
def test_a_fight_from_the_catalogue_to_the_counter(table):
    gm, ana = table
    from_catalogue(gm, "minions", "Goon Squad")
    gm.tap("Start a fight")
    gm.pick("Adjacent")
    gm.tap("Use real dice")
    type_faces(gm, [[6] * 4, [1] * 3])
    ana.sees("Hua Mulan’s turn", "#fight")
    ana.tap(re.compile("^Goon Squad"), "#stage")
    ana.tap(re.compile(r"^Attack: Unarmed Hit against an average foe \S+%"), "#panel")
    ana.sees("Their dice are secret", "#form")
    ana.fits(), ana.accessible()
    ana.tap("Use real dice")
    type_faces(ana, [[4, 3, 3, 3], [2, 2, 2, 1, 1]])
    ana.sees("A hit. Goon Squad is grazed.", "#rolls .outcome")
    ana.sees("13 v 8", "#rolls")
    ana.sees("Grazed", "#stage")

    gm.sees("Goon Squad’s turn", "#fight")
    with taps(1, gm):
        gm.tap(re.compile(r"^Attack Hua Mulan \dd6 · they are hurt \d+%"), "#fight")
        ana.sees("Hua Mulan defends", "#rolls")
    for _ in range(2):
        ana.tap("X-card")
        gm.page.locator("#safety button").first.click()
        expect(ana.page.locator("#safety-dialog")).to_be_hidden()
    ana.pick("Use real dice")
    ana.tap(re.compile("^Counter"))
    type_faces(ana, [[1] * 5, [4, 4, 3, 3, 3, 3]])
    gm.hears("Goon Squad, Armor 3: 12 damage")
    gm.sees("Round 2", "#stage")
    gm.fits(), gm.accessible()

    ana.fill("Hua Mulan tries to", "sweep their legs")
    ana.pick("Use real dice")
    with taps(1, ana):
        ana.tap(re.compile(r"^Attack Goon Squad again 4d6 · \d+% to beat 5d6"), "#fight")
    type_faces(ana, [[6] * 4, [1] * 4])
    gm.hears("sweep their legs")
    ana.sees("Every NPC is down", "#fight")
    gm.tap("End the fight", "#fight")
    ana.hears("The fight is over")


def test_a_group_roll_an_extended_task_and_a_chase(table, person):
    gm, ana = table
    bo = person().join(gm.invite(), "Bo")
    bo.tap(re.compile("^Robin Hood"))
    gm.sees("Robin Hood", "#side")
    gm.tap("Call for a roll")
    gm.tap("Call for a roll")
    for who, face in ((ana, 1), (bo, 6)):
        who.tap("Use real dice", "#rolls")
        type_faces(who, [[face] * 3, [3] * 3])
        if who is ana:
            ana.sees("failure by 6", "#rolls")
            ana.tab("sheet")
    ana.sees("The group rolls Awareness", "#rolls")
    expect(ana.page.locator("#rolls")).to_be_hidden()
    ana.tab("table")
    rows = ana.page.locator("#rolls li")
    expect(rows).to_contain_text(["Hua Mulan failure", "Robin Hood success"])
    expect(bo.page.locator("#rolls .urgent")).to_contain_text("The group rolls")
    ana.fits(), ana.accessible()

    gm.tap("Extended task")
    gm.fill("What is being done", "Open the gate")
    gm.pick("Body")
    gm.tap("Start it")
    with taps(1, ana, gm):
        ana.tap(re.compile(r"^Roll Body \dd6 · \d+% to gain"), "#task")
        gm.hears("Open the gate: ")

    from_catalogue(gm, "wolf", "Medium Predator")
    from_catalogue(gm, "motor", "Motorcycle")
    ana.tap(re.compile("^Motorcycle"), "#stage")
    ana.tap("Who is aboard")
    ana.tap("Set")
    gm.tap("Start a chase")
    gm.pick("Close")
    gm.tap("Start a chase")
    expect(gm.page.locator("#stage .procedure")).to_be_in_viewport()
    gm.tap(re.compile("^Extreme"), "#chase")
    ana.sees("has chosen", "#stage")
    ana.fits(), ana.accessible()
    ana.fill("Hua Mulan tries to", "cut through the market")
    ana.pick("Use real dice")
    expect(ana.page.locator("#stage .track p")).to_be_in_viewport(ratio=0.9)
    with taps(1, ana):
        ana.tap(re.compile(r"^Hard \S+% to close 2 ranges, or else 2d6 damage"), "#chase")
    type_faces(ana, [[6] * 8, [1] * 3, [2] * 3, [3] * 6, [1] * 4])
    expect(ana.page.locator(".track [aria-current=true]")).to_contain_text("Touching")
    gm.hears("4d6 is 4")
    gm.hears("Hua Mulan: “cut through the market”")
    ana.sees("Ram", "#chase")


def test_a_secret_weapon_an_embryo_and_powers_that_move_people(table):
    gm, ana = table
    from_catalogue(gm, "breeder", "Xenomorph Breeder")
    gm.tap("New gear")
    gm.fill("Name", "Soul hook")
    gm.tap("Add it to the catalogue")
    gm.sees("Show Soul hook", "#catalogue")
    gm.tap("Hua Mulan", "#cast")
    gm.tap("Correct")
    gm.front.locator("summary:visible").last.click()
    for power in ("Conjure", "Teleportation"):
        gm.pick(power)
    gm.tap("Make the changes")
    gm.close()
    gm.tap("Start a fight")
    gm.tap("Use real dice")
    type_faces(gm, [[6] * 4, [1] * 2])
    ana.sees("Hua Mulan’s turn", "#fight")
    assert "Soul hook" not in ana.page.content()

    ana.tap("Conjure", "#fight")
    ana.fill("Called", "Wolf")
    ana.fits()
    ana.tap("Use real dice")
    type_faces(ana, [[6] * 4, [1] * 3, [2]])
    ana.sees("Wolf’s turn", "#fight")
    ana.tap("End turn", "#fight")

    gm.sees("Breeder’s turn", "#fight")
    gm.tap(re.compile("^Attack Hua Mulan"), "#fight")
    ana.sees("Hua Mulan defends", "#rolls")
    ana.pick("Use real dice")
    ana.tap(re.compile("^Counter"))
    type_faces(ana, [[6] * 2, [1] * 6])
    ana.hears("Hua Mulan now carries an embryo")

    ana.page.locator("#fight summary", has_text="Powers").click()
    ana.tap("Teleportation", "#fight")
    ana.pick("25 m back")
    ana.tap("Use real dice")
    type_faces(ana, [[6] * 4, [1] * 3])
    ana.sees("28 m away", "#stage")
    gm.tap("Hua Mulan", "#cast")
    gm.tap("The embryo hatches")
    gm.tap("Hatch it")
    ana.sees("Young Xenomorph", "#stage")
    gm.tap("Hurt or heal")
    gm.sees("Any damage will kill Hua Mulan", "#form")
