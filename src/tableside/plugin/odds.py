"""What a game's exact odds are worked out with."""

from tableside.probability import (
    PRECISION,
    Approximate,
    Distribution,
    Finite,
    Unbounded,
    constant,
    dice,
    exploding,
    highest,
    median,
    percent,
    whole_percent,
)

__all__ = [
    "PRECISION",
    "Approximate",
    "Distribution",
    "Finite",
    "Unbounded",
    "constant",
    "dice",
    "exploding",
    "highest",
    "median",
    "percent",
    "whole_percent",
]
