"""After a death, a blast or a session's end, the page says what there is to do next."""

from tableside.web.site import Connection
from tableside.web.table.page import Page


def drawn(seat, template):
    live = seat.live
    with live.lock:
        conn = live.table.seats[seat.id]
        return Page(Connection(live, conn, [conn], ""), "http://localhost").render(
            f"game/{template}.html"
        )


def test_a_dead_heros_player_is_offered_another(served):
    gm = served.start("fast")
    pia = gm.invite("Pia")
    pia.move("add", entry="Robin Hood", hidden=False)
    (robin,) = gm.live.table.state.characters
    assert "Who are you" not in drawn(pia, "board")
    gm.move("correct", subject=robin, values={"hit_points": 0, "dead": True})
    board = drawn(pia, "board")
    assert "Who are you now?" in board
    assert "tap an ability" not in board
    pia.move("add", entry="Hua Mulan", hidden=False)
    assert "Who are you" not in drawn(pia, "board")


def test_the_gm_sees_who_has_yet_to_shop(served):
    gm = served.demo("humanity-blessed")["gm"]
    if not gm.live.table.state.in_session:
        gm.move("start_session")
    assert "Session Shop" not in drawn(gm, "board")
    gm.move("end_session")
    assert drawn(gm, "board").count("A free upgrade to take") == len(gm.live.table.state.players)


def test_a_blast_takes_a_line_a_person_so_that_the_next_turn_stays_in_sight(served):
    gm = served.start("fast")
    for _ in range(4):
        gm.move("add", entry="Robin Hood", hidden=False)
    gm.move("start_fight", band=0)
    state = gm.live.table.state
    who = state.fight.turn
    gm.move("equip", gear="grenade", who=who)
    gm.move("use_item", who=who, item=gm.live.table.state.character(who).items[-1].id)
    rolls = drawn(gm, "rolls")
    assert "A blast of" in rolls
    assert (rolls.count("<li><img"), rolls.count('class="bout')) == (4, 0)
