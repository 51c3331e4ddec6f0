"""Abilities of self-knowledge, luck, reason, training and synchrony."""

import pytest

rule = pytest.mark.rule


@rule("hb.ability.radical-self-acceptance")
def test_the_uncool_may_change_a_checks_stat_and_so_recover(table):
    table.give("Ana", "radical-self-acceptance", heart=8)
    table.call("Ana", "head", 4)
    assert not table.can("Ana", "use_ability")
    table.inflict("Ana", "uncool")
    table.use("Ana", "radical-self-acceptance", stat="heart")
    table.throw("Ana", 5)
    assert table.result == (4, "Minor") and not table.has("Ana", "uncool")


@rule("hb.ability.ascendant-spark", "hb.ruling.ascendant")
def test_an_ascendant_spark_takes_three_large_balanced_stats_and_two_pairs(table):
    table.give("Ana", "ascendant-spark", head=8, hand=8, hurt=8, home=10, pool=[1, 1, 5, 5])
    table.call("Ana", "head", 20)
    assert not table.can("Ana", "use_ability")
    table.switch_on("ascendant-mixes")
    table.use("Ana", "ascendant-spark", 8, 8, 10)
    assert (table.result, table["Ana"].pool) == ((26, "Maximum"), [])


@rule("hb.ability.blessed-distraction")
def test_a_distraction_takes_three_from_anothers_success_which_may_answer_with_aid(table):
    table.give("Ana", "blessed-distraction")
    table.give("Vex", "survival-instinct")
    assert table.check("Ana", "head", 4, 4) and table.roll is None
    table.check("Vex", "hurry", 4, 4)
    table.use("Ana", "blessed-distraction", 2)
    assert table.result == (3, "fails") and len(table["Ana"].items) == 3


@rule("hb.ability.blessed-insurance")
def test_insurance_saves_a_treatment_of_its_owner_at_a_rising_price(table):
    table.give("Ana", "blessed-insurance")
    assert table.check("Bo", "home", 8, 2) and table.roll is None
    table.inflict("Ana", "weakness", "hand")
    table.play(table.seat("Bo"), "treat", who=table.id("Ana"), condition="weakness:hand")
    table.set_target(8)
    table.throw("Bo", 2)
    table.use("Ana", "blessed-insurance")
    assert table["Ana"].conditions == [] and table.result[1] == "Medium"
    table.give("Ana", pool=[1] * 9)
    table.act("Ana", "recharge", ability="blessed-insurance")
    table.correct("Ana", **{"abilities__blessed-insurance__spent": True})
    table.act("Ana", "recharge", ability="blessed-insurance")
    assert table["Ana"].pool == [1]


@rule("hb.ability.optimal-solution")
def test_optimal_solution_is_five_in_help_if_the_dice_balance_twice_a_session(table):
    table.give("Bo", "optimal-solution")
    for faces, result in (([1, 1, 1, 2], (9, "Medium")), ([2, 2, 5, 6], (4, "fails"))):
        table.check("Ana", "head", 8, 4)
        table.use("Bo", "optimal-solution", *faces)
        assert (table.roll, table.result) == (None, result)
    assert table.check("Ana", "head", 8, 4) and table.roll is None


@rule("hb.ability.shower-thoughts")
def test_a_shower_thought_stands_in_for_one_later_roll_without_violence(table):
    table.give("Ana", "shower-thoughts", head=10)
    table.use("Ana", "shower-thoughts", stat="head")
    table.throw("Ana", 9)
    table.attack("Ana", "Vex", "hurt")
    assert not table.can("Ana", "use_ability")
    table.run("call_off", roll=table.roll.id)
    table.call("Ana", "hand", 8)
    table.use("Ana", "shower-thoughts")
    assert table.result == (9, "Medium")
    table.call("Ana", "hand", 8)
    assert not table.can("Ana", "use_ability")


