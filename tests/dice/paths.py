"""Drives the real roller down every path of the dice."""

from collections import defaultdict
from fractions import Fraction

import tableside
from tableside.dice.sources import Faces


class Fork(Exception):
    pass


class Path(Faces):
    def __init__(self, faces):
        self.faces_left = iter(faces)

    def face(self, sides):
        face = next(self.faces_left, None)
        if face is None:
            raise Fork(sides)
        return face


def every_roll(text, game=None, most=4000):
    """Each roll with its chance, shortest first, until `most` paths have been tried."""
    paths = [((), 1)]
    for tried, (faces, throws) in enumerate(paths):
        if tried == most:
            return
        try:
            yield tableside.roll(text, game=game, faces=Path(faces)), Fraction(1, throws)
        except Fork as fork:
            (sides,) = fork.args
            paths += [((*faces, face), throws * sides) for face in range(1, sides + 1)]


def every_total(text, game=None, most=4000):
    """The chance of each total, and the chance of the paths that were not followed."""
    totals = defaultdict(Fraction)
    for roll, chance in every_roll(text, game, most):
        totals[roll.total] += chance
    return totals, 1 - sum(totals.values())
