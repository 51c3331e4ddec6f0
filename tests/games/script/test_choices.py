"""What a player decides each round; cover, and whose side an NPC is on."""

import pytest

from tableside.games.script import page
from tableside.games.script.bots.adventures import Adventures
from tableside.games.script.game import GAME
from tableside.games.script.moves.roll.start import CallCheck
from tableside.plugin import Refused
from tests.games.script.support import Script


@pytest.fixture
def bridge():
    table = Script.at_the_bridge()
    table.play(table.gm, "add_enemy", name="Scout", health=9)
    return table


def strikes(table):
    move = {"move": "strike", "who": table.id("Jessie"), "weapon": table.key("Jessie", "Gun")}
    asks = table.table.offers(table.seat("Jessie")).preview(move).offer.asks
    return {it.label: it.hint for it in asks[-1].options}


def test_a_turn_shows_the_odds_against_each_foe_and_then_offers_the_same_again(bridge):
    bridge.fight("popcorn", "Jessie", "Bandit", "Scout")
    assert strikes(bridge)["Attack Scout"] == "4v1 · 74% to hit for 4, >99% if you push"
    gun, scout = bridge.key("Jessie", "Gun"), bridge.id("Scout")
    bridge.act("Jessie", "strike", [5, 6, 2], weapon=gun, target=scout, intent="fan the hammer")
    bridge.settle()
    assert bridge["Scout"].health == 5
    assert GAME.attempt(bridge.state, bridge.roll.id).intent == "fan the hammer"
    for name, then in (("Jessie", "Bandit"), ("Bandit", "Scout"), ("Scout", "Jessie")):
        bridge.names_next(name, then)
    assert list(strikes(bridge)) == ["Attack Scout again", "Attack Bandit"]


def test_a_duellist_is_offered_only_the_rival(bridge):
    bridge.duel()
    assert list(strikes(bridge)) == ["Attack Bandit"]


def test_cover_adds_one_to_the_difficulty_until_the_fight_ends(bridge):
    bridge.fight("popcorn", covered=[bridge.id("Bandit")])
    assert strikes(bridge)["Attack Bandit"].startswith("5v2")
    bridge.shoots([4, 3, 5])
    assert not bridge.settle().complete
    bridge.play(bridge.gm, "end_fight", fight=bridge.state.fight.id)
    bridge.shoots([4, 3, 5])
    assert bridge.settle().complete


def test_taking_cover_is_a_players_action_and_is_free_from_the_gm(bridge):
    bridge.fight("popcorn")
    with pytest.raises(Refused, match="not Brannoch’s turn"):
        bridge.act("Brannoch", "take_cover", on=True)
    bridge.gm_does("take_cover", "Jessie", on=True)
    bridge.act("Jessie", "take_cover", on=False)
    bridge.act("Jessie", "take_cover", on=True)
    with pytest.raises(Refused, match="has acted"):
        bridge.shoots([6, 6, 6])


def test_planned_cover_meets_that_rounds_attacks_and_a_move_gives_it_up(bridge):
    bridge.fight("strategized", "Jessie", "Bandit")
    for plan, health in (({"action": "cover"}, 13), ({"way": "away"}, 10)):
        bridge.locks_in("Jessie", **plan)
        bridge.locks_in("Bandit", "Jessie")
        bridge.reveal()
        bridge.answers("Bandit", [4, 2])
        for roll in list(bridge.state.rolls.values()):  # nobody pushes
            bridge.play(bridge.gm, "close", window=roll.stage.id)
        assert bridge["Jessie"].health == health


def test_an_npc_on_the_partys_side_fights_the_enemies(bridge):
    scout, bandit = bridge.id("Scout"), bridge.id("Bandit")
    bridge.fight("strategized", "Jessie", "Bandit", "Scout", allies=[scout])
    (drawn,) = GAME.on_stage.procedures(bridge.table.view(bridge.seat("Jessie")), [])
    assert [lane.whos for lane in drawn.lanes] == [[bridge.id("Jessie"), scout], [bandit]]
    bridge.play(bridge.gm, "plan_enemies", fight=bridge.state.fight.id)
    assert bridge.state.fight.plans[scout].target == bandit
    bridge.gm_does("hurt", "Bandit", damage=20)
    assert bridge.state.sides_standing == {False}


