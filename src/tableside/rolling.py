"""The library's `roll` and `odds`."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from tableside.dice.errors import DiceError
from tableside.dice.expression import Expression
from tableside.dice.results import Roll
from tableside.dice.rollable import Rollable
from tableside.dice.shorthand import Shorthand, Text
from tableside.dice.sources import Faces, GivenFaces, NoSuchFace, OutOfFaces, RandomFaces

if TYPE_CHECKING:
    from tableside.dice.odds import Odds

_SYSTEM = RandomFaces()
_expression = lru_cache(maxsize=1024)(Expression)


def roll(
    text: str,
    *,
    game: str | None = None,
    faces: Iterable[int] | Faces | None = None,
    seed: int | None = None,
    **options: object,
) -> Roll:
    """Roll dice notation, or a game's shorthand. Raises DiceError for bad input.

    The dice are the operating system's randomness, unless `seed` makes them repeatable or
    `faces` gives them: a list that the roll must use up, or a source of your own.
    """
    rollable = _read(text, game, options) if game or options else _expression(text)
    if faces is None:
        return rollable.roll(_SYSTEM if seed is None else RandomFaces(seed))
    if seed is not None:
        raise DiceError("A roll takes faces or a seed, not both.", fix="Leave one out.")
    return rollable.roll(faces) if isinstance(faces, Faces) else _roll_given(rollable, faces)


def odds(text: str, *, game: str | None = None, **options: object) -> "Odds":
    """The odds of dice notation, or of a game's shorthand. Raises DiceError for bad input."""
    from tableside.dice.odds import Odds

    return Odds(_read(text, game, options))


def _roll_given(rollable: Rollable, faces: Iterable[int]) -> Roll:
    source = GivenFaces(faces)
    given = len(source.unused)
    if not all(isinstance(face, int) for face in source.unused):
        raise DiceError("Faces are whole numbers.", fix="Give them as in [3, 4].")
    try:
        result = rollable.roll(source)
    except (OutOfFaces, NoSuchFace) as error:
        raise DiceError(str(error), fix="Give one face for each throw, left to right.") from None
    if source.unused:
        cause = f"The roll used only {given - len(source.unused)} of the {given} faces."
        raise DiceError(cause, fix="Give one face for each throw, left to right.")
    return result


def _read(text: str, game: str | None, options: Mapping[str, object]) -> Rollable:
    given = {name: value for name, value in options.items() if value is not None}
    if game and (shorthand := _shorthand(game)):
        try:
            if rollable := shorthand.read(Text(text), shorthand.read_options(given)):
                return rollable
        except DiceError as error:
            error.text = text
            raise
    if given:
        cause = f"Plain dice notation has no option called {next(iter(given))!r}."
        raise DiceError(cause, fix="A game's options go with that game's shorthand.")
    return _expression(text)


def _shorthand(game: str) -> Shorthand | None:
    from tableside import registry  # finding entry points is slow, and plain rolls need none

    try:
        return registry.shorthand(game)
    except registry.UnknownGame as error:
        raise DiceError(str(error)) from None
