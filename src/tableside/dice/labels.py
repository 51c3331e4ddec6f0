"""Tells a label from notation that has gone astray."""

import re

from tableside.dice.errors import DiceError

_MODIFIER = r"(?:[kdp][hl]|r[ro]|cs|bump|!!?|[kdrex])"
_CONDITION = r"(?:[<>=]*[0-9]+)"
_STRAY_MODIFIER = re.compile(
    rf"(?:{_MODIFIER}|(?=\S*[0-9!])(?:{_MODIFIER}{_CONDITION}?)++)(?![\w'’-])"
)
_DIE = re.compile(r"(?<!\w)[0-9]*d(?:[0-9]+|%|f\b|c(?:10|[1-9])\b)")
_ARITHMETIC = re.compile(r"(?:[+*/<>=≥≤]+|(?<![^ ])-) *[0-9(]+")
_NO_WORD = re.compile(r"[!-@\[-`{-~]+(?![^ ])")
_VERSUS = re.compile(r"(?:v|vs|versus)\b\.?(?= *\(?(?:[0-9]|d[0-9c%]))")
_CONTEST = re.compile(r"(?<!\w)(?:[0-9]+v(?:[0-9]+|x)\b|(?:v|vs|versus) +[0-9]*d[0-9]+)")
_ADVANTAGE = re.compile(r"(?:adv|dis)\b")

_AS_LABEL = "or put # before a label."


def read_label(text: str, plain: str, start: int) -> str:
    """The label from `start` on. `plain` is `text` as the grammar sees it."""
    if plain[start] == "#":
        return " ".join(text[start + 1 :].split())
    for find, cause, fix in _SLIPS:
        if found := find(plain, start):
            shown = text[found.start() : found.end()]
            raise DiceError(cause.format(shown), found.span(), f"{fix}, {_AS_LABEL}")
    return " ".join(text[start:].split())


_SLIPS = (
    (_VERSUS.match, "“{}” belongs to a game's shorthand.", "Choose a game, compare with >="),
    (_CONTEST.search, "“{}” belongs to a game's shorthand.", "Choose a game"),
    (_DIE.search, "“{}” is not joined to the roll.", "Put + between dice, labels last"),
    (_STRAY_MODIFIER.match, "“{}” must touch its die.", "Remove the space before it"),
    (_ADVANTAGE.match, "“{}” is not a modifier here.", "Write 2d20kh1 or 2d20kl1"),
    (_NO_WORD.match, "“{}” is not joined to the roll.", "Put an operator before it"),
    (_ARITHMETIC.search, "“{}” is inside the label, where it would not count.", "Move it forward"),
)
