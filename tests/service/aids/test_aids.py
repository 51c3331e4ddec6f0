"""Clocks, random tables and saved rolls, at a table."""

import json

from tableside.files.random_tables import read_rows
from tableside.service.aids.random_tables import ready_made
from tests.support.journal import moved


def add_table(top, name, text):
    return f"/random-tables/{top.do('POST', '/random-tables', name=name, text=text)['id']}"


def test_a_public_clocks_change_is_told_with_both_values_and_can_be_undone(top, wren):
    clock = f"/clocks/{top.do('POST', '/clocks', name='Dawn', segments=6, hidden=False)['id']}"
    for _ in range(2):
        top.do("PATCH", clock, filled=2)
    assert "Only the Top" in wren.refused("PATCH", clock, filled=0)
    assert "only 6 segments" in top.refused("PATCH", clock, filled=7)
    top.do("PATCH", clock, filled=6)
    for _ in range(2):
        top.do("POST", f"{clock}/undo")
    assert wren.story()[-4:] == [
        "starts a clock. Dawn: 0 of 6.",
        "turns a clock. Dawn: 0 → 2 of 6.",
        "turns a clock. Dawn: 2 → 6 of 6. It is full.",
        "undoes a clock’s turn. Dawn: 6 → 2 of 6.",
    ]
    assert [it["filled"] for it in wren.get("/clocks")] == [2]


def test_a_hidden_clock_sends_players_nothing_and_a_scenes_clock_waits_for_it(top, wren):
    top.move("start_scene", title="Later", hidden=True)
    scene = top.offer("reveal_scene")["subject"]
    with wren.socket() as socket:
        socket.receive_json()
        socket.send_json({"journal": "index", "panel": "clocks"})
        socket.receive_json()
        clock = f"/clocks/{top.do('POST', '/clocks', name='Doom')['id']}"
        top.do("PATCH", clock, filled=3)
        top.do("POST", f"{clock}/undo")
        top.do("POST", "/clocks", name="Flood", hidden=False, scene=scene["scene"])
        assert (
            wren.get("/clocks") == wren.get("/export")["clocks"] == wren.get("/search?q=doom") == []
        )
        top.do("POST", "/chat", text="Next")
        news = socket.receive_json()
        assert (list(news), "Next" in news["story"]) == (["story", "gap"], True)
        top.move("reveal_scene", **scene)
        pieces = json.dumps(socket.receive_json()["pieces"])
        assert ("Flood" in pieces, "Doom" in pieces) == (True, False)


def test_a_row_that_calls_three_tables_gives_all_three_whole(top, wren):
    add_table(top, "Who", "a monk\na $1 \\1 thief")
    where = add_table(top, "Where", "in [[1d4]] inns\non a roof")
    add_table(top, "Why", "for 2d6 coins")
    plot = add_table(top, "Plot", "[[Who]] [[where]] [[Why]]")
    top.do("PUT", where, name="Place", text="in [[1d4]] inns\non a roof")
    top.next_faces(1, 2, 1, 3, 1, 4, 5)
    result = "rolls on Plot (d1: 1): a $1 \\1 thief in 3 inns for 2d6 (9) coins"
    assert [top.do("POST", f"{plot}/roll", key="k")["text"] for _ in range(2)] == [result] * 2
    assert (top.story().count(result), result in wren.story()) == (1, False)
    top.next_faces(2)
    top.do("POST", f"{where}/roll", openly=True)
    assert wren.story()[-1] == "rolls on Place (d2: 2): on a roof"
    assert "Only the Top" in wren.refused("POST", f"{plot}/roll")
    assert wren.get("/random-tables") == wren.get("/export")["random_tables"] == []


def test_a_table_that_calls_itself_or_nothing_stops_with_a_plain_error(top):
    story, loop = top.story(), add_table(top, "Loop", "[[Loop]] and [[Loop]]")
    stopped = "“Loop” keeps calling itself. Tables may be nested 10 deep."
    assert top.refused("POST", f"{loop}/roll") == stopped
    assert "no table has that name" in top.refused("POST", f"{add_table(top, 'A', '[[B]]')}/roll")
    wide = add_table(top, "Wide", "[[Places]] " * 201)
    assert "at most 200 tables" in top.refused("POST", f"{wide}/roll")
    assert "Another table is called" in top.refused("POST", "/random-tables", name="a", text="x")
    assert top.story() == story


def test_the_ready_made_tables_roll_and_call_each_other(top):
    dice = [str(read_rows(table.text).die) for table in ready_made().values()]
    assert dice == ["d30", "d20", "d12", "d20", "d20"]
    top.next_faces(20, 9, 1, 1)
    line = top.do("POST", "/random-tables/complications/roll")
    assert line["text"].endswith("In walks Adaeze Abara, who smells of smoke")


def test_a_saved_roll_is_checked_and_is_its_seats_own(top, wren):
    wren.do("PUT", "/saved-rolls", name="Bow", roll="d6")
    wren.do("PUT", "/saved-rolls", name="bow", roll="/r 2d6+1")
    assert wren.refused("PUT", "/saved-rolls", name="Slip", roll="2d")
    assert wren.get("/saved-rolls") == [{"name": "bow", "roll": "2d6+1"}]
    assert top.get("/saved-rolls") == []
    assert "/roll 2d6+1 # bow" in wren.browser().get(f"/t/{wren.table}").text
    wren.do("POST", "/saved-rolls/forget", name="bow")
    assert wren.get("/saved-rolls") == []


def test_aids_outlast_a_restart_and_a_move_and_are_searched(served, top, wren):
    top.do("POST", "/clocks", name="Tide")
    add_table(top, "Flotsam", "A tide chart\nA boot")
    for seat in (top, wren):
        seat.do("PUT", "/saved-rolls", name="Tide", roll="d8")
    served.restart()
    there = moved(top)
    for path in ("/clocks", "/random-tables", "/saved-rolls"):
        assert there.get(path) == top.get(path)
    assert [it["kind"] for it in there.get("/search?q=tide")] == ["clock", "table", "roll"]
    assert list(there.get("/export")["saved_rolls"]) == [top.id, wren.id]
