"""The ways in which other tools' maps have failed their players."""

import re
from math import dist

from playwright.sync_api import expect

from tests.browser.test_campaign import tv_for
from tests.support.map_pages import AtMap
from tests.support.maps import box, painted

CELL = 128
SECRET = 24 * CELL, 2 * CELL, 27 * CELL, 5 * CELL


def cell(column, row):
    return (column - 0.5) * CELL, (row - 0.5) * CELL


def beside(point, right, down=0):
    return point[0] + right, point[1] + down


def test_a_laptop_and_a_phone_share_a_picture_and_its_fog(server, person):
    gm = AtMap(person().start(server.url, "sapphics"))
    ada = AtMap(person(390).join(gm.person.invite(), "Ada"))
    ada.move("take_ready_made", name="Wren")
    gm.move("add_dolls", names="Goblin")
    ids = gm.ids()
    gm.move("start_scene", title="The cave", present=list(ids.values()))
    path = f"/scenes/{next(iter(gm.api('GET', '/view')['scenes']))}/map"
    loaded = "performance.getEntriesByType('resource').map((it) => it.name).join()"
    assert "/map" not in ada.page.evaluate(loaded)

    upload_and_hide(gm, path)
    gm.api(
        "POST", f"{path}/moves", {"tokens": {ids["Wren"]: cell(22, 4), ids["Goblin"]: cell(26, 3)}}
    )
    ada.ready().sees_at("Wren", 22, 4)
    fog_is_never_late(gm, ada, path)
    two_drop_one_token(gm, ada)
    fingers(gm, ada)
    zoomed_in(ada)
    a_new_map_during_a_drag(gm, ada, path, ids["Wren"])
    drawn_by_keyboard(gm, ada, path)


def upload_and_hide(gm, path):
    gm.person.tap("Add a map")
    with gm.page.expect_file_chooser() as choosing:
        gm.person.tap("Choose a file")
    data = painted((6144, 1024), SECRET)
    choosing.value.set_files({"name": "cave.png", "mimeType": "image/png", "buffer": data})
    # A map is read at a low priority, which is slow on a busy machine.
    gm.page.get_by_label("Cells across").fill("48", timeout=90_000)
    gm.page.get_by_label("Grid").select_option("square")
    gm.page.get_by_label("Cells across").blur()
    gm.person.tap("Go to the map")
    assert gm.api("GET", f"{path}?as_players=true")["seen"] == []  # it starts hidden
    gm.api("POST", f"{path}/areas", {"name": "Den", "points": box(*SECRET)})
    gm.ready().person.tap("Fog")
    gm.person.tap("Reveal", ".map")
    gm.drag((14 * CELL, 0), (36 * CELL, 8 * CELL))
    gm.person.tap("Move")


def fog_is_never_late(gm, ada, path):
    expect(ada.token("Goblin")).to_have_count(0)
    assert not ada.shows_magenta()
    gm.person.tap("Fog")
    with ada.page.expect_response("**/tiles/**"):
        gm.click(cell(25, 5))
    ada.sees_at("Goblin", 26, 3)
    assert any(ada.still().shows_magenta() for _ in range(20))
    waiting = []
    ada.page.route("**/tiles/**", lambda route: waiting.append(route))
    gm.person.tap("Undo")
    expect(ada.token("Goblin")).to_have_count(0)
    assert not ada.shows_magenta()  # though no new tile has come
    ada.page.unroute("**/tiles/**")
    gm.person.tap("Move")
    ada.still().drag(cell(22, 4), cell(25, 4))
    gm.sees_at("Wren", 25, 4)
    ada.sees_at("Wren", 25, 4)
    assert not ada.shows_magenta()


def two_drop_one_token(gm, ada):
    ada.still().drag(cell(25, 4), cell(22, 6), let_go=False)
    expect(gm.page.locator(".map-token.carried")).to_have_count(1)
    late = []
    ada.page.route("**/map/moves", lambda route: late.append(route), times=1)
    ada.page.mouse.up()
    expect(gm.page.locator(".map-token.carried")).to_have_count(0)  # her drop seems lost
    with gm.page.expect_response("**/map/moves"):
        gm.drag(cell(25, 4), cell(19, 2))
    gm.sees_at("Wren", 19, 2)
    late[0].continue_()
    for each in (gm, ada):
        each.sees_at("Wren", 22, 6)
        expect(each.page.locator(".map-token.carried")).to_have_count(0)


