"""Chances written out for people and for JSON."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction


def percent(chance: Fraction) -> str:
    """`55%`, `23.1%`, `0.68%` or `<0.01%`: never 0% or 100% unless it is so."""
    part, whole = chance.numerator, chance.denominator
    rarer = min(part, whole - part)
    if 0 < rarer * 10_000 < whole:
        return "<0.01%" if rarer == part else ">99.99%"
    places = 2 if rarer * 100 < whole else 1
    rounded = (part * 200 * 10**places + whole) // (2 * whole)
    return f"{rounded / 10**places:g}%"


def whole_percent(chance: Fraction | float) -> str:
    """Short enough for a button, and never 0% or 100% unless it is so."""
    whole = round(chance * 100)
    return "<1%" if chance and not whole else ">99%" if chance < 1 and whole == 100 else f"{whole}%"


def labelled(chances: Mapping[str, Fraction]) -> dict[str, Fraction]:
    """Named chances in words. `critical_failure` beside `failure` is marked as a part of it."""

    def label(name: str) -> str:
        whole = name.removeprefix("critical_")
        within = whole != name and whole in chances
        return name.replace("_", " ") + (f" (part of {whole})" if within else "")

    return {label(name): chance for name, chance in chances.items()}


def ratio(value: Fraction) -> str:
    """`25/108` or `0/1`, however long: `str` refuses integers of more than 4,300 digits."""
    return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}"
