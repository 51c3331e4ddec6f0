"""What every distribution can be asked, and how distributions combine."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import inf, lcm
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tableside.probability.finite import Finite

NEVER, ALWAYS = Fraction(0), Fraction(1)

# What has no exact answer is worked to this many bits, which leaves room for errors to add up
# and still be far below 1e-12.
PRECISION = 72
NEGLIGIBLE = Fraction(1, 1 << PRECISION)


class TooFar(ValueError):
    """The exact chance of a total so far out has too many digits to work out."""


class Distribution(ABC):
    """The chances of each whole-number total. Immutable; operands are independent rolls."""

    low: float  # the least total: an integer, or -inf
    high: float
    exact = True  # whether chances are exact, or only within 1e-12
    exact_mean = True  # the same of the mean and the variance

    def at_least(self, total: int) -> Fraction:
        if total <= self.low:
            return ALWAYS
        return NEVER if total > self.high else self._at_least(total)

    def at_most(self, total: int) -> Fraction:
        return 1 - self.at_least(total + 1)

    def exactly(self, total: int) -> Fraction:
        return self.between(total, total)

    def between(self, low: int | None, high: int | None) -> Fraction:
        """The chance of `low` to `high`, both included. None leaves that end open."""
        reaches = ALWAYS if low is None else self.at_least(low)
        return reaches if high is None else max(NEVER, reaches - self.at_least(high + 1))

    @property
    def mean(self) -> Fraction:
        return self.finite.mean

    @property
    def variance(self) -> Fraction:
        return self.finite.variance

    def __add__(self, other: Distribution | int) -> Distribution:
        if isinstance(other, int):
            return self._shifted(other)
        return self._plus(other) or other._plus(self) or _add_unlike(self, other)

    def __radd__(self, other: int) -> Distribution:
        return self._shifted(other)

    def __sub__(self, other: Distribution | int) -> Distribution:
        return self + -other

    def __rsub__(self, other: int) -> Distribution:
        return -self + other

    @abstractmethod
    def __neg__(self) -> Distribution: ...

    @abstractmethod
    def _shifted(self, by: int) -> Distribution: ...

    @abstractmethod
    def _at_least(self, total: int) -> Fraction:
        """`at_least`, for a total above `low` and not above `high`."""

    def _plus(self, other: Distribution) -> Distribution | None:
        """The sum, if this kind of distribution has a method for it."""
        return None

    def bulk(self, tail: Fraction) -> tuple[int, int]:
        """The narrowest range that leaves out a chance of at most `tail` at each end."""
        start = int(self.low if self.low > -inf else min(self.high, 0))
        low = _first(lambda total: self.at_least(total + 1) < 1 - tail, start)
        return low, _first(lambda total: self.at_least(total + 1) <= tail, low)

    def clamped(self, low: int, high: int) -> Finite:
        """Totals outside `low` to `high` count as the nearer of the two."""
        from tableside.probability.finite import Finite

        tails = self._tails(low, high)
        whole = lcm(*[tail.denominator for tail in tails])
        ways = [tail.numerator * (whole // tail.denominator) for tail in tails]
        return Finite.dense(low, [a - b for a, b in pairwise(ways)])

    @cached_property
    def finite(self) -> Finite:
        """A finite distribution that differs from this one negligibly, if at all."""
        from tableside.probability.finite import Finite

        low, high = self.bulk(NEGLIGIBLE)
        ways = [(p.numerator << PRECISION) // p.denominator for p in self._tails(low, high)]
        return Finite.dense(low, [a - b for a, b in pairwise(ways)])

    def _tails(self, low: int, high: int) -> list[Fraction]:
        return [ALWAYS, *map(self.at_least, range(low + 1, high + 1)), NEVER]


def _add_unlike(a: Distribution, b: Distribution) -> Distribution:
    from tableside.probability.derived import add

    return add(a, b)


def _first(holds: Callable[[int], bool], start: int) -> int:
    """The least integer at which `holds` turns true, searching outwards from `start`."""
    below, above, step = start - 1, start, 1
    while holds(below):
        below, above, step = below - step, below, step * 2
    while not holds(above):
        below, above, step = above, above + step, step * 2
    while above - below > 1:
        middle = (below + above) // 2
        below, above = (below, middle) if holds(middle) else (middle, above)
    return above
