"""Exact distributions, in integer arithmetic.

>>> (bumping(8) - bumping(6)).at_least(1)
Fraction(26334533, 46780416)
"""

from tableside.probability.derived import Approximate
from tableside.probability.distribution import (
    PRECISION,
    Distribution,
    Finite,
    TooFar,
    constant,
    mixture,
    uniform,
)
from tableside.probability.keeping import keep, keep_unlike
from tableside.probability.ranks import highest, lowest, median
from tableside.probability.table import Row, table
from tableside.probability.text import labelled, percent, ratio, whole_percent
from tableside.probability.throws import bumping, dice, exploding
from tableside.probability.unbounded import Unbounded

__all__ = [
    "PRECISION",
    "Approximate",
    "Distribution",
    "Finite",
    "Row",
    "TooFar",
    "Unbounded",
    "bumping",
    "constant",
    "dice",
    "exploding",
    "highest",
    "keep",
    "keep_unlike",
    "labelled",
    "lowest",
    "median",
    "mixture",
    "percent",
    "ratio",
    "table",
    "uniform",
    "whole_percent",
]
