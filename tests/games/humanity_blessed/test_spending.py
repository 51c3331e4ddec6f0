"""A player who holds Blessings is told when a round lets them spend, and why it did not."""

import pytest

from tableside.games.humanity_blessed import page
from tableside.games.humanity_blessed.rules.endeavors import drawing, wording

BUSY = "Ana has another part in this round, so cannot Help it."


def clash(play, party="Ana", pool=(2, 3, 5)):
    play.give("Ana", pool=pool)
    play.start("clash", party, "Vex")
    play.run("limit_bids", side="foes", sitting="must")


def why_no_help(play, name="Ana"):
    return page.why_no_help(play.state, play.seat(name), play.state.last_roll)


def test_a_summoner_may_help_a_summon_in_place_of_bidding(play):
    clash(play)
    play.in_round("Ana", "back_summon", summon=play.id("Ember"))
    play.in_round("Thistle", "sit_out", [2])
    assert (play.step, play.waiting_for) == ("bidding", ["Ana"])
    ways = play.offer("Ana", "help").asks[-1].options
    assert all(it.hint.startswith("It is enough to lead already.") and not it.rare for it in ways)
    play.act("Ana", "help", [3], roll=play.roll_of("Ember").id, defending=False, dice=3)
    assert play.board.action_of(play.id("Ember")).bid == 5 and not play["Ana"].pool


def test_only_a_summoner_with_blessings_and_an_undeclared_summon_is_offered_that(play):
    clash(play, "Ana Bo")
    assert play.can("Ana", "back_summon")
    assert not play.can("Bo", "back_summon") and not play.can("Ember", "back_summon")
    play.declare(Ember="head", Thistle="sit")
    assert not play.can("Ana", "back_summon")


def test_a_summon_is_told_before_and_after_its_roll_that_its_summoner_is_busy(play):
    clash(play)
    play.declare(Ana="head")
    assert BUSY in play.offer("Ember", "bid").asks[-1].hint
    play.declare(Ember="head", Thistle="sit")
    play.bid(Ana=2, Ember=3)
    play.run("close", window=play.state.step.id)
    assert play.state.last_roll.attack.lead == play.id("Ember") and why_no_help(play) == BUSY
    assert not why_no_help(play, "Bo")


def test_a_summoner_who_sits_out_is_not_called_busy(play):
    clash(play)
    play.declare(Ana="sit")
    assert BUSY not in play.offer("Ember", "bid").asks[-1].hint


@pytest.mark.parametrize(
    ("rival", "pool", "reason"),
    [
        ("Bo", [2, 3, 5], "You are not asked to spend Blessings to outbid a friend."),
        ("Vex", [2, 3], "That was too far ahead for your Blessings."),
    ],
)
def test_someone_outbid_is_told_why_they_were_not_asked_to_spend(play, rival, pool, reason):
    play.give("Ana", pool=pool)
    play.start("basic", "Ana Bo", "Vex")
    assert "If a foe just outbids you, you can" in play.offer("Ana", "bid").asks[-1].hint
    play.declare(**{"Bo": "sit", "Vex": "sit", "Ana": "head", rival: "head"})
    play.bid(**{"Ana": 2, rival: 4})
    assert play.step == "acting"
    assert wording.how_the_bid_went(play.state, play.id("Ana")).endswith(reason)


def test_doing_the_same_again_says_that_it_spends_nothing_on_the_bid(play):
    play.give("Ana", pool=[2])
    play.start("basic", "Ana")
    play.alone("Ana", "head", 4)
    hint = play.offer("Ana", "do_the_same_again").hint
    assert hint == "Head. It plays your whole round, and spends nothing on the bid."


def test_a_check_that_no_help_could_save_says_so(play):
    play.give("Ana", pool=[2])
    assert play.check("Ana", "head", 12, 2) == (2, "fails")
    assert why_no_help(play) == "The gap was too wide for your Blessings."
    play.check("Ana", "head", 4, 3)
    play.finish()
    assert not why_no_help(play)


def test_a_side_action_against_a_closed_sheet_gives_a_guess_at_winning(play):
    play.start("basic", "Ana Bo", "Vex")
    play.declare(Ana="head > Vex", Bo="head", Vex="head")
    play.bid(Ana=2, Bo=4, Vex=3)
    assert play.offer("Ana", "carry_on").cost == "24% to win, at a guess"


def test_summons_with_one_initial_show_two_letters(play):
    play.correct("Ana", roster="A fever, Fireflies")
    clash(play)
    assert sorted(drawing.initials(play.state).values()) == ["Fe", "Fi", "G", "S"]


def test_a_tied_bid_is_called_one(play):
    play.start("basic")
    play.declare(Ana="head", Bo="head")
    play.bid(Ana=4, Bo=4)
    play.answer(lead=play.id("Ana"))
    told = wording.how_the_bid_went(play.state, play.id("Bo"))
    assert told.endswith("with a bid of 4. That was a tie, which earns no advantage.")


def test_a_bid_says_whose_it_has_to_beat(play):
    play.start("basic")
    play.declare(Ana="head", Bo="head")
    play.bid(Bo=3)
    assert list(page.chances(play.state, play.roll_of("Ana").id, play.id("Ana"))) == [
        "To lead (Bo has bid 3)"
    ]


@pytest.mark.parametrize(
    ("attacker", "stake"),
    [("Ember", "spaces, and may try to capture the loser."), ("Ana", "The winner gains spaces.")],
)
def test_a_contest_on_the_line_says_what_the_winner_gets(play, attacker, stake):
    play.start("clash", "Ana", "Vex")
    play.alone(attacker, "head > Gnash", 3)
    while play.step in ("capturing", "summoning"):
        play.run("close", window=play.state.step.id)
    assert page.at_stake(play.state, play.roll).endswith(stake)


def test_help_that_could_hardly_take_the_lead_is_folded_away_and_says_so(play):
    play.give("Cy", pool=[2, 3])
    play.start("basic", "Ana Bo Cy")
    play.declare(Ana="head", Bo="head", Cy="help Ana")
    play.bid(Ana=2, Bo=[1, 1, 1, 4])
    (offer,) = play.offers(play.seat("Cy"), "help", roll=play.roll_of("Ana").id)
    ask = offer.asks[-1]
    assert [it.rare for it in ask.options] == [True, True]
    assert ask.hint.endswith("Bo’s 7. Your Help has little or no chance of taking the lead.")
