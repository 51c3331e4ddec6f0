import pytest

from tableside.games.script import page, stage
from tableside.games.script.game import GAME
from tableside.web.art.icons import icon
from tableside.web.site import Connection
from tableside.web.table.page import Page
from tests.games.script.support import Script
from tests.support.adventures import start

ON_STAGE = GAME.on_stage


@pytest.fixture
def bridge():
    return Script.at_the_bridge()


def aimed(table, seat, at):
    view, offers = table.table.view(seat), table.table.offers(seat)
    return ON_STAGE.aimed(view, offers, table.id(at), seat.characters)


def drawn(table, seat):
    (procedure,) = ON_STAGE.procedures(table.table.view(seat), seat.characters)
    return procedure


def test_a_face_offers_an_attack_with_each_weapon_and_shows_its_harm(bridge):
    jessie = bridge.seat("Jessie")
    gun, fists = aimed(bridge, jessie, "Bandit")
    assert (gun.label, fists.label) == ("Jessie attacks with Gun", "Jessie attacks unarmed")
    assert bridge.table.offers(jessie).odds(gun.payload)
    bridge.play(jessie, "attack", [5, 6, 2], **gun.subject)
    bridge.settle()
    assert ON_STAGE.status(bridge.state, bridge.id("Bandit")) == ("Grazed", 16 / 20, False)
    bridge.gm_does("hurt", "Bandit", damage=16)
    assert ON_STAGE.status(bridge.state, bridge.id("Bandit")) == ("Down", 0, True)


def test_a_tap_on_a_face_passes_the_popcorn_turn(bridge):
    bridge.fight("popcorn")
    jessie = bridge.seat("Jessie")
    (passing,) = (it for it in aimed(bridge, jessie, "Bandit") if it.move == "name_next")
    bridge.play(jessie, "name_next", **passing.subject)
    fight = drawn(bridge, jessie)
    assert [len(lane.whos) for lane in fight.lanes] == [2, 1]
    assert (fight.turn, fight.notes[bridge.id("Jessie")]) == ([bridge.id("Bandit")], "Acted")
    assert [it.move for it in aimed(bridge, bridge.gm, "Jessie")[:2]] == ["attack", "enemy_attacks"]


def test_a_plan_shows_under_a_face_only_to_its_maker_until_the_reveal(bridge):
    bridge.fight("strategized", "Jessie", "Bandit")
    jessie, who, foe = bridge.seat("Jessie"), bridge.id("Jessie"), bridge.id("Bandit")
    plan = aimed(bridge, jessie, "Bandit")[0]
    bridge.play(jessie, plan.move, **plan.subject)
    bridge.locks_in("Bandit", "Jessie")
    assert drawn(bridge, jessie).notes[who] == "attacks Bandit with Gun"
    assert "attacks" not in drawn(bridge, jessie).notes[foe]
    assert drawn(bridge, bridge.gm).notes == {who: "Ready", foe: "attacks Jessie"}
    bridge.reveal()
    assert drawn(bridge, jessie).notes[foe] == "attacks Jessie"


def test_a_duel_shows_the_lead_and_whose_go_it_is(bridge):
    bridge.duel(length=5)
    bridge.attacks("Jessie", "Bandit", [5, 6, 2], "Gun")
    bridge.settle()
    duel = drawn(bridge, bridge.gm)
    assert [lane.progress for lane in duel.lanes] == [(0, 6), (4, 6)]
    assert duel.turn == [bridge.id("Bandit")]
    assert "The duel moves 4 toward Jessie. Jessie leads by 4." in bridge.story()


def test_an_enemy_named_as_a_beast_has_an_emblem(bridge):
    bridge.play(bridge.gm, "add_enemy", name="Grey Wolf 2")
    assert [ON_STAGE.emblem(bridge[name]) for name in ("Grey Wolf 2", "Bandit")] == ["dog", ""]
    assert all("<svg" in icon(name) for name in stage.EMBLEMS.values())


def test_the_cast_list_keeps_the_fighters_whose_numbers_the_stage_leaves_out(bridge):
    bridge.fight("popcorn")
    assert page.cast_lists(bridge.state, [bridge["Jessie"]]) == {
        "The party": [bridge["Brannoch"]],
        "Enemies and NPCs": [bridge["Bandit"]],
    }


@pytest.mark.parametrize(("length", "lead"), [(3, 4), (5, 6)])
def test_a_duels_first_card_says_what_wins_it_before_the_attack(served, length, lead):
    me = start(served, game="script", no_gm=True)
    table = me.live.table
    with me.live.changing():
        table.submit(table.gm, {"move": "add_enemy", "name": "Bandit"})
    card = me.live.game.ready_made[0]
    me.move(card.payload["move"], **card.payload)
    bandit, hero = me.live.table.state.characters
    with me.live.changing():
        table.submit(
            table.gm, {"move": "start_duel", "first": hero, "second": bandit, "length": length}
        )
    duel = me.browser().get(f"/t/{me.table}").text.partition('aria-label="Duel"')[2]
    assert duel.index(f"The first to lead by {lead} damage wins.") < duel.index("Attack")


@pytest.mark.parametrize("no_gm", [True, False])
def test_a_decided_fight_does_not_ask_who_goes_next(served, bridge, monkeypatch, no_gm):
    live = start(served, game="script", adventure="winter-goes-north").live
    live.table, seat = bridge.table, bridge.seat("Jessie")
    bridge.fight("popcorn", "Jessie", "Bandit")
    bridge.gm_does("hurt", "Bandit", damage=19)
    bridge.shoots([5, 6, 4])
    bridge.settle()
    drawn = Page(Connection(live, seat, [seat], ""), "http://localhost", {})
    monkeypatch.setattr(Page, "has_no_gm", no_gm)
    card, _, folded = drawn.render("game/fight.html").partition("Go on with the round anyway")
    assert "the fight is decided" in card and "Who " not in card
    assert ("Who opens round 2?" in folded) != no_gm
