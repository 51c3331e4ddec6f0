"""The odds that are shown equal those of the real roller, over every way the dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tableside import FacesWanted
from tableside.games.sapphics.rules import pools
from tests.games.sapphics.support import TOP


@pytest.fixture
def small(table):
    """Marisol's Spirit, Vesper's Strong and their feelings for each other are all d4s."""
    table.switch_on("calm-lends-nothing")
    table.set_feeling("Marisol", "Vesper", 4)
    table.set_feeling("Vesper", "Marisol", 4)
    return table


def rolled_odds(table):
    """Each side's chances, by throwing the open roll in every way that it can fall."""
    roll, live = table.roll.id, table.table
    names = [table.state.name(side.who) for side in table.roll.sides]
    if not table.window.throws_on_pass(table.state, table.id(table.waiting_for[0])):
        table.passes(table.waiting_for[0])
    (name,) = table.waiting_for
    seat, ready = table.seat(name), {"window": table.window.id, "who": table.id(name)}
    with pytest.raises(FacesWanted) as wanted:
        live.submit(seat, {"move": "pass", **ready}, faces=[])
    paths = list(product(*(range(1, die.sides + 1) for die in wanted.value.dice)))
    before, wins = live.game.save(live.state), Counter()
    for faces in paths:
        table.play(seat, "pass", faces, **ready)
        result = table.result(roll)
        wins[result.effect_winner, "Effect"] += 1
        wins[result.effect_winner, "Resounding"] += result.resounding
        wins[result.effort_winner, "Effort"] += 1
        live.state = live.game.load(before)
    kinds = ("Effect", "Resounding", "Effort")
    return {name: {k: Fraction(wins[name, k], len(paths)) for k in kinds} for name in names}


def card(table):
    view = table.table.view(table.seat("Wren"))
    roll = view.roll(table.roll.id)
    return {view.name(side.who): pools.odds(view, roll, side) for side in roll.sides}


def promised(table, name, move, **fields):
    """The odds that a move shows before it is made. Then make it."""
    payload = {"move": move, "roll": table.roll.id, "who": table.id(name), **fields}
    odds = table.table.offers(table.seat(name)).odds(payload)
    table.table.submit(table.seat(name), payload)
    return odds


def test_the_card_s_odds_are_those_of_the_dice(table):
    table.open_sheets()
    table.face_off("Marisol", "The door", "smart")
    shown = card(table)
    assert shown == rolled_odds(table)
    assert shown["Marisol"]["Resounding"] == Fraction(1, 6 * 8 * 4)  # a 6 against two 1s


def test_a_support_roll_s_odds_are_those_of_the_dice(small):
    small.correct("Vesper", stress__afraid=8)
    small.offer_support("Marisol", "Vesper", "afraid", "smart")
    assert card(small) == rolled_odds(small)


def test_a_pool_being_picked_shows_the_odds_that_it_would_have(small):
    small.start("Marisol", "Vesper", "spirit")
    assert promised(small, "Vesper", "pick_pool", stat="smooth") == rolled_odds(small)["Vesper"]


@pytest.mark.parametrize("against", ["Vesper", TOP])
def test_no_odds_are_shown_while_the_other_pool_is_unknown(table, against):
    table.top("call_roll", who=table.id("Marisol"), against=table.id(against))
    assert promised(table, "Marisol", "pick_pool", stat="smooth") == {}
    assert card(table) == {"Marisol": {}, against: {}}


@pytest.mark.parametrize(("name", "die"), [("Marisol", "stat"), ("Vesper", "relationship")])
def test_a_raise_shows_the_odds_that_it_leads_to(small, name, die):
    small.give_drive(**{name: 1})
    small.face_off(stat="spirit", answer="strong")
    assert promised(small, name, "raise", die=die, sides=4) == rolled_odds(small)[name]


def test_raising_a_d12_by_house_rule_shows_the_odds_with_the_added_d4(small):
    small.open_sheets()
    small.switch_on("raise-past-d12")
    small.correct("Marisol", stats__smooth=12, drive=1)
    small.face_off("Marisol", "The door")
    assert (
        promised(small, "Marisol", "raise", die="stat", sides=12) == rolled_odds(small)["Marisol"]
    )


def test_an_invocation_shows_the_odds_that_it_leads_to(small):
    small.give_drive(Top=1)
    small.face_off("Marisol", "The door", "spirit")
    assert promised(small, "The door", "invoke", aspect="peeve") == rolled_odds(small)["The door"]


def test_a_mid_roll_re_evaluation_shows_the_odds_with_its_trade_and_its_cleared_track(small):
    small.open_sheets()
    small.correct("Marisol", stress__afraid=12, drive=5)
    small.correct("The door", dice=[4])
    small.face_off("Marisol", "The door", "spirit")
    vesper, wren = small.id("Vesper"), small.id("Wren")
    fields = {"toward": vesper, "statement": "Mine", "lower": wren, "lift": vesper}
    odds = promised(small, "Marisol", "reevaluate", track="afraid", **fields)
    assert (small.pool("Marisol"), small.pool("The door")) == ([6, 6, 4], [4])
    assert small.feels("Marisol", "Wren")[0] == 8  # asking for the odds traded nothing
    assert odds == rolled_odds(small)["Marisol"]
