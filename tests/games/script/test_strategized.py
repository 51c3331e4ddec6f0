import pytest


@pytest.fixture
def standoff(table):
    """Jessie and the Bandit are each one hit from falling, and have locked in attacks."""
    table.correct("Jessie", health=3)
    table.correct("Bandit", health=4)
    table.fight("strategized", "Jessie", "Bandit")
    table.locks_in("Jessie", "Bandit")
    table.locks_in("Bandit", "Jessie")
    return table


@pytest.mark.rule("script.strategized")
def test_plans_are_secret_until_everyone_has_locked_in_and_the_gm_reveals(table):
    def known_to(name):
        return {table.state.name(who) for who in table.table.view(table.seat(name)).fight.plans}

    table.fight("strategized")
    table.locks_in("Bandit", intent="burn the bridge")
    table.locks_in("Jessie", intent="cut the rope")
    assert table.waiting_for == ["Brannoch"]
    assert (known_to("Jessie"), known_to("Brannoch")) == ({"Jessie"}, set())
    with table.refused("Not everyone"):
        table.reveal()
    with table.refused("locking in a plan"):
        table.shoots([6, 5, 2])
    table.locks_in("Brannoch", "Bandit")
    table.locks_in("Jessie", intent="jump")
    heard = table.story(table.seat("Brannoch"))
    assert not any(secret in heard for secret in ("burn", "rope", "jump", "Planned"))
    table.reveal()
    assert known_to("Brannoch") == {"Jessie", "Brannoch", "Bandit"}
    assert (
        "Jessie means to jump. Brannoch attacks Bandit with Sledgehammer. Bandit means to burn"
    ) in table.story(table.seat("Brannoch"))
    with table.refused("revealed already"):
        table.locks_in("Jessie")


@pytest.mark.rule("script.strategized-simultaneous")
def test_the_felled_still_deal_their_damage(standoff):
    standoff.reveal()
    standoff.answers("Jessie", [6, 5, 2])
    assert standoff["Bandit"].health == 4
    standoff.answers("Bandit", [5, 2])
    assert (standoff["Jessie"].health, standoff["Bandit"].health) == (0, 0)
    assert standoff.state.fight.round == 2


@pytest.mark.rule("script.strategized-tiers")
@pytest.mark.parametrize("flags", [{"advantaged": ["Jessie"]}, {"disadvantaged": ["Bandit"]}])
def test_a_kill_in_an_earlier_tier_stops_the_blow(standoff, flags):
    standoff.reveal(**flags)
    assert standoff.rolling == ["Jessie"]
    standoff.answers("Jessie", [6, 5, 2])
    assert (standoff.rolling, standoff["Jessie"].health, standoff["Bandit"].health) == ([], 3, 0)


def test_going_on_without_the_players_leaves_the_reveal_to_the_gm(table):
    table.fight("strategized")
    table.play(table.gm, "close", window=table.window.id)
    assert (table.waiting_for, table.state.fight.round) == (["the GM"], 1)


def test_advantage_and_disadvantage_cancel(standoff):
    standoff.reveal(advantaged=["Jessie"], disadvantaged=["Jessie"])
    assert standoff.rolling == ["Jessie", "Bandit"]


def test_a_stun_from_the_same_tier_costs_the_next_round_and_no_more(standoff):
    standoff.switch_on("crit-condition")
    standoff.correct("Jessie", health=13)
    standoff.correct("Bandit", health=20)
    standoff.reveal()
    standoff.answers("Bandit", [5, 5])
    standoff.play(standoff.gm, "inflict", roll=standoff.roll_of("Bandit").id, kind="stunned")
    standoff.answers("Jessie", [6, 5, 2])
    assert standoff.waiting_for == ["the GM"]
    standoff.locks_in("Bandit")
    standoff.reveal()
    assert (standoff.state.fight.round, standoff.waiting_for) == (3, ["Jessie"])


def test_simultaneous_blows_in_a_duel_are_netted_before_anyone_wins(standoff):
    standoff.duel()
    standoff.reveal()
    standoff.answers("Jessie", [6, 5, 2])
    standoff.answers("Bandit", [5, 2])
    assert [duel.marker for duel in standoff.state.duels.values()] == [1]


@pytest.mark.parametrize("ending", ["call_off", "end_fight"])
def test_a_hit_still_lands_when_the_rest_of_the_tier_is_dropped(standoff, ending):
    standoff.reveal()
    standoff.answers("Jessie", [6, 5, 2])
    standoff.table.submit(standoff.gm, standoff.offers(standoff.gm, ending)[0].payload)
    assert (standoff["Bandit"].health, standoff.rolling) == (0, [])


