"""What several games' foes share: a file of ready ones, and the words of a closed sheet."""

import tomllib
from collections.abc import Callable, Iterable
from importlib.resources import files
from typing import Any

from tableside.plugin import Character, Foe

SIXTHS = 6
HARM = {6: "", 5: "grazed", 3: "hurt", 1: "badly hurt", 0: "down"}  # by `in_sixths`


def ready_foes(package: str | None, make: Callable[..., Character]) -> dict[str, Foe]:
    """From a game's `foes.toml`, in which each table is the fields of one sheet."""
    assert package
    sheets = tomllib.loads(files(package).joinpath("model", "foes.toml").read_text("utf-8"))
    return {name: Foe(make(id="", name=name, **fields)) for name, fields in sheets.items()}


def in_sixths(left: int, most: int) -> int:
    """One figure each for unhurt, grazed, hurt, badly hurt and down: all that a glance tells."""
    if left >= most or not left:
        return SIXTHS if left else 0
    return 1 if 3 * left <= most else 3 if 3 * left <= 2 * most else 5


def lines(words: dict[str, Any]) -> dict[str, str]:
    """A sheet's lines, less the empty ones. A list is joined with commas."""
    joined = {k: it if isinstance(it, str) else ", ".join(it) for k, it in words.items()}
    return {label: text for label, text in joined.items() if text}


def dice(sides: Iterable[int]) -> str:
    return " ".join(f"d{each}" for each in sides)
