"""Ten moments of play, worked out from the book."""

import pytest

import tableside
from tests.games.six_hs.support import STATS


@pytest.mark.rule("six.bump-group", "six.bump-separate")
def test_a_group_bumps_whole_and_separate_dice_bump_alone(table):
    assert tableside.roll("2d6 v 9", game="six-hs", faces=[1, 5, 2, 3]).total == 11
    assert tableside.roll("1d6+1d6 v 9", game="six-hs", faces=[1, 2, 5]).total == 8
    table.give("Ana", "lift-and-hold", inspirations=2)
    table.act("Ana", "feat", ability="lift-and-hold", stat="hand")
    table.set_target(9)
    table.throw("Ana", [1, 5, 2, 3])
    assert table.last.result == 11


@pytest.mark.rule("six.hero", "six.help-blessing", "six.help-inspiration", "six.background-bonus")
@pytest.mark.rule("six.fantastic.rouse-and-rally", "six.ability.blessed-by-action")
def test_everything_pays_at_once(table):
    table.give("Ana", "blessed-by-action", lifestyles__wisened=1, blessings=1)
    table.give("Bo", "rouse-and-rally", inspirations=1)
    table.start("Ana", "head", 9, [4], background=2, tags=["hero"])
    table.help("Ana", "Ana", [1, 3])
    table.help("Bo", "Ana", [3], "inspiration")
    assert (table.last.result, table.margin) == (14, 5)
    assert [table.tokens(name) for name in ("Ana", "Bo", "Cy")] == [(3, 0), (1, 3), (1, 0)]
    assert "4 +1 Wisened +2 Background +4 Ana’s Blessing +3 Bo’s Inspiration = 14" in table.story()


@pytest.mark.rule("six.ability.blessed-by-luck", "six.ruling.luck-modifiers")
@pytest.mark.parametrize(("uncool", "luck", "margin"), [(False, 12, 0), (True, 11, -7)])
def test_blessed_by_luck(table, uncool, luck, margin):
    table.give("Ana", "blessed-by-luck", blessings=2, uncool=uncool)
    table.start("Ana", "head", 9, [3])
    table.on_roll("Ana", "try_luck")
    table.throw("Ana", [1, 3, 4, 4])
    assert (table.state.landed[0].result, table.margin, table["Ana"].blessings) == (luck, margin, 0)


@pytest.mark.rule("six.lifestyle.eager", "six.weapon-bonus", "six.contest-violent")
def test_eager_counts_in_a_contest_and_a_weapon_breaks_the_tie(table):
    table.correct("Ana", lifestyles__eager=1, stats__hurt=6)
    table.correct("Bo", stats__hurry=6)
    assert table.contest("Ana", "Bo", "hurt", [4], [5]) == 0
    assert table.wounds("Bo") == table.wounds("Ana") == []
    table.act("Ana", "write_item", key="", name="Bat", ranges=["touching"], trained=True)
    assert table.contest("Ana", "Bo", "hurt", [4], [5]) == 2
    assert table.wounds("Bo") == ["minor"]


@pytest.mark.rule("six.ability.armored-skin", "six.protect", "six.bump")
def test_armored_skin_softens_a_blow_but_never_turns_it(table):
    table.act("Ana", "write_item", key="", name="Bat", ranges=["touching"], trained=True)
    table.give("Bo", "armored-skin")
    table.give("Cy", "armored-skin", **{"abilities__armored-skin": 5})
    assert table.contest("Ana", "Bo", "hurt", [1, 1, 9], [3]) == 8
    assert (table.last.result, table.wounds("Bo")) == (13, ["serious"])
    assert table.contest("Ana", "Cy", "hurt", [4], [3], weapon="") == 1
    assert table.wounds("Cy") == ["minor"]


