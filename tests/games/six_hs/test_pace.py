"""Nobody is asked a question whose answer changes little."""

import pytest

from tableside.games.six_hs import page


@pytest.fixture
def blessed(table):
    table.correct("Ana", blessings=1)
    return table


@pytest.mark.parametrize(("face", "asked"), [(5, ["Ana"]), (6, []), (8, [])])
def test_a_roller_with_a_blessing_is_waited_for_only_while_behind(blessed, face, asked):
    blessed.start("Ana", "head", 6, [face])
    assert blessed.waiting_for == asked


def test_a_roller_who_is_ahead_is_waited_for_if_a_high_would_pay(blessed):
    blessed.give("Ana", "blessed-by-action")
    blessed.start("Ana", "head", 6, [8])
    assert blessed.waiting_for == ["Ana"]
    blessed.finish()
    blessed.attack("Ana", "Ogre", "head", [5], [3])  # it pays only for a Check
    assert blessed.waiting_for == []


def test_an_attacker_who_is_ahead_may_deepen_the_wound(blessed):
    blessed.attack("Ana", "Ogre", "hurt", [5], [3])
    assert blessed.waiting_for == ["Ana"]


def test_a_defender_who_is_ahead_is_waited_for_only_if_the_attack_could_rebound(blessed):
    blessed.attack("Ogre", "Ana", "hurt", [2], [3])
    assert blessed.waiting_for == []
    blessed.give("Bo", "blessed-by-family", blessings=2)
    blessed.attack("Bo", "Ana", "hurt", [2], [3], reckless=True)
    assert blessed.waiting_for == ["Ana"]


@pytest.fixture
def swapper(table):
    table.give("Ana", "blessed-by-circumstance", blessings=2)
    return table


def test_a_swap_is_not_waited_for_on_a_contest_that_is_won_already(swapper):
    swapper.group_contest({"Ana": [3], "Bo": [6]}, {"Ogre": [4]})
    assert (swapper.waiting_for, swapper.margin) == ([], 2)


@pytest.mark.parametrize(("face", "asked"), [(6, ["Ana"]), (3, [])])
def test_a_swap_is_waited_for_only_if_it_would_better_the_outcome(swapper, face, asked):
    swapper.seat("Ana").answers["help"] = "never"
    swapper.group_contest({"Ana": [3], "Bo": [3]}, {"Ogre": [face]})
    assert swapper.waiting_for == asked


@pytest.mark.parametrize(("answer", "asked"), [("needed", ["Ana"]), ("own", [])])
def test_an_onlooker_with_a_swap_can_decline_to_be_waited_for(swapper, answer, asked):
    swapper.seat("Ana").answers["help"] = answer
    swapper.group_contest({"Bo": [3], "Cy": [3]}, {"Ogre": [6]})
    assert swapper.waiting_for == asked


def test_help_for_the_teammate_nearest_a_high_is_not_folded_away(blessed):
    blessed.always_asked("Ana")
    blessed.group_contest({"Ana": [3], "Bo": [7], "Cy": [2]}, {"Ogre": [2]})
    offers = blessed.table.offers(blessed.seat("Ana"))
    spends = page.spends(blessed.state, offers, blessed.roll, blessed.id("Ana"))
    shown = [each.offer.label for each in spends if each.likely]
    assert shown == ["Blessing +d4", "Blessing +d4 for Bo"]


def test_a_standing_answer_waits_for_every_chance_of_a_high(blessed):
    blessed.seat("Ana").answers["help"] = "high"
    blessed.start("Ana", "head", 6, [8])
    assert blessed.waiting_for == ["Ana"]


def test_ending_a_session_grants_the_level_up_if_it_is_ticked(table):
    table.new_session()
    assert table["Ana"].level_ups == 0
    table.dm("end_session", level_up=True)
    assert [table[name].level_ups for name in ("Ana", "Bo", "Ogre")] == [1, 1, 0]


@pytest.fixture
def failing(table):
    """Ana is behind, and Bo and Cy each have a Blessing."""
    for name in ("Bo", "Cy"):
        table.correct(name, blessings=1)
    table.start("Ana", "head", 6, [2])
    return table


@pytest.mark.parametrize("blessings", [0, 1])
def test_a_roller_lets_a_failure_stand_without_waiting_for_each_friend(failing, blessings):
    failing.correct("Ana", blessings=blessings)
    failing.on_roll("Ana", "let_it_stand", window=failing.window.id)
    assert (failing.window, failing.margin, failing.tokens("Bo")) == (None, -4, (1, 0))


def test_letting_it_stand_is_refused_if_help_has_come_since_she_looked(failing):
    stale = failing.window.id
    failing.help("Bo", "Ana", [2])
    with failing.refused("moved on"):
        failing.on_roll("Ana", "let_it_stand", window=stale)


def test_a_winner_cannot_shut_out_help_and_a_loser_does_not_pass_for_an_opponent(table):
    for name in ("Bo", "Cy"):
        table.correct(name, blessings=1)
    table.attack("Bo", "Ana", "hurt", [5], [3])
    assert table.offered("Bo", "let_it_stand") == []
    table.on_roll("Ana", "let_it_stand", window=table.window.id)
    assert table.waiting_for == ["Bo"]


def test_the_dm_takes_back_a_blessing_after_other_moves_but_never_one_that_is_not_there(table):
    table.dm("grant", who="party", token="blessings")
    table.check("Ana", "head", 6, [8])
    table.dm("withdraw", "Bo", token="blessings")
    assert [table[name].blessings for name in ("Ana", "Bo")] == [1, 0]
    with table.refused("none to take back"):
        table.dm("withdraw", who="party", token="blessings")


def test_one_answer_makes_the_party_the_chasers(table):
    table.dm("start_chase", turned=True)
    (chase,) = table.state.chases.values()
    assert (chase.attackers, chase.defenders) == (table.ids("Ana", "Bo", "Cy"), table.ids("Ogre"))


def test_a_tied_round_is_told_as_the_defenders_point_and_the_won_chase_ends_with_the_session(table):
    table.dm("start_chase", defenders=table.ids("Ana"), goal=1)
    table.dm("chase_round", chase=next(iter(table.state.chases)))
    table.throw("Ogre", [3])
    table.throw("Ana", [3])
    assert "3 v 3: a tie, which goes to Ana." in table.story()
    table.new_session()
    assert table.state.chases == {}
