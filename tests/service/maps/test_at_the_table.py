"""Tokens, strokes and passing events, and how a map is kept."""

from contextlib import closing
from copy import copy
from threading import Event

import pytest
from sqlalchemy import event

from tableside import registry
from tests.service.backups.test_pictures import back_up, restored
from tests.support.hosting import Hosted
from tests.support.maps import MapOf, as_file, has_magenta, next_of, painted, universal_vtt
from tests.support.serving import ApiSeat, Served


def passing(map_of, kind, **details):
    return {"passing": {"kind": kind, "scene": map_of.scene, "map": map_of.get()["id"], **details}}


def test_players_move_their_own_and_the_gm_moves_several(gm, player, top, marisol):
    gm.do("PUT", "/plan")
    wren, odile = (top.character(name)["id"] for name in ("Wren", "Odile"))
    assert player.get()["unplaced"] == [wren]
    head = top.live.table.head
    gm.do("POST", "/moves", tokens={wren: [10, 10], odile: [-5, 20]})
    assert "not yours" in player.refused("POST", "/moves", tokens={wren: [9, 9], odile: [1, 1]})
    assert player.tokens == {"Wren": (10, 10), "Odile": (0, 20)}
    player.put(wren, 30, 30)
    assert gm.tokens["Wren"] == (30, 30)
    assert top.live.table.head == head  # so no take back is blocked
    assert "has changed" in player.refused("POST", "/moves", tokens={wren: [1, 1]}, map="old")
    watcher = MapOf(marisol.invite("Sam", "spectator"))
    assert "Spectators" in watcher.refused("POST", "/strokes", points=[[0, 0], [1, 1]])


def test_a_hidden_marker_answers_as_one_that_is_not_there(gm, player):
    gm.do("PUT", "/plan")
    trap = gm.do("POST", "/tokens", name="Trap", x=5, y=5, hidden=True)["id"]
    answers = [
        [
            player.ask("POST", "/moves", tokens={key: [1, 1]}).text,
            player.ask("PATCH", f"/tokens/{key}", name="x").text,
            player.ask("DELETE", f"/tokens/{key}").status_code,
        ]
        for key in (trap, "none")
    ]
    assert answers[0] == answers[1]
    gm.do("PATCH", f"/tokens/{trap}", hidden=False)
    assert player.tokens == {"Trap": (5, 5)}


def test_each_erases_their_own_strokes_and_the_gm_anyones(gm, player):
    gm.do("PUT", "/plan")
    line = {"points": [[0, 0], [9, 9]], "key": "once"}
    theirs, own, again = (it.do("POST", "/strokes", **line)["id"] for it in (gm, player, player))
    assert (own, len(gm.get()["strokes"])) == (again, 2)
    assert "not yours" in player.refused("DELETE", f"/strokes/{theirs}")
    player.do("DELETE", "/strokes")
    assert [it["id"] for it in player.get()["strokes"]] == [theirs]


def test_a_drag_is_seen_as_it_happens_but_never_in_the_fog(gm, top, wren, marisol):
    gm.upload(painted((200, 200)))
    gm.hide((100, 0, 200, 200))
    own, odile = (top.character(name)["id"] for name in ("Wren", "Odile"))
    gm.do("POST", "/moves", tokens={own: [10, 10], odile: [150, 10]})
    writes = top.live.store.writes.total()
    with top.socket() as hers, wren.socket() as theirs, marisol.socket() as other:
        for each in (hers, theirs, other):
            each.receive_json()
        theirs.send_json(passing(gm, "drag", tokens={own: [150, 50]}))
        assert next_of(hers, "passing")["tokens"] == {own: [150, 50]}
        theirs.send_json(passing(gm, "look", points=[[0, 0], [9, 9]]))
        theirs.send_json(passing(gm, "drag", tokens={own: [50, 50], odile: [1, 1]}))
        assert next_of(other, "passing")["tokens"] == {own: [50, 50]}
        hers.send_json(passing(gm, "drag", tokens={odile: [20, 20]}))
        hers.send_json(passing(gm, "ruler", points=[[10, 10], [150, 10]]))
        hers.send_json(passing(gm, "ping", points=[[5, "x"]]))
        hers.send_json(passing(gm, "ping", points=[[5, 5]]))
        assert next_of(other, "passing")["kind"] == "ping"
    assert top.live.store.writes.total() == writes


def test_on_a_drafted_map_players_receive_no_message_at_all(top, wren):
    top.move("draft_scene", title="Later")
    draft = MapOf(top)
    with top.socket() as hers, wren.socket() as theirs:
        theirs.receive_json()
        draft.do("PUT", "/plan")
        draft.hide((0, 0, 50, 50))
        for kind in ("ping", "ruler", "look", "drag"):
            hers.send_json(passing(draft, kind, points=[[1, 1], [90, 90]]))
        hers.send_json({"passing": {"kind": "typing"}})
        assert theirs.receive_json()["passing"]["kind"] == "typing"


