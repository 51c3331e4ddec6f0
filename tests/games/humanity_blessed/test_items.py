"""Finding, buying and making things, and other long actions."""

import pytest

rule = pytest.mark.rule


@rule("hb.prepared", "hb.prepared-failure", "hb.ability.efficiently-packed")
def test_coming_prepared_finds_an_item_or_may_bar_more_tries(table):
    table.give("Ana", "efficiently-packed")
    table.act("Ana", "seek", item="A crowbar", way="prepared")
    table.set_target(4)
    table.throw("Ana", 2, 2)
    assert table.item("Ana", "A crowbar")
    table.act("Ana", "seek", item="A piano", way="prepared")
    table.set_target(12)
    table.throw("Ana", 2, 2)
    assert "drop, break" in table.state.fallout[-1].text
    table.decide("rummage", effect="scene")
    assert "prepared" not in table.options("Ana", "seek", "way")
    table.new_scene()
    assert "prepared" in table.options("Ana", "seek", "way")
    assert table.check("Ana", "home", 4, 2) == (2, "fails")


@rule("hb.shopping")
def test_shopping_has_aid_unless_the_gm_says_it_is_the_wrong_shop(table):
    table.act("Ana", "seek", item="Boots", way="shopping")
    table.set_target(4)
    table.throw("Ana", 2, 2)
    assert table.item("Ana", "Boots")
    table.act("Ana", "seek", item="A tiger", way="shopping")
    table.set_target(4, tags=[])
    table.throw("Ana", 2)
    assert table.result == (2, "fails")


@rule("hb.crafting-quality", "hb.crafting-flaws-simple", "hb.long-action-simple")
@pytest.mark.parametrize(("target", "aid"), [(4, 0), (8, 1), (12, 2), (16, 2)])
def test_simple_crafting_is_one_roll_whose_targets_set_quality_and_flaws(table, target, aid):
    for name, total in (("Wand", target), ("Staff", target + 2)):
        table.act("Ana", "seek", item=name, way="craft")
        table.set_target(target, flawless=target + 2)
        table.throw("Ana", *[1] * (total - 2), 2)
    made = list(table["Ana"].items.values())[-2:]
    assert [(item.aid, item.note) for item in made] == [(aid, "flawed"), (aid, "")]


@rule("hb.items")
def test_an_item_gives_aid_when_it_is_being_used_and_can_change_hands(table):
    table.run("add_item", who=table.id("Ana"), name="Picks", aid=1)
    picks = table.item("Ana", "Picks")
    assert table.check("Ana", "head", 4, 3) == (3, "fails")
    table.call("Ana", "head", 4)
    table.on_roll("Ana", "tag", tag=f"item:{picks}", on=True)
    table.throw("Ana", 3)
    assert table.result == (4, "Minor")
    table.act("Ana", "part_with", item=picks, to=table.id("Bo"))
    assert table["Bo"].items[table.item("Bo", "Picks")].aid == 1


def take_steps(table, kind, rolls, **fields):
    people = [table.id("Ana"), table.id("Bo")]
    table.run("call_long_action", kind=kind, aim="A raft", people=people, **fields)
    (action,) = table.state.long_actions
    for step, (name, *faces) in enumerate(rolls):
        table.act(name, "take_step", action=action, step=step)
        table.throw(name, *faces)
    return table.story().splitlines()


@rule("hb.long-action-thorough", "hb.plans")
def test_a_thorough_long_action_needs_half_its_rolls(table):
    three = ["head", "hand", "heart"]
    assert "may bring a complication" in take_steps(table, "long", [("Ana", 4), ("Ana", 2)])[-1]
    assert (
        "It fails"
        in take_steps(table, "long", [("Ana", 4), ("Ana", 2), ("Bo", 2)], stats=three)[-1]
    )
    assert (
        "1 of 2 came off. The GM shares" in take_steps(table, "plan", [("Ana", 4), ("Bo", 2)])[-1]
    )


@rule("hb.crafting", "hb.crafting-flaws-thorough")
def test_thorough_crafting_risks_a_flaw_for_each_miss(table):
    take_steps(table, "craft", [("Ana", 4), ("Bo", 2), ("Ana", 4)])
    assert "Home, Head and Hand" in table.story()
    assert table["Ana"].items[table.item("Ana", "A raft")].note == "may have 1 flaw"


def test_the_gm_overrules_a_landed_roll_on_the_same_dice(table):
    table.act("Ana", "seek", item="A map", way="prepared")
    table.set_target(8)
    roll, entry = table.roll.id, table.throw("Ana", 2)
    table.table.undo.overrule(
        table.gm, entry.number, {"move": "overrule", "roll": roll, "passed": True, "size": 3}
    )
    assert table.result == (2, "Major") and table.item("Ana", "A map")
    assert table.state.fallout == []
