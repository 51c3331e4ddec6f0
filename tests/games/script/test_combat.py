"""Conditions, popcorn turns and duels."""

import pytest


@pytest.mark.rule("script.optional.crit-condition")
def test_only_by_house_rule_does_a_crit_inflict_a_condition(table):
    table.shoots([6, 6, 2])
    assert table.state.rolls == {}
    table.switch_on("crit-condition")
    table.shoots([6, 5, 2])
    assert table.state.rolls == {}
    table.shoots([6, 6, 2])
    table.on_roll("inflict", kind="pinned")
    assert table["Bandit"].pinned


@pytest.mark.rule("script.condition.dazed")
def test_dazed_takes_2_focus_once(table):
    table.gm_does("give_condition", "Jessie", kind="dazed")
    table.check("4v1", [5])
    assert (table["Jessie"].focus, table["Jessie"].most_focus) == (9, 11)


@pytest.mark.rule("script.condition.narrative")
def test_different_narrative_conditions_stack_for_one_check(table):
    for name in ("Blinded", "blinded", "Flanked"):
        table.gm_does("give_condition", "Jessie", kind="narrative", name=name)
    assert (table.check("4v1", [5]).complete, table.roll.check.difficulty) == (False, 6)
    assert table.check("4v1", [5]).complete


@pytest.mark.rule("script.initiative", "script.initiative-new-round")
def test_the_aggressor_starts_each_names_the_next_and_the_last_may_go_again(table):
    table.fight("popcorn", aggressor=table.id("Bandit"))
    assert table.waiting_for == ["Bandit"]
    with table.refused("not Jessie’s turn"):
        table.shoots([6, 5, 2])
    table.names_next("Bandit", "Jessie")
    table.shoots([6, 5, 2])
    with table.refused("has acted"):
        table.shoots([6, 5, 2])
    with table.refused("not on offer"):
        table.names_next("Jessie", "Bandit")
    table.names_next("Jessie", "Brannoch")
    table.names_next("Brannoch", "Brannoch")
    assert (table.state.fight.round, table.waiting_for) == (2, ["Brannoch"])


@pytest.mark.rule("script.condition.stunned")
def test_stunned_costs_exactly_the_next_turn(table):
    table.fight("popcorn", "Bandit", "Jessie")
    table.gm_does("give_condition", "Jessie", kind="stunned")
    table.names_next("Bandit", "Jessie")
    with table.refused("Stunned"):
        table.shoots([6, 5, 2])
    table.names_next("Jessie", "Jessie")
    table.shoots([6, 5, 2])
    assert table["Bandit"].health == 16


def test_in_a_fight_a_breather_takes_the_turn(table):
    table.correct("Jessie", focus=0)
    table.fight("popcorn")
    table.act("Jessie", "breather")
    with table.refused("has acted"):
        table.shoots([6, 5, 2])


def test_a_fight_that_nobody_attends_waits_at_the_end_of_the_round(table):
    for seat in table.table.seats.values():
        seat.away = True
    table.fight("popcorn")
    assert (table.state.fight.round, table.window) == (1, None)
    table.names_next("Bandit", "Jessie")
    assert table.state.fight.round == 2


def test_the_turn_passes_on_when_its_holder_retires(table):
    table.fight("popcorn")
    table.act("Jessie", "retire")
    assert table.waiting_for == ["Brannoch"]


@pytest.mark.rule("script.duel")
def test_a_simple_duel_is_won_past_3(table):
    table.act("Jessie", "take_item", item=0)
    table.correct("Bandit", risk=1, damage=2, dice=[6, 6, 6])
    table.duel()
    (duel,), markers = table.state.duels.values(), []
    for name, faces in [("A", [5, 2, 3]), ("B", [3, 2, 4]), ("A", [6, 2, 3]), ("B", [3, 2, 1])]:
        if name == "A":
            table.shoots(faces, "Simple Weapon")
        else:
            table.attacks("Bandit", "Jessie", faces)
        table.settle()
        markers.append(duel.marker)
    assert markers == [2, 0, 2, 2]
    table.shoots([4, 3, 2], "Simple Weapon")
    assert "to +4. Jessie wins the duel." in table.story()
    assert (table.state.duels, table["Jessie"].health, table["Bandit"].health) == ({}, 13, 20)


@pytest.mark.rule("script.duel")
@pytest.mark.parametrize(("length", "damage", "won"), [(3, 3, False), (5, 5, False), (5, 6, True)])
def test_reaching_the_end_of_the_track_is_not_enough(table, length, damage, won):
    table.correct("Bandit", damage=damage)
    table.duel(length=length)
    table.attacks("Bandit", "Jessie", [5, 2])
    assert ("Bandit wins the duel" in table.story()) == won
