"""Pools, stress, being Overwhelmed, and progress."""

import pytest

from tests.games.sapphics.support import TOP

WIN_BOTH = [6, 3, 3], [5, 2, 2]
SPLIT = [6, 1, 1], [5, 2, 2]  # the Effect to the Initiator, the Effort to the Responder


@pytest.mark.rule("sap.call-roll", "sap.pool-order")
def test_the_top_names_both_sides_and_the_initiator_picks_first(table):
    table.top("call_roll", who=table.id("Wren"), against=table.id("Vesper"))
    assert table.waiting_for == ["Wren"]
    with table.refused("not that side's turn"):
        table.in_roll("Vesper", "pick_pool", stat="smart")
    table.in_roll("Wren", "pick_pool", stat="strong")
    assert table.waiting_for == ["Vesper"]
    table.in_roll("Vesper", "pick_pool", stat="smart")
    assert table.throw([4, 4, 4], [4, 4, 4]).effect_winner == "Wren"


@pytest.mark.rule("sap.pvp", "sap.pool-relationship", "sap.ruling.relationship-die")
@pytest.mark.parametrize(
    ("against", "own", "theirs"),
    [
        ("Vesper", [10, 8, 4], [8, 8, 4]),
        ("Odile", [10, 4, 4], [10, 4, 4]),
        ("Birdie", [10], [8, 4]),
        ("The door", [10], [8, 4]),
    ],
)
def test_anyone_can_be_opposed_but_only_people_give_relationship_and_stress_dice(
    table, against, own, theirs
):
    table.face_off("Marisol", against)
    assert (table.pool("Marisol"), table.pool(against)) == (own, theirs)


@pytest.mark.rule("sap.ruling.relationship-die")
def test_a_relationship_with_a_third_person_rolls_instead_not_as_well(table):
    table.face_off(toward=table.id("Wren"))
    assert table.pool("Marisol") == [10, 10, 4]


@pytest.mark.rule("sap.pool-stat", "sap.stress-tracks", "sap.ruling.track-hit")
@pytest.mark.parametrize(
    ("stat", "die", "track"),
    [
        ("strong", 4, "angry"),
        ("smooth", 6, "alone"),
        ("smart", 8, "anxious"),
        ("spirit", 10, "afraid"),
    ],
)
def test_one_stat_is_rolled_and_stress_lands_on_its_track(table, stat, die, track):
    table.face_off(answer=stat)
    assert sorted(table.pool("Vesper")) == sorted([die, 8, 4])
    table.land([5, 3, 3], [4, 2, 2])
    assert table.stress("Vesper") == {track: 6}


@pytest.mark.rule("sap.ruling.track-hit")
def test_by_house_rule_whoever_inflicts_stress_picks_the_track(table):
    table.switch_on("pick-track")
    table.face_off()
    table.throw(*SPLIT)
    table.in_roll("Marisol", "choose", aims_at="afraid")
    table.in_roll("Vesper", "choose", aims_at="angry", effort="stress")
    assert (table.stress("Vesper"), table.stress("Marisol")) == ({"afraid": 6}, {"angry": 6})


@pytest.mark.rule("sap.pool-aspects", "sap.ruling.aspects")
def test_each_fitting_aspect_joins_once_and_the_top_may_strike_one(table):
    with table.refused("only once"):
        table.face_off(aspects=["vibe", "vibe"])
    table.give_drive(Marisol=1)
    table.face_off(aspects=["vibe", "skills", "veil", "goals"])
    assert table.pool("Marisol") == [10, 8, 8, 6, 6, 4, 4]
    table.raises("Marisol", "aspect.vibe", 8)
    table.top("change_pool", roll=table.roll.id, who=table.id("Marisol"), aspects=["skills"])
    assert table.pool("Marisol") == [10, 8, 6, 4]
    assert table.drive("Marisol") == (1,)


@pytest.mark.rule("sap.pool-stress", "sap.ruling.stress-die")
def test_each_side_borrows_the_track_of_the_stat_that_the_other_rolls(table):
    table.correct("Marisol", stress__alone=6, stress__anxious=10)
    table.correct("Vesper", stress__anxious=12, stress__alone=10)
    table.face_off(stat="smooth", answer="smart")
    assert (table.pool("Marisol"), table.pool("Vesper")) == ([12, 10, 8], [8, 8, 6])


