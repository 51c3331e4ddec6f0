"""Nobody is asked a question whose answer changes little."""

import pytest


@pytest.fixture
def blessed(table):
    table.correct("Ana", blessings=1)
    return table


@pytest.mark.parametrize(("face", "asked"), [(5, ["Ana"]), (6, []), (8, [])])
def test_a_roller_with_a_blessing_is_waited_for_only_while_behind(blessed, face, asked):
    blessed.start("Ana", "head", 6, [face])
    assert blessed.waiting_for == asked


def test_a_roller_who_is_ahead_is_waited_for_if_a_high_would_pay(blessed):
    blessed.give("Ana", "blessed-by-action")
    blessed.start("Ana", "head", 6, [8])
    assert blessed.waiting_for == ["Ana"]
    blessed.finish()
    blessed.attack("Ana", "Ogre", "head", [5], [3])  # it pays only for a Check
    assert blessed.waiting_for == []


def test_an_attacker_who_is_ahead_may_deepen_the_wound(blessed):
    blessed.attack("Ana", "Ogre", "hurt", [5], [3])
    assert blessed.waiting_for == ["Ana"]


def test_a_standing_answer_waits_for_every_chance_of_a_high(blessed):
    blessed.seat("Ana").answers["help"] = "high"
    blessed.start("Ana", "head", 6, [8])
    assert blessed.waiting_for == ["Ana"]


def test_ending_a_session_grants_the_level_up_if_it_is_ticked(table):
    table.new_session()
    assert table["Ana"].level_ups == 0
    table.dm("end_session", level_up=True)
    assert [table[name].level_ups for name in ("Ana", "Bo", "Ogre")] == [1, 1, 0]
