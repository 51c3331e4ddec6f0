"""A round of a chase is one move by each side."""

import pytest

from tableside.games.six_hs.page import last_round
from tableside.games.six_hs.rules.narration import attempt


@pytest.fixture
def chase(table):
    table.dm("start_chase", attackers=table.ids("Ogre"), defenders=table.ids("Ana", "Bo", "Cy"))
    (key,) = table.state.chases
    return key


def test_the_attackers_pick_and_throw_and_one_friend_throws_for_the_rest(table, chase):
    fields = {"chase": chase, "stat": "hand", "at_once": True, "intent": "Over the wall"}
    table.play(table.gm, "chase_round", [4], **fields)
    assert table.waiting_for == ["Ana", "Bo", "Cy"]
    table.play(table.seat("Bo"), "throw_together", [5, 6, 7], roll=table.roll.id)
    assert table.state.chases[chase].defenders_score == 1
    assert "Over the wall" in table.story()


def test_a_runners_plan_holds_for_every_round(table, chase):
    table.act("Ana", "plan_chase", chase=chase, background=2)
    table.act("Cy", "plan_chase", chase=chase, waits=True)
    for _ in range(2):
        table.play(table.gm, "chase_round", [4], chase=chase, stat="hand", at_once=True)
        table.play(table.seat("Bo"), "throw_together", [3, 3], roll=table.roll.id)
        assert table.waiting_for == ["Cy"]
        table.throw("Cy", [6])
    assert table.story().count("Ana: 3 +2 Background = 5") == 2


def test_a_background_holds_while_the_stat_is_the_same(table, chase):
    table.play(table.gm, "chase_round", [4], chase=chase, stat="hand", at_once=True)
    table.throw("Ana", [3], background=2)
    table.play(table.seat("Bo"), "throw_together", [3, 3], roll=table.roll.id)
    for stat, faces, claimed in (("hand", [6, 6, 6], 2), ("head", [3, 3, 3], 0)):
        table.play(table.gm, "chase_round", [4], chase=chase, stat=stat, at_once=True)
        assert table.roll.part(table.id("Ana")).background == claimed
        table.play(table.seat("Bo"), "throw_together", faces, roll=table.roll.id)


def test_a_violent_round_waits_for_everyones_own_weapon_and_defence(table, chase):
    table.dm("chase_round", chase=chase, stat="hurt", at_once=True)
    assert table.waiting_for == ["Ogre"]
    table.throw("Ogre", [4])
    assert not table.offers(table.seat("Ana"), "throw_together")


def test_a_round_carries_the_result_of_the_one_before(table, chase):
    table.play(table.gm, "chase_round", [4], chase=chase, stat="hand", at_once=True)
    first = table.roll.id
    assert last_round(table.state, table.roll) is None
    table.play(table.seat("Bo"), "throw_together", [5, 6, 7], roll=first)
    table.play(table.gm, "chase_round", [4], chase=chase, stat="hand", at_once=True)
    assert last_round(table.state, table.roll).id == first


def test_a_round_is_headed_by_the_name_of_its_chase(table, chase):
    table.play(table.gm, "chase_round", [4], chase=chase, stat="hand", at_once=True)
    title = table.state.chases[chase].title
    assert attempt(table.state, table.roll).title == f"{title}: a Hand Contest"
