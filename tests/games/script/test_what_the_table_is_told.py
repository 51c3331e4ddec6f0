"""Real dice, hidden drafts, forecasts, and entries that only the GM can give an effect."""

import pytest

from tableside.games.script.bots.encounters import Duel, Fight
from tableside.games.script.model.catalogue import CATALOGUE


@pytest.mark.parametrize("real", [True, False])
def test_real_dice_stay_marked_through_a_push_and_in_a_crisis(table, real):
    def throws(faces, **move):
        seat, move = table.seat("Jessie"), {"who": table.id("Jessie"), **move}
        if real:
            return table.table.submit(seat, move, faces=faces)
        return table.play(seat, move.pop("move"), faces, **move)

    entries = [throws([3], move="roll_attribute", attribute="reflex")]
    entries.append(table.on_roll("take_push", aim="cheapest"))
    table.gm_does("call_crisis", "Jessie")
    entries.append(throws([12], move="roll_crisis"))
    assert [line.by_hand for it in entries for line in it.lines if line.dice] == [real] * 3


def test_players_learn_nothing_of_a_hidden_enemy(table):
    table.play(table.gm, "start_scene", title="The bridge")
    before = table.story(table.seat("Jessie"))
    entries = [
        table.play(table.gm, "add_enemy", name="Lich", hidden=True),
        table.play(table.gm, "add_foe", scene="", name="Wolf ×2"),
        table.play(table.gm, "correct", subject=table.id("Lich"), values={"immortal": True}),
    ]
    for move in ("hurt", "give_condition"):
        with table.refused("."):
            table.gm_does(move, "Lich")
    assert all(entry.secret for entry in entries)
    assert table.story(table.seat("Jessie")) == before


@pytest.mark.parametrize("encounter", [Fight, Duel])
def test_a_forecast_preselects_nobody_who_is_down(table, encounter):
    table.play(table.gm, "add_enemy", name="Wolf")
    for name in ("Jessie", "Bandit"):
        table.correct(name, health=0)
    party, foes, *_ = encounter().offer(table.state, table.gm).asks
    expected = [table.id("Brannoch"), table.id("Wolf")]
    assert [party.preselected, foes.preselected] in (expected, [[who] for who in expected])


@pytest.mark.parametrize("speed", [0, 6])
def test_each_perk_changes_speed_or_is_left_to_the_gm(table, speed):
    table.set_up(speed=speed)
    for perk in range(len(CATALOGUE.perks)):
        before = table.state.top_speed(table.id("Jessie"))
        (line,) = table.gm_does("grant_perk", "Jessie", perk=perk).lines
        faster = table.state.top_speed(table.id("Jessie")) > before
        assert faster != ("The GM narrates" in line.text)


def test_each_errand_in_town_is_left_to_the_gm(table):
    table.play(table.gm, "enter_town", name="Cinder")
    for errand in CATALOGUE.town:
        assert "The GM narrates" in table.act("Jessie", "visit", errand=errand).lines[0].text
