"""Where faces come from: the operating system, a seed, or a list."""

from collections.abc import Iterable
from random import Random, SystemRandom


class OutOfFaces(Exception):
    """The given faces ran out before a die with this many sides."""

    def __init__(self, sides: int) -> None:
        super().__init__(f"The faces ran out: a d{sides} is still to be thrown.")
        self.sides = sides


class NoSuchFace(ValueError):
    """A given face is not on the die that it was given for."""

    def __init__(self, face: int, sides: int) -> None:
        super().__init__(f"A d{sides} cannot show {face}: its faces are 1 to {sides}.")


class Faces:
    """A source of faces."""

    def face(self, sides: int) -> int:
        """Throw one die: 1 to `sides`."""
        raise NotImplementedError


class RandomFaces(Faces):
    """The operating system's randomness, or a repeatable stream when seeded."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = SystemRandom() if seed is None else Random(seed)

    def face(self, sides: int) -> int:
        return self._random.randrange(sides) + 1


class GivenFaces(Faces):
    """Faces from a list, left to right."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.unused = list(faces)

    def face(self, sides: int) -> int:
        if not self.unused:
            raise OutOfFaces(sides)
        if not 1 <= self.unused[0] <= sides:
            raise NoSuchFace(self.unused[0], sides)
        return self.unused.pop(0)
