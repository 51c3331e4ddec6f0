"""Who wins a roll, and how likely that is. Knows nothing of the table."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

RESOUNDING_LEAD = 5


class Verdict(NamedTuple):
    """A roll's outcome, from the Initiator's side."""

    effect: bool
    resounding: bool  # for whoever won the Effect
    effort: bool


class Chances(NamedTuple):
    effect: Fraction
    resounding: Fraction
    effort: Fraction


def wins_effect(initiator_high: int, responder_high: int) -> bool:
    return initiator_high >= responder_high


def wins_effort(initiator_low: int, responder_low: int) -> bool:
    return initiator_low > responder_low


def resounds(own_high: int, other_high: int) -> bool:
    return own_high - other_high >= RESOUNDING_LEAD


def judge(initiator: Sequence[int], responder: Sequence[int]) -> Verdict:
    highs = max(initiator), max(responder)
    return Verdict(
        effect=wins_effect(*highs),
        resounding=resounds(max(highs), min(highs)),
        effort=wins_effort(min(initiator), min(responder)),
    )


def _highest(pool: Sequence[int]) -> list[tuple[int, int]]:
    """Each face, with the number of throws in which it is the pool's highest."""
    at_most = [prod(min(face, die) for die in pool) for face in range(max(pool) + 1)]
    return [(face, at_most[face] - at_most[face - 1]) for face in range(1, max(pool) + 1)]


def _lowest(pool: Sequence[int]) -> list[tuple[int, int]]:
    above = [prod(die - face for die in pool) for face in range(min(pool) + 1)]
    return [(face, above[face - 1] - above[face]) for face in range(1, min(pool) + 1)]


@lru_cache(maxsize=4096)
def chances(initiator: tuple[int, ...], responder: tuple[int, ...]) -> tuple[Chances, Chances]:
    """The exact chances of the Initiator and of the Responder, given each pool's die sizes."""
    throws = prod(initiator) * prod(responder)
    effect = ahead = behind = 0
    other_highs, other_lows = _highest(responder), _lowest(responder)
    for own, own_ways in _highest(initiator):
        effect += own_ways * sum(ways for other, ways in other_highs if wins_effect(own, other))
        ahead += own_ways * sum(ways for other, ways in other_highs if resounds(own, other))
        behind += own_ways * sum(ways for other, ways in other_highs if resounds(other, own))
    effort = sum(
        own_ways * sum(ways for other, ways in other_lows if wins_effort(own, other))
        for own, own_ways in _lowest(initiator)
    )
    first = Chances(*(Fraction(ways, throws) for ways in (effect, ahead, effort)))
    return first, Chances(1 - first.effect, Fraction(behind, throws), 1 - first.effort)
