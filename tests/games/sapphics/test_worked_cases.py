"""Fourteen moments of play, worked out from the book."""

import pytest


@pytest.mark.rule("sap.effect", "sap.effort", "sap.stress-gain", "sap.drive-consequence")
def test_1_a_split_roll_stresses_both_sides(table):
    table.set_feeling("Vesper", "Marisol", 6)
    table.face_off(aspects=["skills"])
    assert (table.pool("Marisol"), table.pool("Vesper")) == ([10, 8, 6, 4], [8, 6, 4])
    assert table.land([7, 3, 5, 2], [6, 4, 3], effort="stress") == ("Marisol", False, "Vesper")
    assert (table.stress("Marisol"), table.stress("Vesper")) == ({"alone": 6}, {"anxious": 6})
    assert table.drive("Marisol", "Vesper", "Top") == (1, 1, 0)


@pytest.mark.rule("sap.ties")
def test_2_a_tied_effect_goes_to_the_initiator_and_a_tied_effort_to_the_responder(table):
    result = table.contest("Marisol", "Vesper", faces=([6, 2, 2], [6, 4, 2]))
    assert (result.effect_winner, result.effort_winner) == ("Marisol", "Vesper")


@pytest.mark.rule("sap.resounding", "sap.ruling.stress-stack")
@pytest.mark.parametrize(("high", "resounding", "anxious"), [(9, True, 10), (8, False, 8)])
def test_3_a_lead_of_five_is_resounding_and_a_lead_of_four_is_not(table, high, resounding, anxious):
    result = table.contest(faces=([high, 4, 3], [4, 2, 1]), resounding="stress", effort="stress")
    assert result == ("Marisol", resounding, "Marisol")
    assert table.stress("Vesper") == {"anxious": anxious}
    assert table.drive("Marisol", "Vesper") == (0, 1)


@pytest.mark.rule("sap.resounding", "sap.effort")
def test_4_the_responder_can_resound_and_a_detail_earns_nobody_drive(table):
    result = table.contest(answer="spirit", faces=([3, 2, 2], [10, 5, 1]), resounding="stress")
    assert result == ("Vesper", True, "Marisol")
    assert (table.stress("Marisol"), table.stress("Vesper")) == ({"alone": 8}, {})
    assert table.drive("Marisol", "Vesper") == (1, 0)
    assert "A detail goes Marisol’s way." in table.story()


@pytest.mark.rule("sap.overwhelmed", "sap.overwhelmed-reevaluate", "sap.ruling.overwhelm")
def test_5_stress_past_d12_overwhelms_and_rewrites_the_rolled_relationship(table):
    table.correct("Marisol", stress__angry=10)
    table.contest(stat="strong", faces=([3, 2, 1], [6, 4, 3]), effort="stress")
    assert table.is_overwhelmed("Marisol")
    assert table.stress("Marisol") == {}
    with table.refused("Choose Vesper"):
        table.act("Marisol", "reevaluate_overwhelmed", toward=table.id("Wren"), statement="No")
    table.act("Marisol", "reevaluate_overwhelmed", statement="She scares me")
    assert table.feels("Marisol", "Vesper") == (8, "She scares me")
    assert table.drive("Marisol", "Top") == (1, 0)


@pytest.mark.rule("sap.drive.redirect", "sap.top-drive-roll", "sap.ruling.redirect")
def test_6_redirecting_moves_all_the_stress_and_averts_the_overwhelm(table):
    table.correct("Marisol", stress__angry=10, drive=1)
    table.face_off(stat="strong")
    table.land([3, 2, 1], [6, 4, 3], effort="stress")
    table.in_roll("Marisol", "redirect", track="afraid")
    assert table.stress("Marisol") == {"angry": 10, "afraid": 8}
    assert not table.is_overwhelmed("Marisol")
    assert table.drive("Marisol", "Top") == (1, 1)


@pytest.mark.rule("sap.drive.raise", "sap.drive.invoke", "sap.drive-invoked", "sap.top-drive-roll")
def test_7_two_raises_and_an_invocation_pay_the_target_twice_and_the_top_once(table):
    table.give_drive(Marisol=3)
    table.set_feeling("Marisol", "Vesper", 6)
    table.face_off(stat="smart")
    table.raises("Marisol", "stat", 6)
    table.raises("Marisol", "stat", 8)
    table.in_roll("Marisol", "invoke", aspect="insecurity")
    assert table.pool("Marisol") == [10, 8, 6, 4]
    assert table.land([9, 3, 3, 5], [6, 2, 2]) == ("Marisol", False, "Marisol")
    table.passes("Vesper")
    assert table.stress("Vesper") == {"anxious": 6}
    assert table.drive("Marisol", "Vesper", "Top") == (0, 2, 1)