@pytest.mark.rule("sap.ruling.d4-stress")
def test_a_track_at_d4_lends_its_die_unless_the_house_rule_says_not(table):
    table.correct("Marisol", stress__alone=6)
    table.face_off()
    assert table.pool("Marisol") == [10, 8, 4]
    table.switch_on("calm-lends-nothing")
    assert (table.pool("Marisol"), table.pool("Vesper")) == ([10, 8], [8, 8, 6])


@pytest.mark.rule("sap.pool-top", "sap.ruling.difficulty")
def test_the_top_sets_one_or_more_difficulty_dice_and_a_d8_is_preselected(table):
    table.face_off("Marisol", TOP)
    assert table.pool(TOP) == [8, 4]
    with table.refused("take 1 to"):
        table.in_roll(TOP, "change_pool", difficulty=[])
    table.in_roll(TOP, "change_pool", difficulty=[12, 6])
    assert table.pool(TOP) == [12, 6, 4]
    table.land([2], [9, 3, 3])
    assert "The Top gets something extra. A detail goes the Top’s way." in table.story()


@pytest.mark.rule("sap.obstacle")
def test_an_obstacle_rolls_the_top_s_dice_which_the_top_can_change_for_one_roll(table):
    table.add_scenery("obstacle", "The fog", dice=[6, 10])
    table.open_scene("Outside", "Marisol", "The fog")
    table.face_off("Marisol", "The fog")
    assert table.pool("The fog") == [10, 6, 4]
    table.in_roll("The fog", "change_pool", difficulty=[12])
    assert (table.pool("The fog"), table["The fog"].dice) == ([12, 4], [10, 6])


@pytest.mark.rule("sap.ruling.loss-stress", "sap.ruling.terms")
def test_losing_the_effect_costs_a_stress_that_only_a_house_rule_lets_the_winner_waive(table):
    table.face_off()
    table.throw(*WIN_BOTH)
    with table.refused("does not ask for 'waives'"):
        table.in_roll("Marisol", "choose", waives=True)
    table.choose()
    assert table.stress("Vesper") == {"anxious": 6}
    table.switch_on("waive-loss")
    table.contest(faces=WIN_BOTH, waives=True)
    assert (table.stress("Vesper"), table.drive("Vesper")) == ({"anxious": 6}, (1,))


@pytest.mark.rule("sap.resounding")
def test_a_resounding_winner_may_take_something_extra_in_place_of_the_second_stress(table):
    table.contest(faces=([10, 1, 1], [5, 2, 2]), resounding="story")
    assert table.stress("Vesper") == {"anxious": 6}
    assert "Marisol gets something extra." in table.story()


def test_the_effect_s_winner_chooses_before_the_effort_s(table):
    table.face_off(answer="spirit")
    table.throw([3, 2, 2], [10, 5, 1])
    assert table.waiting_for == ["Vesper"]
    table.in_roll("Vesper", "choose")
    assert table.waiting_for == ["Marisol"]


@pytest.mark.rule("sap.ruling.many-sides")
def test_a_roll_has_two_sides_and_a_bystander_has_no_part_in_it(table):
    table.give_drive(Wren=1)
    table.face_off()
    with table.refused("no part in that roll"):
        table.in_roll("Wren", "invoke", aspect="type")


@pytest.mark.rule("sap.stress-gain", "sap.overwhelmed")
def test_stress_climbs_a_size_at_a_time_and_d12_itself_does_not_overwhelm(table):
    for die in (6, 8, 10, 12):
        table.contest(faces=WIN_BOTH)
        assert table.stress("Vesper") == {"anxious": die}
    assert not table.is_overwhelmed("Vesper")
    table.contest(faces=WIN_BOTH)
    assert table.is_overwhelmed("Vesper")


