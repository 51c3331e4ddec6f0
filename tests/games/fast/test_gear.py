import pytest


@pytest.mark.rule(
    "fast.gear.disguise-kit",
    "fast.gear.forged-id",
    "fast.gear.internet",
    "fast.gear.navigation",
    "fast.gear.suppressor",
    "fast.gear.surveillance",
    "fast.gear.kits",
    "fast.gear.chameleon-cloak",
    "fast.gear.codebreaker",
    "fast.gear.drone-swarm",
    "fast.gear.neural-jack",
)
@pytest.mark.parametrize(
    ("gear", "abilities", "bonus", "warning"),
    [
        ("disguise-kit", ["cunning"], 1, ""),
        ("forged-id", ["privilege"], 1, "several complications"),
        ("internet", ["knowledge", "tech"], 1, "traced"),
        ("navigation", ["awareness", "knowledge"], 2, ""),
        ("suppressor", ["cunning"], 1, ""),
        ("surveillance", ["awareness"], 1, ""),
        ("forensics-kit", ["awareness"], 1, ""),
        ("lockpicks", ["cunning"], 1, ""),
        ("databanks", ["knowledge"], 1, ""),
        ("survival-kit", ["primal"], 1, ""),
        ("gadget-kit", ["tech"], 1, ""),
        ("chameleon-cloak", ["cunning"], 1, ""),
        ("codebreaker", ["tech"], 1, "crime"),
        ("drone-swarm", ["awareness"], 1, ""),
        ("neural-jack", ["tech"], 1, "hacking"),
    ],
)
def test_gear_adds_dice_to_the_tasks_that_it_fits(table, gear, abilities, bonus, warning):
    table.hero("Ana", gear, gear)
    for ability in abilities:
        table.task("Ana", ability, [1] * (2 + bonus) + [6], against="easy", gear=[gear])
        assert f"{2 + bonus} v 6" in table.told and warning in table.told
    with table.refused("does not ask"):
        table.task("Ana", "body", gear=[gear])


@pytest.mark.rule(
    "fast.gear.armor",
    "fast.gear.battlesuit-heavy",
    "fast.gear.battlesuit-light",
    "fast.gear.spacesuit",
)
@pytest.mark.parametrize(
    ("gear", "armor", "body"),
    [
        ("heavy-armor", 6, 2),
        ("spacesuit", 6, 2),
        ("light-battlesuit", 12, 3),
        ("heavy-battlesuit", 25, 4),
    ],
)
def test_only_the_best_armor_worn_counts(table, gear, armor, body):
    table.hero("Ana", combat=5), table.dummy("Bo", gear, "light-armor")
    table.attack("Ana", "Bo", [6] * 5)
    assert (table.hp("Bo"), table.dice("Bo", "body")) == (20 + armor, body)
    table.act("Bo", "wear", item=table.item("Bo", gear))
    assert (table.armor("Bo"), table.dice("Bo", "body")) == (3, 2)


@pytest.mark.rule("fast.hazard-protection", "fast.gear.spacesuit")
@pytest.mark.parametrize("suit", ["spacesuit", "light-battlesuit", "heavy-battlesuit"])
def test_a_suit_stops_radiation_and_holds_twelve_hours_of_air(table, suit):
    table.hero("Ana", suit, body=0)
    body = [1] * table.dice("Ana", "body")
    table.hazard("other", "Ana", faces=[6, *body], element="radiation")
    assert "protected by" in table.told
    table.hazard("vacuum", "Ana")
    table.wait(12, "hour")
    table.wait(1, "round", [1, 1, 1, *body])
    assert table.hp("Ana") == 3 + len(body)


@pytest.mark.rule("fast.gear.boost-drugs")
@pytest.mark.parametrize("ability", ["awareness", "body", "combat", "mind", "swift"])
def test_a_boost_drug_lasts_hours_and_then_hurts(table, ability):
    table.hero("Ana", f"{ability}-boost", "heavy-armor")
    table.use("Ana", f"{ability}-boost", [2])
    table.wait(1, "hour")
    assert table.dice("Ana", ability) == 3
    table.wait(1, "hour", [4])
    assert (table.dice("Ana", ability), table.hp("Ana")) == (2, 2)


@pytest.mark.rule("fast.gear.medkit")
def test_a_medkit_heals_and_purges_once_a_day(table):
    table.hero("Ana", "medkit", hp=12, hit_points=1)
    table.hazard("slow-poison", "Ana", faces=[3])
    table.use("Ana", "medkit", [3, 4], "Ana")
    assert (table.hp("Ana"), table["Ana"].exposures) == (8, [])
    table.wait(23, "hour")
    assert not table.may("Ana", "use_item")
    table.wait(1, "hour")
    assert table.may("Ana", "use_item")


