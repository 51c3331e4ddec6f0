"""What a roll's card says."""

import pytest

from tableside.games.six_hs.model.abilities import HERO
from tableside.games.six_hs.page import sharing
from tableside.games.six_hs.rules.chases import point_to
from tableside.service import TableRegistry
from tableside.store import Database
from tableside.web.site import Connection
from tableside.web.table.page import Page


@pytest.fixture
def card(tmp_path):
    database = Database(tmp_path / "tableside.db")

    def draw(table, name):
        live, seat = TableRegistry(database).start_table("six-hs", "A table")[0], table.seat(name)
        live.table = table.table
        page = Page(Connection(live, seat, [seat], ""), "http://localhost", {})
        return str(page.render("game/rolls.html"))

    yield draw
    database.close()


def test_the_limit_of_one_token_is_told_before_it_is_spent(table, card):
    table.give("Ana", blessings=5)
    table.start("Ana", "head", 9, [2])
    assert "Each character may add only one token to a roll." in card(table, "Ana")
    table.help("Ana", "Ana", [2])
    assert not table.offered("Ana", "help")
    assert "only one token" not in card(table, "Ana")


def test_help_for_the_other_side_stays_folded_once_ones_own_token_is_spent(table, card):
    table.give("Ana", blessings=3)
    table.give("Bo", blessings=1)
    table.group_contest({"Ana": [2], "Bo": [2]}, {"Ogre": [4]})
    assert table.window.pass_label(table.state, table.id("Ana")) == "Leave it to my friends"
    table.help("Ana", "Ana", [2])
    in_sight, _, folded = card(table, "Ana").partition("<summary>Help the other side")
    assert "for Bo" in in_sight and "for Ogre" not in in_sight and "for Ogre" in folded


def run_a_round(table, ogre, ana):
    (chase,) = table.state.chases
    table.play(table.gm, "chase_round", [ogre], chase=chase, stat="hand", at_once=True)
    table.throw("Ana", [ana])
    table.finish()


def test_a_chase_tells_of_ties_and_then_of_the_last_rounds_tokens(table, card):
    table.dm("start_chase", attackers=table.ids("Ogre"), defenders=table.ids("Ana"))
    (chase,) = table.state.chases
    table.play(table.gm, "chase_round", [2], chase=chase, stat="hand", at_once=True)
    assert "Ties go to you." in card(table, "Ana") and "Ties go to Ana." in card(table, "Bo")
    table.throw("Ana", [8], tags=[HERO])
    table.finish()
    table.play(table.gm, "chase_round", [2], chase=chase, stat="hand", at_once=True)
    shown = card(table, "Ana")
    assert "Last round, 8 v 2: Ana wins by 6" in shown
    assert "Ana does their Hero proud: 3 Blessings." in shown
    assert "Last round, 2 v 8" in card(table, "Bo")


def test_a_chases_score_starts_with_the_side_that_it_names(table):
    table.dm("start_chase", attackers=table.ids("Ogre"), defenders=table.ids("Ana"))
    for _ in range(2):
        run_a_round(table, 2, 4)
    run_a_round(table, 4, 2)
    (chase,) = table.state.chases.values()
    assert table.last.outcome == ["The chase stands at 2 to 1, with Ana ahead."]
    assert point_to(table.state, chase, table.ids("Ogre")) == "A point to Ogre, behind 1 to 2."
    assert point_to(table.state, chase, table.ids("Ana")) == "A point to Ana, ahead 2 to 1."


def test_a_rivals_lead_is_not_in_the_colour_of_a_win(table, card):
    table.give("Cy", blessings=1)
    table.always_asked("Cy")
    table.attack("Ana", "Bo", "head", [6], [3])
    assert "standing behind" in card(table, "Bo") and "standing behind" not in card(table, "Ana")
    assert table.window.pass_label(table.state, table.id("Cy")) == "Spend nothing"


def test_a_pair_is_told_only_that_the_higher_counts(table):
    table.group_contest({"Ana": [2], "Bo": [2]}, {"Ogre": [4]})
    table.finish()
    assert sharing(table.last) == "Of two on a side, the higher result counts."
    table.group_contest({"Ana": [2], "Bo": [2], "Cy": [2]}, {"Ogre": [4]})
    table.finish()
    assert sharing(table.last) == "A group uses its middle result."