@pytest.mark.parametrize("game", registry.installed())
def test_every_game_has_a_map_in_its_own_unit(served, game):
    gm, player, *_ = served.demo(game).values()
    if not gm.get("/view")["scenes"]:
        gm.move("start_scene", title="Here")
    assert "map/board" not in player.browser().get(f"/t/{gm.table}").text
    MapOf(gm).do("PUT", "/plan")
    assert "map/board" in player.browser().get(f"/t/{gm.table}").text
    assert MapOf(player).get()["unit"] == {"fast": "m", "script": "in"}.get(game, "")


def furnished(top):
    gm = MapOf(top)
    gm.upload(as_file(universal_vtt()))
    gm.hide((250, 0, 600, 300), "East")
    gm.put(top.character("Wren")["id"], 75, 75)
    gm.do("POST", "/tokens", kind="label", name="Wëll", x=400, y=100)
    gm.do("POST", "/strokes", points=[[0, 0], [400, 100]])
    gm.do("PATCH", distance=3)
    return gm


def gm_at(served, live):
    token = served.site.tables.new_link(live, live.table.gm)
    return ApiSeat(served, {"table": live.info.id, "seat": live.table.gm.id, "token": token})


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_map_survives_a_restart_an_import_and_a_backup(tmp_path, request, database):
    where = tmp_path / "t.db" if database == "sqlite" else request.getfixturevalue("postgres_url")
    with closing(Hosted(where, backups=tmp_path / "backups")) as hosted:
        top = hosted.demo()["gm"]
        gm = furnished(top)
        was, backup = (gm.get(), gm.picture()), back_up(hosted)
        hosted.restart()
        file = top.ask("GET", "/export").content
        imported = ApiSeat(hosted, hosted.browser().post("/api/imports", content=file).json())
        for seat in (top, imported, gm_at(hosted, restored(hosted, backup, top.table))):
            assert (MapOf(seat).get(), MapOf(seat).picture()) == was
        assert not has_magenta(MapOf(imported.invite("Ada")).picture())


def test_a_players_export_imports_as_they_saw_it(served, top, wren):
    furnished(top)
    file = wren.ask("GET", "/export").content
    copied = MapOf(ApiSeat(served, served.browser().post("/api/imports", content=file).json()))
    assert copied.tokens == {"Wren": (75, 75)}
    assert [copied.sees(x, 150) for x in (100, 400)] == [True, False]


def test_a_map_whose_picture_is_damaged_is_left_out_of_an_import(served, top):
    furnished(top)
    file = top.get("/export")
    file["map_tiles"][1]["data"] = "AAAA"
    answer = served.browser().post("/api/imports", json=file)
    assert "picture is missing or damaged" in answer.text
    assert ApiSeat(served, answer.json()).get("/maps") == []


def test_drags_and_fog_cross_workers_and_a_move_reads_no_map(postgres_url):
    with closing(Served(postgres_url)) as one, closing(Served(postgres_url)) as other:
        top = one.demo()["gm"]
        gm, own = furnished(top), top.character("Wren")["id"]
        ada, listening = copy(top.invite("Ada")), Event()
        ada.served = other
        ada.live.watchers.add(listening.set)
        with other.site.tables.tending():
            assert listening.wait(20)
            with ada.socket() as there, top.socket() as here:
                there.receive_json()
                here.send_json(passing(gm, "drag", tokens={own: [9, 9]}))
                assert next_of(there, "passing")["tokens"] == {own: [9, 9]}
                gm.do("PUT", "/fog", hidden=False)
                assert "Wëll" in str(next_of(there, "map")["tokens"])
        asked = []
        engine = other.database.backend.engine
        event.listen(engine, "before_cursor_execute", lambda *it: asked.append(str(it[3])))
        top.move("draft_scene", title="Later")
        assert len(MapOf(ada).tokens) == 2
        assert asked
        assert not any("later: map" in it for it in asked)


def test_someone_who_is_unmasked_stands_where_their_disguise_did(gm, player, top):
    gm.do("PUT", "/plan")
    top.move("disguise", who=top.character("Odile")["id"], name="Old man")
    guise = top.character("Old man")["id"]
    gm.put(guise, 70, 70)
    top.move("reveal", who=guise)
    assert player.tokens == {"Old man": (70, 70)}
    top.move("unmask", who=guise)
    assert player.tokens == {"Odile": (70, 70)}
