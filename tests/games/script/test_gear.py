"""Items, and what attacks do with them."""

import pytest


@pytest.mark.rule("script.misc")
@pytest.mark.parametrize("kind", ["weapon", "gear", "vehicle", "pet"])
def test_anything_with_a_rating_lends_the_misc_die(table, kind):
    table.check("4v1", [2, 3, 12], misc=[table.give("Jessie", "Thing", kind=kind, rating=12)])
    assert (table.roll.check.dice, table.roll.verdict.net) == ((8, 6, 12), 1)


def test_a_homebrew_item_joins_the_books(table):
    table.give("Jessie", "Pike", kind="weapon", base_damage=5, listed=True)
    table.act("Brannoch", "take_item", item=2)
    assert table.item("Brannoch", "Pike").damage == 5


@pytest.mark.rule("script.attack")
def test_armour_is_the_risk_and_a_partial_deals_nothing(table):
    table.correct("Bandit", risk=3)
    table.shoots([6, 5, 2])
    assert (table.settle().outcome, table["Bandit"].health) == ("partial", 20)
    table.shoots([6, 5, 4])
    assert table["Bandit"].health == 16


def test_enemies_and_bare_hands_attack_with_the_gms_numbers(table):
    table.attacks("Bandit", "Jessie", [3, 2])
    table.on_roll("take_push", aim="cheapest")
    assert table["Jessie"].health == 11
    table.set_up(unarmed_damage=2)
    table.attacks("Brannoch", "Bandit", [5, 6], skill="brawl")
    assert table["Bandit"].health == 18


@pytest.mark.rule("script.critical-damage", "script.optional.extra-damage")
@pytest.mark.parametrize(("extra", "dealt"), [(False, 8), (True, 9)])
def test_a_crit_adds_half_the_damage_rounded_up(table, extra, dealt):
    if extra:
        table.switch_on("extra-damage")
    table.give("Jessie", "Rifle", kind="weapon", base_damage=5)
    table.shoots([6, 6, 2], "Rifle")
    table.settle()
    assert table["Bandit"].health == 20 - dealt


@pytest.mark.rule("script.ruling.critical-damage")
@pytest.mark.parametrize(("floor", "dealt"), [(False, 3), (True, 2)])
def test_by_house_rule_a_crits_half_is_only_a_floor(table, floor, dealt):
    if floor:
        table.switch_on("crit-floor")
    table.shoots([3, 3, 2], difficulty=6)
    table.on_roll("take_push", aim="cheapest")
    assert (table.roll.spent, table["Bandit"].health) == ({"damage": 3}, 20 - dealt)


@pytest.mark.rule("script.item.simple-weapon", "script.all-or-nothing")
def test_a_sacrificed_simple_weapon_scores_twice_deals_4_and_breaks(table):
    table.correct("Bandit", risk=3)
    table.act("Jessie", "take_item", item=0)
    table.shoots([5, 2, 4], "Simple Weapon", sacrifice=table.key("Jessie", "Simple Weapon"))
    assert (table.roll.check.dice[2], table.roll.verdict.net, table["Bandit"].health) == (6, 3, 16)
    with table.refused("working order"):
        table.shoots([5, 2, 4], "Simple Weapon")


@pytest.mark.rule("script.all-or-nothing-repair")
@pytest.mark.parametrize("repairable", [True, False])
def test_a_sacrifice_breaks_even_on_a_failure_and_the_gm_rules_on_the_wreck(table, repairable):
    gun = table.key("Jessie", "Gun")
    assert not table.check("6v1", [2, 3, 4], sacrifice=gun).complete
    with table.refused("ruled repairable"):
        table.act("Jessie", "repair", item=gun)
    table.gm_does("rule_on_wreck", "Jessie", item=gun, repairable=repairable)
    assert (gun in table["Jessie"].items) == repairable
    if repairable:
        table.act("Jessie", "repair", item=gun)
        assert table.item("Jessie", "Gun").die == 6


@pytest.mark.rule("script.ruling.sacrifice")
def test_only_by_house_rule_can_a_sacrifice_follow_the_dice(table):
    table.shoots([2, 3, 5])
    with table.refused("cannot be sacrificed now"):
        table.on_roll("sacrifice", item=table.key("Jessie", "Gun"))
    table.switch_on("late-sacrifice")
    table.on_roll("sacrifice", item=table.key("Jessie", "Gun"))
    assert (table["Bandit"].health, table.item("Jessie", "Gun").broken) == (12, "unruled")


@pytest.mark.rule("script.item.god-ender", "script.rust")
def test_a_rusty_god_ender_still_makes_an_immortal_killable(table):
    table.act("Jessie", "take_item", item=1)
    item = table.item("Jessie", "God Ender")
    assert (item.die, item.damage) == (10, 8)
    for _ in range(2):
        table.gm_does("add_rust", "Jessie", item=table.key("Jessie", "God Ender"))
    table.shoots([4, 2, 5], "God Ender")
    assert (table.roll.check.dice[2], table["Bandit"].health) == (6, 14)
    assert not table["Bandit"].killable
    table.correct("Bandit", immortal=True)
    table.shoots([4, 2, 5], "God Ender")
    assert table["Bandit"].killable


@pytest.mark.rule("script.rust", "script.rust-removal")
def test_rust_below_d4_leaves_no_die_until_it_is_cleaned(table):
    gun = table.key("Jessie", "Gun")
    with table.refused("Only the GM"):
        table.act("Jessie", "add_rust", item=gun)
    for _ in range(2):
        table.gm_does("add_rust", "Jessie", item=gun)
    table.shoots([4, 5])
    assert table["Bandit"].health == 18
    table.act("Jessie", "remove_rust", item=gun, rust=1, how="Paid cleaning")
    assert (table.item("Jessie", "Gun").die, table.item("Jessie", "Gun").damage) == (4, 3)


@pytest.mark.rule("script.narrative-items")
def test_a_rope_and_a_ritual_kit_leave_one_of_five_supplies(table):
    supplies = table.give("Jessie", "Hunting supplies", kind="supplies", count=5)
    table.act("Jessie", "use_supplies", item=supplies, name="Rope", rating=6)
    table.act("Jessie", "use_supplies", item=supplies, name="Ritual kit", cost=3)
    assert (table["Jessie"].items[supplies].count, table.item("Jessie", "Rope").die) == (1, 6)
    with table.refused("not on offer"):
        table.act("Jessie", "use_supplies", item=supplies, name="Bow", cost=2)
