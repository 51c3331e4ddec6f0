"""Where faces come from: the operating system, a seed, or a list."""

from collections.abc import Iterable
from random import Random, SystemRandom

HANDFUL = 32


class OutOfFaces(Exception):
    """The given faces ran out before a die with this many sides."""

    def __init__(self, sides: int) -> None:
        super().__init__(f"The faces ran out: a d{sides} is still to be thrown.")
        self.sides = sides


class NoSuchFace(ValueError):
    """A given face is not on the die that it was given for."""

    def __init__(self, face: int, sides: int, fate: bool = False) -> None:
        die, faces = ("dF", "-1, 0 and 1") if fate else (f"d{sides}", f"1 to {sides}")
        super().__init__(f"A {die} cannot show {face}: its faces are {faces}.")


class Faces:
    """A source of faces."""

    def face(self, sides: int) -> int:
        """Throw one die: 1 to `sides`."""
        raise NotImplementedError

    def faces(self, count: int, sides: int) -> list[int]:
        """Throw several dice of one size."""
        return [self.face(sides) for _ in range(count)]

    def fate(self) -> int:
        """Throw one Fate die: -1, 0 or 1."""
        return self.face(3) - 2


class RandomFaces(Faces):
    """The operating system's randomness, or a repeatable stream when seeded."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = SystemRandom() if seed is None else Random(seed)

    def face(self, sides: int) -> int:
        return self._random.randrange(sides) + 1

    def faces(self, count: int, sides: int) -> list[int]:
        if count > HANDFUL:
            return [
                face
                for start in range(0, count, HANDFUL)
                for face in self.faces(min(HANDFUL, count - start), sides)
            ]
        # One fair draw among all the throws, read off digit by digit: one system call, not many.
        throws: int = sides**count
        bits = throws.bit_length()
        while (throw := self._random.getrandbits(bits)) >= throws:
            pass
        faces = []
        for _ in range(count):
            faces.append(throw % sides + 1)
            throw //= sides
        return faces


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

    def fate(self) -> int:
        if not self.unused:
            raise OutOfFaces(3)
        if self.unused[0] not in (-1, 0, 1):
            raise NoSuchFace(self.unused[0], 3, fate=True)
        return self.unused.pop(0)
