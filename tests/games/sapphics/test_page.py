"""What each seat reads on the page before it decides."""

import json
import re
from html import unescape
from random import Random

import pytest

from tableside.games.sapphics.rules.pools import Matchup, effect
from tableside.service import TableRegistry
from tableside.store import Database
from tableside.web.site import Connection
from tableside.web.table.page import Page
from tests.games.sapphics.support import TOP

WIN_BOTH = [6, 3, 3], [5, 2, 2]


@pytest.fixture
def drawn(tmp_path):
    """One of the game's templates, as HTML for a seat."""
    database = Database(tmp_path / "tableside.db")

    def draw(table, seat, template):
        live = TableRegistry(database).start_table("sapphics", "A table")[0]
        live.table = table.table
        page = Page(Connection(live, seat, [seat], ""), "http://localhost", {})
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
    hints = [ask.options[0].hint for ask in offer.asks if ask.name in ("resounding", "effort")]
    return [hint.partition(" · Same roll again")[0] for hint in hints]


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
                "2 in all: Anxious to d12, one from Overwhelmed",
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


@pytest.mark.parametrize("drive", [0, 2])
def test_a_difficulty_takes_the_top_one_tap(table, drawn, drive):
    table.give_drive(Top=drive)
    table.start("Marisol", TOP)
    (move,) = re.findall(r'data-move="([^"]*)"><b>Hard: 2d10<', drawn(table, table.gm, "rolls"))
    move = json.loads(unescape(move))
    table.top(move["move"], **move["fields"])
    assert (table.pool(TOP), table.waiting_for) == ([10, 10, 4], ["Marisol"])


def test_a_difficulty_shows_the_roller_s_chance(table, read):
    table.switch_on("calm-lends-nothing")
    table.start("Marisol", TOP)  # a d10, which wins a tie
    page = read(table, table.gm, "rolls")
    assert "Easy: d6 Marisol takes the Effect 75% Fair: d8 Marisol takes the Effect 65%" in page
    assert "The difficulty’s odds Effect 35%" in page
    assert "Easy" not in read(table, table.seat("Marisol"), "rolls")


def test_the_odds_of_a_pool_being_picked_say_whose_they_are(table, read):
    table.start("Marisol", "Odile")
    assert "Odile’s odds Effect" in read(table, table.gm, "rolls")


@pytest.mark.parametrize("begun", [False, True])
def test_a_race_starts_from_the_scene_in_one_move(table, read, begun):
    door, wren = table.id("The door"), table.id("Wren")
    if begun:
        table.top("add_progress", who=door, needed=2)
        table.contest("Marisol", "The door", faces=([6], [2, 2]))
    assert "Start a race" in read(table, table.gm, "board")
    table.top("start_race", scene=table.scene().id, who=door, rival=wren, aim="Bar it", needed=2)
    tracks = [(it.aim, it.by, it.steps, it.needed) for it in table["The door"].progress]
    assert tracks == [("", [], int(begun), 2), ("Bar it", [wren], 0, 2)]
    with table.refused("not on offer"):
        table.top("start_race", scene=table.scene().id, who=door)


@pytest.mark.parametrize("present", [("Marisol", "Wren"), ("Marisol", "The door")])
def test_a_race_needs_something_to_win_and_someone_to_beat(table, present):
    table.open_scene("The car", *present)
    with table.refused("an Extra or Obstacle to win"):
        table.top("start_race", scene=table.scene("The car").id)


@pytest.fixture
def strangers(new):
    """The world is made, and nobody has feelings yet."""
    new.build("Marisol")
    new.build("Wren", description="Mechanic")
    new.add_doll("Odile", description="Sleepy vampire")
    new.top("finish_setup")
    return new


def test_a_surprise_gives_no_two_people_the_same_statement(strangers):
    offers = strangers.table.offers(strangers.seat("Marisol"))
    for seed in range(150):
        move = offers.sample(offers.one("set_relationships").payload, Random(seed)).move
        assert len(set(move.statements.values())) == 2


def test_a_relationship_form_says_who_each_stranger_is_and_varies_its_ideas(strangers):
    (offer,) = strangers.offers(strangers.seat("Marisol"), "set_relationships")
    wren, odile, _ = offer.asks
    assert (wren.hint, odile.hint) == ("Mechanic", "Sleepy vampire")
    assert set(wren.suggestions[:10]).isdisjoint(odile.suggestions[:10])


