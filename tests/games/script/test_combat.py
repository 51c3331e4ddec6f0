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
    with table.refused("not on offer"):
        table.names_next("Jessie", "Bandit")
    table.names_next("Jessie", "Brannoch")
    table.names_next("Brannoch", "Brannoch")
    assert (table.state.fight.round, table.waiting_for) == (2, ["Brannoch"])


def test_a_turn_has_one_attack_and_passes_unasked_when_only_one_can_follow(table):
    table.fight("popcorn")
    table.shoots([6, 5, 2])
    with table.refused("has acted"):
        table.shoots([6, 5, 2])
    table.names_next("Jessie", "Bandit")
    table.attacks("Bandit", "Jessie", [3, 2])
    assert table.state.fight.turn == table.id("Bandit")  # it may still push
    table.settle()
    assert table.waiting_for == ["Brannoch"]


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
    assert "past the end of the track. Jessie wins the duel." in table.story()
    assert table.upshots == ["Jessie beats Bandit in a duel."]
    assert (table.state.duels, table["Jessie"].health, table["Bandit"].health) == ({}, 13, 20)


@pytest.mark.rule("script.duel")
@pytest.mark.parametrize(("length", "damage", "won"), [(3, 3, False), (5, 5, False), (5, 6, True)])
def test_reaching_the_end_of_the_track_is_not_enough(table, length, damage, won):
    table.correct("Bandit", damage=damage)
    table.duel(length=length)
    table.attacks("Bandit", "Jessie", [5, 2])
    assert ("Bandit wins the duel" in table.story()) == won


def options(table, move, ask):
    (found,) = (each for each in table.offers(table.gm, move)[0].asks if each.name == ask)
    return found


@pytest.mark.rule("script.initiative-new-round")
def test_someone_down_is_passed_over_until_healed(table):
    table.fight("popcorn")
    table.gm_does("hurt", "Bandit", damage=20)
    with table.refused("not on offer"):
        table.names_next("Jessie", "Bandit")
    table.names_next("Jessie", "Brannoch")
    assert [it.label for it in options(table, "name_next", "next").options] == [
        "Jessie",
        "Brannoch",
    ]
    table.names_next("Brannoch", "Jessie")
    table.gm_does("heal", "Bandit")
    table.names_next("Jessie", "Bandit")
    assert (table.state.fight.round, table.waiting_for) == (2, ["Bandit"])


def test_if_the_one_named_falls_before_acting_the_namer_names_again(table):
    table.play(table.gm, "add_enemy", name="Wolf")
    table.fight("popcorn", "Jessie", "Brannoch", "Bandit", "Wolf")
    table.names_next("Jessie", "Bandit")
    table.gm_does("hurt", "Bandit", damage=20)
    assert table.waiting_for == ["Jessie"]
    with table.refused("has acted"):
        table.shoots([6, 5, 2])
    table.names_next("Jessie", "Brannoch")


def test_an_opener_who_falls_before_acting_hands_on(table):
    table.fight("popcorn", aggressor=table.id("Bandit"))
    table.gm_does("hurt", "Bandit", damage=20)
    assert table.waiting_for == ["Jessie"]


def test_the_down_are_marked_and_never_preselected(table):
    table.gm_does("hurt", "Bandit", damage=20)
    bandit, fighters = table.id("Bandit"), options(table, "start_fight", "fighters")
    assert bandit not in fighters.preselected
    assert bandit not in options(table, "start_fight", "aggressor").values
    assert bandit not in options(table, "start_duel", "second").values
    for ask in (fighters, options(table, "attack", "target")):
        assert [it.label for it in ask.options if it.hint == "Down"] == ["Bandit"]


def test_a_duel_suggests_turns_and_enforces_none(table):
    table.duel(length=5)
    (duel,) = table.state.duels.values()
    assert duel.up_next == table.id("Jessie")
    for _ in range(2):
        table.shoots([2, 3, 4])
        table.settle()
        assert duel.up_next == table.id("Bandit")


@pytest.mark.parametrize(
    ("move", "fields"),
    [("start_scene", {"title": "Dawn"}), ("start_duel", {}), ("enter_town", {"name": "Ash"})],
)
def test_the_last_roll_is_put_away_when_play_moves_on(table, move, fields):
    table.check("4v1", [5])
    table.play(table.gm, move, **fields)
    assert table.state.last_roll is None


def test_the_last_roll_is_put_away_with_its_round(table):
    table.fight("popcorn", "Jessie", "Bandit")
    table.shoots([6, 5, 2])
    assert table.state.last_roll
    table.names_next("Bandit", "Jessie")
    assert table.state.last_roll is None


def test_a_stun_in_a_duel_costs_one_go(table):
    table.switch_on("crit-condition")
    table.correct("Bandit", damage=1)
    table.duel()
    table.attacks("Bandit", "Jessie", [5, 5])
    table.on_roll("inflict", kind="stunned")
    with table.refused("Stunned"):
        table.shoots([6, 5, 2])
    table.attacks("Bandit", "Jessie", [5, 2])
    assert not table["Jessie"].stunned


@pytest.mark.rule("script.recovery")
def test_the_gm_gives_the_whole_party_a_breather_and_then_a_rest(table):
    table.correct("Jessie", focus=0, health=2)
    table.correct("Bandit", health=3)
    table.play(table.gm, "rest_party", length="breather")
    assert (table["Jessie"].focus, table["Jessie"].health) == (11, 2)
    assert "The party takes a breather: full focus for Jessie." in table.story()
    table.play(table.gm, "rest_party", length="rest")
    assert (table["Jessie"].health, table["Bandit"].health) == (table["Jessie"].most_health, 3)
    with table.refused("The party is rested"):
        table.play(table.gm, "rest_party")


def test_the_party_does_not_rest_in_the_middle_of_a_roll(table):
    table.correct("Jessie", health=2)
    table.throws("6v1", [2])
    with table.refused("under way"):
        table.play(table.gm, "rest_party", length="rest")