def test_an_exhausted_character_can_only_plan_a_breather(table):
    table.correct("Jessie", focus=0)
    table.fight("strategized", "Jessie", "Bandit")
    with table.refused("Choose Take a breather"):
        table.locks_in("Jessie", "Bandit")
    table.locks_in("Jessie", action="breather")
    table.reveal()
    assert table["Jessie"].focus == 11


@pytest.mark.rule("script.strategized-movement")
def test_the_direction_is_committed_and_the_distance_chosen_after_the_reveal(table):
    table.set_up(speed=6)
    table.fight("strategized", "Jessie", "Bandit")
    table.locks_in("Jessie", way="away", landmark="Bandit")
    table.reveal()
    with table.refused("from 0 to 6"):
        table.act("Jessie", "go_distance", fight=table.state.fight.id, inches=7)
    table.act("Jessie", "go_distance", fight=table.state.fight.id, inches=2)
    assert "Jessie moves 2 inches away from Bandit." in table.story()


def test_without_a_speed_nobody_is_asked_how_far(table):
    table.fight("strategized", "Jessie", "Bandit")
    table.locks_in("Jessie", way="toward", landmark="the door")
    table.reveal()
    assert ("Jessie moves toward the door." in table.story(), table.state.fight.round) == (True, 2)


@pytest.mark.rule("script.optional.movement-order")
@pytest.mark.parametrize("ordered", [True, False])
def test_by_house_rule_dashers_move_first_and_dodgers_last(table, ordered):
    table.set_up(speed=6)
    if ordered:
        table.switch_on("movement-order")
    table.fight("strategized")
    for name, pace in (("Jessie", "dodge"), ("Brannoch", "move"), ("Bandit", "dash")):
        table.locks_in(name, way="toward", **({"pace": pace} if ordered else {}))
    table.reveal()
    if not ordered:
        assert table.waiting_for == ["Jessie", "Brannoch", "Bandit"]
    for name in ("Bandit", "Brannoch", "Jessie") if ordered else ():
        assert table.waiting_for == [name]
        table.act(name, "go_distance", fight=table.state.fight.id)


@pytest.mark.rule("script.condition.pinned")
def test_pinned_stops_one_turns_movement_and_not_the_attack(table):
    table.set_up(speed=6)
    table.fight("strategized", "Jessie", "Bandit")
    table.locks_in("Jessie", "Bandit", way="toward")
    table.gm_does("give_condition", "Jessie", kind="pinned")
    with table.refused("does not ask for 'way'"):
        table.locks_in("Jessie", way="toward")
    table.reveal()
    assert "Jessie is Pinned, and stays put." in table.story()
    table.answers("Jessie", [6, 5, 2])
    assert (table["Bandit"].health, table["Jessie"].pinned) == (16, False)


@pytest.mark.rule("script.optional.mixed-intuit")
def test_mixed_intuit_plays_a_strategized_fight_in_turns(table):
    table.switch_on("mixed-intuit")
    table.fight("strategized", aggressor=table.id("Jessie"))
    table.shoots([6, 5, 2])
    assert (table["Bandit"].health, table.offers(table.gm, "lock_in")) == (16, [])


def test_a_finished_round_leaves_a_recap_in_place_of_its_last_roll(standoff):
    standoff.reveal(advantaged=["Jessie"])
    standoff.answers("Jessie", [6, 5, 2])
    assert standoff.state.last_roll is None
    assert standoff.state.fight.recap == [
        "Jessie attacks Bandit: hit.",
        "Bandit takes 4 and is down.",
    ]


@pytest.fixture
def volley(table):
    """Three enemies have thrown at Jessie together: a hit, a near miss and a wide one."""
    for name, damage in (("Brute", 3), ("Imp", 1)):
        table.play(table.gm, "add_enemy", name=name, damage=damage)
    table.fight("strategized", "Jessie", "Bandit", "Brute", "Imp")
    table.locks_in("Jessie", "Bandit")
    for name in ("Bandit", "Brute", "Imp"):
        table.locks_in(name, "Jessie")
    table.reveal()
    table.play(table.gm, "throw_for_enemies", [5, 2, 3, 2, 3, 2])
    return table


def test_one_move_rolls_for_every_enemy_and_pushes_where_damage_is_left(volley):
    assert volley.rolling == ["Jessie"]
    assert [blow.damage for blow in volley.state.fight.blows] == [3, 2]
    assert volley.offers(volley.gm, "throw_for_enemies") == []


def test_any_of_the_enemies_rolls_can_be_overruled(volley):
    undo, head = volley.table.undo, volley.table.head
    offer = undo.overrulings(volley.gm, head)[-1]
    bandit = offer.asks[0].values[0]
    undo.overrule(volley.gm, head, {**offer.payload, "instead": bandit, "outcome": "failure"})
    assert [blow.damage for blow in volley.state.fight.blows] == [2]