def fingers(gm, ada):
    ada.person.tap("Show the whole map")
    ada.still().page.locator(".map-view").press("-")
    token, corner = ada.still().on_screen(cell(22, 6)), ada.on_screen((0, 0))
    step = (ada.on_screen((CELL, 0))[0] - corner[0]) * 4
    assert step < 4 * 12
    ada.swipe(beside(token, 8), beside(token, 8 - step))
    gm.sees_at("Wren", 18, 6)
    token = ada.on_screen(cell(18, 6))
    ada.swipe(beside(token, 60), beside(token, 100))
    assert dist(ada.on_screen((0, 0)), beside(corner, 40)) < 2

    token = ada.on_screen(cell(18, 6))
    held, other = beside(token, 30), beside(token, 90)
    ada.touch("Start", token)
    ada.touch("Move", held)
    ada.page.wait_for_timeout(700)  # a drag that then holds still is no ping
    assert gm.page.locator(".map-ping").count() == 0
    ada.touch("Start", held, other)
    expect(ada.page.locator(".map-token.carried")).to_have_count(0)
    between = beside(cell(18, 6), 60 / step * 4 * CELL)
    before = ada.on_screen(between)
    ada.touch("Move", beside(held, -45), beside(other, 45))
    ada.touch("End")
    assert dist(ada.on_screen(between), before) < 2
    assert dist(ada.on_screen((0, 0)), ada.on_screen((4 * CELL, 0))) > 2.4 * step
    ada.sees_at("Wren", 18, 6)

    gm.page.evaluate(
        "pings = 0; document.addEventListener('passing', (it) => pings += it.detail.kind == 'ping')"
    )
    ada.touch("Start", beside(before, 0, -60))
    expect(gm.page.locator(".map-ping")).to_have_text("Ada")
    ada.page.wait_for_timeout(600)
    ada.touch("End")
    assert gm.page.evaluate("pings") == 1


def zoomed_in(ada):
    for _ in range(9):
        ada.page.locator(".map-view").press("+")
    tiles = ada.still().page.locator(".map-tiles img")
    assert dist(ada.on_screen((0, 0)), ada.on_screen((24, 0))) >= 24
    assert ada.page.locator(".map-tiles img[src*='/tiles/0/']").count() == tiles.count() - 1 <= 4


def a_new_map_during_a_drag(gm, ada, path, wren):
    gm.drag(cell(18, 6), cell(20, 6), let_go=False)
    gm.api("PUT", f"{path}/plan", {})
    gm.ready(gm.api("GET", path)["id"]).page.mouse.up()
    assert gm.api("GET", path)["tokens"] == []
    expect(gm.page.get_by_label("Rooms")).to_have_attribute("aria-pressed", "true")
    gm.api("POST", "/clocks", {"name": "The tide", "segments": 4, "hidden": False})
    ada.person.sees("The tide", "#clocks")
    expect(gm.page.get_by_role("button", name="Secret door")).to_be_in_viewport(ratio=1)
    expect(ada.page.locator(".map-bench")).to_be_in_viewport(ratio=1)
    ada.page.locator(".map-bench .map-token", has_text="Goblin").tap()
    expect(ada.page.locator("#panel-title")).to_have_text("Goblin")
    ada.person.close()
    gm.person.tap("Move")
    expect(gm.page.locator(".map-tokens .map-token")).to_have_count(0)
    gm.page.locator(".map-bench .map-token", has_text="Wren").hover()
    gm.page.mouse.down()
    gm.page.mouse.move(*gm.on_screen((20.5 * 64, 12.5 * 64)), steps=3)
    gm.page.mouse.up()
    ada.sees_at("Wren", 21, 13)


