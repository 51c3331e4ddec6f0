"""Rolls inside a sentence: “I hit for [[1d8+2]] damage”."""

import re
from collections.abc import Iterator

from tableside.dice.characters import plainly
from tableside.dice.errors import MOST_CHARACTERS, Place
from tableside.dice.labels import DIE

# Dice as prose has them, as in “2d6+1 wolves”. A pattern with no group of its own.
PLAIN_DICE = (
    r"(?<![\w/.=-])[0-9]{0,3}[dD](?:[1-9][0-9]{0,3}|%)"
    r"(?:(?: ?\+ ?|-| - )(?:[0-9]{0,3}[dD])?[0-9]{1,4}(?!\w)){0,5}(?!\w)"
)
_BRACKET = re.compile(r"[\[\]［］]")


def inline_rolls(text: str) -> Iterator[Place]:
    """The place of each, with its brackets. Brackets that hold no die are only words."""
    start = depth = 0
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "[［":
            if depth or text.startswith(bracket[0] * 2, bracket.start()):
                start, depth = start if depth else bracket.start(), depth + 1
        elif depth:
            depth -= 1
            if not depth and _is_a_roll(text[start : bracket.end()]):
                yield start, bracket.end()


def _is_a_roll(bracketed: str) -> bool:
    has_a_die = re.search(rf"(?<!\w){DIE}", plainly(bracketed[:MOST_CHARACTERS]))
    return bracketed[-1] == bracketed[-2] and has_a_die is not None
