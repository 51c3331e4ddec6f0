"""The odds shown are those of the dice that are thrown."""

from fractions import Fraction
from itertools import product
from math import prod

import pytest

import tableside
from tableside.games.six_hs.rules.bonuses import Spec
from tableside.games.six_hs.rules.odds import totals
from tableside.probability import bumping, percent


def paths(sides, most_bumps):
    """Each way for one die to fall, with its chance."""
    for bumps, last in product(range(most_bumps + 1), range(2, sides + 1)):
        yield [1] * bumps + [last], Fraction(1, sides ** (bumps + 1))


def test_a_checks_odds_match_every_path_of_the_real_roller(table):
    table.give("Ana", "focused-determination", "careful-resolve", uncool=True)
    answers = {"background": 1, "tags": ["dangerous"]}
    table.act("Ana", "start_check", stat="hurry")
    table.set_target(10)
    shown = table.odds("Ana", "throw", **answers)
    table.dm("call_off", roll=table.roll.id)
    margins = [(table.check("Ana", "hurry", 10, f, **answers), p) for f, p in paths(4, 11)]
    assert shown == {
        "Success": 1 - sum(p for margin, p in margins if margin < 0),
        "High": 1 - sum(p for margin, p in margins if margin < 5),
        "Low": sum(p for margin, p in margins if margin <= -5),
    }


def test_focus_on_a_group_matches_counting():
    throws = list(product(range(1, 7), repeat=2))
    stop, again = ([sum(it) for it in throws if (1 in it) == bumped] for bumped in (False, True))
    below = sum(
        Fraction(1, 36 ** (bumps + 1))
        for bumps in range(3)
        for scores in product(*[again] * bumps, stop)
        if sum(scores) + 2 * (bumps >= 2) < 12
    )
    assert totals(Spec((6, 6), focus=2)).at_least(12) == 1 - below


def test_each_spend_shows_its_chance_of_turning_the_result(table):
    table.give("Bo", "simple-fame", blessings=1, inspirations=1)
    table.give("Ana", "blessed-by-luck", blessings=2)
    table.start("Ana", "head", 9, [6], tags=["fame"])
    turns = [
        table.odds("Bo", "help", to=table.id("Ana"), way=way)["Turns the result"]
        for way in ("blessing", "inspiration", "simple-fame")
    ]
    assert turns == [Fraction(3, 4), Fraction(5, 6), 1]
    assert table.odds("Ana", "try_luck") == {"Turns the result": Fraction(7487095, 16777216)}


def test_help_that_cannot_move_a_groups_result_says_so(table):
    table.correct("Ana", blessings=1)
    table.group_contest({"Ana": [5], "Bo": [2], "Cy": [3]}, {"Ogre": [6]})
    assert table.odds("Ana", "help", to=table.id("Ana"), way="blessing")["Turns the result"] == 0


def test_a_contests_odds_agree_with_the_shorthand_and_a_defender_holds_on_a_tie(table):
    table.act("Ana", "start_contest", against=table.id("Bo"), stat="hurt")
    written = tableside.odds("d10+1 v d4", game="six-hs").chances
    assert list(table.odds("Ana", "throw", background=1).values()) == list(written.values())
    table.throw("Ana", [3])
    assert table.odds("Bo", "throw")["Win"] == Fraction(3, 4)


@pytest.mark.parametrize("mean", [False, True])
def test_a_groups_odds_match_counting(table, mean):
    table.open_sheets()
    if mean:
        table.switch_on("mean-median")
    table.act(
        "Ana",
        "start_contest",
        against=table.id("Ogre"),
        kind="group",
        allies=table.ids("Bo"),
        stat="hurry",
    )
    die = {n: float(bumping(4).exactly(n)) for n in range(2, 28)}
    wins = sum(
        prod(map(die.get, (a, b, c)))
        for a, b, c in product(die, repeat=3)
        if ((a + b) // 2 if mean else max(a, b)) > c
    )
    assert float(table.odds("Ana", "throw")["Win"]) == pytest.approx(wins, abs=1e-11)


@pytest.mark.parametrize(
    ("text", "faces", "verdict"),
    [
        ("d8 v 3", [8], "success by 5, a high"),
        ("2d6 vs 15 lift the van", [2, 3], "failure by 10, a disaster"),
        ("d8+1 v d6", [3, 4], "a tie, so the Defender wins"),
        ("d8 v d6", [2, 1, 6], "loss by 5, a low"),
    ],
)
def test_the_shorthand_tells_its_result(text, faces, verdict):
    assert tableside.roll(text, game="six-hs", faces=faces).verdict == verdict


@pytest.mark.parametrize("text", ["d8 v", "v 6", "d8+1>=3 v 6"])
def test_the_shorthand_refuses_a_broken_side(text):
    with pytest.raises(ValueError, match="The v"):
        tableside.roll(text, game="six-hs")


def test_each_way_of_starting_a_contest_shows_its_chance(table):
    table.open_sheets()
    options = table.options(table.seat("Ana"), "stat", move="start_contest", who=table.id("Ana"))
    chance = tableside.odds("d10 v d4", game="six-hs").chances["win"]
    assert f"{percent(chance)} to win: violent, against Hurry" in [each.hint for each in options]


def test_each_stat_for_a_round_of_a_chase_shows_the_chance_that_the_roll_then_has(table):
    table.dm("start_chase", attackers=table.ids("Ogre"), defenders=table.ids("Ana", "Bo"))
    (key,) = table.state.chases
    hints = {
        it.value: it.hint for it in table.options(table.gm, "stat", move="chase_round", chase=key)
    }
    table.dm("chase_round", chase=key, stat="hand")
    assert hints["hand"].startswith(f"{percent(table.odds('Ogre', 'throw')['Win'])} to win")
