"""What a bout is likely to do, before it is rolled."""

from fractions import Fraction
from typing import NamedTuple

from tableside.games.fast import judge, protection
from tableside.games.fast.sides import Bout, Side
from tableside.games.fast.state import State
from tableside.probability import Finite


class Harm(NamedTuple):
    chance: Fraction  # of having any effect
    damage: Fraction  # on average, misses included


class Forecast(NamedTuple):
    win: Fraction
    dealt: Harm
    taken: Harm


def _harm(state: State, by: Side, to: Side, margins: Finite) -> Harm:
    target, weapon = state.characters.get(to.who), by.weapon
    if not (target and weapon and (least := protection.least_to_tell(state, target, weapon))):
        return Harm(Fraction(0), Fraction(0))
    lands = Fraction(5, 6) if "chaos-immunity" in target.traits else 1
    damage = margins.map(lambda m: max(0, protection.force(weapon, m) - (least - 1)))
    return Harm(margins.at_least(least) * lands, damage.mean * lands)


def forecast(state: State, bout: Bout) -> Forecast:
    margins = judge.margins(bout.actor.hand, bout.other.hand)
    dealt = _harm(state, bout.actor, bout.other, margins)
    return Forecast(margins.at_least(1), dealt, _harm(state, bout.other, bout.actor, -margins))


def chance(own: Side, other: Side) -> Fraction:
    return judge.chance_to_win(own.hand, other.hand)
