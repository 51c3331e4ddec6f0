"""Who is waited for: standing answers, Away seats, the Top's close, and rolls side by side."""

import pytest

from tableside.games.sapphics.page import all_overwhelmed

WIN_BOTH = [6, 3, 3], [5, 2, 2]


def go_on(table, faces=()):
    table.top("close", faces, window=table.window.id)


def step_away(table, name):
    table.seat(name).away = True
    table.table.carry_on(table.seat(name))


@pytest.fixture(params=["the Top closes", "the player is away"])
def stop_waiting(request, table):
    away = request.param == "the player is away"
    return lambda name: step_away(table, name) if away else go_on(table)


def test_a_responder_with_no_drive_is_not_asked_about_spending(table):
    table.face_off()
    assert table.waiting_for == ["Marisol"]


def test_a_spend_asks_the_other_side_again_and_refuses_a_pass_made_before_it(table):
    table.give_drive(Marisol=1, Vesper=1)
    table.face_off()
    stale = table.window.id
    table.passes("Vesper")
    table.raises("Marisol", "stat", 10)
    assert table.waiting_for == ["Vesper"]
    with table.refused("moved on"):
        table.act("Vesper", "pass", window=stale)


def test_always_ready_skips_the_responder_but_the_initiator_still_throws(table):
    table.give_drive(Marisol=1, Vesper=1)
    table.seat("Marisol").answers["spend"] = table.seat("Vesper").answers["spend"] = "never"
    table.face_off()
    assert table.waiting_for == ["Marisol"]


@pytest.mark.parametrize(("answer", "anxious"), [("stress", 10), ("story", 6)])
def test_a_standing_choice_answers_both_the_resounding_and_the_effort(table, answer, anxious):
    table.seat("Marisol").answers["choose"] = answer
    table.face_off()
    table.throw([10, 3, 3], [5, 2, 2])
    assert (table.window, table.stress("Vesper")) == (None, {"anxious": anxious})


@pytest.mark.parametrize(
    ("answer", "anxious", "asked"),
    [("ask", 4, True), ("overwhelm", 10, False), ("overwhelm", 12, True), ("never", 12, False)],
)
def test_a_standing_answer_decides_when_to_ask_about_redirecting(table, answer, anxious, asked):
    table.correct("Vesper", stress__anxious=anxious, drive=1)
    table.seat("Vesper").answers["redirect"] = answer
    table.face_off()
    table.land(*WIN_BOTH)
    assert table.waiting_for == (["Vesper"] if asked else [])


def test_an_unpicked_pool_takes_the_best_stat(table, stop_waiting):
    table.start("Marisol", "Vesper")
    stop_waiting("Vesper")
    assert (table.pool("Vesper"), table.waiting_for) == ([10, 8, 4], ["Marisol"])


def test_the_top_s_close_throws_the_dice_with_nothing_spent(table):
    table.give_drive(Marisol=1, Vesper=1)
    roll = table.face_off()
    table.top("close", window=table.window.id)  # for Vesper, who is asked first
    go_on(table, [6, 3, 3, 5, 2, 2])
    assert table.result(roll) == ("Marisol", False, "Marisol")
    assert table.drive("Marisol", "Vesper") == (1, 1)


def test_an_away_responder_is_not_waited_for_to_spend(table):
    table.give_drive(Vesper=1)
    table.face_off()
    step_away(table, "Vesper")
    assert table.waiting_for == ["Marisol"]


def test_an_unmade_choice_is_stress_unless_its_player_is_away(table, stop_waiting):
    table.face_off()
    table.throw(*WIN_BOTH)
    stop_waiting("Marisol")
    anxious = 6 if table.seat("Marisol").away else 8
    assert (table.window, table.stress("Vesper")) == (None, {"anxious": anxious})


@pytest.mark.parametrize("initiator", ["Marisol", "Odile"])
def test_a_bottom_throws_their_own_dice_once_the_top_is_ready(table, initiator):
    table.give_drive(Top=1)
    table.face_off(initiator, "Odile" if initiator == "Marisol" else "Marisol")
    assert table.waiting_for == ["Odile"]
    table.top("close", window=table.window.id)
    (offer,) = table.offers(table.seat("Marisol"), "pass")
    assert (offer.label, offer.throws) == ("Roll", True)


def test_unanswered_stress_is_not_redirected(table, stop_waiting):
    table.give_drive(Vesper=1)
    table.face_off()
    table.land(*WIN_BOTH)
    stop_waiting("Vesper")
    assert (table.stress("Vesper"), table.drive("Vesper")) == ({"anxious": 6}, (2,))


def test_an_absent_supporter_eases_their_worst_track(table, stop_waiting):
    table.correct("Vesper", stress__afraid=8)
    table.correct("Marisol", stress__angry=6, stress__anxious=10)
    table.offer_support("Marisol", "Vesper", "afraid")
    table.land([6, 5], [4])
    stop_waiting("Marisol")
    assert (table.window, table.stress("Marisol")) == (None, {"angry": 6, "anxious": 8})


def test_a_roll_is_called_off_by_its_initiator_until_drive_is_spent_and_then_by_the_top(table):
    table.give_drive(Vesper=1)
    table.play(table.seat("Marisol"), "call_off", roll=table.face_off())
    roll = table.face_off()
    table.raises("Vesper", "stat", 8)
    with table.refused("Only the Top"):
        table.play(table.seat("Marisol"), "call_off", roll=roll)
    table.top("call_off", roll=roll)
    assert not table.state.rolls