@pytest.mark.rule("sap.ruling.overwhelm", "sap.overwhelmed-reevaluate")
def test_leftover_stress_vanishes_other_tracks_stay_and_a_stand_in_d4_counts_as_used(table):
    table.correct("Marisol", stress__alone=12, stress__angry=8)
    table.face_off(true_to_it=False)
    table.land([1, 1, 1], [8, 4, 4], resounding="stress", effort="stress")
    assert table.stress("Marisol") == {"angry": 8}
    ask = table.ask(table.gm, "reevaluate_overwhelmed", "toward", who=table.id("Marisol"))
    assert ask.values == [table.id("Vesper")]
    table.act("Marisol", "reevaluate_overwhelmed", statement="Ouch")
    assert table.upshots == ["Marisol is Overwhelmed.", "Marisol re-evaluates Vesper: “Ouch”."]
    assert (table.stress("Marisol"), table.drive("Marisol", "Top")) == ({"angry": 8}, (1, 0))
    assert not table.offers(table.seat("Marisol"), "reevaluate_overwhelmed")


@pytest.mark.rule("sap.overwhelmed-reevaluate")
def test_overwhelmed_with_no_relationship_rolled_she_may_re_evaluate_any(table):
    table.correct("Marisol", stress__alone=12)
    table.contest("Marisol", "The door", faces=([1], [3, 3]))
    table.act("Marisol", "reevaluate_overwhelmed", toward=table.id("Wren"), statement="Hold me")
    assert table.feels("Marisol", "Wren") == (10, "Hold me")


@pytest.mark.rule("sap.overwhelmed", "sap.ruling.overwhelm-acting")
def test_the_overwhelmed_neither_roll_nor_spend_until_the_scene_ends_but_can_be_supported(table):
    table.correct("Marisol", stress__angry=8, drive=6)
    table.overwhelm_marisol()
    for move in ("start_roll", "add_element", "befriend_extra", "reevaluate", "rest"):
        assert not table.offers(table.seat("Marisol"), move)
    with table.refused("not on offer"):
        table.start("Wren", "Marisol")
    table.offer_support("Wren", "Marisol", "angry")
    table.land([4, 4], [3])
    assert table.stress("Marisol") == {}
    table.top("set_present", scene=table.scene().id, present=[table.id("Wren")])
    with table.refused("Overwhelmed"):
        table.act("Marisol", "enter_scene", scene=table.scene().id)
    table.open_scene("Morning", "Marisol", "Wren")
    assert table.offers(table.seat("Marisol"), "start_roll")


@pytest.mark.rule("sap.doll-stress")
def test_a_doll_keeps_four_tracks_and_can_be_overwhelmed(table):
    table.correct("Odile", stress__anxious=10)
    table.contest("Marisol", "Odile", faces=WIN_BOTH)
    assert table["Odile"].stress == {"angry": 4, "alone": 4, "anxious": 12, "afraid": 4}
    table.contest("Marisol", "Odile", faces=WIN_BOTH)
    assert (table.is_overwhelmed("Odile"), table.stress("Odile")) == (True, {})
    table.act("Odile", "reevaluate_overwhelmed", statement="A threat")
    assert table.feels("Odile", "Marisol") == (4, "A threat")


def test_only_those_who_share_a_scene_can_roll_against_each_other(table):
    table.open_scene("The mill", "Marisol", "Wren")
    with table.refused("not on offer"):
        table.start("Marisol", "Vesper")
    with table.refused("not in a scene"):
        table.start("Vesper", "Marisol")


def beat_the_door(table, name="Marisol", stat="smooth", **choices):
    table.contest(name, "The door", stat=stat, faces=([4], [3, 3]), **choices)


def readings(table):
    sizes = ("d4", "d6", "d8", "d10", "d12", "past d12")
    return [sizes[track.steps] for track in table["The door"].progress]


@pytest.mark.rule("sap.ruling.extra-stress")
def test_with_no_progress_track_one_win_settles_it(table):
    beat_the_door(table)
    assert "That settles it in Marisol’s favour." in table.story()


@pytest.mark.rule("sap.progress", "sap.progress-length", "sap.ruling.progress-medium")
@pytest.mark.parametrize(("wins", "end"), [(2, "d8"), (3, "d10"), (4, "d12"), (5, "past d12")])
def test_a_task_ends_at_d8_at_d10_or_d12_or_past_d12(table, wins, end):
    assert table.ask(table.gm, "add_progress", "needed", who=table.id("The door")).preselected == 3
    table.act("The door", "add_progress", needed=wins)
    assert readings(table) == ["d4"]
    for _ in range(wins):
        assert not table["The door"].settled
        beat_the_door(table)
    assert (readings(table), table["The door"].settled) == ([end], True)


