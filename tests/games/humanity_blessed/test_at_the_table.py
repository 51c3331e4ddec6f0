"""What keeps an evening moving: few taps, no hopeless questions, and numbers that are explained."""

from tableside.games.humanity_blessed import blessings
from tableside.games.humanity_blessed.endeavors import drawing


def test_one_tap_plays_a_summoners_whole_round(play):
    play.give("Ana", hand=8)
    play.start("clash", "Ana", "Vex")
    play.run("declare_for_npcs", endeavor=play.board.id)
    assert play.offer("Ana", "declare_for_summons").label == "Roll Ana and 2 summons"
    bids, side_actions = (2, 2, 2, 3, 4, 2), (2, 2, 2, 2, 2)
    play.in_round("Ana", "declare_for_summons", bids)
    assert play.board.action_of(play.id("Ana")).stat == "hand"
    assert play.step == "capturing"
    play.passes("Ana’s summon 1", side_actions)
    assert (play.board.round, play.board.in_round, play.step) == (1, False, None)
    assert play.token("Ana’s summon 1").position == 6


def test_that_tap_leaves_what_was_declared_and_other_peoples_summons_alone(play):
    play.start("clash", "Ana Bo", "Vex")
    play.declare(**{"Ana": "heart", "Ana’s summon 1": "hurt > Vex"})
    assert play.offer("Ana", "declare_for_summons").label == "Roll Ana’s summon 2"
    play.in_round("Ana", "declare_for_summons")
    assert [(each.stat, each.eager) for each in play.board.actions] == [
        ("heart", False),
        ("hurt", False),
        ("head", True),
    ]
    assert drawing.awaited(play.state, []) == ["Bo", "Vex"]
    assert not play.can("Ana", "declare_for_summons")
    assert not play.can("Vex", "declare_for_summons")
    with play.refused("."):
        play.play(
            play.seat("Ana"), "declare_for_summons", endeavor=play.board.id, who=play.id("Bo")
        )


def test_long_named_summons_can_be_told_apart_on_the_line():
    assert drawing.lane_name("Captain Orsolo’s summon 2") == "Captain O…summon 2"
    assert drawing.lane_name("Pip’s summon 1") == "Pip’s summon 1"


def test_a_new_summon_is_listed_with_its_summoner(play):
    play.start("clash", "Ana", "Vex")
    play.alone("Ana", "head", 4)
    names = [play.state.name(token.who) for token in drawing.in_order(play.state)]
    assert names[3:5] == ["Ana’s summon 3", "Vex"]


def test_whom_to_attack_is_folded_away_until_there_is_a_foe(play):
    play.start("stealth")
    assert play.offer("Ana", "declare").asks[0].rare
    play.run("end_endeavor")
    play.start("basic", foes="Vex")
    assert not play.offer("Ana", "declare").asks[0].rare


def test_a_friend_is_not_left_to_pass_once_their_help_alone_is_hopeless(table):
    table.give("Ana", pool=[2, 3, 4, 5])
    table.give("Bo", pool=[2, 3])
    table.check("Ana", "head", 10, 2)
    assert table.waiting_for == ["Ana", "Bo"]
    table.passes("Ana")
    assert table.roll is None
    table.check("Ana", "head", 4, 2)
    table.passes("Ana")
    assert table.waiting_for == ["Bo"]


def test_help_that_cannot_do_it_or_overpays_is_folded_away_but_still_allowed(table):
    def shown():
        options = table.options("Ana", "help", "dice", roll=table.roll.id, defending=False)
        return [dice for dice, option in options.items() if not option.rare]

    table.give("Ana", pool=[2, 3, 4, 5])
    table.check("Ana", "head", 6, 2)
    assert shown() == [2, 3, 4]
    table.give("Ana", pool=[2] * 12)
    assert shown() == [2, 3, 4, 5]
    table.give("Ana", pool=[2, 3, 4, 5])
    table.finish()
    table.check("Ana", "head", 4, 3)
    assert shown() == [1]
    table.help("Ana", 4, 4)
    assert table.result[0] == 7


def test_only_the_last_pair_of_a_kind_is_said_to_break(table):
    table.give("Ana", pool=[2, 2, 2, 2, 3, 3])
    assert blessings.warning(table["Ana"], [2, 2]) == ""
    assert blessings.warning(table["Ana"], [2, 3]) == "This breaks the pair of 3s."


def test_bad_misses_leave_one_question_a_person_and_none_for_next_week(table):
    for name, target in (("Ana", 12), ("Bo", 8), ("Ana", 20)):
        table.check(name, "head", target, 2)
    assert [each.text for each in table.state.fallout] == [
        "Bo missed by 6. Uncool?",
        "Ana missed by 18. Uncool?",
    ]
    table.run("end_session")
    assert table.state.fallout == []
