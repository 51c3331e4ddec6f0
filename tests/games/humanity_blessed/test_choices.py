"""What a round puts before a player: its choices, their odds and stakes, and the taps they take."""

from fractions import Fraction
from itertools import product

import pytest

from tableside.engine.seats import NO_GM
from tableside.games.humanity_blessed import page
from tableside.games.humanity_blessed.dice import judge
from tableside.games.humanity_blessed.model.endeavor import SPACES
from tableside.games.humanity_blessed.rules.endeavors import wording
from tests.games.humanity_blessed.support import change_a_closed_sheet


def hints(play, name, move="bid", **fields):
    options = play.options(name, move, "stat", endeavor=play.board.id, **fields)
    return {stat: it.hint.replace("\N{NO-BREAK SPACE}", " ") for stat, it in options.items()}


def stakes(play, name):
    return play.offer(name, "bid").asks[-1].hint


def bumping(sides):
    """Each total's chance, by counting the 1s that come before the last face."""
    chances = {}
    for ones, last in product(range(25), range(2, sides + 1)):
        chances[ones + last] = chances.get(ones + last, 0) + sides ** -(ones + 1)
    return chances


def whole_move(bid):
    """The leap, and then the spaces for a Check on the same total."""
    verdict = judge.check(bid, None)
    return bid + SPACES[verdict.size] * verdict.passed


def test_one_tap_declares_and_throws_a_bid_with_its_words_and_tags(play):
    play.give("Ana", "sharp-recall")
    play.start("basic")
    play.in_round("Ana", "bid", stat="head", intent="I recall the way", tags=["memory"])
    play.in_round("Bo", "bid", [3, 2, 2], stat="hand")
    assert "I recall the way. " in play.story() and play.result == (5, "Minor")
    assert play.at("Ana") == [5] and play.waiting_for == ["Bo"]


def test_a_bid_waits_for_someone_who_could_spark_or_has_real_dice(play):
    play.give("Ana", pool=[3, 3])
    play.start("basic", "Ana Bo Cy")
    play.in_round("Ana", "bid", stat="head")
    play.in_round("Bo", "bid", stat="head", real_dice=True)
    play.in_round("Cy", "bid", [2], stat="head")
    assert play.roll_of("Cy").attack.total == 2 and play.can("Ana", "spark")
    assert play.can("Bo", "throw")
    play.bid(Bo=3, Ana=4)
    play.end_round()
    play.in_round("Bo", "do_the_same_again")
    play.declare(Ana="sit", Cy="sit")
    assert play.can("Bo", "throw")


def test_a_bid_shows_its_chance_to_lead_and_the_ground_that_it_would_gain(play):
    play.give("Ana", hand=8)
    play.give("Bo", heart=6)
    play.start("basic", "Ana Bo Cy")
    play.declare(Cy="sit")
    leads = {
        total: p * sum(q for other, q in bumping(6).items() if other < total)
        for total, p in bumping(8).items()
    }
    chance = sum(leads.values())
    ground = sum(whole_move(total) * p for total, p in leads.items()) / chance
    assert hints(play, "Ana")["hand"] == f"{chance:.0%} to lead, +{ground:.0f} spaces if so"
    play.declare(Bo="heart", Ana="hand")
    shown = page.chances(play.state, play.roll_of("Ana").id, play.id("Ana"))
    assert abs(shown["To lead"] - Fraction(chance)) < 1e-8


def test_a_lone_bidder_is_shown_both_moves_and_no_chance_to_lead(play):
    play.give("Ana", hand=8)
    play.start("basic", "Ana")
    ground = sum(whole_move(total) * p for total, p in bumping(8).items())
    assert hints(play, "Ana")["hand"] == f"+{ground:.0f} spaces" == "+7 spaces"
    play.alone("Ana", "hand", 4)
    assert play.at("Ana") == [whole_move(4)] == [6]


def test_a_search_says_that_distance_wins_nothing_before_blessings_buy_it(play):
    play.give("Ana", pool=[2])
    play.start("discovery", "Ana", faces=[2, 2, 2])
    play.alone("Ana", "head", 3)
    assert "Distance wins nothing here" in page.at_stake(play.state, play.roll_of("Ana"))


def test_teaming_up_says_that_it_bars_the_rollers_own_help(play):
    play.give("Ana", pool=[2, 3])
    play.start("basic", "Ana Bo Cy")
    play.declare(Ana="head")
    assert "cannot Help that roll" in play.offer("Bo", "team_up").asks[-1].hint
    play.declare(Bo="roll Ana", Cy="head")
    play.bid(Ana=2, Bo=2, Cy=4)
    assert not play.can("Ana", "help")


