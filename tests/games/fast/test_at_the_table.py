"""A form's defaults are what the table would mean, and it says when they would hurt a friend."""

import pytest

from tableside.games.fast import page
from tableside.games.fast.catalogue import GEAR


@pytest.fixture
def brawl(table):
    table.hero("Vex", "grenade", "pistol", "flamethrower")
    table.hero("Morgan", entry="Morgan le Fey")
    table.npc("Goon")
    return table


def test_an_attack_warns_of_a_friend_or_the_fallen(brawl):
    brawl.fight("Vex", "Morgan", "Goon", band=1)

    def warning(target, **fields):
        return brawl.preview("Vex", "attack", target=brawl.id(target), **fields).offer.warning

    assert warning("Goon", weapon="Pistol") == ""
    assert warning("Morgan", weapon="Pistol") == "This strikes Vex’s own side: Morgan."
    assert warning("Goon", weapon="Flamethrower") == "This strikes Vex’s own side: Morgan."
    brawl.set("Goon", hit_points=0)
    assert warning("Goon", weapon="Pistol") == "Goon is down already."


@pytest.mark.parametrize(
    ("band", "warning"), [(1, "This strikes Vex’s own side: Vex and Morgan."), (2, "")]
)
def test_a_grenade_warns_of_whom_it_would_catch(brawl, band, warning):
    brawl.fight("Vex", "Morgan", "Goon", band=band)
    filled = brawl.preview("Vex", "use_item", item=brawl.item("Vex", "grenade"))
    assert (filled.move.target, filled.offer.warning) == (brawl.id("Goon"), warning)


def test_in_a_fight_a_resisted_power_is_aimed_at_a_foe(brawl):
    assert brawl.preview("Morgan", "use_power", power="enchantment").move.target == ""
    brawl.fight("Morgan", "Vex", "Goon", band=1)
    assert brawl.preview("Morgan", "use_power", power="enchantment").move.target == brawl.id("Goon")


def test_moving_gives_distances_from_the_mover(brawl):
    brawl.fight("Goon", "Vex", band=2)
    (toward,) = (ask for ask in brawl.preview("Goon", "run").offer.asks if ask.name == "toward")
    assert (toward.options[0].label, toward.options[0].hint) == ("Vex", "25 m away")


def test_ships_fight_by_default_once_no_foe_is_on_foot(brawl):
    def form():
        filled = brawl.table.offers(brawl.gm).accept({"move": "start_fight"})
        return filled.move.whos, [ask.name for ask in filled.offer.asks if not ask.rare]

    ships = [brawl.creature("Mid-range Starship"), brawl.creature("Starfighter")]
    brawl.board(ships[0], "Vex", "Morgan")
    assert form() == (brawl.ids("Vex", "Morgan", "Goon"), ["whos", "band"])
    brawl.board(ships[1], "Goon")
    assert form() == (brawl.ids(*ships), ["whos", "ship_range", "round_length"])


def test_the_story_shows_no_empty_hand_for_the_helpless(brawl):
    brawl.set("Goon", hit_points=0)
    brawl.attack("Morgan", "Goon", [2, 2, 2])
    assert [len(line.dice) for line in brawl.table.story(brawl.gm) if line.kind == "roll"] == [1]


def test_powers_start_unticked_and_those_left_wait(table):
    table.hero("Wiz", entry="Cleric")
    table.act("Wiz", "pick_powers")
    assert (table["Wiz"].powers, table["Wiz"].picks) == ([], 3)
    table.act("Wiz", "pick_powers", powers=["heal"])
    with table.refused("at most 2"):
        table.act("Wiz", "pick_powers", powers=["bless", "curse", "ward"])


def test_an_npcs_scrambler_starts_aimed_at_the_heroes(brawl):
    brawl.npc("Spy", "echo-scrambler")
    brawl.fight("Spy", "Goon", "Vex")
    move = brawl.preview("Spy", "use_item", item=brawl.item("Spy", "echo-scrambler")).move
    assert list(move.caught.values()) == [brawl.ids("Vex")]


def test_gear_is_sorted_and_says_what_it_does(brawl):
    def shelf(sort):
        options = brawl.preview("Vex", "take_gear", sort=sort).offer.asks[-1].options
        return {each.label: each.hint for each in options}

    assert shelf("Weapons")["Rifle"] == "+2d6, out to 300 m."
    assert shelf("Armor")["Heavy Armor"].startswith("Armor 6.") and "Rifle" not in shelf("Armor")
    assert len(shelf("")) == len(GEAR) and all(shelf("").values())


def test_the_dead_are_offered_only_to_what_works_on_a_corpse(brawl):
    brawl.set("Goon", dead=True), brawl.set("Morgan", powers=["necromancy", "bless", "ward"])
    assert "Goon" in brawl.options("Morgan", "use_power", "target", power="necromancy")
    for name, move, ask, fields in (
        ("Morgan", "use_power", "target", {"power": "bless"}),
        ("Morgan", "ward", "target", {}),
        ("Vex", "hand_over", "to", {"item": brawl.item("Vex", "pistol")}),
        ("Vex", "task", "opponent", {"ability": "body", "against": "someone"}),
    ):
        options = brawl.options(name, move, ask, **fields)
        assert options and "Goon" not in options


def test_a_beaten_npc_leaves_the_cast_and_the_next_fight_but_a_beaten_hero_stays(brawl):
    brawl.set("Goon", hit_points=0), brawl.set("Vex", hit_points=0)
    assert page.fallen(brawl.state) == (brawl.id("Goon"),)
    assert page.cast_list(brawl.state, []) == {"Heroes": [brawl["Vex"], brawl["Morgan"]]}
    fight = brawl.table.offers(brawl.gm).accept({"move": "start_fight"}).move
    assert fight.whos == brawl.ids("Vex", "Morgan")


def test_the_cast_list_leaves_out_whoever_is_on_the_tracker(brawl):
    brawl.fight("Vex", "Goon")
    assert page.cast_list(brawl.state, []) == {"Heroes": [brawl["Morgan"]]}


def test_moving_away_is_named_for_the_nearest_foe(brawl):
    brawl.fight("Goon", "Vex", band=2)
    ways = {it.label: it.value for it in brawl.preview("Goon", "run").offer.asks[-1].options}
    brawl.act("Goon", "run", toward=ways["Away from Vex"], dice=1)
    assert brawl.state.distance(*brawl.ids("Goon", "Vex")) == 35
