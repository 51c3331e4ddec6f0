from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.probability import (
    bumping,
    constant,
    dice,
    highest,
    keep,
    labelled,
    lowest,
    median,
    percent,
    polynomials,
    ratio,
    uniform,
)
from tests.dice.expressions import seeded

CLOSE = Fraction(1, 10**15)


def naive_product(a, b):
    result = [0] * (len(a) + len(b) - 1)
    for (i, x), (j, y) in product(enumerate(a), enumerate(b)):
        result[i + j] += x * y
    return result


lists = st.lists(st.integers(-(10**30), 10**30) | st.integers(0, 2), min_size=1, max_size=40)


@seeded(100)
@given(lists, lists)
def test_every_way_of_multiplying_agrees_with_the_naive_one(a, b):
    for left, right in (a, b), (a, [3] * len(b)), ([*map(abs, a * 3)], [*map(abs, b * 3)]):
        assert polynomials.multiply(left, right) == naive_product(left, right)


@pytest.mark.parametrize(("count", "sides"), [*product([0, 1, 2, 3, 5], [1, 2, 3, 6])])
def test_sums_of_dice_equal_enumeration(count, sides):
    throws = product(range(1, sides + 1), repeat=count)
    assert dict(dice(count, sides).items()) == Counter(map(sum, throws))


@pytest.mark.parametrize(("start", "stop"), [(a, b) for b in range(6) for a in range(b + 1)])
def test_keeping_any_run_of_places_equals_enumeration(start, stop):
    faces = [-1, 2, 2, 5]
    totals = Counter(sum(sorted(throw)[start:stop]) for throw in product(faces, repeat=5))
    kept = keep(uniform(faces), 5, range(start, stop))
    assert {n: kept.exactly(n) * 4**5 for n in kept.outcomes} == totals


def naive_bumping(group, on, bonus, up_to):
    """The chance of each total up to `up_to`, straight from the rule."""
    throws = list(product(*(enumerate(die, 1) for die in group)))
    chances = {}
    for total in range(up_to + 1):
        chances[total] = Fraction(0)
        for throw in throws:
            worth, bumps = sum(value for _, value in throw), any(face in on for face, _ in throw)
            chance = chances.get(total - worth - bonus, 0) if bumps else int(worth == total)
            chances[total] += Fraction(chance, len(throws))
    return chances


@pytest.mark.parametrize("on", [(), (1,), (1, 2)])
@pytest.mark.parametrize("bonus", [0, 1])
@pytest.mark.parametrize(
    "group",
    [[[1, 2, 3, 4]], [[1, 1, 1, 1]], [[1, 2, 2, 2]] * 2, [[1, 2, 3, 4, 5, 5], [1, 2, 3, 4]]],
)
def test_a_bumping_group_follows_the_rule(group, on, bonus):
    roll = bumping(*group, on=on, bonus=bonus)
    assert {n: roll.exactly(n) for n in range(25)} == naive_bumping(group, on, bonus, 24)


def test_a_group_that_always_bumps_is_refused():
    with pytest.raises(ValueError, match="never end"):
        bumping(2, 6, on=(1, 2))


def test_a_bonus_for_each_bump_raises_the_mean():
    assert bumping(8, bonus=1).mean == (Fraction(9, 2) + Fraction(1, 8)) / Fraction(7, 8)


def test_a_contest_between_equals_is_symmetric_to_the_last_digit():
    lead = bumping(10, 10, 10, 10) - bumping(10, 10, 10, 10)
    assert lead.mean == 0
    for margin in (0, 1, 7, 200):
        assert lead.at_least(margin) == lead.at_most(-margin)
    assert lead.between(None, -1) + lead.exactly(0) + lead.between(1, None) == 1


@pytest.mark.parametrize(
    "build",
    [
        lambda die: die(8, 8) + die(4) + 2 - die(6, 6) - die(4),
        lambda die: 3 - die(6) - dice(2, 4),
        lambda die: die(8) - highest(die(6), 4),
        lambda die: die(8) - highest(die(6) - die(4), 0),
        lambda die: lowest(die(6) - die(4), 2) + die(4),
        lambda die: highest(-die(6), -5),
        lambda die: median(die(4), die(6) + 1, die(8) - die(4), 5),
        lambda die: median(die(4), die(6), die(8)) + die(4) + dice(1, 4) + 1,
        lambda die: dice(1, 6) - median(die(4), die(6), die(8)) - die(4),
        lambda die: median(die(4), dice(1, 6), dice(1, 8)),
    ],
)
def test_unbounded_answers_are_exact_and_are_the_limit_of_finite_ones(build):
    exact, cut = build(bumping), build(lambda *group: bumping(*group).finite)
    assert exact.exact
    assert abs(exact.mean - cut.mean) < CLOSE
    assert abs(exact.variance - cut.variance) < CLOSE
    for total in range(-25, 25):
        assert abs(exact.at_least(total) - cut.at_least(total)) < CLOSE


def test_a_median_against_a_bumping_roll_is_close_and_says_so():
    lead = median(bumping(6), bumping(6)) - bumping(6)
    cut = highest(bumping(6).finite, bumping(6).finite) - bumping(6).finite
    assert not lead.exact
    assert abs(lead.at_least(1) - cut.at_least(1)) < CLOSE


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0%"),
        ("1", "100%"),
        ("11/20", "55%"),
        ("25/108", "23.1%"),
        ("68/10000", "0.68%"),
        ("1/10000", "0.01%"),
        ("1e-400", "<0.01%"),
        ("0.9996", "99.96%"),
        ("0.99996", ">99.99%"),
    ],
)
def test_a_percentage_is_0_or_100_only_when_it_is_so(chance, shown):
    assert percent(Fraction(chance)) == shown


def test_a_ratio_is_written_out_however_long():
    assert ratio(Fraction(0)) == "0/1"
    assert ratio(Fraction(1, 10**5000)) == "1/1" + "0" * 5000


@pytest.mark.parametrize("sign", [1, -1])
def test_medians_with_modifiers_add_and_subtract_in_any_grouping(sign):
    middle = median(bumping(4), bumping(6), bumping(4))
    other = middle if sign > 0 else -middle
    expected = (middle + other).at_least(6)
    for total in (
        (middle + constant(2)) + (other + constant(-1)),
        (middle + constant(1)) + other,
        middle + (other + constant(1)),
    ):
        assert abs(total.at_least(7) - expected) < CLOSE


def test_a_chance_that_lies_within_another_is_labelled_so():
    chances = dict.fromkeys(["failure", "critical_failure", "minor", "very_minor"], Fraction(1, 4))
    assert list(labelled(chances)) == [
        "failure",
        "critical failure (part of failure)",
        "minor",
        "very minor",
    ]
