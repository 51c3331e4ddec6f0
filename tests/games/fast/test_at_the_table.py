"""A form's defaults are what the table would mean, and it says when they would hurt a friend."""

import pytest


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
    assert form() == (brawl.ids(*ships), ["whos", "round_length"])


def test_the_story_shows_no_empty_hand_for_the_helpless(brawl):
    brawl.set("Goon", hit_points=0)
    brawl.attack("Morgan", "Goon", [2, 2, 2])
    assert [len(line.dice) for line in brawl.table.story(brawl.gm) if line.kind == "roll"] == [1]
