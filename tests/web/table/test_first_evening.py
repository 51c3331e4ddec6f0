"""What a newcomer is told without asking."""

from tableside.web.site import Connection
from tableside.web.table.page import Page


def drawn(seat, template):
    with (live := seat.live).lock:
        conn = live.table.seats[seat.id]
        return Page(Connection(live, conn, [conn], ""), "http://localhost").render(template)


def test_ending_a_session_asks_for_a_recap_until_there_is_one(top):
    def form():
        asked = {"move": "end_session", "opening": True}
        return top.browser().post(f"/t/{top.table}/form?seat={top.id}", json=asked).json()["html"]

    for line in (it for it in top.get("/story") if not it["audience"]):
        top.do("DELETE", f"/stars/{line['id']}")
    assert "write a recap" in form()
    top.do("PUT", f"/stars/{line['id']}")
    assert "write a recap" not in form()


def test_more_keeps_the_gms_tools_under_their_own_heading(top, marisol):
    assert "For the Top" in drawn(top, "panels/more.html")
    theirs = drawn(marisol, "panels/more.html")
    assert "For the Top" not in theirs
    assert "panel=history" not in theirs
    assert "panel=safety" in theirs


def test_the_first_scene_of_sapphics_says_how_to_roll(served):
    top = served.start()
    pia = top.invite("Pia")
    pia.move("take_ready_made", name="Wren")
    top.move("finish_setup")
    top.move("start_scene", title="The diner")
    assert "tap whoever is in the way" in drawn(pia, "game/board.html")
    assert "To start one yourself, tap a face." in drawn(top, "game/board.html")
