import pytest

rule = pytest.mark.rule


@rule("hb.blessing-gain", "hb.blessing-bump", "hb.condition.cursed", "hb.award-milestone")
def test_a_one_brings_another_blessing_and_a_curse_lowers_every_worth(table):
    table.give("Ana", "epic-fortitude", "blessed-intrigue")
    table.use("Ana", "blessed-intrigue")
    table.run("bless_all", [1, 1, 5, 3], people=[table.id("Ana")], count=2, why="a milestone")
    assert table["Ana"].pool == [1, 1, 3, 5] and "4 Blessings for a milestone" in table.story()
    assert table.can_use("Ana", "epic-fortitude") and table.can("Ana", "recharge")
    table.inflict("Ana", "cursed")
    assert not table.can_use("Ana", "epic-fortitude") and not table.can("Ana", "recharge")
    table.call("Ana", "head", 3)
    table.spark("Ana", "head hand", 2, 2)
    assert table["Ana"].pool == [3, 5]


@rule("hb.blessing-spend", "hb.ability-recharge")
def test_a_recharge_takes_the_cheapest_die_that_is_worth_enough_unless_told_otherwise(table):
    table.give("Ana", "blessed-voices", pool=[3, 4, 5, 6])
    table.use("Ana", "blessed-voices")
    assert not table.can_use("Ana", "blessed-voices")
    with table.refused("not on offer"):
        table.act("Ana", "recharge", ability="blessed-voices", pay=["3.0"])
    table.act("Ana", "recharge", ability="blessed-voices")
    table.use("Ana", "blessed-voices")
    table.act("Ana", "recharge", ability="blessed-voices", pay=["6.0"])
    assert table["Ana"].pool == [3, 5]


@pytest.mark.parametrize(
    ("pool", "first", "left"),
    [
        ([1, 1, 2, 3, 4], [], [1, 1, 4]),
        ([1, 1, 1, 5], [], [1, 1]),
        ([1, 1, 3, 6], ["6.0"], [1, 1]),
        ([1, 1, 3, 6], ["1.0"], [3, 6]),  # the giver chose to break it
        ([1, 1, 3], [], [3]),  # too few are spare
    ],
)
def test_help_is_paid_with_spare_dice_before_a_pair(table, pool, first, left):
    table.give("Bo", pool=pool)
    table.check("Ana", "head", 4, 2)
    table.help("Bo", 2, 2, first=first)
    assert table["Bo"].pool == left


def test_a_price_is_paid_with_spare_dice_unless_that_loses_something_else(table):
    table.give("Ana", "blessed-voices", pool=[4, 4, 6])
    table.give("Bo", "blessed-voices", "epic-fortitude", pool=[2, 4, 4, 5])
    table.give("Cy", "blessed-voices", "epic-fortitude", pool=[4, 4, 6])
    for name in ("Ana", "Bo", "Cy"):
        table.use(name, "blessed-voices")
        table.act(name, "recharge", ability="blessed-voices")
    assert [table[name].pool for name in ("Ana", "Bo", "Cy")] == [[4, 4], [2, 4, 4], [4, 6]]


def test_payment_warns_of_a_pair_a_recharge_and_an_epic_pool(table):
    table.give("Bo", "blessed-intrigue", "epic-fortitude", pool=[1, 2, 2, 6])
    table.use("Bo", "blessed-intrigue")
    table.check("Ana", "head", 8, 2)
    ways = table.options("Bo", "help", "dice", roll=table.roll.id, defending=False)
    assert "This" not in ways[1].hint
    assert "breaks the pair of 2s" in ways[2].hint and "below the 10" in ways[2].hint
    assert "recharge" not in ways[3].hint and "recharge Blessèd Intrigue" in ways[4].hint
    table.help("Bo", 2, 2, first=["6.0"])
    assert table["Bo"].pool == [2, 2]


@rule("hb.award-manual", "hb.award-on-failure", "hb.award-on-top-face")
def test_the_gm_blesses_in_one_tap_chooses_policies_and_can_suspend_them(table):
    assert not table.offers(table.gm, "bless")[0].asks
    table.run("set_awards", awards=["failure", "top-face"])
    table.prefers("Ana", react="never")
    table.check("Ana", "head", 4, 2, 5)
    table.check("Bo", "head", 4, 4, 6)
    table.check("Vex", "head", 4, 4)
    assert (table["Ana"].pool, table["Bo"].pool) == ([5], [6])
    table.run("set_awards", drought=True)
    table.check("Cy", "head", 4, 4)
    table.run("bless", [2], who=table.id("Cy"))
    assert table["Cy"].pool == [2]


@rule("hb.award-fixed-supply", "hb.award-first-session")
def test_a_fixed_supply_comes_each_session_and_three_come_once_for_an_introduction(table):
    table.run("set_awards", awards=["welcome"], supply=1)
    table.next_session([2, 3, 4])
    table.act("Ana", "introduce", [5, 5, 6])
    assert [table[name].pool for name in ("Ana", "Bo", "Vex")] == [[2, 5, 5, 6], [3], []]
    assert not table.can("Ana", "introduce")


@rule("hb.award-high-success")
def test_each_players_first_margin_of_six_blesses_them_and_the_witnesses(table):
    table.run("set_awards", awards=["high-success"])
    table.new_scene(present=["Ana", "Bo", "Vex"])
    table.give("Ana", head=10)
    table.give("Bo", head=10)
    table.check("Ana", "head", 4, 9)
    table.check("Ana", "head", 4, 10, 2, 3)
    table.check("Ana", "head", 4, 10)
    table.check("Bo", "head", 4, 10, 4, 5)
    assert [table[name].pool for name in ("Ana", "Bo", "Cy")] == [[2, 5], [3, 4], []]


@rule("hb.lucky-number", "hb.award-lucky-number")
def test_the_lucky_number_is_the_higher_of_two_d10_and_ignores_modifiers(table):
    table.run("set_awards", awards=["lucky-number"])
    table.next_session([1, 1])
    assert table.state.lucky is None and "unlucky day" in table.story()
    table.next_session([2, 4])
    table.inflict("Ana", "uncool")
    table.check("Ana", "head", 3, 1, 4)
    table.check("Ana", "head", 3, 1, 3, 6)
    assert table["Ana"].pool == [6]


def test_welcoming_everyone_blesses_only_those_not_yet_introduced(table):
    table.run("set_awards", awards=["welcome"])
    table.act("Ana", "introduce", [5, 5, 6], words="Wet through")
    table.run("welcome_all", (2,) * 6)
    assert [table[name].pool for name in ("Ana", "Bo")] == [[5, 5, 6], [2, 2, 2]]
    assert not table.can("Bo", "introduce")