@pytest.mark.rule("sap.ruling.progress-effort")
def test_the_effort_adds_progress_only_by_house_rule(table):
    table.act("The door", "add_progress", needed=5)
    beat_the_door(table, effort="progress")
    assert readings(table) == ["d6"]
    table.switch_on("effort-progress")
    beat_the_door(table, effort="progress")
    assert readings(table) == ["d10"]
    table.contest("Marisol", "The door", faces=([3], [5, 1]), effort="progress")
    assert readings(table) == ["d12"]


@pytest.mark.rule("sap.progress-race")
def test_rivals_race_on_their_own_tracks_and_the_first_to_finish_wins(table):
    table.act("The door", "add_progress", aim="Open it", by=[table.id("Marisol")], needed=2)
    table.act("The door", "add_progress", aim="Seal it", by=[table.id("Wren")], needed=2)
    beat_the_door(table, "Marisol")
    beat_the_door(table, "Wren")
    beat_the_door(table, "Vesper")
    assert readings(table) == ["d6", "d6"]
    beat_the_door(table, "Wren")
    assert "Wren wins the race." in table.story()
    assert table.upshots == ["Wren wins the race for the door."]
    with table.refused("not on offer"):
        beat_the_door(table, "Marisol")
    assert readings(table) == ["d6", "d8"]
    assert "settles it" not in table.story()  # not for the bystander


def test_a_roll_is_told_in_words_with_the_player_s_own_punctuation(table):
    table.face_off(intent="where were you?")
    table.land([6, 2, 2], [6, 4, 2], effort="stress")
    assert table.story().splitlines()[-2:] == [
        "Marisol takes on Vesper: where were you? "
        "Marisol takes the Effect as Initiator, on a tie at 6. "
        "Vesper takes the Effort as Responder, on a tie at 2.",
        "Marisol decides what happens. "
        "Marisol takes 1 stress: Alone rises to d6. Vesper takes 1 stress: Anxious rises to d6. "
        "Drive for taking stress: 1 to Marisol and 1 to Vesper.",
    ]


def test_an_obstacle_s_winnings_are_told_as_the_top_s(table):
    table.contest("Marisol", "The door", faces=([1], [8, 2]))
    assert "The Top gets something extra. A detail goes the Top’s way." in table.story()


def test_an_overruled_tie_is_told_as_the_top_s_ruling_and_not_as_a_tie(table):
    roll = table.face_off()
    table.throw([6, 2, 2], [6, 4, 2])
    table.top("overrule", roll=roll, effect=table.id("Vesper"))
    told = "Vesper takes the Effect by the Top’s ruling and the Effort as Responder, on a tie at 2."
    assert table.story().endswith(told)


def lead_by(table, name, high):
    table.face_off(name, "The door")
    own = [high if die >= high else 2 for die in table.pool(name)]
    table.land(own, [1] * len(table.pool("The door")))


def test_progress_stops_at_the_end_of_its_track(table):
    table.top("add_progress", who=table.id("The door"), needed=2)
    for high in (3, 10):  # one step, and then a Resounding two
        lead_by(table, "Marisol", high)
    assert table["The door"].progress[0].steps == 2
    assert "reaches step 2 of 2. It is done." in table.story()
    assert table.upshots == ["Marisol gets the better of the door."]


def test_her_own_track_advances_rather_than_the_one_that_everyone_shares(table):
    for by in ([], [table.id("Marisol")]):
        table.top("add_progress", who=table.id("The door"), by=by)
    lead_by(table, "Marisol", 3)
    assert [track.steps for track in table["The door"].progress] == [0, 1]


def test_a_roll_that_outlasts_its_scene_overwhelms_her_in_the_new_one(table):
    table.correct("Marisol", stress__alone=12)
    table.face_off()
    table.open_scene("The street", "Marisol", "Vesper")
    table.land([2, 2, 2], [5, 1, 1])
    assert table["Marisol"].overwhelmed_in == [table.scene("The street").id]
