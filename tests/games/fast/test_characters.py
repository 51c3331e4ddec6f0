from collections import Counter

import pytest

from tableside.games.fast.model.catalogue import ENTRIES, TEMPLATES


def build(table, **fields):
    table.play(table.table.add_seat("Ana"), "build", name="Ana", **fields)


def place(table, **changes):
    for ability, dice in changes.items():
        for _ in range(abs(dice)):
            table.act("Ana", "place_die", ability=ability, by=1 if dice > 0 else -1)


@pytest.mark.rule("fast.abilities", "fast.creation", "fast.hit-points", "fast.elite")
@pytest.mark.parametrize(("elite", "base", "total", "hp"), [(False, 2, 27, 6), (True, 3, 39, 12)])
@pytest.mark.parametrize(
    "dice", [{"body": 1, "mind": 1, "tech": 1}, {"body": 2, "mind": 1}, {"tech": 3}]
)
def test_a_new_character_places_three_dice(table, elite, base, total, hp, dice):
    build(table, elite=elite)
    assert list(table["Ana"].abilities.values()) == [base] * 12
    place(table, **dice)
    with table.refused("no dice left"):
        place(table, swift=1)
    table.act("Ana", "finish_building")
    assert (sum(table["Ana"].abilities.values()), table.hp("Ana")) == (total, hp)


@pytest.mark.rule("fast.creation-swap", "fast.template.alien")
@pytest.mark.parametrize("origin", ["", "alien"])
def test_two_abilities_can_be_lowered_and_an_alien_moves_one_more(table, origin):
    build(table, origin=origin)
    place(table, tech=-1, privilege=-2, body=6)
    if origin:
        place(table, primal=-1, body=1)
    with table.refused("can be lowered"):
        place(table, mind=-1)


@pytest.mark.rule("fast.template.android")
@pytest.mark.parametrize(("origin", "privilege"), [("android", 1), ("owned android", 0)])
def test_an_android_places_its_lost_privilege(table, origin, privilege):
    table.hero("Ana", entry="Science Officer")
    table.act("Ana", "rebuild", origin=origin)
    assert (table.dice("Ana", "privilege"), table["Ana"].spare_dice) == (privilege, 3 - privilege)
    with table.refused("cannot change"):
        place(table, privilege=1)


@pytest.mark.rule("fast.power-purchase", "fast.power-ability")
def test_one_die_buys_three_powers_run_from_a_chosen_ability(table):
    build(table)
    table.act("Ana", "buy_powers")
    with table.refused("at most 3"):
        table.act("Ana", "pick_powers", powers=["heal", "flight", "ward", "bless"])
    table.act("Ana", "pick_powers", powers=["heal", "flight", "ward"], ability="tech")
    assert (table["Ana"].spare_dice, table["Ana"].power_ability) == (2, "tech")


@pytest.mark.rule("fast.template.magic", "fast.template.companions", "fast.template.lycanthrope")
def test_templates_bring_their_magic_companions_and_other_forms(table):
    table.hero("Wiz", entry="Wizard/Mage/Magic-User")
    assert table.options("Wiz", "pick_powers", "ability") == ["Mind"]
    for entry, hit_points in (("Beastmaster", [3, 6]), ("Ranger", [6]), ("Paladin", [6])):
        seat = table.seat(table.hero(entry, entry=entry))
        beasts = [table.state.character(who) for who in seat.characters[1:]]
        assert [(it.kind, it.hit_points) for it in beasts] == [("animal", hp) for hp in hit_points]
    table.hero("Wolf", entry="Lycanthrope", hit_points=7)
    table.switch("Wolf", "changed")
    assert (table.dice("Wolf", "body"), table.dice("Wolf", "tech"), table.hp("Wolf")) == (5, 0, 7)


@pytest.mark.rule(
    "fast.templates.fantasy",
    "fast.templates.modern",
    "fast.templates.science-fiction",
    "fast.example-characters",
    "fast.bestiary",
    "fast.ship.classes",
    "fast.ship.starbases",
)
def test_every_entry_of_the_catalogue_comes_into_play_in_one_move(table):
    assert Counter(entry.group for entry in ENTRIES.values() if not entry.variant) == {
        **{"Fantasy profession": 25, "Fantasy heritage": 22, "Modern": 26, "Starship crew": 9},
        **{"Science fiction": 29, "Robot": 4, "Example character": 5, "Creature": 19},
        **{"Vehicle": 6, "Starship": 8, "Starbase": 4},
    }
    for name, entry in ENTRIES.items():
        table.table.play(table.gm, "add", entry=name, hidden=True)
        assert table.hp(name) == entry.hit_points
    off = Counter(table[name].spare_dice for name, it in TEMPLATES.items() if it.budget)
    assert off == {-1: 4, 0: 79, 1: 27, 2: 5, 3: 2}
    assert (table.dice("Thief-Acrobat", "swift"), table.dice("Tycoon", "privilege")) == (6, 5)
    assert (table.dice("Battle Robot", "spirit"), table.armor("Battle Robot")) == (0, 3)
    assert (table.dice("Huge Starbase", "combat"), table["Huge Starbase"].ftl) == (18, 0)
    assert (table.hp("Heavy Cruiser"), table["Heavy Cruiser"].ftl) == (200, 9)


@pytest.mark.rule("fast.quick-stats", "fast.kind.animal", "fast.kind.robot", "fast.kind.ghost")
def test_quick_stats_follow_level_and_kind(table):
    hit_points = [3, 6, 12, 25, 50, 100, 200, 400, 800, 1500, 3000, 6000]
    for level, dice in enumerate([*range(1, 11), 12, 13], 1):
        table.gm_does("quick_stats", name=(name := f"L{level}"), level=level, focus="mind")
        found = table.dice(name, "body"), table.dice(name, "mind"), table.hp(name)
        assert found == (dice, dice + 2, hit_points[level - 1])
    for kind, abilities in (
        ("animal", "awareness body combat primal spirit swift"),
        ("robot", "awareness body combat knowledge swift tech"),
        ("ghost", "awareness charisma knowledge mind spirit swift"),
    ):
        table.gm_does("quick_stats", name=kind, level=3, kind=kind)
        assert [each for each, n in table[kind].abilities.items() if n] == abilities.split()
        assert table.armor(kind) == (12 if kind == "robot" else 0)
