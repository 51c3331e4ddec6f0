"""Polynomials with integer coefficients, as lists that start with the constant term."""

from collections.abc import Iterable
from itertools import accumulate, zip_longest
from math import gcd
from operator import mul, sub

Polynomial = list[int]

SHORT = 12  # up to this many terms, multiplying term by term beats packing


def add(a: Polynomial, b: Polynomial) -> Polynomial:
    return [x + y for x, y in zip_longest(a, b, fillvalue=0)]


def scale(a: Polynomial, factor: int) -> Polynomial:
    return [x * factor for x in a]


def trim(a: Polynomial) -> Polynomial:
    end = len(a)
    while end and not a[end - 1]:
        end -= 1
    return a[:end]


def primitive(a: Polynomial) -> Polynomial:
    common = gcd(*a)
    return a if common == 1 else [x // common for x in a]


def stretch(a: Polynomial, factor: int) -> Polynomial:
    """a(x ** factor)."""
    stretched = [0] * ((len(a) - 1) * factor + 1)
    stretched[::factor] = a
    return stretched


def pack(a: Polynomial, width: int) -> int:
    """One integer with `width` bytes a coefficient: its products are the polynomial's."""
    return int.from_bytes(b"".join([x.to_bytes(width, "little") for x in a]), "little")


def unpack(packed: int, width: int, length: int) -> Polynomial:
    data, read = packed.to_bytes(width * length, "little"), int.from_bytes
    return [read(data[at : at + width], "little") for at in range(0, len(data), width)]


def width_for(largest: int) -> int:
    return largest.bit_length() // 8 + 1


def multiply(a: Polynomial, b: Polynomial) -> Polynomial:
    if len(a) < len(b):
        a, b = b, a
    if len(b) == 1:
        return scale(a, b[0])
    if _is_flat(b):
        return _times_flat(a, b)
    if _is_flat(a):
        return _times_flat(b, a)
    if len(b) - b.count(0) <= SHORT:
        return _times_short(a, b)
    return _times_packed(a, b)


def product(factors: Iterable[Polynomial]) -> Polynomial:
    result = [1]
    for factor in factors:
        result = multiply(result, factor)
    return result


def _is_flat(a: Polynomial) -> bool:
    return a[0] == a[-1] and a.count(a[0]) == len(a)


def _times_flat(a: Polynomial, flat: Polynomial) -> Polynomial:
    """Adding a fair die is a sliding sum."""
    sums = list(accumulate(map(sub, a + [0] * (len(flat) - 1), [0] * len(flat) + a)))
    return sums if flat[0] == 1 else scale(sums, flat[0])


def _times_short(a: Polynomial, short: Polynomial) -> Polynomial:
    result = [0] * (len(a) + len(short) - 1)
    for start, y in enumerate(short):
        if y:
            for at, x in enumerate(a, start):
                result[at] += x * y
    return result


def _times_packed(a: Polynomial, b: Polynomial) -> Polynomial:
    length = len(a) + len(b) - 1
    width = width_for(max(1, sum(map(abs, a))) * sum(map(abs, b)))
    if min(a) >= 0 and min(b) >= 0:
        return unpack(pack(a, width) * pack(b, width), width, length)
    half = 1 << (8 * width - 1)  # lifts every coefficient above zero while it is packed

    def lift(terms: int) -> int:
        return pack([half] * terms, width)

    left, right = (pack([x + half for x in p], width) - lift(len(p)) for p in (a, b))
    return [x - half for x in unpack(left * right + lift(length), width, length)]


def power(a: Polynomial, exponent: int) -> Polynomial:
    """a ** exponent, for a non-zero constant term, from a·(aⁿ)' = n·a'·aⁿ."""
    if exponent == 1:
        return a
    if _is_flat(a):
        ways = flat_power(len(a), exponent)
        return ways if a[0] == 1 else scale(ways, a[0] ** exponent)
    terms = [(i, x, i * (exponent + 1)) for i, x in enumerate(a) if i and x]
    result = [a[0] ** exponent]
    for k in range(1, (len(a) - 1) * exponent + 1):
        total = 0
        for i, x, slope in terms:
            if i > k:
                break
            total += (slope - k) * x * result[k - i]
        result.append(total // (k * a[0]))
    return result


def flat_power(sides: int, count: int) -> Polynomial:
    """The ways to throw each total on `count` fair dice, three earlier totals giving the next."""
    if count == 1:
        return [1] * sides
    last = count * (sides - 1)
    near, far = sides * (count + 1), last + sides + 1
    ways = [0] * sides + [1]
    for k in range(1, last // 2 + 1):
        ways.append(
            ((k + count - 1) * ways[-1] + (k - near) * ways[k] + (far - k) * ways[k - 1]) // k
        )
    half = ways[sides:]
    return half + half[: last + 1 - len(half)][::-1]


def divide(a: Polynomial, divisor: Polynomial, length: int) -> Polynomial:
    """The first terms of the power series a / divisor, which must be whole numbers."""
    result, lead = a[:length] + [0] * (length - len(a)), divisor[0]
    terms = [(i, x) for i, x in enumerate(divisor[:length]) if i and x]
    if len(terms) > SHORT:
        return _divide_dense(result, divisor)
    for k in range(length):
        rest = result[k]
        for i, x in terms:
            if i > k:
                break
            rest -= x * result[k - i]
        result[k] = rest // lead
    return result


def _divide_dense(a: Polynomial, divisor: Polynomial) -> Polynomial:
    lead, tail = divisor[0], divisor[1:]
    result: Polynomial = []
    for x in a:
        result.append((x - sum(map(mul, tail, reversed(result)))) // lead)
    return result


def bezout(a: Polynomial, b: Polynomial) -> tuple[Polynomial, Polynomial, int]:
    """s, t and a number r with s·a + t·b = r, for a primitive `a` that shares no root with `b`."""
    older, newer = (a, [0]), (b, [1])
    while len(newer[0]) > 1:
        older, newer = newer, _reduce(older, newer)
    (r,), t = newer
    rest = add([r], scale(multiply(t, b), -1))
    return divide(rest, a, max(1, len(rest) - len(a) + 1)), t, r


Step = tuple[Polynomial, Polynomial]  # a remainder in Euclid's algorithm, and its cofactor


def _reduce(older: Step, newer: Step) -> Step:
    """One step of Euclid's algorithm, in integers kept as small as they can be."""
    (rest, cofactor), (divisor, other) = older, newer
    while len(rest) >= len(divisor):
        gap, common = [0] * (len(rest) - len(divisor)), gcd(divisor[-1], rest[-1])
        p, q = divisor[-1] // common, rest[-1] // common
        rest = trim([p * x - q * y for x, y in zip(rest, gap + divisor, strict=True)])
        cofactor = [p * x - q * y for x, y in zip_longest(cofactor, gap + other, fillvalue=0)]
    both = primitive(rest + cofactor)
    return both[: len(rest)], both[len(rest) :]