@rule("hb.ability.advanced-training", "hb.ability.ease-of-focus")
def test_training_and_focus_work_on_a_d8_and_not_on_a_d6(table):
    table.give("Ana", "advanced-training", "ease-of-focus", head=8, hand=8, home=6, pool=[2, 2])
    table.call("Ana", "head", 20)
    table.spark("Ana", "head hand", 2, 1, 2, 7, 5, 3)
    assert (table.state.last_roll.attack.rollers[0].natural, table.result) == (20, (22, "Maximum"))
    assert table.check("Ana", "home", 3, 1, 2) == (3, "Very Minor")


@rule("hb.ability.uncommon-attack")
def test_an_uncommon_attack_is_automatic_history_against_the_defenders_roll(table):
    table.give("Ana", "uncommon-attack", history=6)
    table.give("Bo", head=8, pool=[2])
    for helps, result in ((False, "Minor"), (True, "loses, Very Major")):
        table.attack("Ana", "Bo", "head")
        table.use("Ana", "uncommon-attack")
        table.throw("Bo", 8)
        table.help("Bo", 1, defending=True) if helps else table.passes("Bo")
        assert table.result[2] == result
    table.call("Ana", "history", 8)
    assert not table.can("Ana", "use_ability")


@rule("hb.ability.synchronized-spark")
def test_two_owners_in_a_group_spark_with_a_stat_and_a_die_each(table):
    table.give("Ana", "synchronized-spark", head=8, pool=[3])
    table.give("Bo", heart=8, pool=[3])
    table.call("Ana", "head", 12)
    table.join("Bo")
    assert not table.can("Ana", "use_ability")
    table.give("Bo", "synchronized-spark")
    table.use("Ana", "synchronized-spark", 7, 6)
    assert (table.result, table["Ana"].pool, table["Bo"].pool) == ((13, "Major"), [], [])


@rule("hb.ability.synchronized-skill")
def test_a_lent_ability_leaves_its_owner_until_the_scene_ends(table):
    table.give("Ana", "synchronized-skill", "survival-instinct", pool=[2, 3])
    assert not table.can("Ana", "use_ability")
    table.give("Ana", pool=[2, 2])
    table.use("Ana", "synchronized-skill", **{"with": table.id("Bo")})
    assert (table.check("Bo", "hurry", 8, 2, 2)[0], table.check("Ana", "hurry", 8, 2)[0]) == (4, 2)
    assert table.offer("Ana", "use_ability").verb == "End it"
    table.new_scene()
    assert "survival-instinct" in table["Ana"].abilities and not table["Bo"].abilities


@rule("hb.ability.synchronized-enmity")
def test_enemies_in_step_bump_together(table):
    table.give("Ana", "advanced-training", head=8)
    table.give("Bo", "synchronized-enmity", head=6, pool=[2, 2])
    table.attack("Ana", "Bo", "head")
    table.use("Bo", "synchronized-enmity")
    table.throw("Ana")
    table.throw("Bo", 5, 1, 1, 4, 3, 6)
    assert table.result == (11, 11, "loses, Very Minor")
    table.give("Bo", pool=[2, 2])
    table.attack("Ana", "Bo", "head")
    table.passes("Bo")
    table.throw("Ana", 5)
    assert not table.can("Bo", "use_ability")


@rule("hb.ability.synchronized-uncommonality")
def test_touchstones_are_traded_for_a_pair_until_taken_back(table):
    table.give("Ana", "synchronized-uncommonality")
    assert not table.can("Ana", "use_ability")
    table.give("Ana", pool=[2, 2])
    table.use("Ana", "synchronized-uncommonality", give="Being Ana", get="Being Bo")
    last = [table.state.touchstones(table.id(name))[-1] for name in ("Ana", "Bo")]
    assert last == ["Being Bo", "Being Ana"]
    table.use("Ana", "synchronized-uncommonality")
    assert table.state.touchstones(table.id("Ana"))[-1] == "Being Ana"
