"""What each seat reads on the page before it decides."""

import re
from html import unescape

import pytest

from tableside.service import Club
from tableside.store import Database
from tableside.web.page import Page
from tableside.web.site import Sitting

WIN_BOTH = [6, 3, 3], [5, 2, 2]


@pytest.fixture
def drawn(tmp_path):
    """One of the game's templates, as HTML for a seat."""
    database = Database(tmp_path / "tableside.db")

    def draw(table, seat, template):
        live = Club(database).start_table("sapphics", "A table")[0]
        live.table = table.table
        page = Page(Sitting(live, seat, [seat], ""), "http://localhost", {})
        return str(page.render(f"game/{template}.html"))

    yield draw
    database.close()


@pytest.fixture
def read(drawn):
    """The same, as its words."""

    def words(*what):
        html = drawn(*what).replace("</b>’", "’")
        return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())

    return words


def stress_hints(table, name):
    (offer,) = table.offers(table.seat(name), "choose")
    return [ask.options[0].hint for ask in offer.asks if ask.name in ("resounding", "effort")]


@pytest.mark.parametrize(
    ("anxious", "faces", "hints"),
    [
        (4, ([3, 3, 3], [5, 2, 2]), ["Anxious to d6"]),
        (12, ([3, 3, 3], [5, 2, 2]), ["Anxious past d12, Overwhelmed"]),
        (6, WIN_BOTH, ["2 in all: Anxious to d10"]),
        (
            8,
            ([10, 3, 3], [5, 2, 2]),
            [
                "2 in all: Anxious to d12",
                "With the Resounding stress, 3 in all: Anxious past d12, Overwhelmed",
            ],
        ),
    ],
)
def test_a_winner_is_told_where_stress_would_leave_the_loser(table, anxious, faces, hints):
    table.correct("Vesper", stress__anxious=anxious)
    table.face_off()
    table.throw(*faces)
    assert stress_hints(table, "Marisol") == hints


@pytest.mark.parametrize("house_rule", ["pick-track", "waive-loss"])
def test_no_track_is_promised_while_a_house_rule_leaves_it_open(table, house_rule):
    table.switch_on(house_rule)
    table.face_off()
    table.throw(*WIN_BOTH)
    assert stress_hints(table, "Marisol") == ["On top of 1 for losing the Effect"]


def test_the_cast_list_shows_stress_worst_first(table, read):
    table.correct("Odile", stress__angry=6, stress__afraid=12)
    assert "Odile Doll Afraid d12 Angry d6 Roll" in read(table, table.gm, "side")


def test_the_table_is_told_what_a_redirect_is_holding_up(table, read):
    table.give_drive(Vesper=1)
    table.face_off()
    table.land(*WIN_BOTH, effort="stress")
    told = "2 stress for Vesper: Anxious to d8, unless it is redirected."
    assert told in read(table, table.seat("Wren"), "rolls")
    assert told not in read(table, table.seat("Vesper"), "rolls")


def test_a_result_stays_for_its_own_players_while_others_roll(table, read):
    table.start("Wren", "Odile")
    table.contest("Marisol", "The door", faces=([6], [2, 2]))
    result = "That settles it in Marisol’s favour."
    assert result in read(table, table.seat("Marisol"), "rolls")
    assert result not in read(table, table.seat("Vesper"), "rolls")
    table.start("Marisol", "Vesper")
    assert result not in read(table, table.seat("Marisol"), "rolls")


def test_a_result_goes_with_its_scene(table, read):
    table.overwhelm_marisol()
    assert "Marisol is Overwhelmed" in read(table, table.gm, "rolls")
    table.top("end_scene", scene=table.scene().id)
    assert "Marisol is Overwhelmed" not in read(table, table.gm, "rolls")


def test_the_effect_is_told_before_the_detail(table):
    table.contest(faces=([3, 3, 3], [5, 2, 2]))
    assert "Vesper decides what happens. A detail goes Marisol’s way." in table.story()