def test_a_doll_s_form_speaks_of_the_doll(strangers):
    who, wren = strangers.id("Odile"), strangers.id("Wren")
    ask = strangers.ask(
        strangers.gm, "set_doll_relationships", f"statements.{wren}", who=who, important=wren
    )
    assert ask.label == "How Odile feels about Wren"


def test_the_top_sees_who_is_still_writing_before_the_first_scene(strangers, read):
    strangers.relate("Marisol", Wren=10, Odile=8)
    assert "Still to set relationships: Wren." in read(strangers, strangers.gm, "board")
    strangers.relate("Wren", Marisol=10, Odile=8)
    assert "Still to set" not in read(strangers, strangers.gm, "board")


def test_each_approach_names_the_stress_die_that_it_lends(table):
    table.correct("Vesper", stress__angry=10)
    table.start("Marisol", "Vesper")
    (offer,) = table.offers(table.seat("Vesper"), "pick_pool")
    hints = [option.hint for option in offer.asks[0].options]
    assert hints == ["Angry d10, two from Overwhelmed", "Alone d4", "Anxious d4", "Afraid d4"]


def test_a_small_extra_die_shows_its_cost_in_effort_against_a_closed_sheet():
    alone, both = (Matchup(own, (4,), False, True).odds for own in ((10,), (10, 4)))
    assert both["Effect against Fair"] > alone["Effect against Fair"]
    assert both["Effort against Fair"] < alone["Effort against Fair"]
    assert effect(both) == sum(list(both.values())[:4]) / 4


@pytest.mark.parametrize(
    ("faces", "choices", "told"),
    [
        (WIN_BOTH, {"effort": "story"}, "That is 1 for losing the Effect."),
        (WIN_BOTH, {"effort": "stress"}, "1 for losing the Effect and 1 for losing the Effort."),
        (
            ([10, 1, 1], [5, 2, 2]),
            {"resounding": "stress"},
            "1 for losing the Effect and 1 for a Resounding loss.",
        ),
    ],
)
def test_a_loser_is_told_what_each_point_of_stress_is_for(table, read, faces, choices, told):
    table.give_drive(Vesper=1)
    table.face_off()
    table.land(*faces, **choices)
    assert told in read(table, table.seat("Vesper"), "rolls")


def test_a_result_names_no_top_at_a_table_without_one(table, read, monkeypatch):
    table.contest("Marisol", "The door", faces=([2], [6, 3]))
    monkeypatch.setattr(Page, "has_no_gm", True)
    words = read(table, table.seat("Marisol"), "rolls")
    assert "The table decides what happens." in words
    assert "Top" not in words


def test_the_dice_that_a_closed_sheet_has_borrowed_are_named(table, read):
    table.give_drive(Marisol=1)
    table.face_off(against="Odile")
    words = read(table, table.seat("Marisol"), "rolls")
    assert "Their own dice are hidden until thrown. They add d4 for “Marisol’s Alone”" in words
    assert "Easy, Fair, Hard and Dire are guesses at those hidden dice." in words


def test_the_picker_warns_of_a_full_track_and_says_what_makes_progress(table, read):
    table.correct("Marisol", stress__angry=12, stress__alone=10)
    table.top("add_progress", who=table.id("The door"), needed=3)
    table.start("Wren", "Marisol")
    words = read(table, table.seat("Marisol"), "rolls")
    assert "Angry d12, one from Overwhelmed" in words
    assert "Alone d10, two from Overwhelmed" in words
    table.top("call_off", roll=table.roll.id)
    table.start("Marisol", "The door")
    words = read(table, table.seat("Marisol"), "rolls")
    assert "3 steps to go. Winning the Effect is one step" in words


def test_the_picker_points_to_the_aspects_under_the_approach(table, read):
    table.start("Wren", "Marisol")
    assert "Add Aspects below." in read(table, table.seat("Marisol"), "rolls")


