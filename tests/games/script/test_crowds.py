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
