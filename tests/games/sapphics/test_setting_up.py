"""The world, the Bottoms, the NPCs and their relationships."""

import pytest

from tests.games.sapphics.support import DOLL, STATS


def dice(aspects):
    return {key: aspect.die for key, aspect in aspects.items()}


@pytest.mark.rule("sap.roles")
def test_play_needs_a_bottom_and_only_the_top_runs_the_npcs(new, table):
    with new.refused("at least one Bottom"):
        new.top("finish_setup")
    player = table.seat("Marisol")
    assert {table.seat(name).id for name in ("Odile", "Birdie", "The door")} == {table.gm.id}
    with table.refused("Odile is not yours"):
        table.play(player, "start_roll", who=table.id("Odile"), stat="smart")
    with table.refused("Only the Top"):
        table.play(player, "add_doll", name="Mine", **DOLL)


@pytest.mark.rule("sap.principles")
def test_the_reference_gives_the_premise_the_identity_advice_and_both_roles_principles(new):
    topics = new.table.game.reference
    assert "meant to clash" in topics["premise"].markdown
    assert "Any identity is welcome" in topics["premise"].markdown
    assert "flaws" in topics["bottom-principles"].markdown
    assert "consistent" in topics["top-principles"].markdown


@pytest.mark.rule("sap.stats", "sap.drive-start")
def test_a_bottom_deals_a_d10_d8_d6_and_d4_to_the_stats_and_opens_with_one_drive(new):
    with new.refused("give d10, d8, d6 and d4 to Strong, Smooth, Smart and Spirit"):
        new.build("Greedy", stats={"strong": 10, "smooth": 10, "smart": 6, "spirit": 4})
    new.build("Vesper")
    assert new["Vesper"].stats == {"strong": 4, "smooth": 6, "smart": 8, "spirit": 10}
    assert (new.drive("Vesper"), new.stress("Vesper")) == ((1,), {})


@pytest.mark.rule("sap.aspects-positive", "sap.aspects-negative")
def test_aspects_are_d8_d6_d6_d4_and_negative_ones_d8_d6_d6_each_with_suggestions(new):
    with new.refused("give d8, d6, d6 and d4"):
        new.build("Greedy", aspects_dice={"vibe": 8, "skills": 8, "veil": 6, "goals": 4})
    with new.refused("give d8, d6 and d6"):
        new.build("Flawless", negatives_dice={"type": 4, "peeve": 6, "insecurity": 8})
    new.build("Wren")
    assert dice(new["Wren"].aspects) == {"vibe": 8, "skills": 6, "veil": 6, "goals": 4}
    assert dice(new["Wren"].negatives) == {"type": 6, "peeve": 6, "insecurity": 8}
    for field in ("aspects", "negatives"):
        for key in getattr(new["Wren"], field):
            assert len(new.ask(new.gm, "build_bottom", f"{field}.{key}").suggestions) >= 4


def test_every_ready_made_bottom_is_built_by_the_rules_and_taken_once(new):
    seat = new.table.add_seat("Ada")
    offers = new.offers(seat, "take_ready_made")
    assert offers
    for offer in offers:
        new.table.submit(seat, offer.payload)
        bottom = new[offer.subject["name"]]
        assert sorted(bottom.stats.values()) == [4, 6, 8, 10]
        assert sorted(dice(bottom.aspects).values()) == [4, 6, 6, 8]
        assert sorted(dice(bottom.negatives).values()) == [6, 6, 8]
    assert not new.offers(seat, "take_ready_made")


@pytest.mark.rule("sap.creation-order", "sap.relationships")
def test_relationships_wait_for_the_set_up_and_point_one_way(new):
    new.build("Marisol")
    new.build("Vesper")
    with new.refused("wait until the world"):
        new.relate("Marisol", Vesper=10)
    new.top("finish_setup")
    new.relate("Marisol", Vesper=10)
    assert new.feels("Marisol", "Vesper") == (10, "I need Vesper")
    assert new["Vesper"].relationships == {}