def drawn_by_keyboard(gm, ada, path):
    gm.person.tap("Rooms")
    gm.person.fill("Name the room", "Hall")
    gm.page.locator(".map-view").focus()
    for key in ("ArrowLeft", "ArrowLeft", "Space", *["ArrowRight", "ArrowUp"] * 5, "Space"):
        gm.page.keyboard.press(key)
    expect(ada.page.locator(".map-room")).to_have_text("Hall")
    left, top = gm.api("GET", path)["floors"][0][0][0]
    gm.click((left + 4, top + 96))
    expect(ada.page.locator(".map-ground .doors")).to_have_attribute("d", re.compile("L"))
    gm.person.tap("Secret door")
    gm.click((left - 200, top))
    gm.person.sees("A door needs a wall", ".map-hint")
    gm.click((left + 4, top + 96))
    gm.person.tap("Make it secret")
    expect(ada.page.locator(".map-ground .doors")).to_have_attribute("d", "")
    ada.token("Wren").get_by_role("button").focus()
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        ada.page.keyboard.press(key)
    expect(gm.page.locator(".map-said")).to_have_text("Wren: Hall, column 22, row 14.")
    ada.page.keyboard.press("Enter")
    expect(ada.page.locator("#panel-title")).to_have_text("Wren")
    ada.person.close()
    ada.person.fits()
    ada.person.accessible()


def test_a_fast_fight_runs_through_a_hidden_room(server, person):
    gm = AtMap(person().start(server.url, "fast"))
    ada = AtMap(person(390).join(gm.person.invite(), "Ada"))
    tv = AtMap(tv_for(gm.person, person))
    ada.move("add", entry="Robin Hood", hidden=False)
    ada.move("equip", gear="grenade")
    gm.move("draft_scene", title="The abbey")
    (scene,) = gm.api("GET", "/view")["scenes"]
    for name in ("Guard", "Lurker"):
        gm.move("add_foe", scene=scene, name=name)
    crypt = {"name": "Crypt", "at": [9, 0], "size": [5, 8], "hidden": True}
    starts = {"Robin Hood": [1.5, 1.5], "Guard": [7.5, 1.5], "Lurker": [10.5, 1.5]}
    plan = {"distance": 2, "rooms": [{"at": [0, 0], "size": [9, 8]}, crypt], "starts": starts}
    gm.api("PUT", f"/scenes/{scene}/map/plan", plan)
    gm.move("prepare", scene=scene, cue="start_fight")
    gm.move("reveal_scene", scene=scene, alongside=False)
    if gm.api("GET", "/view")["fight"]["turn"] != (robin := gm.ids()["Robin Hood"]):
        gm.move("give_turn", who=robin)
    ada.person.sees("Robin Hood’s turn", "#dock")
    tv.ready()

    ada.ready().drag((96, 96), (96, 480), let_go=False)
    ada.person.sees("12 m, for 2d6.", ".map-hint")
    expect(ada.page.locator(".map-note.over")).to_have_text(re.compile(r"^\dd6 · .*%$"))
    expect(tv.page.locator(".carried")).to_have_count(1)
    ada.page.mouse.up()
    tv.sees_at("Robin Hood", 2, 8)
    ada.person.hears("Robin Hood moves 12 m, on 2d6.")
    assert "Lurker" not in ada.page.content() + tv.page.content()

    gm.ready().click((12 * 64, 4 * 64))
    gm.person.sees("The players will see Crypt.", "#form")
    gm.person.tap("Reveal", "#form")
    for each in (ada, tv):
        each.sees_at("Lurker", 11, 2)
        expect(each.page.locator(".map-order li")).to_have_count(3)
    ada.person.tap("Grenade", "#dock")
    expect(ada.page.locator(".map-marks .blast")).to_have_count(1)
    expect(ada.page.locator(".map-note.over")).to_have_text("caught")
    ada.person.close()

    gm.person.tap("Bring everyone here")
    ada.person.sees("The view is now at", ".map-said")
    ada.page.touchscreen.tap(*ada.still().on_screen((480, 96)))
    expect(ada.page.locator("#panel-title")).to_have_text("Guard")
    held = tv.still().on_screen((0, 0))
    ada.person.tap("X-card")
    tv.page.wait_for_selector("#tv-signal")
    assert tv.on_screen((0, 0)) == held  # stopping all motion does not throw the map out of place
