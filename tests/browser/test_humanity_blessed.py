"""Building a character, a Spark that needs a friend's Help, and the Session Shop."""

import re

from playwright.sync_api import expect

GAME = "humanity-blessed"


def type_faces(person, *throws):
    for faces in throws:
        fields = person.page.locator("#real-dice input")
        expect(fields).to_have_count(len(faces))
        for place, face in enumerate(faces):
            fields.nth(place).fill(str(face))
        person.tap("These faces")


def build_juniper(ana):
    ana.tap("Build a character")
    ana.tap("Surprise me")
    expect(ana.front.get_by_label("Name", exact=True)).not_to_have_value("")
    ana.fill("Name", "Juniper")
    ana.tap("Next")
    ana.pick("Head")
    ana.tap("Next")
    ana.pick("Carefree")
    ana.pick("Cunning and Capability")
    ana.sees("You will start with Head d6, Hand d6 and Home d6")
    ana.tap("Next")
    ana.fill("Touchstone 1", "Picking locks")
    ana.tap("Next")
    ana.fits()
    ana.tap("Next")
    ana.tap("Join the story")
    ana.sees("Picking locks", "#side")


def test_a_new_character_sparks_is_helped_and_goes_shopping(server, person):
    gm, ana, bo = person(), person(390), person(1024, "light")
    link = gm.start(server.url, GAME).invite()
    ana.join(link, "Ana")
    bo.join(link, "Bo")
    build_juniper(ana)
    bo.tap(re.compile("^Pip"))
    for player, faces in ((ana, [4, 4, 2]), (bo, [2, 3, 6])):
        player.tap("Use real dice", "#rolls")
        type_faces(player, *([face] for face in faces))
    bo.sees("244", "#cast")

    ana.tab("sheet")
    ana.tap("Roll Head, d6")
    gm.tap(re.compile(r"^Hard 12 <0\.01%"), "#rolls")
    ana.tab("table")
    ana.tap("Use real dice", "#rolls")
    type_faces(ana, [1])
    ana.sees("Throw again and add it", "#rolls")
    ana.tap(re.compile("^Spark"), "#rolls")
    ana.pick("Use real dice")
    ana.tap(re.compile("^Head and Hand"))
    type_faces(ana, [2], [3, 3])
    bo.sees("9 v 12: short by 3", "#rolls")
    ana.fits()
    ana.accessible()
    bo.accessible()
    ana.tap("Leave it to my friends")
    bo.pick("Use real dice")
    bo.tap(re.compile(r"^Add a die that averages 3\.\d \(dc\d\) Chance to succeed: 0% → 75%"))
    type_faces(bo, [3])
    gm.hears("12 v 12: Juniper succeeds on grit. Major outcome.")

    gm.tap("Start session 1")
    gm.tap("End session 1")
    gm.sees("The Session Shop opens.")
    gm.tap("End session 1")
    ana.tap(re.compile("^A Stat"), "#board")
    ana.tap(re.compile("Head d6 to d8"))
    gm.hears("Juniper upgrades Head to d8.")
    ana.sees("Move a size between Stats", "#board")
    ana.fits()
