"""Resting, and supporting a friend."""

import pytest


@pytest.fixture(autouse=True)
def vesper_is_afraid(table):
    table.correct("Vesper", stress__afraid=12)


@pytest.mark.rule("sap.rest", "sap.ruling.rest")
def test_each_rest_eases_one_track_one_step_and_the_top_can_undo_it(table):
    table.correct("Vesper", stress__angry=6)
    allowed = table.act("Vesper", "rest", track="afraid")
    table.act("Vesper", "rest", track="afraid")
    assert table.stress("Vesper") == {"afraid": 8, "angry": 6}
    table.table.undo.rewind(table.gm, allowed.number)
    assert table.stress("Vesper") == {"afraid": 10, "angry": 6}


@pytest.mark.rule("sap.ruling.rest")
def test_by_house_rule_each_character_rests_once_a_scene(table):
    table.switch_on("rest-once")
    table.correct("Wren", stress__angry=6)
    table.act("Vesper", "rest")
    table.act("Wren", "rest")
    with table.refused("One rest a scene"):
        table.act("Vesper", "rest")
    table.open_scene("Morning", "Vesper")
    table.act("Vesper", "rest")
    assert (table.stress("Vesper"), table.stress("Wren")) == ({"afraid": 8}, {})


@pytest.mark.rule("sap.help", "sap.ruling.help-result", "sap.ruling.help-effort", "sap.help-drive")
@pytest.mark.parametrize(
    ("own", "track", "afraid", "alone"),
    [
        ([9, 5], 4, 6, 4),  # Resounding, and the Effort
        ([9, 4], 4, 6, 8),  # Resounding, with the Effort tied
        ([8, 5], 4, 8, 4),
        ([8, 1], 4, 8, 8),
        ([3, 1], 4, 10, 10),
        ([3, 1], 12, 10, 10),  # the track leads by 5 or more, and still costs only 2
    ],
)
def test_support_eases_three_two_or_one_and_moves_the_supporter_s_own_stress(
    table, own, track, afraid, alone
):
    table.correct("Marisol", stress__alone=6)
    table.offer_support("Marisol", "Vesper", "afraid")
    table.land(own, [track])
    assert (table["Vesper"].stress["afraid"], table["Marisol"].stress["alone"]) == (afraid, alone)
    assert table.drive("Marisol", "Vesper", "Top") == (1, 0, 0)


@pytest.mark.rule("sap.ruling.help-result")
def test_support_stops_at_d4(table):
    table.correct("Vesper", stress__afraid=6)
    table.offer_support("Marisol", "Vesper", "afraid")
    table.land([9, 5], [1])
    assert table["Vesper"].stress["afraid"] == 4


@pytest.mark.rule("sap.help-side-effects", "sap.ruling.help-effort")
def test_a_supporter_who_wins_the_effort_picks_which_track_to_ease(table):
    table.correct("Marisol", stress__angry=10, stress__anxious=6)
    table.offer_support("Marisol", "Vesper", "afraid")
    table.land([6, 5], [4])
    table.in_roll("Marisol", "ease", track="anxious")
    assert table.stress("Marisol") == {"angry": 10}


@pytest.mark.rule("sap.ruling.help-pools")
def test_the_track_rolls_alone_or_by_house_rule_with_the_supporter_s_stress(table):
    table.correct("Marisol", stress__alone=6)
    table.offer_support("Marisol", "Vesper", "afraid", aspects=["goals"])
    assert (table.pool("Marisol"), table.pool("Vesper")) == ([10, 8, 4], [12])
    table.switch_on("support-weighs")
    assert (table.pool("Marisol"), table.pool("Vesper")) == ([10, 8, 4], [12, 6])


@pytest.mark.rule("sap.ruling.help-effort")
def test_the_supporter_s_relief_comes_after_their_stress_lands(table):
    table.switch_on("support-weighs")
    table.offer_support("Marisol", "Vesper", "afraid")
    assert table.land([3, 3], [9, 1]) == ("Vesper", True, "Marisol")
    assert table.stress("Marisol") == {}


@pytest.mark.rule("sap.ruling.help-pools")
def test_nobody_supports_themselves_or_invokes_the_friend_they_are_helping(table):
    with table.refused("needs someone else"):
        table.offer_support("Vesper", "Vesper", "afraid")
    table.give_drive(Marisol=1)
    table.offer_support("Marisol", "Vesper", "afraid")
    assert not table.offers(table.seat("Marisol"), "invoke")


@pytest.mark.rule("sap.ruling.invoke-doll")
def test_a_doll_who_supports_earns_nobody_drive(table):
    table.offer_support("Odile", "Vesper", "afraid")
    table.land([5, 1], [4])
    assert (table.stress("Vesper"), table.drive("Odile", "Top")) == ({"afraid": 8}, (0, 0))
