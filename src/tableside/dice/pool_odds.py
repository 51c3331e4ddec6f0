"""The slow road, for terms that choose among dice which differ: follow every possible pool.

A pool is one integer with a field of bits for each value, so joining two pools is adding.
"""

from collections.abc import Callable
from functools import cache
from math import ceil, log2
from operator import add

from tableside.dice.term_odds import Stage, TermOdds, split
from tableside.dice.tree import Dice, Explode
from tableside.probability import PRECISION, Finite, constant, mixture

FIELD = 16
LOWEST = -1  # a Fate die's


def follow(odds: TermOdds, stages: list[Stage]) -> Finite:
    first, *middle, last = stages
    one = _pool_of(odds, odds.fresh, first)
    pools = _choose(_join([one] * odds.dice.number, first), first)
    for stage in middle:
        pools = _choose(_change(odds, pools, stage), stage)
    if not last.each:
        return pools.map(lambda pool: sum(_values(pool)))
    score = cache(odds.scorer(last))
    return pools.then(lambda pool: sum(map(score, _values(pool)), constant(0)).finite)


def depth(dice: Dice, stage: Stage, explosion: Explode) -> tuple[int, bool]:
    """How many explosions of one die to follow, and whether more could change nothing."""
    faces, keep = explosion.on.among(dice.faces), stage.keeps[0]
    negligible = ceil(PRECISION / log2(dice.sides / faces))
    if faces == 1 and not keep.drop and not stage.around_explosion()[1]:
        return keep.number, True
    return negligible, False


def _pool(values: list[int]) -> int:
    return sum(1 << FIELD * (value - LOWEST) for value in values)


def _values(pool: int) -> list[int]:
    values: list[int] = []
    while pool:
        field = (pool.bit_length() - 1) // FIELD
        number = pool >> FIELD * field
        values += [field + LOWEST] * number
        pool -= number << FIELD * field
    return values[::-1]


def _chooser(stage: Stage) -> Callable[[int], int]:
    def choose(pool: int) -> int:
        values = _values(pool)
        return _pool([values[place] for place in stage.places(len(values))])

    return choose


def _choose(pools: Finite, stage: Stage) -> Finite:
    return pools.map(_chooser(stage))


def _prune(pools: Finite, stage: Stage) -> Finite:
    """Dice that a keep will not keep can go at once, which leaves far fewer pools."""
    return pools if stage.keeps[0].drop else _choose(pools, Stage([], stage.keeps[:1]))


def _join(parts: list[Finite], stage: Stage) -> Finite:
    pools = constant(0)
    for part in parts:
        pools = _prune(pools.combine(part, add), stage)
    return pools


def _change(odds: TermOdds, pools: Finite, stage: Stage) -> Finite:
    becomes = cache(lambda value: _pool_of(odds, constant(value), stage))
    return pools.then(lambda pool: _join([*map(becomes, _values(pool))], stage))


def _alone(die: Finite) -> Finite:
    return die.map(lambda value: _pool([value]))


def _pool_of(odds: TermOdds, die: Finite, stage: Stage) -> Finite:
    """The pools that one die can become."""
    explosion = stage.explosion
    if explosion is None or explosion.compound:
        return _alone(odds.bounded(odds.score(die, stage)))
    before, after = stage.around_explosion()

    def throw(die: Finite, rest: Finite | None) -> Finite:
        stop, again = split(die, explosion.on)
        parts = [(_alone(odds.apply(stop, after)), stop.total)] if stop else []
        if again and rest:
            parts.append((_join([_alone(odds.apply(again, after)), rest], stage), again.total))
        return mixture(parts)

    explosions, exact = depth(odds.dice, stage, explosion)
    odds.exact &= exact
    chain = throw(odds.fresh, None)
    for _ in range(explosions - 1):
        chain = throw(odds.fresh, chain)
    return throw(odds.apply(die, before), chain)