def test_a_players_odds_do_not_move_with_a_closed_sheet_and_the_gms_do(play):
    def for_the_gm():
        return play.table.offers(play.gm).one("bid", who=play.id("Ana")).asks[-1].options

    play.start("basic", "Ana", "Vex")
    before = hints(play, "Ana"), for_the_gm()
    change_a_closed_sheet(play["Vex"])
    assert hints(play, "Ana") == before[0] and for_the_gm() != before[1]
    assert stakes(play, "Ana") == "Odds are a guess, as their dice are secret."


def test_the_odds_between_rounds_count_a_muddle_from_the_last(play):
    play.monster(cap=4)
    play.open_sheets()
    play.start("monstrous", "Ana", "Grub")
    before = hints(play, "Ana")["head"]
    play.alone("Ana", "head", *[1] * 6, 2)
    play.end_round()
    between = hints(play, "Ana")["head"]
    play.run("next_round")
    assert play.has("Grub", "muddled") and before != between == hints(play, "Ana")["head"]


def test_a_side_action_shows_its_chance_with_aid_and_its_ground(play):
    play.give("Bo", "survival-instinct")
    play.start("basic")
    play.alone("Ana", "head", 4)
    found = hints(play, "Bo", "act")
    assert (found["head"], found["hurry"]) == (
        "44% to succeed, +2 spaces",
        "100% to succeed, +2 spaces",
    )


def test_stealth_says_how_likely_each_choice_is_to_get_you_made(play):
    play.start("stealth", "Ana", buttons="2 9")
    assert hints(play, "Ana")["head"] == "+4 spaces, 25% made"
    assert stakes(play, "Ana").startswith("Move exactly 2 or 9 and you are made.")
    play.place(Ana=2)
    assert play.offer("Ana", "sit_out").label == "Sit out, and be made"


def test_a_race_says_where_terrain_stops_you_and_what_blessings_will_cost(play):
    play.give("Ana", pool=[3, 3], head=10, hand=10)
    play.start("race", "Ana", buttons="2")
    assert hints(play, "Ana")["head"] == "+2 spaces"
    assert stakes(play, "Ana") == "Terrain stops you at 2."
    play.in_round("Ana", "bid", stat="head")
    assert play.offer("Ana", "spark").warning.endswith("will take a Check against 2.")


def test_a_share_of_movement_says_what_it_would_set_off(play):
    play.monster(cap=4)
    play.start("monstrous", "Ana Bo", "Grub")
    (button,) = play.buttons("muddle")
    assert f"Reach {button} to Muddle Grub. The party needs 20 more" in stakes(play, "Ana")
    play.place(Bo=button - 1)
    play.declare(Ana="head", Bo="roll Ana", Grub="sit")
    play.bid(Ana=2, Bo=2)
    options = play.offers(play.seat("Ana"), "answer")[0].asks[-1].options
    assert options[0].hint == f"Ana to 1, Bo to {button} (Muddles Grub)"


def test_a_clash_asks_for_each_of_a_band_and_then_repeats_them_in_one_tap(play):
    play.start("clash", "Ana", "Vex")
    play.run("limit_bids", side="foes", sitting="must")
    assert not play.can("Ana", "do_the_same_again")
    assert hints(play, "Ana")["head"].endswith("to summon")
    play.in_round("Ana", "bid", stat="heart")
    play.in_round("Ember", "bid", stat="hand")
    play.in_round("Thistle", "bid", [3, 2, 2], stat="hurt", against="Gnash")
    play.end_round()
    again = play.offer("Ana", "do_the_same_again")
    assert again.hint.startswith("Ana: Heart · Ember: Hand · Thistle: Hurt against Gnash. ")
    play.in_round("Ana", "do_the_same_again", [3, 2, 2])
    assert [(it.stat, it.bid, it.eager) for it in play.board.actions[:3]] == [
        ("heart", 3, True),
        ("hand", 2, True),
        ("hurt", 2, True),
    ]