@pytest.mark.rule("six.ability.cursed-blessing", "six.ability.simple-accounting", "six.simplify")
def test_a_curse_is_answered(table):
    table.give("Ana", "simple-accounting", blessings=1, stats__home=8)
    table.give("Bo", "cursed-blessing", blessings=2)
    table.start("Ana", "home", 6, [7], tags=["money"])
    table.on_roll("Bo", "curse", to=table.id("Ana"))
    assert (table.roll.result, table.waiting_for) == (5, ["Ana"])
    table.help("Ana", "Ana", [], "simple-accounting")
    assert (table.margin, table.tokens("Ana"), table.tokens("Bo")) == (2, (0, 0), (0, 0))


@pytest.mark.rule("six.fantastic-check", "six.fantastic-cost", "six.ability.focused-determination")
def test_a_feat(table):
    table.give("Ana", "lift-and-hold", "focused-determination", lifestyles__eager=1, inspirations=2)
    table.act("Ana", "feat", ability="lift-and-hold", stat="hand")
    assert table["Ana"].inspirations == 0
    table.dm("set_target", roll=table.roll.id, difficulty="Medium")
    table.throw("Ana", [1, 2, 6, 1, 3, 3])
    assert (table.last.actors[0].natural, table.last.result, table.margin) == (16, 19, 7)


@pytest.mark.rule("six.group-attack", "six.group-defence", "six.ability.blessed-by-circumstance")
def test_groups_and_a_swap(table):
    stats = STATS | {"head": 10, "hurt": 8}
    for name in "ABCDWXYZ":
        table.dm("add_npc", name=name, stats=stats)
    table.give("Ana", "blessed-by-circumstance", blessings=4)
    table.always_asked("Ana")
    attackers = {"A": [3], "B": [5], "C": [8], "D": [10]}
    table.group_contest(attackers, {"W": [8], "X": [4], "Y": [2], "Z": [9]})
    assert (table.roll.result, table.roll.against, table.roll.succeeds) == (8, 8, False)
    table.on_roll("Ana", "swap", first=table.id("A"), second=table.id("Z"))
    assert (table.roll.result, table.roll.against) == (9, 4)
    assert not table.offered("Ana", "swap")
    assert (table.finish(), table["Ana"].blessings) == (5, 2)


@pytest.mark.rule("six.prepared", "six.prepared-result", "six.items", "six.ruling.home-lock")
def test_coming_prepared(table):
    table.correct("Ana", lifestyles__wisened=1, blessings=3)
    table.act("Ana", "come_prepared", item="Chalk")
    table.throw("Ana", [5])
    assert (table.finish(), table.last.target, table["Ana"].blessings) == (0, 6, 2)
    assert [item.name for item in table["Ana"].items.values()] == ["Rope", "Lamp", "Cup", "Chalk"]
    assert not table.offered("Ana", "come_prepared")
    table.new_scene()
    table.act("Ana", "come_prepared", item="Ladder")
    table.throw("Ana", [6])
    assert (table.finish(), len(table["Ana"].items)) == (-1, 4)
    table.new_scene()
    with table.refused("this session"):
        table.act("Ana", "come_prepared", item="Ladder")
    assert table.check("Ana", "home", 3, [4]) == 2
    table.new_session()
    assert table.offered("Ana", "come_prepared")


@pytest.mark.rule("six.contest-mutual")
def test_both_attack_then_both_defend_and_both_are_hurt(table):
    table.correct("Bo", stats__hurry=8)
    table.act("Ana", "start_contest", against=table.id("Bo"), kind="mutual")
    first, second = table.state.rolls
    table.act("Ana", "throw", [8], roll=first)
    with table.refused("finish first"):
        table.act("Bo", "throw", [7], roll=first)
    table.act("Bo", "throw", [6], roll=second)
    table.act("Ana", "throw", [2], roll=second)
    assert table.wounds("Ana") == []
    table.act("Bo", "throw", [7], roll=first)
    assert [roll.margin for roll in table.state.landed] == [1, 4]
    assert table.wounds("Ana") == table.wounds("Bo") == ["minor"]
