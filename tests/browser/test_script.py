import re

from playwright.sync_api import expect

from tests.support.taps import taps


def throws(person, *faces):
    person.tap("Use real dice")
    type_faces(person, *faces)


def type_faces(person, *faces):
    fields = person.page.locator("[data-faces] input")
    for place, face in enumerate(faces):
        fields.nth(place).fill(str(face))
    person.tap("These faces")


def demo(person, server, width):
    """As Jessie, with the demo's opening check rolled as the book's crit."""
    jessie = person(width).demo(server.url, "script")
    jessie.sees("Success with no push", "#rolls")
    throws(jessie, 5, 5)
    jessie.sees("complete success with a crit (matching 5s)", "#rolls")
    return jessie


def test_the_books_crit_and_gunshot_on_a_phone(person, server):
    jessie = demo(person, server, 390)
    jessie.page.get_by_text("50 XP off a level for Jessie").click()
    jessie.tap(re.compile("^Gunplay to d8 250 XP"), "#rolls")
    jessie.hears("Jessie raises Gunplay to d8 for 250 XP")

    jessie.tap(re.compile("^Bandit"), "#stage")
    jessie.tap(re.compile(r"^Jessie attacks with Gun Hit with no push \d+%"), "#panel")
    jessie.tap("More: Difficulty to hit")
    jessie.sees("5v2", "#form")
    jessie.sees(re.compile(r"d8\s*Reflex\s*d8\s*Gunplay\s*d6\s*Gun"), "#form .pool")
    throws(jessie, 3, 4, 2)
    jessie.sees("0 successes against Risk 2: miss", "#rolls")
    jessie.sees("Raises 3 to 5 and 4 to 5: hit, 1 damage", "#rolls")
    jessie.fits()
    jessie.accessible()
    jessie.tap(re.compile("Gunplay Push to 5 1 less damage"))
    jessie.sees("1 success against Risk 2: miss", "#rolls")
    jessie.tap("Focus 11")
    jessie.tap(re.compile("Reflex Push to 5 2 focus"))
    jessie.tap("Done: hit, 3 damage")
    jessie.sees("Bandit takes 3 and is hurt", "#rolls")
    jessie.sees("Hurt", "#stage")
    jessie.sees("9 / 11", "#side")


def test_a_strategized_round(person, server):
    table = demo(person, server, 1440).switch_to("GM")
    table.tap("Start a fight")
    for label in ("Strategized", "Brannoch", "Odalys", "Lookout"):
        table.pick(label)
    table.tap("Fight")
    table.tap(re.compile(r"^Jessie Risk 1, \d+ health"))
    table.sees("Bandit attacks Jessie.", "#rolls")

    table.switch_to("Jessie")
    assert "Bandit attacks" not in table.page.content()
    table.tap(re.compile("^Bandit"), "#stage")
    table.tap("Plan Jessie’s attack on them")
    table.pick("Toward")
    table.fill("Whom, what or where", "the barrels")
    table.tap("Lock it in")
    expect(table.page.locator("#face-menu")).to_be_hidden()
    table.sees("Waiting for the GM", "#rolls")
    table.switch_to("GM")
    table.accessible()
    table.tap("Reveal the round")
    table.hears(
        "Jessie attacks Bandit with Gun, and moves toward the barrels. Bandit attacks Jessie."
    )

    table.switch_to("Jessie")
    table.tap("Move")
    table.hears("Jessie moves 7 inches toward the barrels.")
    throws(table, 6, 6, 2)
    table.sees("Landing when every roll is in: 6 on Bandit", "#rolls")
    table.switch_to("GM")
    throws(table, 5, 2)
    table.hears("Bandit takes 6 and is down. Jessie takes 3 and has 10 health left.")
    table.sees("Round 2: the fight is decided", "#rolls")


def test_the_builder_cannot_be_overspent(person, server):
    ana = person(390).join(person(1440).start(server.url, "script").invite(), "Ana")
    ana.tap("Build a character")
    ana.fill("Name", "Ash")
    ana.tap("Next")
    stamina, power = (ana.page.locator(f"[data-ask='core.{it}']") for it in ("stamina", "power"))
    power.locator("input").fill("4")
    ana.sees("Power: d12", "#form")
    stamina.locator("[data-step='1']").click()
    ana.sees("0 of 5 points left · 19 health", "#form")
    expect(power.locator("input")).to_have_attribute("max", "4")
    expect(stamina.locator("[data-step='1']")).to_have_css("pointer-events", "none")
    stamina.locator("input").fill("2")
    expect(stamina.locator("input")).to_have_value("1")  # no more can be typed than is left
    for label in ("Next", "Next", "Join the table"):
        ana.tap(label)
    ana.sees("Tap an attribute or skill", "#how-to-roll")


def party(person, server):
    """The GM, with Jessie on a phone and Brannoch on a laptop."""
    gm = person(1440).start(server.url, "script")
    link = gm.invite()
    jessie, brannoch = person(390).join(link, "Ana"), person(1440).join(link, "Ben")
    jessie.tap(re.compile("^Jessie"))
    brannoch.tap(re.compile("^Brannoch"))
    gm.sees("Brannoch", "#side")
    return gm, jessie, brannoch


def test_a_group_check_and_a_popcorn_fight(person, server):
    gm, jessie, brannoch = party(person, server)
    gm.tap("Call a check")
    for name in ("Jessie", "Brannoch"):
        gm.front.get_by_role("checkbox", name=name).set_checked(True, force=True)
    gm.tap("Call it")
    own = jessie.page.get_by_role("group", name="Your roll")
    throws(jessie, 6)
    expect(own).to_contain_text("complete success")
    throws(brannoch, 4)
    jessie.sees("Brannoch rolls", "[aria-label='Last roll']")
    expect(own.locator(".verdict")).to_be_in_viewport()
    expect(brannoch.page.get_by_role("group", name="Your roll")).to_have_count(0)
    jessie.accessible()

    gm.tap("Start a fight")
    gm.tap("Foes")
    for name in ("Thug", "Guard"):
        gm.tap(re.compile(f"^{name} .*ours"))
        gm.tap("Reveal")
    gm.close()
    for name in ("Thug", "Guard"):
        gm.front.get_by_role("group", name="Who fights").get_by_label(name).check()
    with taps(3, gm):
        gm.front.get_by_role("group", name="on the party’s side").get_by_label("Guard").check()
        gm.front.get_by_role("group", name="Who starts in cover").get_by_label("Thug").check()
        gm.tap("Fight")
    jessie.sees("Guard", "#stage [aria-label='The party']")
    jessie.fits(), jessie.accessible()
    with taps(1, jessie):
        jessie.tap("Take cover", "#rolls")
        gm.hears("Jessie takes cover")
    jessie.tap("Brannoch", "#rolls")
    brannoch.fill("Brannoch tries to", "kick the crate over")
    brannoch.pick("Use real dice")
    with taps(1, brannoch):
        brannoch.tap(re.compile(r"^Attack Thug 5v1 · \d+% to hit"), "#rolls")
    type_faces(brannoch, 6, 6, 6)
    gm.hears("kick the crate over")
    jessie.sees("One side is down. The GM can end the fight.", "#rolls")
    expect(jessie.page.locator("#rolls .fight .primary")).to_have_count(0)