@pytest.fixture
def both(table):
    """Marisol and Wren each take on Vesper, who answers with Smart."""
    return table.face_off("Marisol", "Vesper"), table.face_off("Wren", "Vesper", "strong")


def test_two_rolls_against_one_character_both_count_in_either_order(table, both):
    first, second = both
    table.throw(*WIN_BOTH, first)
    table.land(*WIN_BOTH, second)
    table.choose(first)
    table.passes("Vesper")
    assert (table.stress("Vesper"), table.drive("Vesper")) == ({"anxious": 8}, (2,))


def test_one_drive_cannot_be_spent_in_two_rolls(table, both):
    table.give_drive(Vesper=1)
    table.raises("Vesper", "stat", 8, both[0])
    with table.refused("Vesper has 0"):
        table.raises("Vesper", "stat", 8, both[1])


def test_stress_from_one_roll_changes_the_other_s_dice_and_asks_its_sides_again(table, both):
    first, second = both
    table.give_drive(Vesper=1)
    table.passes("Vesper")
    table.land(*WIN_BOTH, first)
    table.act("Vesper", "pass", window=table.state.roll(first).stage.id)
    assert table.pool("Wren", second) == [10, 8, 6]
    assert table.waiting_in(second) == ["Vesper"]


def test_being_overwhelmed_calls_off_her_unthrown_rolls_and_returns_the_raises(table, both):
    first, second = both
    table.correct("Vesper", stress__anxious=12)
    table.give_drive(Wren=1)
    table.raises("Wren", "stat", 10, second)
    table.land(*WIN_BOTH, first)
    assert (table.state.rolls, table.drive("Wren", "Top")) == ({}, (1, 0))
    assert "With Vesper Overwhelmed, a roll is called off." in table.story()


def test_a_character_starts_one_roll_at_a_time(table, both):
    with table.refused("has a roll open already"):
        table.start("Marisol", "Wren")


def test_the_top_can_pick_dice_and_be_ready_in_one_move(table):
    table.give_drive(Top=2, Marisol=1)
    roll = table.start("Marisol", "Odile")
    table.in_roll("Odile", "pick_pool", stat="smart", ready=True)
    assert table.waiting_in(roll) == ["Marisol"]
    table.raises("Marisol", "stat", 10)
    assert table.waiting_in(roll) == ["Odile"]  # a spend can always be answered


def test_one_move_rolls_whatever_the_world_still_lacks(new):
    new.top("pick_world", table="tone", answer="Cosy")
    new.top("roll_rest_of_world", [1, 1, 1])
    assert (len(new.state.world), new.state.world["tone"]) == (4, "Cosy")
    with new.refused("has its answer"):
        new.top("roll_rest_of_world")


def test_a_new_session_puts_away_last_weeks_roll(table):
    table.contest(faces=([2, 2, 2], [5, 1, 1]))
    table.top("end_session")
    table.top("start_session")
    assert table.state.last_roll is None


@pytest.mark.parametrize(("drive", "asked"), [(0, []), (1, ["Marisol"])])
def test_a_winner_is_not_offered_stress_that_would_be_lost_unless_it_can_be_redirected(
    table, drive, asked
):
    table.correct("Vesper", stress__anxious=12, drive=drive)
    table.face_off()
    table.throw(*WIN_BOTH)
    assert table.waiting_for == asked
    assert ("A detail goes Marisol’s way." in table.story()) == (not asked)


def test_a_winner_is_not_offered_a_step_on_a_track_that_her_effect_finishes(table):
    table.switch_on("effort-progress")
    table.top("add_progress", who=table.id("The door"), needed=2)
    table.face_off("Marisol", "The door")
    table.throw([10], [2, 2])
    assert (table.window, table["The door"].settled) == (None, True)


@pytest.mark.parametrize("scenery", ["The door", "Birdie"])
def test_scenery_with_nothing_to_pick_is_ready_until_the_bottom_spends(table, scenery):
    table.give_drive(Marisol=1, Top=2)
    table.start("Marisol", scenery)
    assert table.waiting_for == ["Marisol"]
    table.raises("Marisol", "stat", 10)
    assert table.waiting_for == [scenery]


def test_the_top_may_still_spend_for_an_obstacle_that_is_ready(table):
    table.give_drive(Top=1)
    table.start("Marisol", "The door")
    table.in_roll("The door", "invoke", aspect="type")
    assert (table.drive("Top", "Marisol"), table.waiting_for) == ((0, 1), ["Marisol"])


def test_a_house_rule_makes_an_obstacle_wait_for_the_top(table):
    table.switch_on("scenery-waits")
    table.give_drive(Top=1)
    table.start("Marisol", "The door")
    assert table.waiting_for == ["The door"]


def test_several_dolls_take_one_form(table):
    table.top("add_dolls", [1] * 4 + [2] * 4, names="Ada, Bea,, Ada", hidden=True)
    assert [(table[name].description, table[name].hidden) for name in ("Ada", "Bea")] == [
        ("Tall, Butch, Ambitious Witch", True),
        ("Short, Femme, Nervous Mothperson", True),
    ]
    with table.refused("at least one name"):
        table.top("add_dolls", names=" , ")


def test_a_scene_is_stalled_only_once_every_bottom_in_it_is_overwhelmed(table):
    stalled = []
    for name in ("Marisol", "Vesper", "Wren"):
        table[name].overwhelmed_in.append(table.scene().id)
        stalled.append(all_overwhelmed(table.state, table.scene().id))
    assert stalled == [False, False, True]