def test_the_same_again_keeps_a_summon_in_the_team_that_it_joined(play):
    play.start("clash", "Ana", "Vex")
    play.run("limit_bids", side="foes", sitting="must")
    ana, ember, thistle = map(play.id, ("Ana", "Ember", "Thistle"))
    play.in_round("Ana", "bid", stat="heart")
    play.in_round("Ember", "bid", stat="hand")
    ways = {it.label: it for it in play.offer("Thistle", "team_up").asks[-1].options}
    assert ways["Help Ember"].rare and not ways["Roll with Ember"].rare  # it has no Blessings
    play.in_round("Thistle", "team_up", [3, 2], role=f"roll {ember}")
    play.bid(Thistle=2)
    play.end_round()
    assert (
        play.offer("Ana", "do_the_same_again").hint
        == "Ana: Heart · Ember and Thistle: Hand. The leading summon takes your movement."
    )
    play.in_round("Ana", "do_the_same_again", [3, 2, 2])
    assert [it.people for it in play.board.actions[:2]] == [[ana], [ember, thistle]]


def test_the_same_again_is_one_tap_for_a_round_but_asks_if_the_plan_falls_through(play):
    play.start("basic", "Ana Bo", "Vex", goal=0)
    play.declare(Ana="head", Bo="hand > Vex", Vex="head")
    play.bid(Ana=4, Bo=3, Vex=2)
    play.end_round()
    for name in ("Ana", "Bo"):
        play.in_round(name, "do_the_same_again")
    play.run("declare_for_npcs", [2, 3, 4, 4], endeavor=play.board.id)
    assert play.at("Ana Vex") == [8, 6] and play.waiting_for == ["Bo"]
    play.end_round()
    play.run("place_token", who=play.id("Vex"), out=True)
    assert not play.can("Bo", "do_the_same_again")


def test_glimmers_have_names_and_the_gm_says_what_one_turns_out_to_be(play):
    play.start("discovery", "Ana", faces=(2, 2, 2), rounds=1)
    assert len({button.name for button in play.board.buttons}) == 4
    play.run("place_button", button=play.board.buttons[0].id, name="a ledger")
    assert stakes(play, "Ana").startswith("Ahead: a ledger at 2 and ")
    play.alone("Ana", "head", 3)
    play.answer()
    play.run("name_find", who=play.id("Ana"), name="the Warden’s debts")
    assert play.board.tally[0] == "Ana found the Warden’s debts at 2."
    assert not play.offers(play.gm, "name_find")


def test_whoever_overcomes_a_monstrosity_says_how(play):
    play.monster(cap=2)
    play.start("monstrous", "Ana", "Grub")
    play.place(Ana=10)
    play.idle()
    play.answer(how="I sing it to sleep")
    assert "“I sing it to sleep”" in play.story() and play.board.won


def test_a_long_action_stands_before_those_in_it_with_each_steps_chance(play):
    play.run(
        "call_long_action", aim="A raft", people=play.ids("Ana"), stats=["head", "hand", "home"]
    )
    (action,) = play.state.long_actions.values()
    in_hand = [page.action_in_hand(play.state, play.seat(name)) for name in ("Ana", "Bo")]
    assert (in_hand, action.needed) == ([action.id, ""], 2)
    assert play.offers(play.seat("Ana"), "take_step")[0].hint == "44% to succeed"


def test_a_contest_is_thrown_as_its_stat_is_picked_unless_a_spark_is_possible(play):
    play.act("Ana", "contest", [3], against=play.id("Vex"), stat="head")
    assert (play.roll.attack.total, play.waiting_for) == (3, ["Vex"])
    play.throw("Vex", 2)
    play.give("Ana", pool=[3, 3])
    play.act("Ana", "contest", against=play.id("Vex"), stat="head")
    assert play.can("Ana", "spark") and not play.roll.attack.landed


def test_a_discovery_has_the_gms_own_finds_and_says_when_it_ends(play):
    play.start("discovery", "Ana", faces=(2, 2, 2), rounds=2, glimmers="rain; a pillow;")
    assert {button.name for button in play.board.buttons} == {"rain", "a pillow"}
    aim = wording.aim(play.state)
    assert "Each round up to round 2," in aim and aim.endswith("Found: 0.")
    assert "ends early" not in aim
    assert "ends early once you are all past" in wording.aim(play.state, has_no_gm=True)


def test_a_clash_says_how_it_is_won(play):
    play.start("clash", "Ana", "Vex", goal=12)
    assert (
        wording.aim(play.state)
        == "To win, end a round with the furthest summon at 12 or beyond (a tie is no win) "
        "or capture 3 of their summons."
    )