@pytest.mark.rule("sap.relationships-start", "sap.ruling.few-relationships")
@pytest.mark.parametrize(
    "spread", [[10], [10, 8], [10, 8, 4], [10, 8, 4, 4], [10, 8, 4, 4, 6, 6]], ids=str
)
def test_the_spread_is_d10_d8_d4_d4_then_d6s_for_as_many_people_as_there_are(new, spread):
    new.build("Marisol")
    new.add_scenery("extra", "Birdie")
    dolls = {f"Doll {place}": die for place, die in enumerate(spread)}
    for name in dolls:
        new.add_doll(name)
    new.top("finish_setup")
    with new.refused("Who matters most"):
        new.relate("Marisol", **dolls | {"Doll 0": 6})
    new.relate("Marisol", **dolls)
    assert [link.die for link in new["Marisol"].relationships.values()] == spread


def test_a_latecomer_is_a_d4_until_a_bottom_says_how_she_feels_and_then_a_d6(table):
    table.build("Dot")
    table.open_scene("Later", "Marisol", "Dot")
    roll = table.face_off("Marisol", "Dot")
    assert table.pool("Marisol") == [10, 4, 4]
    table.top("call_off", roll=roll)
    table.act("Marisol", "meet_newcomer", statements={table.id("Dot"): "Who?"})
    assert table.feels("Marisol", "Dot") == (6, "Who?")


WORLD = {
    "tone": ["comed", "soap", "gritty", "dramedy"],
    "setting": ["tropical", "forest", "mountain", "swamp", "desert", "plains"],
    "settlement": ["village", "city", "port", "tourist", "bastion", "farms"],
    "disruption": ["beyond the veil", "mortal", "seeker", "builders", "draws on", "exposure"],
}


@pytest.mark.rule(
    "sap.table.tone", "sap.table.setting", "sap.table.settlement", "sap.table.disruption"
)
@pytest.mark.parametrize("name", WORLD)
def test_each_table_of_the_world_is_rolled_on_or_picked_from(new, name):
    seat = new.table.add_seat("Ada")
    for face, word in enumerate(WORLD[name], 1):
        assert new.play(seat, "roll_world", [face], table=name).thrown == [(len(WORLD[name]), face)]
        assert word in new.state.world[name].lower()
    first = new.ask(seat, "pick_world", "answer", table=name).suggestions[0]
    new.play(seat, "pick_world", table=name, answer=first)
    assert WORLD[name][0] in new.state.world[name].lower()


@pytest.mark.rule("sap.locations")
def test_everyone_the_top_included_adds_a_place_that_scenes_then_suggest(new):
    new.play(new.table.add_seat("Ada"), "add_place", name="The mill")
    new.top("add_place", name="The crypt")
    assert new.ask(new.gm, "start_scene", "place").suggestions == ["The mill", "The crypt"]


@pytest.mark.rule("sap.table.npc")
@pytest.mark.parametrize(
    ("face", "npc"),
    [
        (1, "Tall, Butch, Ambitious Witch"),
        (2, "Short, Femme, Nervous Mothperson"),
        (3, "Athletic, Cottagecore, Curious Fae"),
        (4, "Thicc, Futch, Territorial Vampire"),
        (5, "Muscular, Punk, Sleepy Ghost"),
        (6, "Thin, Nerdy, Greedy Human"),
        (7, "Mom-bod, Professional, Loyal Bigfoot"),
        (8, "Fat, Outdoorsy, Vengeful Alien"),
    ],
)
def test_the_npc_table_takes_a_d8_for_each_column(new, face, npc):
    assert new.top("roll_npc", [face] * 4).thrown == [(8, face)] * 4
    assert new.state.rolled_npc == npc


@pytest.mark.rule("sap.cast-size", "sap.ruling.cast-size")
def test_two_dolls_and_four_extras_are_suggested_and_can_be_rolled_but_are_not_enforced(new):
    new.build("Marisol")
    new.add_doll("Odile")
    (finish,) = new.offers(new.gm, "finish_setup")
    assert "1 of the 2 suggested Dolls and 0 of the 4 suggested Extras" in finish.warning
    assert new.offers(new.gm, "roll_cast")[0].throws
    new.top("roll_cast", [1, 2, 3, 4] * 5)
    assert (len(new.state.of_kind("doll")), len(new.state.of_kind("extra"))) == (2, 4)
    assert len({each.name for each in new.state.cast}) == 7
    assert "suggested" not in new.offers(new.gm, "finish_setup")[0].warning


