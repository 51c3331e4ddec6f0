import pytest

from tableside.games.fast import stage
from tableside.games.fast.game import GAME
from tableside.web.art.icons import icon

ON_STAGE = GAME.on_stage


@pytest.fixture
def pier(table):
    table.hero("Ana", "bow", "small-melee")
    table.dummy("Near", hp=9), table.dummy("Far")
    table.fight("Ana", "Near", "Far")
    for name, metres in (("Ana", 0), ("Near", 0), ("Far", 90)):
        table.gm_does("place", who=table.id(name), at=metres)
    return table


def aimed(table, seat, at):
    view, offers = table.table.view(seat), table.table.offers(seat)
    return ON_STAGE.aimed(view, offers, table.id(at), seat.characters)


def lanes(table, *mine):
    (drawn,) = ON_STAGE.procedures(table.state, table.ids(*mine))
    return {lane.label: list(map(table.state.name, lane.whos)) for lane in drawn.lanes}


def test_a_fights_lanes_are_the_ranges_from_my_hero_or_else_from_the_turn(pier):
    assert lanes(pier) == {"With Ana": ["Ana", "Near"], "Short · −1d6": ["Far"]}
    assert lanes(pier, "Far") == {"With Far": ["Far"], "Short · −1d6": ["Ana", "Near"]}
    pier.end_turn()
    (fight,) = ON_STAGE.procedures(pier.state, [])
    assert (fight.order, fight.turn) == (pier.ids("Ana", "Near", "Far"), pier.ids("Near"))
    assert fight.notes == {pier.id("Far"): "90 m away"}


def test_a_face_offers_only_the_weapons_that_reach_it(pier):
    pier.open_sheets()
    ana = pier.seat("Ana")
    near, far = (
        [it for it in aimed(pier, ana, at) if it.move == "attack"] for at in ("Near", "Far")
    )
    assert [each.label for each in far] == ["Attack: Bow or Crossbow"]
    assert len(near) == 3
    assert pier.table.offers(ana).odds(far[0].payload)["Hit"] == 1
    pier.play(ana, "attack", [2, 2, 2], **far[0].subject)
    assert pier.state.last_roll.bouts[0].harm == "Far takes 6 damage."
    assert not [each for each in aimed(pier, ana, "Far") if each.move == "attack"]


def test_the_gm_finds_the_fights_housekeeping_on_a_face_and_a_player_does_not(pier):
    chores = {"adjust", "give_turn", "place", "leave_fight", "call_task"}
    assert chores <= {each.move for each in aimed(pier, pier.gm, "Near")}
    assert chores.isdisjoint(each.move for each in aimed(pier, pier.seat("Ana"), "Near"))


@pytest.mark.parametrize(
    ("left", "word"), [(9, ""), (8, "Grazed"), (6, "Hurt"), (3, "Badly hurt"), (0, "Unconscious")]
)
def test_harm_is_told_in_a_word(pier, left, word):
    pier.set("Near", hit_points=left)
    assert ON_STAGE.status(pier.state, pier.id("Near")) == (word, left / 9, not left)


def test_a_chase_shows_riders_with_their_vehicle_and_who_has_chosen(table):
    table.hero("Ana"), table.creature("Car"), table.creature("Medium Predator")
    table.board("Car", "Ana")
    table.chase("Medium Predator", "Car", band=2)
    table.push("Car", "hard")
    assert lanes(table) == {"Pursuer": ["Medium Predator"], "Pursued": ["Car", "Ana"]}
    assert ON_STAGE.procedures(table.state, [])[0].notes == {table.id("Car"): "has chosen"}


def test_ships_face_each_other_across_their_range(table):
    table.hero("Ana"), table.creature("Light Frigate"), table.creature("Small Starbase")
    table.board("Light Frigate", "Ana")
    table.fight("Light Frigate", "Small Starbase")
    assert lanes(table) == {"Heroes": ["Light Frigate"], "Short range": ["Small Starbase"]}


def test_beasts_and_craft_have_emblems_and_people_have_faces(table):
    wanted = {"Giant Predator": "paw-print", "Truck": "truck", "Car": "car", "Young Vampire": ""}
    assert {name: ON_STAGE.emblem(table[table.creature(name)]) for name in wanted} == wanted
    for emblems in (stage.EMBLEMS_BY_NAME, stage.EMBLEMS_BY_BODY, stage.EMBLEMS_BY_KIND):
        assert all("<svg" in icon(name) for name in emblems.values())