@pytest.mark.parametrize(
    ("pool", "ending"), [([], "to succeed"), ([3], ", or 44% if you spend 1 Blessing")]
)
def test_a_glimmer_gives_its_chance_with_your_own_blessings(play, pool, ending):
    play.give("Ana", pool=pool, head=4)
    play.start("basic", "Ana", goal=0)
    play.run("add_button", kind="glimmer", position=5, label="Items")
    play.place(Ana=2)
    play.alone("Ana", "head", 4)
    (option,) = play.table.offers(play.seat("Ana")).one("answer").asks[0].options
    assert option.hint.endswith(ending)


def test_a_glimmer_gives_its_chance_with_a_spark(play):
    play.give("Ana", head=6, home=6)
    play.start("basic", "Ana", goal=0)
    play.run("add_button", kind="glimmer", position=8, label="Items")
    play.place(Ana=4)
    play.alone("Ana", "head", 4)
    play.give("Ana", pool=[3, 3])
    (option,) = play.table.offers(play.seat("Ana")).one("answer").asks[0].options
    assert "1% to succeed, 72% with a Spark, or " in option.hint


@pytest.mark.rule("hb.discovery-glimmer")
def test_a_leader_chooses_among_the_glimmers_that_both_their_moves_passed(play):
    play.give("Ana", head=6)
    play.start("basic", "Ana", goal=0)
    for position in (2, 6, 7, 8):
        play.run("add_button", kind="glimmer", position=position)
    play.alone("Ana", "head", 5)
    passed = play.board.named_buttons(play.state.step.buttons)
    assert play.at("Ana") == [7] and [button.position for button in passed] == [2, 6, 7]
    play.answer(button=passed[0].id)
    assert play.buttons("glimmer") == [6, 7, 8] and not play.board.in_round


@pytest.mark.parametrize("has_gm", [True, False])
def test_past_the_last_glimmer_a_discovery_says_so_or_with_no_gm_ends(play, has_gm):
    play.start("discovery", "Ana", faces=(2, 2, 2), rounds=6)
    play.place(Ana=max(play.buttons("glimmer")) - 1)
    if not has_gm:
        play.gm.name = NO_GM
    play.alone("Ana", "head", 4)
    play.passes("Ana")
    if has_gm:
        assert not play.board.result
        assert wording.aim(play.state).startswith("No glimmers are left ahead")
        assert stakes(play, "Ana") == "You are past the last glimmer here."
    else:
        assert play.board.result == "There is nothing more ahead to look into."


@pytest.mark.parametrize(("start", "usual"), [(0, 4), (10, 5)])
def test_a_capture_offers_the_least_ground_that_makes_it_likely(play, start, usual):
    play.start("clash", "Ana", "Vex")
    play.place(Ember=start)
    play.alone("Ember", "head", 4)
    spaces = play.offers(play.seat("Ana"), "answer")[0].asks[0]
    assert (play.step, spaces.default) == ("capturing", usual)


def test_after_the_bids_each_is_told_how_theirs_went(play):
    play.start("basic", "Ana Bo")
    assert not wording.how_the_bid_went(play.state, play.id("Bo"))
    play.declare(Ana="head", Bo="head")
    play.bid(Ana=4, Bo=2)
    first = "Ana went first, with a bid of 4."
    assert wording.how_the_bid_went(play.state, play.id("Ana")) == (
        f"{first} The bid took them from 0 to 4, and their success on to 6."
    )
    assert wording.how_the_bid_went(play.state, play.id("Bo")) == f"Bo bid 2. {first}"


def test_help_for_a_bid_says_what_it_has_to_beat(play):
    play.start("basic", "Ana Bo")
    play.give("Bo", pool=[2, 3, 4])
    play.declare(Ana="head", Bo="head")
    play.bid(Ana=4, Bo=3)
    offers = play.offers(play.seat("Bo"), "help")
    own = next(it for it in offers if it.label == "Bo: Help yourself")
    assert own.asks[-1].hint == (
        "Bo bid 3. The best other bid is Ana’s 4. The leader moves as many spaces as their bid."
    )


def test_a_die_of_help_that_bumps_shows_its_sum(table):
    table.give("Bo", pool=[2, 3])
    table.call("Ana", "head", 5)
    table.throw("Ana", 2)
    table.help("Bo", 2, 1, 3)
    (bonus,) = (table.roll or table.state.last_roll).attack.bonuses
    assert (bonus.amount, page.faces_added(bonus)) == (3, "1 + 2")