def test_a_face_has_cover_sides_and_copies_for_the_gm(bridge):
    offers = bridge.table.offers(bridge.gm)
    aimed = {
        it.move: it for it in GAME.on_stage.aimed(bridge.state, offers, bridge.id("Scout"), [])
    }
    assert {"take_cover", "copy_foe", "keep_foe"} <= set(aimed)
    bridge.play(bridge.gm, "change_side", **aimed["change_side"].subject)
    bridge.fight("popcorn", "Jessie", "Bandit", "Scout")
    assert list(strikes(bridge)) == ["Attack Bandit"]


def test_each_of_several_enemies_attacks_has_its_own_card_in_the_story(bridge):
    bandit = bridge.id("Bandit")
    bridge.fight("popcorn", "Jessie", "Bandit", "Scout", aggressor=bandit)
    fields = {"fight": bridge.state.fight.id, "round": 1, "who": bandit, "target": ""}
    bridge.play(bridge.gm, "enemy_attacks", [5, 2, 5, 2], **fields)
    rolls = [it.roll for it in bridge.table.journal.latest(1)[0].lines if it.kind == "roll"]
    assert [it.title for it in rolls] == ["Bandit attacks Jessie", "Scout attacks Jessie"]


def test_a_push_that_its_pool_cannot_finish_says_how_far_short_it_stops(bridge):
    bridge["Jessie"].focus = 2
    bridge.throws("6v1", [3, 4])
    offers = bridge.table.offers(bridge.seat("Jessie")).all("push_die", purse="focus")
    assert [it.label for it in offers] == ["Push to 5, 1 short", "Push to 6"]


@pytest.mark.parametrize(
    ("weapon", "skills", "picked"),
    [
        ("Sabre", {"brawl": 1, "gunplay": 3}, "brawl"),
        ("Boot pistol", {"brawl": 3, "gunplay": 1}, "gunplay"),
        ("Simple Weapon", {"brawl": 1, "gunplay": 3}, "gunplay"),
        ("Ice axe", {"gunplay": 3}, ""),
    ],
)
@pytest.mark.parametrize("move", ["strike", "attack"])
def test_a_first_attack_starts_with_a_skill_that_fits_the_weapon(move, weapon, skills, picked):
    table = Script.at_the_bridge()
    table.build("Ilse", weapon=weapon, skills=skills)
    table.play(table.gm, "start_duel", first=table.id("Ilse"), second=table.id("Bandit"))
    (offer,) = table.offers(table.seat("Ilse"), move, weapon=table.key("Ilse", weapon))
    skill = next(ask for ask in offer.asks if ask.name == "skill")
    assert (skill.default, skill.rare) == (picked, False)
    assert not picked or skill.options[1].value == picked


def test_an_attack_that_cannot_hit_is_offered_only_a_plain_miss(bridge):
    bridge.duel()
    bridge.shoots([1, 4, 1])
    bridge.let_ones_stand()
    assert not page.worth_pushing(bridge.state, bridge.roll)
    (offer,) = bridge.offers(bridge.seat("Jessie"), "take_push")
    assert (offer.label, offer.warning) == ("Make it a plain miss", "")
    assert offer.hint.startswith("No push can make this a hit.")
    bridge.on_roll("take_push", aim="partial")
    assert not (bridge.roll.verdict.critical_failure or bridge.roll.verdict.complete)
    assert bridge["Jessie"].focus == 9  # the Gun’s 4 damage paid the rest


@pytest.mark.parametrize(("focus", "dice"), [(2, {1}), (3, {0, 1})])
def test_a_die_is_put_forward_only_if_raising_it_could_better_the_result(bridge, focus, dice):
    bridge["Jessie"].focus, bridge["Jessie"].health = focus, 1
    bridge.throws("6v1", [2, 4])
    assert page.worth_pushing(bridge.state, bridge.roll) == dice


def test_someone_healed_from_nothing_comes_round(bridge):
    bridge.gm_does("hurt", "Jessie", damage=13)
    bridge.gm_does("heal", "Jessie", health=1)
    assert "Jessie comes round, with 1 health." in bridge.story()
    bridge.gm_does("heal", "Jessie", health=2)
    assert "Jessie regains 2 health, to 3." in bridge.story()


def test_a_choice_that_needs_another_die_counts_the_scenes_own(bridge):
    bridge.play(bridge.gm, "add_feature", name="Tunnels", die=12)
    call = CallCheck(check="4v2", attribute="reflex", skill="lore", rollers=[bridge.id("Jessie")])
    # A d8 and a d12 both reach 4 in 45 throws of 96.
    assert "With Tunnels, if it fits: 47%" in Adventures().outlook(bridge.state, call).hopeless
