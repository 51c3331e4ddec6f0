"""What the table says before a choice, and what it keeps from the players."""

import pytest

from tableside.engine.throws import FacesWanted
from tableside.games.humanity_blessed.bots.encounters import Race
from tableside.games.humanity_blessed.rules.ability import ABILITIES, NARRATED, Ability


def helped_side_action(play, buttons):
    """Ana's Focal Check of 3 is short of 4, until Bo's Help."""
    play.give("Bo", pool=[2])
    play.start("stealth", "Ana Bo", buttons=buttons, pattern="")
    play.alone("Ana", "head", 3)
    play.help("Bo", 1)


def test_in_stealth_help_that_turns_a_roll_waits_for_its_receiver(play):
    helped_side_action(play, "9")
    assert play.waiting_for == ["Ana"] and play.at("Ana") == [3]
    label = play.window.pass_label(play.state, play.id("Ana"))
    assert label.startswith("Keep the Help: the group shares 2")
    hint = play.offer("Ana", "subtract").hint
    assert hint == "The total falls to 2: Ana fails, and alertness rises."
    play.on_roll("Ana", "subtract")
    assert play.step == "alerting" and play.at("Ana") == [3]


def test_in_stealth_each_choice_says_where_a_bid_would_land(play):
    play.give("Ana", pool=[2], head=6)
    play.start("stealth", "Ana", buttons="5 6")
    play.alone("Ana", "head", 5)
    play.help("Ana", 1)
    label = play.window.pass_label(play.state, play.id("Ana"))
    assert label == "Keep the Help: Ana moves to 6, and is made"
    assert play.offer("Ana", "subtract").hint == "The total falls to 4: Ana moves to 4, unseen."


def test_a_spark_that_brings_in_hurt_says_that_it_is_violent(table):
    table.open_sheets()
    table.give("Ana", pool=[2, 2], head=6, hurt=6)
    table.give("Vex", hurry=10)
    table.attack("Ana", "Vex", "head")
    assert "becomes violent" in table.offer("Ana", "spark").warning
    table.give("Ana", hand=6)
    options = table.options("Ana", "spark", "stats", roll=table.roll.id)
    assert [each.label for each in options.values()] == ["Head and Hand", "Head and Hurt (violent)"]
    assert options["head hurt"].hint != options["head hand"].hint
    assert not table.offer("Ana", "spark").warning


def test_real_blessing_dice_are_asked_for_with_their_reason(table):
    table.run("set_awards", awards=["failure"])
    table.call("Ana", "head", 4)
    move = {"move": "throw", "roll": table.roll.id, "who": table.id("Ana")}
    with pytest.raises(FacesWanted) as wanted:
        table.table.submit(table.seat("Ana"), move, faces=[2])
    assert wanted.value.dice[0].label.startswith("Ana’s Blessing Die for failing, kept to spend")


@pytest.mark.parametrize("typed", [True, False])
def test_a_first_face_keeps_its_real_dice_mark(table, typed):
    table.give("Ana", pool=[2, 2])
    table.call("Ana", "head", 3)
    if typed:
        fields = {"roll": table.roll.id, "who": table.id("Ana")}
        first = table.table.submit(table.seat("Ana"), {"move": "throw", **fields}, faces=[1])
    else:
        first = table.throw("Ana", 1)
    (last,) = table.throw("Ana", 3).lines
    assert first.lines[0].by_hand == last.by_hand == typed
    assert [die.by_hand for die in last.dice[0]] == [typed, False]


def test_a_monstrosity_has_two_resistances_and_gains_and_loses_abilities(play):
    play.monster("Grub", "resistance", x={"resistance": "Hurt, fire"})
    grub = play.id("Grub")
    play.run("grant_ability", who=grub, ability="resistance", x={"resistance": "head"})
    play.run("grant_ability", who=grub, ability="revenge")
    play.run("remove_ability", who=grub, ability="resistance:fire")
    assert set(play["Grub"].abilities) == {
        "capture",
        "resistance:hurt",
        "resistance:head",
        "revenge",
    }
    play.attack("Ana", "Grub", "head")
    play.throw("Ana", 4)
    play.throw("Grub", 2, 2)
    assert play.result == (4, 4, "loses, Very Minor")
    with play.refused("Say what Immunity is against"):
        play.run("grant_ability", who=grub, ability="immunity", x={"immunity": " , "})


def test_a_long_action_may_take_one_stat_twice(table):
    fields = {"stats": ["head", "hand"], "times": {"head": 2}, "people": [table.id("Ana")]}
    table.run("call_long_action", aim="The vault", **fields)
    (action,) = table.state.long_actions.values()
    assert [step.stat for step in action.steps] == ["head", "head", "hand"]


def test_the_table_shares_its_hardship_touchstones(table):
    table.run("add_stat", stat="hardship")
    table.correct(None, hardship="The mill has closed")
    assert table.table.view(table.seat("Ana")).stat_scope("hardship") == "The mill has closed"


def test_a_forecast_leaves_out_those_who_are_out(play):
    play.start("basic", "Ana Bo", "Vex")
    play.run("place_token", who=play.id("Bo"), out=True)
    party = Race().offer(play.state, play.gm).asks[0]
    assert list(party.default) == play.ids("Ana Cy")


def test_what_is_made_for_a_hidden_monstrosity_is_secret(play):
    entries = [play.run("add_monstrosity", name="Grub", hidden=True)]
    who, before = play.id("Grub"), play.story(play.seat("Ana"))
    entries += [
        play.run("grant_ability", who=who, ability="homebrew", name="Acid Spit"),
        play.run("grant_ability", who=who, ability="immunity"),
        play.run("remove_ability", who=who, ability="capture"),
        play.run("add_item", who=who, name="A crown"),
        play.run("part_with", who=who, item=play.item("Grub", "A crown")),
        play.run("bless", [3], who=who),
        play.run("correct_pool", who=who, counts={"4": 1}),
        play.run("correct", subject=who, values={"stamina": 9}),
    ]
    assert all(entry.secret for entry in entries)
    assert play.story(play.seat("Ana")) == before and "Grub" not in before
    assert "Acid" not in play.table.view(play.seat("Ana")).model_dump_json()


@pytest.mark.parametrize("key", ABILITIES)
def test_every_ability_acts_or_leaves_it_to_the_gm(key):
    ability = type(ABILITIES[key])
    hooks = ("aid", "shape", "help_row", "raises", "repels", "round_ended", "apply", "more_buttons")
    assert any(getattr(ability, hook) != getattr(Ability, hook) for hook in hooks)


@pytest.mark.parametrize("key", [key for key, each in ABILITIES.items() if each.narrated])
def test_a_narrated_ability_says_that_the_gm_narrates_it(table, key):
    named = {"name": "Knack"} if key == "homebrew" else {}
    table.run("grant_ability", who=table.id("Ana"), ability=key, **named)
    table.use("Ana", *table["Ana"].abilities)
    assert table.story(table.seat("Bo")).endswith(NARRATED)
