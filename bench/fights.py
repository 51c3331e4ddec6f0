"""The exact odds of a FAST fight, against icepool memoised over pairs of hit points."""

from fractions import Fraction
from functools import cache, partial

from icepool import Die, Reroll, d

import tableside
from bench.odds import caches
from bench.timing import print_heading, print_row, race, timed

DICE, ARMOR = (4, 3), (0, 3)


def ours(hit_points: int) -> Fraction:
    text, hp = f"{DICE[0]}d6 v {DICE[1]}d6", (hit_points, hit_points)
    return tableside.odds(text, game="fast", hp=hp, armor=ARMOR).chances["fight"]


def peer(hit_points: int) -> Fraction:
    def wound(margin: int) -> object:
        dealt, taken = margin - ARMOR[1], -margin - ARMOR[0]
        return dealt if dealt > 0 else -taken if taken > 0 else Reroll

    wounds = (DICE[0] @ d(6) - DICE[1] @ d(6)).map(wound)

    @cache
    def wins(own: int, other: int) -> Die:
        if min(own, other) <= 0:
            return Die([other <= 0])
        after = [wins(own + min(each, 0), other - max(each, 0)) for each in wounds.outcomes()]
        return Die(after, times=wounds.quantities())

    return wins(hit_points, hit_points).probability(True)


def main() -> None:
    assert ours(12) == peer(12)  # also gets the imports done
    clears = caches()

    def chill() -> None:
        for clear in clears:
            clear()

    print_heading("FAST fights (goal 50×)", "icepool")
    for hit_points, rounds in ((12, 20), (100, 2)):
        own, other = partial(ours, hit_points), partial(peer, hit_points)
        assert own() == other(), f"The answers differ for {hit_points} hit points"
        best = race(
            lambda own=own: min(timed(own, chill) for _ in range(3)),
            partial(timed, other, chill),
            rounds,
        )
        print_row(f"4d6 v 3d6 with Armor 3, {hit_points} hit points a side", *best)


if __name__ == "__main__":
    main()
