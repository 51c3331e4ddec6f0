"""Nothing that is hidden leaves the server."""

import re
import tomllib
from base64 import b64decode

import pytest

from tableside.files.maps.tiles import Tiling
from tests.support.maps import (
    ABBEY,
    MapOf,
    as_file,
    box,
    has_magenta,
    next_of,
    painted,
    universal_vtt,
)

SECRET = 490, 201, 561, 303  # across two tiles
TILES = ["/".join(map(str, it)) for it in Tiling(1100, 600).everywhere()]


def tv_of(top):
    return re.search("/tv/.*", top.do("POST", "/tv")["link"])[0]


def pictures_sent(player, tv):
    browser = player.seat.served.browser()
    return [
        player.picture(),
        *(player.ask("GET", f"/tiles/{it}").content for it in TILES),
        *(browser.get(f"{tv}{player.path}/tiles/{it}").content for it in TILES),
        *(b64decode(it["data"]) for it in player.seat.get("/export")["map_tiles"]),
    ]


def test_no_magenta_reaches_a_player_or_the_tv(gm, player, top):
    gm.upload(painted(secret=SECRET, grain=True))
    area, tv = gm.hide(SECRET), tv_of(top)
    assert not any(map(has_magenta, pictures_sent(player, tv)))
    assert has_magenta(gm.picture())
    assert not has_magenta(gm.ask("GET", "/picture?as_players=true").content)
    assert [player.sees(x, 250) for x in (485, 490, 560, 566)] == [True, False, False, True]
    gm.reveal(area)
    assert has_magenta(player.picture())
    assert top.get("/pictures") == []


def test_what_is_hidden_makes_no_difference_to_the_bytes_sent(gm, player, top):
    sent, tv = [], tv_of(top)
    for colour in ("red", "white"):
        gm.upload(painted(secret=SECRET, colour=colour))
        gm.hide(SECRET)
        sent.append(pictures_sent(player, tv))
    assert sent[0] == sent[1]


def test_no_hidden_name_wall_token_or_stroke_is_in_anything_a_player_gets(gm, player, top, wren):
    gm.do("PUT", "/plan", **tomllib.loads(ABBEY))
    gm.do("POST", "/tokens", kind="label", name="Hoard", x=700, y=200)
    gm.do("POST", "/strokes", points=[[400, 100], [777, 100]])
    gm.do("POST", "/doors", points=[[832, 128], [832, 192]])
    browser, tv = wren.browser(), tv_of(top)
    with (
        wren.socket(browser) as socket,
        browser.websocket_connect(f"ws://localhost{tv}/live") as it,
    ):
        news = [next_of(socket, "map"), next_of(it, "map")]
        socket.send_json({"panel": f"map:{gm.scene}"})
        panel = next(filter(None, (each.get("panel") for each in iter(socket.receive_json, None))))
    maps = str([player.get(), wren.get("/export")["maps"], news])
    pages = (f"/t/{top.table}", f"/t/{top.table}/print/story", tv)
    others = [panel, *(browser.get(it).text for it in pages), str(wren.get("/search?q=Crypt"))]
    for secret in ("Crypt", "Hoard", "Trap", "The abbey"):
        assert secret not in str([maps, others])
    assert not re.search(r"\b(832|777|700|672)\b", maps)  # where things are in the crypt
    assert ["Hoard" in str(it.get("/search?q=altar")) for it in (top, wren)] == [True, False]
    assert "Nave · Altar" in str(wren.get("/search?q=altar"))
    seen = player.get()
    assert [it["points"] for it in seen["strokes"]] == [[[400, 100], [512, 100]]]
    assert (seen["doors"], seen["fog"]) == ([[[512, 192], [512, 256]]], [])
    assert [player.sees(*at) for at in ((300, 200), (700, 200))] == [True, False]


def test_a_hidden_room_leaves_no_trace_on_the_walls_beside_it(gm, player):
    nave, seen = {"at": [1, 1], "size": [7, 5]}, []
    for others in ([], [{"at": [8, 2], "size": [3, 2], "hidden": True}]):
        gm.do("PUT", "/plan", rooms=[nave, *others])
        seen.append([player.get()[part] for part in ("floors", "walls", "doors", "fog")])
    assert seen[0] == seen[1]


