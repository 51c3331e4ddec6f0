"""A ratio of polynomials, expanded exactly and only as far as it is asked."""

from fractions import Fraction
from itertools import accumulate
from math import lcm, prod

from tableside.probability import polynomials
from tableside.probability.distribution import TooFar
from tableside.probability.polynomials import Polynomial

MOST_BITS = 2_000_000_000  # in all the terms of one expansion: 250 MB
MOST_WORK = 30_000_000_000  # bits, times the terms that each is worked from: about 2 s
MOST_TERMS = 2_000_000


class Series:
    """The power series `top / product(factors)`. Every factor's roots lie outside the unit disc."""

    def __init__(self, top: Polynomial, factors: tuple[Polynomial, ...]) -> None:
        self._top, self._factors = top, factors
        self._expansion = [0], 1  # running sums of the terms, and their denominator
        leads = [factor[0] for factor in factors]
        # A term's denominator gains at most one `_base` every `_stride` terms.
        self._lead, self._base = prod(leads), lcm(*leads)
        self._stride = min(map(_first_power, factors), default=1)

    def total(self) -> Fraction:
        return Fraction(sum(self._top), prod(map(sum, self._factors)))

    def head(self, length: int) -> tuple[int, int]:
        """The sum of the first `length` terms, as a numerator and a denominator."""
        if length <= 0:
            return 0, 1
        sums, denominator = self._expansion
        if length >= len(sums):
            ahead = max(length, len(sums) * 3 // 2)  # so that a run of questions expands rarely
            sums, denominator = self._expansion = self._expand(
                ahead if self._fits(ahead) else length
            )
        return sums[length], denominator

    def _expand(self, length: int) -> tuple[list[int], int]:
        if not self._fits(length):
            raise TooFar("The exact chance of that total has too many digits to work out.")
        denominator = self._lead * self._base ** (length // self._stride)
        terms = polynomials.scale(self._top[:length], denominator)
        for factor in self._factors:
            terms = polynomials.divide(terms, factor, length)
        return [0, *accumulate(terms + [0] * (length - len(terms)))], denominator

    def _fits(self, length: int) -> bool:
        each = self._lead.bit_length() + self._base.bit_length() * (length // self._stride)
        bits = length * (each + 1000)  # handling an integer at all costs as much as 1,000 bits
        sources = sum(len(factor) - factor.count(0) + 6 for factor in self._factors)
        return length <= MOST_TERMS and bits <= MOST_BITS and bits * sources <= MOST_WORK


def _first_power(factor: Polynomial) -> int:
    power = 1
    while not factor[power]:
        power += 1
    return power