@pytest.mark.rule("sap.pool-relationship", "sap.ties")
def test_8_acting_against_a_relationship_rolls_a_d4_in_its_place(table):
    table.face_off("Marisol", "Wren", "strong", true_to_it=False)
    assert table.pool("Marisol") == [8, 4, 4]
    assert table.land([5, 4, 1], [5, 3, 2]) == ("Marisol", False, "Wren")


@pytest.mark.rule("sap.help", "sap.help-side-effects", "sap.help-drive")
def test_9_resounding_support_eases_three_steps_and_the_effort_eases_the_supporter(table):
    table.correct("Vesper", stress__afraid=10)
    table.correct("Marisol", stress__angry=6)
    table.offer_support("Marisol", "Vesper", "afraid", aspects=["skills"])
    assert table.land([8, 5, 4], [3]) == ("Marisol", True, "Marisol")
    assert (table.stress("Vesper"), table.stress("Marisol")) == ({}, {})
    assert table.drive("Marisol", "Vesper") == (1, 0)


@pytest.mark.rule("sap.help", "sap.help-side-effects", "sap.help-drive", "sap.ruling.help-drive")
def test_10_failed_support_at_an_extra_cost_still_helps_and_costs_two_stress(table):
    table.correct("Vesper", stress__afraid=8)
    table.offer_support("Marisol", "Vesper", "afraid", aspects=["skills"])
    table.land([4, 2, 2], [6])
    assert (table.stress("Vesper"), table.stress("Marisol")) == ({"afraid": 6}, {"alone": 8})
    assert table.drive("Marisol") == (1,)


@pytest.mark.rule("sap.help", "sap.help-side-effects", "sap.ruling.one-die")
def test_11_the_track_s_one_die_is_both_its_effect_and_its_effort(table):
    table.correct("Vesper", stress__afraid=12)
    table.offer_support("Marisol", "Vesper", "afraid", aspects=["skills"])
    assert table.land([5, 5, 3], [5]) == ("Marisol", False, "Vesper")
    assert (table.stress("Vesper"), table.stress("Marisol")) == ({"afraid": 8}, {"alone": 6})
    assert table.drive("Marisol") == (1,)


@pytest.mark.rule("sap.progress", "sap.obstacle", "sap.ruling.extra-stress")
def test_12_a_medium_obstacle_falls_to_a_win_a_loss_and_a_resounding_win(table):
    table.act("The door", "add_progress")

    def attempt(own, door):
        table.face_off("Marisol", "The door", aspects=["skills"])
        assert table.pool("Marisol") == [10, 6]
        assert table.pool("The door") == [8, table["Marisol"].stress["alone"]]
        table.land(own, door, resounding="stress")
        (track,) = table["The door"].progress
        return f"d{4 + 2 * track.steps}", track.finished

    assert attempt([6, 3], [5, 2]) == ("d6", False)
    assert attempt([2, 2], [7, 1]) == ("d6", False)
    assert table.stress("Marisol") == {"alone": 8}
    assert attempt([8, 4], [3, 3]) == ("d10", True)


@pytest.mark.rule("sap.reevaluate-in-roll", "sap.reevaluate-trade", "sap.top-drive-reevaluate")
def test_13_re_evaluating_mid_roll_doubles_the_die_and_shrinks_the_borrowed_one(table):
    table.correct("Marisol", stats__smooth=6, stress__alone=12, drive=5)
    table.set_feeling("Vesper", "Marisol", 6)
    roll = table.face_off()
    assert table.pool("Vesper") == [12, 8, 6]
    trade = {"lower": table.id("Wren"), "lift": table.id("Vesper")}
    table.reevaluate("Marisol", "Vesper", roll, track="alone", **trade)
    assert (table.pool("Marisol"), table.pool("Vesper")) == ([10, 10, 6, 4], [8, 6, 4])
    assert table.land([2, 10, 7, 3], [5, 3, 4]) == ("Marisol", True, "Vesper")
    assert table.feels("Marisol", "Wren")[0] == 8
    assert table.drive("Marisol", "Top") == (0, 1)


@pytest.mark.rule("sap.table.npc", "sap.top-drive-start", "sap.ruling.npc-table")
def test_14_a_rolled_set_up_with_three_bottoms(new):
    for name in ("Marisol", "Vesper", "Wren"):
        new.build(name)
    for table, face in {"tone": 4, "setting": 2, "settlement": 5, "disruption": 3}.items():
        new.top("roll_world", [face], table=table)
    new.top("roll_npc", [5, 1, 8, 2])
    new.add_doll("Odile")
    world = ["Dramedy", "Forest", "Isolated bastion", "A seeker of veil beings"]
    assert list(new.state.world.values()) == world
    assert new["Odile"].description == "Muscular, Butch, Vengeful Mothperson"
    assert new.drive("Top") == (3,)