def test_a_reveal_sends_only_what_changed_and_hiding_takes_it_back(gm, wren, top):
    gm.upload(painted())
    odile = top.character("Odile")["id"]
    area = gm.hide((20, 20, 200, 200), "Den")
    gm.hide((1030, 520, 1090, 590))
    gm.put(odile, 100, 100)
    with wren.socket() as socket:
        first = next_of(socket, "map")
        assert "tokens" not in first
        gm.put(odile, 110, 110)  # which sends nothing
        gm.do("PATCH", f"/areas/{area}", name="Lair")
        gm.reveal(area)
        news = next_of(socket, "map")
        assert news.keys() == {"shapes", "tiles", "tokens"}
        assert news["tiles"].keys() == {"0/0/0", "1/0/0", "2/0/0"}
        assert news["tokens"][odile]["x"] == 110
        gm.do("PATCH", f"/areas/{area}", hidden=True)
        again = next_of(socket, "map")
    assert (again["tokens"], again["tiles"]["0/0/0"]) == ({odile: None}, first["tiles"]["0/0/0"])


def test_a_browser_keeps_a_tile_only_under_the_address_of_its_fog(gm, player):
    map_id = gm.upload(painted()).json()["id"]
    assert "max-age" in player.ask("GET", f"/tiles/0/0/0?v={map_id}").headers["cache-control"]
    gm.hide((20, 20, 200, 200))
    assert "no-store" in player.ask("GET", f"/tiles/0/0/0?v={map_id}").headers["cache-control"]
    assert player.ask("GET", "/tiles/0/9/9").status_code == 404


def test_one_tap_reveals_a_room_from_its_walls_and_doors(gm, player):
    gm.upload(as_file(universal_vtt()), "hidden=true")
    spots = (60, 60), (240, 240), (280, 125), (20, 20)
    room = gm.do("POST", "/fog", x=150, y=150)
    assert [player.sees(*it) for it in spots] == [True, True, False, False]
    assert (player.get()["walls"], player.get()["doors"]) == ([], [])
    assert gm.do("POST", "/fog", x=100, y=100) == room
    assert not player.sees(60, 60)
    gm.do("POST", "/fog", x=400, y=60)  # its wall has a crack, which does not let the outside in
    assert [player.sees(*it) for it in spots] == [False, False, True, False]


@pytest.fixture
def small(gm):
    gm.upload(painted((200, 200)))


def test_where_hidden_areas_overlap_both_must_be_revealed(small, gm, player):
    closet = gm.hide((20, 20, 40, 40), "Closet")
    hall, _ = gm.hide((0, 0, 120, 100), "Hall"), gm.hide((80, 0, 200, 100), "Yard")
    gm.reveal(hall)
    assert [player.sees(*it) for it in ((60, 60), (100, 60), (30, 30))] == [True, False, False]
    gm.do("PUT", "/fog", hidden=True)
    gm.reveal(closet)
    assert [player.sees(*it) for it in ((60, 60), (100, 160), (30, 30))] == [False, False, True]
    gm.do("PUT", "/fog", hidden=False)
    assert player.get()["fog"] == []


def test_a_brush_reveals_but_spares_a_named_secret(small, gm, player):
    gm.do("PUT", "/fog", hidden=True)
    gm.hide((90, 90, 110, 110), "Pit")
    gm.do("POST", "/areas", points=[[0, 100], [200, 100]], brush=60, hidden=False)
    assert [player.sees(*it) for it in ((50, 100), (100, 100), (50, 50))] == [True, False, False]
    gm.hide((0, 0, 200, 200))
    assert not player.sees(50, 100)