@pytest.mark.rule("sap.doll")
def test_a_doll_has_d10_d6_d6_d4_stats_two_aspects_and_one_negative(new):
    with new.refused("give d10, d6, d6 and d4"):
        new.add_doll("Odile", stats=STATS["Marisol"])
    new.add_doll("Odile")
    assert sorted(new["Odile"].stats.values()) == [4, 6, 6, 10]
    assert [(it.name, it.die) for it in new["Odile"].aspects.values()] == [
        ("Hunter", 8),
        ("Rich", 6),
    ]
    assert [(it.name, it.die) for it in new["Odile"].negatives.values()] == [("Vain", 6)]


@pytest.mark.rule("sap.doll-relationships")
def test_a_doll_has_one_d8_relationship_one_or_two_d6s_and_d4s_for_the_rest(table):
    vesper, wren = table.id("Vesper"), table.id("Wren")
    fields = {"important": vesper, "statements": {vesper: "Mine", wren: "Useful"}}
    with table.refused("at least 1"):
        table.act("Odile", "set_doll_relationships", mild=[], **fields)
    assert table.ask(table.gm, "set_doll_relationships", "mild", who=table.id("Odile")).most == 2
    table.act("Odile", "set_doll_relationships", mild=[wren], **fields)
    for name, pool in {"Vesper": [10, 8, 4], "Wren": [10, 6, 4], "Marisol": [10, 4, 4]}.items():
        roll = table.face_off("Odile", name, "smart")
        assert table.pool("Odile") == pool
        table.top("call_off", roll=roll)


@pytest.mark.rule("sap.extra", "sap.pool-top")
def test_an_extra_is_a_d8_and_up_to_two_d6_aspects_with_no_stats_or_relationships(table):
    table.add_scenery("extra", "Jo", first="Burly", second="Bored")
    table.open_scene("The bar", "Marisol", "Jo")
    assert not table.offers(table.gm, "start_roll", who=table.id("Jo"))
    assert not table.offers(table.gm, "set_doll_relationships", who=table.id("Jo"))
    table.start("Marisol", "Jo")
    table.in_roll("Jo", "pick_pool", aspects=["first", "second"])
    assert table.pool("Jo") == [8, 6, 6, 4]  # the d4 is Marisol's stress


@pytest.mark.rule("sap.extra-promotion", "sap.drive.extra-relationship")
def test_a_drive_buys_a_d6_relationship_with_an_extra_whom_the_top_may_make_a_doll(table):
    table.give_drive(Marisol=1)
    table.act("Marisol", "befriend_extra", extra=table.id("Birdie"), statement="Kind eyes")
    assert table.drive("Marisol", "Top") == (0, 0)
    assert table["Birdie"].kind == "extra"
    assert "could become a Doll" in table.story()
    assert "could become a Doll" not in table.story(table.seat("Marisol"))
    table.act("Birdie", "promote", **DOLL)
    assert (table["Birdie"].kind, table["Birdie"].stats) == ("doll", DOLL["stats"])
    assert table.feels("Marisol", "Birdie") == (6, "Kind eyes")


@pytest.mark.rule("sap.first-scene")
def test_only_the_first_scene_asks_whom_it_opens_on_and_puts_them_there(new):
    new.build("Marisol")
    new.build("Vesper")
    assert "recently began a relationship" in new.ask(new.gm, "start_scene", "lead").hint
    new.open_scene("The diner", "Marisol", lead=new.id("Vesper"))
    assert new.present() == ["Vesper", "Marisol"]
    assert "We open on Vesper." in new.story()
    with new.refused("does not ask for 'lead'"):
        new.open_scene("The mill", lead=new.id("Marisol"))


@pytest.mark.rule("sap.scenes")
def test_a_scene_records_its_place_its_cast_and_its_opening_conflict(table):
    table.open_scene("Dawn", "Wren", "Odile", place="The mill", opening="Odile has the keys.")
    (scene,) = table.table.view(table.seat("Vesper")).scenes.values()
    assert (scene.place, scene.opening) == ("The mill", "Odile has the keys.")
    assert table.present("Dawn") == ["Wren", "Odile"]


@pytest.mark.rule("sap.scenes-nonlinear")
def test_flashbacks_and_parallel_scenes_leave_the_present_one_open(table):
    table.open_scene("Meanwhile", "Wren", alongside=True)
    table.open_scene("1987", "Vesper", flashback=True)
    headings = [scene.heading for scene in table.state.open_scenes]
    assert headings == ["Scene 1 · The diner", "Scene 2 · Meanwhile", "Flashback 3 · 1987"]
