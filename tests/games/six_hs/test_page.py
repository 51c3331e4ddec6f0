"""What a roll's card says."""

import pytest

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
