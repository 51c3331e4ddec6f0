"""What Six H's says about the stage."""

from tableside.games.six_hs.game import GAME
from tableside.plugin import Status

STAGE = GAME.on_stage


def aimed(table, seat, at):
    view, offers = table.table.view(seat), table.table.offers(seat)
    return STAGE.aimed(view, offers, table.id(at), seat.characters)


def test_a_tap_on_a_face_offers_a_contest_with_each_stats_chance(table):
    table.open_sheets()
    (offer,) = aimed(table, table.seat("Ana"), "Ogre")
    assert all("to win" in option.hint for option in offer.asks[-1].options)
    table.table.submit(table.seat("Ana"), offer.payload | {"stat": "hand"})
    assert table.roll.rollers == table.ids("Ana", "Ogre")


def test_the_dms_tap_calls_for_a_check_or_sets_an_npc_on_them(table):
    call, contest, *_ = aimed(table, table.gm, "Bo")
    assert (call.payload["rollers"], contest.label) == (table.ids("Bo"), "Ogre contests Bo")


def test_a_wound_shows_on_the_face_and_can_be_tended_from_it(table):
    assert STAGE.status(table.state, table.id("Bo")) == Status("", 1)
    table.contest("Ogre", "Bo", "hurt", [3], [2])
    assert STAGE.status(table.state, table.id("Bo")) == Status("Minor wound", 0.7)
    assert "Tend Bo" in [offer.label for offer in aimed(table, table.seat("Ana"), "Bo")]
    table.correct("Bo", dead=True)
    assert STAGE.status(table.state, table.id("Bo")) == Status("Dead", 0, fallen=True)
    assert not aimed(table, table.seat("Ana"), "Bo")


def test_a_chase_is_two_lanes_and_the_turn_is_whoever_throws_next(table):
    table.dm("start_chase", attackers=table.ids("Ogre"), defenders=table.ids("Ana"))
    table.dm("chase_round", chase=next(iter(table.state.chases)), stat="hand")
    table.throw("Ogre", [6])
    assert STAGE.procedures(table.state, [])[0].turn == table.ids("Ana")
    table.throw("Ana", [2])
    table.finish()
    (chase,) = STAGE.procedures(table.state, [])
    assert [(it.label, it.progress) for it in chase.lanes] == [
        ("Chasing", (1, 3)),
        ("Fleeing", (0, 3)),
    ]
    assert chase.turn == table.ids("Ogre")

    def labels(*names):
        return [it.label for it in STAGE.procedures(table.state, table.ids(*names))[0].lanes]

    assert labels("Ana") == ["Chasing", "You are fleeing"]
    assert labels("Ogre") == ["You are chasing", "Fleeing"]
    assert labels("Ana", "Ogre") == ["Chasing", "Fleeing"]


def test_a_face_shows_both_kinds_of_token(table):
    table.give("Ana", blessings=1, inspirations=2)
    assert STAGE.caption(table.state, table.id("Ana"), []) == "1 Blessing · 2 Inspirations"
