"""What keeps an evening moving: few taps, no hopeless questions, and numbers that are explained."""

from tableside.games.humanity_blessed.rules import blessings
from tableside.games.humanity_blessed.rules.endeavors import drawing, wording


def test_one_tap_plays_a_summoners_whole_round(play):
    play.give("Ana", hand=8)
    play.start("clash", "Ana", "Vex")
    play.run("declare_for_npcs", endeavor=play.board.id)
    assert play.offer("Ana", "declare_for_summons").label == "Roll Ana and 2 summons"
    bids, side_actions = (2, 2, 2, 3, 4, 2), (2, 2, 2, 2, 2)
    play.in_round("Ana", "declare_for_summons", bids, intent="Call them home")
    assert play.board.action_of(play.id("Ana")).intent == "Call them home"
    assert play.board.action_of(play.id("Ana")).stat == "hand"
    assert play.step == "capturing"
    play.passes("Ember", side_actions)
    assert (play.board.round, play.board.in_round, play.step) == (1, False, None)
    assert play.token("Ember").position == 6


def test_that_tap_leaves_what_was_declared_and_other_peoples_summons_alone(play):
    play.start("clash", "Ana Bo", "Vex")
    play.declare(**{"Ana": "heart", "Ember": "hurt > Vex"})
    assert play.offer("Ana", "declare_for_summons").label == "Roll Thistle"
    play.in_round("Ana", "declare_for_summons")
    assert [(each.stat, each.eager) for each in play.board.actions] == [
        ("heart", False),
        ("hurt", False),
        ("head", True),
    ]
    assert wording.awaited(play.state, play.board.undeclared, []) == ["Bo", "Vex"]
    assert not play.can("Ana", "declare_for_summons")
    assert not play.can("Vex", "declare_for_summons")
    with play.refused("."):
        play.play(
            play.seat("Ana"), "declare_for_summons", endeavor=play.board.id, who=play.id("Bo")
        )


def test_a_summoner_rolled_with_their_summons_is_asked_neither_to_help_nor_to_share(play):
    play.give("Ana", pool=[2, 3, 4])
    play.start("clash", "Ana", "Vex", usual_target=2)
    play.place(Thistle=5)
    play.run("declare_for_npcs", endeavor=play.board.id)
    play.in_round("Ana", "declare_for_summons", (3, 2, 2, 2, 2, 2, *[2] * 5))
    assert not play.board.in_round and play.at("Ember Thistle") == [1, 7]


def test_an_opponent_whose_target_has_acted_turns_to_someone_else(play):
    play.monster()
    play.start("basic", foes="Grub")
    play.declare(Ana="head", Bo="head")
    play.run("declare_for_npcs", [2], endeavor=play.board.id)
    play.bid(Bo=3)
    play.throw("Ana", 4, 5)
    assert "Grub attacks Bo with Hurt: 5." in play.story() and play.waiting_for == ["Bo"]


def test_nobody_is_asked_to_outbid_a_friend_while_there_is_a_foe_to_beat(play):
    play.give("Bo", pool=[2, 3, 4])
    play.start("basic", foes="Vex")
    play.declare(Ana="head", Bo="head", Vex="sit")
    play.bid(Ana=4, Bo=3)
    assert play.board.focal == play.id("Ana")


def test_summons_take_names_that_are_nobody_elses(play):
    play.run("add_npc", name="Ember")
    play.start("clash", "Ana Bo", "Vex")
    names = [play.state.name(token.who) for token in play.board.on_line()]
    assert names == ["Thistle", "Comet", "Pebble", "Biscuit", "Gnash", "Soot"]


def test_faces_on_one_space_stand_side_by_side_and_stay_on_the_line(play):
    play.start("basic", "Ana Bo Cy", "Vex")
    assert [x for _, x in drawing.pins(play.state, 0, foe=False)] == ["5.00%", "11.75%", "18.50%"]
    play.place(Ana=19, Bo=19, Cy=10)
    assert [x for _, x in drawing.pins(play.state, 0, foe=False)] == ["50.00%", "88.25%", "95.00%"]


def test_a_new_summon_is_listed_with_its_summoner(play):
    play.start("clash", "Ana", "Vex")
    play.alone("Ana", "head", 4)
    play.passes("Ana")
    names = [play.state.name(token.who) for token in drawing.in_order(play.state)]
    assert names[3:5] == ["Comet", "Vex"]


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


def _failing_with_friends(play):
    for name in ("Bo", "Cy"):
        play.give(name, pool=[2])
    play.check("Ana", "head", 4, 2)


def test_a_roller_lets_a_failure_stand_without_waiting_for_each_friend(play):
    _failing_with_friends(play)
    assert play.offer("Ana", "let_it_stand").hint == "Without waiting for Bo and Cy to Help."
    play.on_roll("Ana", "let_it_stand", window=play.window.id)
    assert (play.window, play.result, play["Bo"].pool) == (None, (2, "fails"), [2])


def test_letting_it_stand_is_refused_if_help_has_come_since(play):
    _failing_with_friends(play)
    stale = play.window.id
    play.help("Bo", 1)
    with play.refused("moved on"):
        play.on_roll("Ana", "let_it_stand", window=stale)


def test_the_winner_of_a_contest_cannot_pass_for_the_losers_friends(play):
    play.give("Bo", pool=[2])
    play.contest("Ana", "Vex", "head", [2], [3])
    assert play.waiting_for == ["Bo"]
    assert (play.can("Vex", "let_it_stand"), play.can("Ana", "let_it_stand")) == (False, True)


def test_a_hidden_drafts_name_does_not_show_in_a_summons(play):
    play.run("add_npc", name="Ember", hidden=True)
    play.start("clash", "Ana", "Vex")
    assert "Ember" in map(play.state.name, play.board.tokens)


def test_the_default_for_a_tied_bid_says_whom_it_picks(play):
    play.start("basic")
    play.declare(Bo="head", Ana="head")
    play.bid(Ana=4, Bo=4)
    (default,) = play.offers(play.gm, "pass")
    assert default.label == "Bo, who declared first"
    play.run("pass", **default.subject)
    assert play.board.focal == play.id("Bo")


def ember_beats_gnash(play):
    play.start("clash", "Ana", "Vex")
    play.place(Ember=6)
    play.alone("Ember", "hurt > Gnash", 3)
    play.passes("Ember")  # no capture on advantage
    play.throw("Gnash", 2)


def test_a_capture_says_what_falling_back_costs_and_buys(play):
    ember_beats_gnash(play)
    payload = {"move": "answer", "step": play.state.step.id, "answers": {"spaces": 4}}
    spaces = play.table.offers(play.seat("Ana")).preview(payload).offer.asks[0]
    assert spaces.hint == "Ember goes from 10 to 6. To escape takes a Check against 4."


def test_a_summons_injury_is_not_left_to_decide_once_it_has_gone(play):
    play.contest("Bo", "Vex", "hurt", [4], [2])
    ember_beats_gnash(play)
    assert play.harms() == [("Vex", "Minor"), ("Gnash", "Very Minor")]
    play.run("end_endeavor", result="It is interrupted.")
    assert play.harms() == [("Vex", "Minor")]


def test_nobody_waits_for_help_that_cannot_save_a_check(play):
    play.give("Bo", pool=[2])
    play.check("Ana", "head", 4, 2)
    assert play.waiting_for == []
    play.check("Ana", "head", 4, 3)
    assert play.waiting_for == ["Bo"]
