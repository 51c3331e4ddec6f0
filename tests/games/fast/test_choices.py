"""What a player decides each round, and what they are shown of it."""

import pytest

from tableside.plugin import Refused


def buttons(table, seat, move, **fields):
    asks = table.table.offers(seat).preview({"move": move, **fields}).offer.asks
    return {it.label: it.hint for it in asks[-1].options if not it.rare}


def strikes(table, **fields):
    return buttons(table, table.seat("Ana"), "strike", who=table.id("Ana"), **fields)


@pytest.fixture
def yard(table):
    table.hero("Ana", "bow", "small-melee"), table.hero("Bo")
    table.dummy("Near"), table.dummy("Far")
    table.fight("Ana", "Near", "Far", "Bo")
    for name, metres in (("Ana", 0), ("Bo", 0), ("Near", 12), ("Far", 90)):
        table.gm_does("place", who=table.id(name), at=metres)
    return table


def test_a_turn_lists_the_foes_in_reach_with_the_dice_that_range_and_moving_leave(yard):
    yard.open_sheets()
    assert strikes(yard) == {
        "Attack Near": "4d6 · they are hurt 100% · you are hurt 0%",
        "Attack Far": "3d6 · they are hurt 100% · you are hurt 0%",
    }
    (hint,) = strikes(yard, weapon="Small Melee Weapon").values()
    assert hint.startswith("Closing in costs 1d6, which leaves 2d6")


def test_the_odds_against_a_closed_sheet_do_not_change_with_it(yard):
    before = strikes(yard)
    yard.set("Near", combat=9, swift=7, armor=20)
    assert strikes(yard) == before
    assert before["Attack Far"] == "3d6 · beats an average foe 84%, an expert 21%, a monster 2%"


def test_the_odds_go_by_the_most_dice_that_a_closed_foe_was_seen_to_throw(yard):
    yard.set("Near", combat=3)
    yard.act("Ana", "strike", [2, 2, 2, 2, 1, 1, 1], target=yard.id("Near"))
    yard.set("Near", combat=1)
    yard.gm_does("give_turn", who=yard.id("Ana"))
    yard.act("Ana", "strike", [2, 2, 2, 2, 1], target=yard.id("Near"))
    yard.set("Near", combat=9)  # which nobody has seen
    yard.gm_does("give_turn", who=yard.id("Ana"))
    assert strikes(yard) == {
        "Attack Near again": "4d6 · 79% to beat 3d6, their most so far",
        "Attack Far": "3d6 · beats an average foe 84%, an expert 21%, a monster 2%",
    }
    attack = yard.preview("Ana", "attack", target=yard.id("Near")).move
    assert list(attack.odds(yard.state.seen_by(yard.seat("Ana")))) == ["Hit against 3d6"]

    yard.gm_does("give_turn", who=yard.id("Near"))
    yard.act("Near", "strike", target=yard.id("Ana"))
    ways = buttons(yard, yard.seat("Ana"), "answer", roll=yard.window.subject, who=yard.id("Ana"))
    assert ways["Evade"] == "Swift 2d6 · 16% to beat 3d6, their most so far. A win hurts nobody."


def test_a_strike_keeps_its_words_and_comes_first_next_time(yard):
    yard.act("Ana", "strike", [2, 3, 4], target=yard.id("Far"), intent="aim high")
    assert yard.hp("Far") == 41
    assert yard.table.game.attempt(yard.state, yard.state.last_roll.id).intent == "aim high"
    assert not yard.may("Ana", "strike")
    yard.gm_does("give_turn", who=yard.id("Ana"))
    assert list(strikes(yard)) == ["Attack Far again", "Attack Near"]
    yard.gm_does("leave_fight", who=yard.id("Far"))
    assert yard.state.fight.last_attacks == {}


def test_a_defenders_words_reach_the_story(yard):
    yard.set("Near", combat=2)
    yard.gm_does("give_turn", who=yard.id("Near"))
    yard.act("Near", "strike", target=yard.id("Ana"))
    yard.answer("Ana", [1, 6, 6], way="evade", intent="roll under the cart")
    assert "Ana: “roll under the cart”" in yard.told


def test_an_effort_shows_its_stakes_and_its_words_stay_secret_until_the_roll(table):
    table.hero("Ana", swift=3), table.npc("Thief")
    table.chase("Ana", "Thief", band=3)
    subject = {"chase": table.state.chase.id, "who": table.id("Ana")}
    hard = buttons(table, table.seat("Ana"), "push", **subject)["Hard"]
    assert hard == "50% to close 2 ranges, or else 2d6 damage"
    assert buttons(table, table.seat("Ana"), "push", **subject, edge=1)["Hard"].startswith("79%")
    table.set("Ana", momentum=20)
    sure = buttons(table, table.seat("Ana"), "push", **subject, momentum=True)["Hard"]
    assert sure == "100% to close 2 ranges, and risks no damage"
    table.set("Ana", momentum=0)
    table.push("Thief", "easy", intent="duck into the market")
    assert "market" not in table.table.view(table.seat("Ana")).model_dump_json() + table.told
    table.push("Ana", "easy", [6, 6, 6, 1, 6, 6, 1])
    assert "Thief: “duck into the market”" in table.told


def test_a_task_is_rolled_from_itself_and_offers_the_last_try_again(table):
    table.hero("Ana", tech=3)
    ana = table.seat("Ana")
    table.gm_does("start_project", name="Radio", goal=8, most_tries=2, ability="mind")
    (key,) = table.state.projects
    assert list(buttons(table, ana, "work_on", project=key)) == ["Roll Mind"]
    table.play(ana, "work_on", [3, 3, 2, 1], project=key, ability="tech", against="easy")
    assert table.state.projects[key].points == 7
    again = {"Roll Tech": "3d6 · 99% to gain, 99% to finish"}
    assert buttons(table, ana, "work_on", project=key) == again
    table.play(ana, "work_on", [1, 1, 1, 6], project=key)
    with pytest.raises(Refused, match="no more tries"):
        table.play(ana, "work_on", project=key)


def test_only_the_gear_that_helps_the_ability_counts_toward_a_task(table):
    table.hero("Ana", "disguise-kit")
    table.gm_does("start_project", name="Gala", against="easy")
    fields = {"project": next(iter(table.state.projects)), "gear": ["disguise-kit"]}
    table.play(table.seat("Ana"), "work_on", [2, 2, 2, 1], ability="cunning", **fields)
    table.play(table.seat("Ana"), "work_on", [2, 2, 1], ability="body", **fields)
    assert table.state.projects[fields["project"]].points == 8


def test_a_defence_against_a_closed_sheet_says_whom_a_win_hurts(yard):
    yard.set("Near", combat=2)
    yard.gm_does("give_turn", who=yard.id("Near"))
    yard.act("Near", "strike", target=yard.id("Ana"))
    (roll,) = yard.state.rolls
    ways = buttons(yard, yard.seat("Ana"), "answer", roll=roll, who=yard.id("Ana"))
    evade = ways.pop("Evade")
    assert evade.startswith("Swift 2d6") and evade.endswith("A win hurts nobody.")
    assert all(hint.startswith("Combat ") for hint in ways.values())
    assert {hint.rpartition(". ")[2] for hint in ways.values()} == {"A win hurts them."}
