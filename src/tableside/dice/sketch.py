"""The size of a distribution and the time to make it, reckoned without making it.

Times are for one core of a modest server. `python -m bench.estimates` compares them with the clock.
"""

from math import lcm, log2
from typing import NamedTuple

from tableside.probability import PRECISION

STEP = 1.2e-7  # seconds for one turn of a Python loop
FRACTION = 6e-6  # to ask a distribution one small question
LOOKUP = 5e-7  # to add one outcome to a dictionary


def adding(bits: float) -> float:
    return STEP + bits * 1e-10


def multiplying(bits: float, other_bits: float) -> float:
    short, long = sorted((bits + 30, other_bits + 30))
    karatsuba = min(1.0, 2100 / short) ** 0.415
    return float(STEP + short * long * 1.8e-12 * karatsuba)


def reducing(bits: float) -> float:
    """Putting a fraction in its lowest terms."""
    return FRACTION + bits * 6e-9 + bits * bits * 2e-12


class Tail(NamedTuple):
    """An unbounded end: the denominators of a generating function, taken together."""

    reach: float  # how far it runs before its chance is negligible
    degree: float
    terms: float
    bits: float  # in its coefficients
    base: int
    stride: float

    def join(self, other: "Tail | None") -> "Tail":
        if other is None:
            return self
        return Tail(
            max(self.reach, other.reach),
            self.degree + other.degree,
            self.terms + other.terms,
            self.bits + other.bits,
            lcm(self.base, other.base),
            min(self.stride, other.stride),
        )

    def bits_at(self, distance: float) -> float:
        return self.bits + distance / self.stride * log2(self.base)


def join(a: Tail | None, b: Tail | None) -> Tail | None:
    return a.join(b) if a else b


class Sketch(NamedTuple):
    low: float  # with `high`, the range outside which there are only tails
    high: float
    size: float  # outcomes
    bits: float  # in each weight
    seconds: float
    memory: float = 0  # bytes, at the peak so far
    up: Tail | None = None
    down: Tail | None = None
    parts: tuple["Sketch", ...] = ()  # of a distribution that asks others when it is asked
    repeats: float = 1  # how often it asks each of them
    exact: bool = True

    @property
    def is_finite(self) -> bool:
        return not (self.up or self.down or self.parts)

    @property
    def span(self) -> float:
        return self.high - self.low + 1

    def range(self, share: float = 1) -> tuple[float, float]:
        """The range with this share of each tail."""
        below, above = (tail.reach * share if tail else 0 for tail in (self.down, self.up))
        return self.low - below, self.high + above

    def plus(self, seconds: float, memory: float = 0) -> "Sketch":
        return self._replace(seconds=self.seconds + seconds, memory=max(self.memory, memory))

    def negated(self) -> "Sketch":
        parts = tuple(part.negated() for part in self.parts)
        seconds = self.seconds + self.size * STEP
        return self._replace(
            low=-self.high, high=-self.low, up=self.down, down=self.up, parts=parts, seconds=seconds
        )


def finite(low: float, high: float, size: float, bits: float, seconds: float) -> Sketch:
    size = min(size, high - low + 1)
    return Sketch(low, high, size, bits, seconds, size * (100 + bits / 3))


def after(result: Sketch, *sources: Sketch) -> Sketch:
    """`result`, charged also for what it was made from."""
    seconds, memory, exact = result.seconds, result.memory, result.exact
    for source in sources:
        seconds += source.seconds
        memory = max(memory + source.memory / 2, source.memory)
        exact &= source.exact
    return result._replace(seconds=seconds, memory=memory, exact=exact)


class Asking(NamedTuple):
    """The price of questions about a range of totals."""

    once: float
    each: float
    bits: float  # in an answer
    memory: float = 0


def asking(sketch: Sketch, low: float, high: float) -> Asking:
    if sketch.is_finite:
        return Asking(sketch.size * adding(sketch.bits), reducing(sketch.bits), sketch.bits)
    if sketch.parts:
        return _asking_parts(sketch, low, high)
    if sketch.up and sketch.down:
        return _asking_both_ways(sketch, sketch.up, sketch.down, low, high)
    tail = sketch.up or sketch.down
    assert tail
    return _expanding(tail, high - sketch.low if sketch.up else sketch.high - low, sketch.bits)


def _expanding(tail: Tail, distance: float, top_bits: float) -> Asking:
    distance = max(1, distance)
    bits = top_bits + tail.bits_at(distance)
    term = tail.terms * (multiplying(bits, log2(tail.base)) + adding(bits)) / 2
    return Asking(distance * term, reducing(bits), bits, distance * (100 + bits / 2.5))


def _asking_both_ways(sketch: Sketch, up: Tail, down: Tail, low: float, high: float) -> Asking:
    bits = up.degree * down.bits + down.degree * up.bits
    degree = max(up.degree, down.degree)
    euclid = degree * min(up.degree, down.degree) * (3 * multiplying(bits, bits) + 3 * STEP)
    tops = 2 * multiplying(*(n * (bits + sketch.bits) for n in (sketch.size, degree)))
    rising = _expanding(up, high - sketch.low + degree, bits + sketch.bits)
    falling = _expanding(down, sketch.high - low + degree, bits + sketch.bits)
    return Asking(
        euclid + tops + rising.once + falling.once,
        3 * (rising.each + falling.each),
        max(rising.bits, falling.bits),
        rising.memory + falling.memory,
    )


def _asking_parts(sketch: Sketch, low: float, high: float) -> Asking:
    prices = [asking(part, low, high) for part in sketch.parts]
    once, each, bits, memory = (sum(column) for column in zip(*prices, strict=True))
    combining = len(prices) ** 2 * multiplying(bits / 2, bits / len(prices)) + reducing(bits)
    if sketch.repeats > 1:  # a sum, which asks its parts about every total on the way
        return Asking(once + each * (high - low), sketch.repeats * combining / 2, bits, memory)
    return Asking(once, each + combining, bits, memory)


def asked(sketch: Sketch, low: float, high: float, questions: float) -> Sketch:
    """The same, charged for searching this range and asking so many questions in it."""
    price = asking(sketch, low, high)
    return sketch.plus(price.once + questions * price.each, sketch.memory + price.memory)


def cut(sketch: Sketch) -> Sketch:
    """Its finite stand-in."""
    if sketch.is_finite:
        return sketch
    low, high = sketch.range()
    if sketch.parts:
        parts = [cut(part._replace(seconds=0)) for part in sketch.parts]
        bits, size = PRECISION * len(parts), high - low + 1
        work = size * len(parts) ** 2 * multiplying(bits / 2, PRECISION)
        return after(finite(low, high, size, bits, work), sketch, *parts)._replace(exact=False)
    made = asked(sketch, *sketch.range(2), high - low)  # the search for its ends overshoots
    return after(finite(low, high, high - low + 1, PRECISION, 0), made)._replace(exact=False)