@pytest.mark.rule("fast.gear.emp")
def test_an_emp_disables_electronics_and_robots(table):
    table.hero("Ana", "emp"), table.npc("Bo", "laser-pistol"), table.creature("Battle Robot")
    table.use("Ana", "emp", [2], caught={"emp": table.ids("Bo", "Battle Robot")}, backlash=True)
    assert table.options("Bo", "attack", "weapon") == ["Unarmed"]
    assert table["Battle Robot"].is_helpless and not table.may("Ana", "use_item")
    table.wait(2, "round")
    assert table.options("Bo", "attack", "weapon")[0] == "Laser Pistol"


@pytest.mark.rule("fast.gear.echo-scrambler", "fast.gear.drone-swarm")
def test_a_scrambler_costs_two_dice_and_grounds_drones(table):
    table.hero("Ana", "echo-scrambler"), table.npc("Bo", "drone-swarm", tech=3)
    assert table.options("Ana", "use_item", "band", item=table["Ana"].items[0].id)[-1] == "Long"
    table.use("Ana", "echo-scrambler", band=2, caught={"2": table.ids("Bo")})
    table.task("Bo", "tech", [6, 1], against="easy")
    assert "6 v 1" in table.told
    assert table.options("Bo", "task", "gear", ability="awareness") == []


@pytest.mark.rule("fast.gear.hibernation-pod")
def test_hibernation_suspends_hunger_and_waking_takes_minutes(table):
    table.hero("Ana", "hibernation-pod")
    table.hazard("no-food", "Ana")
    table.use("Ana", "hibernation-pod", target="Ana")
    table.wait(5, "year")
    table.act("Ana", "end_effect", [4], effect=table["Ana"].effects[0].id)
    assert (table.hp("Ana"), table.effects("Ana")) == (6, {"Waking": 240})


@pytest.mark.rule("fast.gear.memory-scrambler")
def test_a_memory_scrambler_is_resisted_with_mind_or_a_cyborgs_tech(table):
    (
        table.hero("Ana", "memory-scrambler"),
        table.npc("Bo", tech=5),
        table.creature("Assimilation Drone"),
    )
    table.use("Ana", "memory-scrambler", [1, 1, 2, 2, 2, 5], "Bo")
    assert "Bo forgets the last 5 minutes" in table.told
    table.use("Ana", "memory-scrambler", [2] * 5 + [1] * 3, "Assimilation Drone")
    assert "Tech against Hard" in table.told and "remembers" in table.told


@pytest.mark.rule("fast.gear.memory-wafer")
def test_a_wafer_needs_a_slot_and_risks_harm_only_the_first_time(table):
    table.hero("Ana", "tech-wafer", "heavy-armor")
    with table.refused("neural jack"):
        table.use("Ana", "tech-wafer")
    table.act("Ana", "take_gear", gear="neural-jack")
    table.use("Ana", "tech-wafer", [1, 2])
    assert (table.hp("Ana"), table.dice("Ana", "tech")) == (4, 3)
    table.act("Ana", "wear", item=table.item("Ana", "tech-wafer"))
    assert table.dice("Ana", "tech") == 2
    table.use("Ana", "tech-wafer")


@pytest.mark.rule("fast.gear.psi-shield", "fast.power.mental-armor", "fast.power.psychic-attack")
def test_only_psychic_armor_stops_a_psychic_attack(table):
    table.open_sheets()
    table.hero("Ana", powers=["psychic-attack", "telepathy"])
    (
        table.npc("Bo", "heavy-armor"),
        table.npc("Cy", "psi-shield"),
        table.npc("Di", powers=["mental-armor"]),
    )
    for name, told in (("Bo", "2: 1 damage"), ("Cy", "Armor 6: no"), ("Di", "Armor 3: no")):
        table.attack("Ana", name, [6, 6, 1, 1], weapon="Psychic Attack")
        assert told in table.told
    assert table.armor("Cy") == table.armor("Di") == 0
    table.cast("Ana", "telepathy", [6, 6, 1, 1, 1, 2], "Cy")
    assert "12 v 3" in table.told


def test_homebrew_gear_powers_and_creatures_work_like_the_books(table):
    table.gm_does("invent_gear", name="Net gun", reach=2, dice=1, stuns=True, secret=False)
    table.gm_does("invent_power", name="Hex bolt", attacks=True)
    table.hero("Ana", *table.state.own_gear, powers=list(table.state.own_powers))
    table.dummy(body=0)
    assert table.options("Ana", "attack", "weapon") == ["Net gun", "Hex bolt", "Unarmed"]
    table.attack("Ana", "Dummy", [1, 1, 1, 2])
    assert table["Dummy"].is_helpless
    table.act("Dummy", "keep_entry")
    table.gm_does("add", entry="Dummy", hidden=False)
    assert (table.hp("Dummy 2"), table["Dummy 2"].abilities) == (50, table["Dummy"].abilities)
    assert "Dummy" not in table.table.view(table.seat("Ana")).entries