def test_another_try_at_an_obstacle_recalls_the_last_roll_and_its_pool(table, read):
    door, seat = table.id("The door"), table.seat("Marisol")
    table.top("add_progress", who=door, needed=3)
    table.face_off("Marisol", "The door", "smart", aspects=["vibe"])
    table.land([4, 3], [2] * len(table.pool("The door")))
    table.top("call_roll", who=table.id("Marisol"), against=door)
    words = read(table, seat, "rolls")
    assert "Last roll: Marisol gets their way." in words
    assert "That makes 1 of 3." in words
    (offer,) = table.offers(seat, "pick_pool")
    assert [ask.preselected for ask in offer.asks[:2]] == ["smart", ["vibe"]]


def test_picking_explains_the_relationship_die(table, read):
    table.top("call_roll", who=table.id("Marisol"), against=table.id("Odile"))
    words = read(table, table.seat("Marisol"), "rolls")
    assert "Marisol also rolls a die for their relationship with Odile." in words


def test_a_race_that_is_won_offers_nobody_to_hinder(table, read):
    scene, door, odile = table.scene().id, table.id("The door"), table.id("Odile")
    table.top("start_race", scene=scene, who=door, rival=odile, needed=2)
    assert "Hinder Odile" in read(table, table.seat("Marisol"), "rolls")
    for _ in range(2):
        table.contest("Marisol", "The door", faces=([6], [2, 2]))
    assert table["The door"].settled
    assert "Hinder" not in read(table, table.seat("Marisol"), "rolls")


def test_a_race_says_what_hindering_is_worth_and_when_a_rival_could_win(table, read):
    door, seat = table.id("The door"), table.seat("Marisol")
    table.top("add_progress", who=door, by=[table.id("Marisol")], needed=5)
    table.top("add_progress", who=door, by=[table.id("Wren"), table.id("Odile")], needed=3)
    table.correct("Odile", stress__afraid=10)
    words = read(table, seat, "rolls")
    assert "Marisol needs 5 steps" in words
    assert "Go for the door One step if you win the Effect" in words
    assert "Hinder Wren No step. It takes at least 5 stress to put them out." in words
    assert "Hinder Odile No step. It takes at least 2 stress to put them out." in words
    assert "on a track that they pick. If one is out, the rest race on." in words
    assert "could win" not in words
    table.contest("Wren", "The door", faces=([4], [3, 3]))
    assert "A rival needs only 2, and could win with one roll." in read(table, seat, "rolls")


def test_an_overwhelmed_rival_is_no_threat(table, read):
    scene, door, rival = table.scene().id, table.id("The door"), table.id("Marisol")
    table.top("start_race", scene=scene, who=door, rival=rival, needed=2)
    assert "could win" in read(table, table.seat("Wren"), "rolls")
    table.overwhelm_marisol()
    words = read(table, table.seat("Wren"), "rolls")
    assert "No rival can act." in words
    assert "could win" not in words and "Hinder" not in words


def test_the_picker_recalls_a_friend_s_try_at_the_same_obstacle(table, read):
    table.top("add_progress", who=table.id("The door"), needed=3)
    table.contest("Wren", "The door", faces=([4], [3, 3]))
    table.top("call_roll", who=table.id("Marisol"), against=table.id("The door"))
    words = read(table, table.seat("Marisol"), "rolls")
    assert "Last roll: Wren gets their way. That makes 1 of 3." in words


def test_a_result_resounds_once(table, read):
    table.contest("Marisol", "The door", faces=([8], [2, 2]))
    assert read(table, table.seat("Marisol"), "rolls").count("Resounding") == 1
    assert "Resounding! Marisol takes the Effect 8 to 2" in table.story()


def test_a_race_is_told_as_one_thing_with_two_sides(table, read):
    door, friends = table.id("The door"), [table.id("Marisol"), table.id("Wren")]
    table.top("add_progress", who=door, by=friends, aim="Get in", needed=2)
    table.top("add_progress", who=door, by=[table.id("Odile")], aim="Bar it", needed=2)
    story = table.story()
    assert "Marisol and Wren will need 2 steps to get the better of the door: “Get in”" in story
    assert "Odile makes it a race for the door: “Bar it”" in story
    assert "Marisol’s side needs 2 steps" in read(table, table.seat("Marisol"), "rolls")
    table.contest("Marisol", "The door", faces=([8], [2, 2]))
    assert table.upshots == ["Marisol’s side wins the race for the door."]
