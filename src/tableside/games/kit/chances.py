"""A chance, short enough for a button."""

from fractions import Fraction


def whole_percent(chance: Fraction) -> str:
    """Never 0% or 100% unless it is so."""
    whole = round(chance * 100)
    return "<1%" if chance and not whole else ">99%" if chance < 1 and whole == 100 else f"{whole}%"
