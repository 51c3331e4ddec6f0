"""From text to a tree, by the grammar in grammar.lark."""

import re
from functools import cache
from itertools import accumulate
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from typing import cast

from lark import Lark, UnexpectedInput

from tableside.dice.bounds import check
from tableside.dice.builder import Builder, all_bumping
from tableside.dice.errors import MOST_BRACKETS, MOST_CHARACTERS, DiceError, Place
from tableside.dice.labels import read_label
from tableside.dice.syntax_errors import explain
from tableside.dice.tree import Node

_SPACES = "\t\n\r\u00a0\u2009\u202f\u3000"
_PLAIN = str.maketrans(
    f"{ascii_uppercase}−–×÷{_SPACES}", f"{ascii_lowercase}--*/{' ' * len(_SPACES)}"
)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def plainly(text: str) -> str:
    """The text in lower case with ASCII operators, character for character, if within limits."""
    if len(text) > MOST_CHARACTERS:
        raise DiceError(f"That is longer than the limit of {MOST_CHARACTERS} characters.")
    if found := _CONTROL.search(text):
        raise DiceError("That holds a control character.", found.span(), "Type it again.")
    return text.translate(_PLAIN)


def read(text: str, place: Place | None = None, bumping: bool = False) -> tuple[Node, str]:
    """The tree and the label of the text, or of one place in it."""
    start, end = place or (0, len(text))
    plain = plainly(text)[start:end].rjust(end)
    _check_brackets(plain)
    try:
        node, label_at = cast("tuple[Node, int]", grammar().parse(plain))
    except UnexpectedInput as error:
        raise explain(error, text, plain) from None
    tree = all_bumping(node) if bumping else node
    label = read_label(text[:end], plain, label_at) if label_at else ""
    check(tree, plain)
    return tree, label


def _check_brackets(plain: str) -> None:
    if plain.count("(") > MOST_BRACKETS:
        steps = ((char == "(") - (char == ")") for char in plain.partition("#")[0])
        for at, depth in enumerate(accumulate(steps)):
            if depth > MOST_BRACKETS:
                cause = f"That passes the limit of {MOST_BRACKETS} levels of brackets."
                raise DiceError(cause, (at, at + 1))


@cache
def grammar() -> Lark:
    source = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(source, parser="lalr", transformer=Builder())
