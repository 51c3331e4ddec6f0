"""Duels that are cut short, and those who cannot be killed."""

import pytest

from tableside.games.script.moves.attacks import usual_weapon

CUT_SHORT = "The duel between Jessie and Bandit ends with no winner: Bandit "
WAYS_OUT = {
    "a third's blow": lambda table: table.attacks("Brannoch", "Bandit", [6, 5, 4], "Sledgehammer"),
    "the GM's damage": lambda table: table.gm_does("hurt", "Bandit", damage=2),
    "a correction": lambda table: table.correct("Bandit", health=0),
    "retiring": lambda table: table.gm_does("retire", "Bandit"),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_a_duel_ends_when_a_duellist_is_taken_out(table, way):
    table.correct("Bandit", health=2)
    table.duel()
    table.gm_does("hurt", "Jessie", damage=1)
    assert table.state.duels
    WAYS_OUT[way](table)
    assert table.state.duels == {}
    assert table.upshots == [CUT_SHORT + ("has left." if way == "retiring" else "is down.")]


@pytest.mark.parametrize("style", ["", "strategized"])
def test_a_duellist_who_spends_their_last_health_still_wins_with_that_hit(table, style):
    table.correct("Jessie", health=1)
    table.duel()
    if style:
        table.fight(style)
        table.locks_in("Jessie", "Bandit", weapon=table.key("Jessie", "Gun"))
        table.locks_in("Brannoch", action="check")
        table.reveal()
        table.answers("Jessie", [5, 3, 2])
    else:
        table.shoots([5, 3, 2])
    roll = table.roll_of("Jessie").id
    table.play(table.seat("Jessie"), "push_die", roll=roll, die=1, purse="health")
    table.settle()
    if style:
        table.answers("Brannoch", [5], attribute="power")
    assert (table["Jessie"].health, table.upshots) == (0, ["Jessie beats Bandit in a duel."])


@pytest.fixture
def immortal(table):
    table.correct("Bandit", immortal=True, health=4)
    table.gm_does("take_item", "Jessie", item=1)
    return table


def test_damage_leaves_an_immortal_at_1_health_and_says_why(immortal):
    immortal.open_sheets()
    immortal.shoots([6, 5, 2])
    assert immortal["Bandit"].health == 1
    assert "Bandit takes 4 but is Immortal, and stays up at 1 health" in immortal.story()
    immortal.gm_does("hurt", "Bandit", damage=99)
    assert immortal["Bandit"].health == 1
    immortal.correct("Bandit", killable=True)
    immortal.gm_does("hurt", "Bandit", damage=1)
    assert immortal["Bandit"].health == 0


@pytest.mark.rule("script.item.god-ender")
def test_the_hit_that_makes_an_immortal_killable_can_fell_them(immortal):
    immortal.shoots([6, 5, 2], "God Ender")
    assert "Bandit is now Killable. Bandit takes 8 and is down." in immortal.story()


def test_a_turn_starts_from_the_god_ender_only_while_an_immortal_is_a_foe(immortal):
    def usual():
        return usual_weapon(immortal.state, immortal.id("Jessie"))

    assert usual() == immortal.key("Jessie", "Gun")
    immortal.fight("popcorn", "Jessie", "Bandit")
    assert usual() == immortal.key("Jessie", "God Ender")


def test_by_house_rule_an_immortal_goes_down_and_lives(immortal):
    immortal.open_sheets()
    immortal.switch_on("immortals-fall")
    immortal.shoots([6, 5, 2])
    assert immortal["Bandit"].health == 0
    assert "is down, but is Immortal and cannot be killed." in immortal.story()


def test_an_immortal_can_lose_a_duel(immortal):
    immortal.duel()
    immortal.shoots([6, 5, 2])
    assert immortal.upshots == ["Jessie beats Bandit in a duel."]
