"""The GM runs several enemies in about as many taps as one."""

import pytest


@pytest.fixture
def pack(table):
    table.play(table.gm, "add_enemy", name="Wolf", count=3)
    table.fight("strategized", "Jessie", "Brannoch", "Wolf 1", "Wolf 2", "Wolf 3")
    return table


def plan(table, **fields):
    table.play(table.gm, "plan_enemies", fight=table.state.fight.id, **fields)
    name = table.state.name
    return {name(who): name(it.target) for who, it in table.state.fight.plans.items()}


def test_several_enemies_are_numbered_on_from_the_last_and_hurt_apart(table):
    for _ in range(2):
        table.play(table.gm, "add_enemy", name="Wolf", count=2, health=5)
    table.correct("Wolf 1", health=1)
    assert [table[f"Wolf {number}"].health for number in (1, 2, 3, 4)] == [1, 5, 5, 5]
    assert "Wolf 3 and Wolf 4 join the story." in table.story()


def test_one_move_spreads_the_enemies_over_the_party_in_secret(pack):
    assert plan(pack) == {"Wolf 1": "Jessie", "Wolf 2": "Brannoch", "Wolf 3": "Jessie"}
    assert not pack.table.view(pack.seat("Jessie")).fight.plans
    assert "Planned" not in pack.story(pack.seat("Jessie"))
    with pack.refused("No enemy is left"):
        plan(pack)


def test_it_keeps_a_plan_already_made_and_leaves_out_the_fallen(pack):
    pack.locks_in("Wolf 1", "Jessie")
    pack.correct("Wolf 2", health=0)
    assert plan(pack, target=pack.id("Brannoch")) == {"Wolf 1": "Jessie", "Wolf 3": "Brannoch"}


def test_two_blows_fell_someone_once(pack):
    pack.correct("Jessie", health=1)
    pack.correct("Wolf 3", health=0)
    plan(pack, target=pack.id("Jessie"))
    pack.locks_in("Jessie")
    pack.locks_in("Brannoch")
    pack.reveal()
    pack.answers("Wolf 1", [5, 6])
    pack.answers("Wolf 2", [5, 6])
    assert "Jessie takes 2 and is down. Jessie is down already." in pack.story()


def test_a_second_of_a_name_is_numbered_but_hidden_ones_are_not_counted_in_public(new):
    new.play(new.gm, "add_foe", scene="", name="Thug ×3")
    for _ in range(2):
        new.play(new.gm, "add_foe", scene="", name="Thug", hidden=False)
    assert [each.name for each in new.state.cast] == ["Thug", "Thug 2"]


def a_round_goes_by(table):
    table.reveal()
    for roll in list(table.state.rolls):
        table.play(table.gm, "call_off", roll=roll)


def test_a_plan_is_preselected_next_round_until_its_target_falls(pack):
    pack.locks_in("Jessie", "Wolf 2", weapon="", way="away", landmark="the den")
    pack.locks_in("Brannoch", "Wolf 3")
    before = pack.state.fight.plans[pack.id("Jessie")]
    a_round_goes_by(pack)
    pack.correct("Wolf 3", health=0)
    for name in ("Jessie", "Brannoch"):
        pack.act(name, "lock_in", fight=pack.state.fight.id)
    assert pack.state.fight.plans[pack.id("Jessie")] == before
    assert pack.state.fight.plans[pack.id("Brannoch")].target == pack.id("Wolf 1")


def test_a_plan_being_changed_is_preselected_for_its_player_and_not_for_the_gm(pack):
    pack.locks_in("Jessie", "Wolf 2")
    form = {"move": "lock_in", "fight": pack.state.fight.id, "who": pack.id("Jessie")}
    targets = [
        pack.table.offers(it).preview(form).move.target for it in (pack.seat("Jessie"), pack.gm)
    ]
    assert targets == [pack.id("Wolf 2"), pack.id("Wolf 1")]


def test_the_enemies_can_do_as_last_round_unless_their_target_is_down(pack):
    pack.locks_in("Wolf 1", "Brannoch")
    plan(pack, target=pack.id("Jessie"))
    for down, expected in [(False, "Jessie"), (True, "Brannoch")]:
        pack.locks_in("Jessie")
        pack.locks_in("Brannoch")
        a_round_goes_by(pack)
        if down:
            pack.correct("Jessie", health=0)
        assert plan(pack, target="again") == {
            "Wolf 1": "Brannoch",
            "Wolf 2": expected,
            "Wolf 3": expected,
        }


@pytest.fixture
def ambush(table):
    table.play(table.gm, "add_enemy", name="Wolf", count=3)
    table.fight("popcorn", "Wolf 1", "Wolf 2", "Wolf 3", "Jessie", "Brannoch")
    return table


def strike(table, faces, target=""):
    (offer,) = table.offers(table.gm, "enemy_attacks")
    table.play(
        table.gm, "enemy_attacks", faces, **offer.subject, target=target and table.id(target)
    )
    return {table.state.name(who): deed for who, deed in table.state.fight.deeds.items()}


def test_an_enemys_attack_is_one_move_and_pushes_by_itself(ambush):
    assert strike(ambush, [3, 2], "Jessie") == {"Wolf 1": "Hit Jessie for 1"}
    assert (ambush["Jessie"].health, ambush.waiting_for) == (12, ["Wolf 1"])
    assert not ambush.offers(ambush.gm, "enemy_attacks")


def test_one_move_takes_every_enemys_turn_and_the_last_names_who_is_next(ambush):
    ambush.gm_does("give_condition", "Wolf 2", kind="stunned")
    assert strike(ambush, [5, 2, 1, 2]) == {"Wolf 1": "Hit Jessie for 2", "Wolf 3": "Missed Jessie"}
    assert (ambush.waiting_for, ambush["Wolf 2"].stunned) == (["Wolf 3"], False)


def test_enemies_in_turn_leave_alone_someone_whom_an_earlier_one_felled(ambush):
    ambush.correct("Jessie", health=2)
    assert strike(ambush, [5, 2, 5, 6, 5, 6])["Wolf 3"] == "Hit Brannoch for 2"


@pytest.mark.parametrize(("answers", "retired"), [({}, ["Wolf 1"]), ({"retire_fallen": False}, [])])
def test_fallen_enemies_retire_with_the_fight_but_no_hero_or_immortal(pack, answers, retired):
    pack.correct("Wolf 2", immortal=True)
    for name in ("Wolf 1", "Wolf 2", "Jessie"):
        pack.correct(name, health=0)
    pack.play(pack.gm, "end_fight", fight=pack.state.fight.id, **answers)
    assert [each.name for each in pack.state.characters.values() if each.retired] == retired


@pytest.mark.parametrize(("count", "label"), [(2, "Both"), (3, "All 3")])
def test_the_one_tap_attack_counts_the_enemies(table, count, label):
    table.play(table.gm, "add_enemy", name="Wolf", count=count)
    wolves = [f"Wolf {number + 1}" for number in range(count)]
    table.fight("popcorn", "Jessie", *wolves, aggressor=table.id("Wolf 1"))
    (offer,) = table.offers(table.gm, "enemy_attacks")
    assert offer.asks[0].options[-1].label == f"{label} enemies attack"