def test_an_outline_that_crosses_itself_hides_all_that_it_goes_around(small, gm, player):
    gm.do("POST", "/areas", points=[[0, 0], [100, 100], [100, 0], [0, 100]])
    gm.do("POST", "/areas", points=2 * box(120, 120, 180, 180))
    assert [player.sees(*it) for it in ((10, 50), (90, 50), (150, 150), (50, 10))] == [
        *(False, False, False, True)
    ]
    for points, cause in (
        ([[0, 0], [9, 9]], "at least 3 points"),
        ([[0, 0], [5, 5], [9, 9]], "nothing inside"),
        (box(300, 300, 400, 400), "off the map, which is 200 by 200"),
    ):
        assert cause in gm.refused("POST", "/areas", points=points)


def test_a_token_in_the_fog_is_seen_only_by_whoever_moves_it(small, gm, player, wren, marisol):
    gm.hide((100, 0, 200, 200))
    own = wren.character("Wren")["id"]
    player.put(own, 150, 50)
    assert (player.tokens, MapOf(marisol).tokens) == ({"Wren": (150, 50)}, {})
    assert not player.sees(150, 50)
    player.put(own, 50, 50)
    assert MapOf(marisol).tokens == {"Wren": (50, 50)}


NAVE = {"name": "Nave", "at": [1, 1], "size": [7, 5]}
SECRET_DOOR = {"points": [[8, 3], [8, 4]], "secret": True}


def all_that_is_drawn(player):
    seen, (exported,) = player.get(), player.seat.get("/export")["maps"]
    return (
        [seen[it] for it in ("walls", "doors", "floors", "drawn")],
        exported["parts"],
        player.picture(),
    )


@pytest.mark.parametrize(
    "behind",
    [
        {"rooms": [NAVE, {"at": [8, 1], "size": [4, 5], "hidden": True}]},
        {
            "corridors": [{"points": [[7.5, 3.5], [11.5, 3.5]]}],
            "areas": [{"at": [8, 3], "size": [4, 1]}],
        },
    ],
)
def test_a_secret_door_is_a_wall_until_what_is_behind_it_is_revealed(gm, player, behind):
    plain = {"size": [13, 7], "rooms": [NAVE]}
    gm.do("PUT", "/plan", **plain)
    with_no_door = all_that_is_drawn(player)
    gm.do("PUT", "/plan", **plain | behind, doors=[SECRET_DOOR])
    assert all_that_is_drawn(player) == with_no_door
    assert gm.get("/plan")["doors"] == [SECRET_DOOR]
    for _ in ("hide the near room", "reveal it"):
        gm.do("POST", "/fog", x=200, y=200)
    assert all_that_is_drawn(player) == with_no_door
    gm.reveal("area-1")
    assert player.get()["doors"] == gm.get()["doors"] == [[[512, 192], [512, 256]]]


def test_only_the_gm_reveals_a_secret_door_with_no_hidden_room_behind_it(gm, player):
    gm.do("PUT", "/plan", rooms=[NAVE | {"hidden": True}])
    door = gm.do("POST", "/doors", points=[[512, 192], [512, 256]], secret=True)["id"]
    gm.reveal("area-1")
    assert player.refused("PATCH", f"/doors/{door}", secret=False)
    assert player.get()["doors"] == []
    gm.do("PATCH", f"/doors/{door}", secret=False)
    assert len(player.get()["doors"]) == 1


def test_a_player_sees_who_waits_beside_the_map_but_nobody_under_fog_or_offstage(gm, wren, top):
    gm.do("PUT", "/plan", rooms=[NAVE | {"hidden": True}], starts={"Odile": [2.5, 2.5]})
    for name, hidden in (("Goblin", False), ("Lurker", True)):
        move = {"scene": gm.scene, "name": name, "hidden": hidden}
        top.do("POST", "/moves", move="add_foe", fields=move)
    names = {who: it["name"] for who, it in top.get("/view")["characters"].items()}
    with wren.socket() as socket:
        waiting = {names[who]: it["mine"] for who, it in next_of(socket, "map")["unplaced"].items()}
    assert (waiting["Wren"], waiting["Goblin"]) == (True, False)
    assert not waiting.keys() & {"Odile", "Lurker"}
