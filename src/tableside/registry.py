"""Finds games through the `tableside.games` entry points.

An entry point names a package. Its `game` module holds `GAME`, and its optional `shorthand`
module holds `SHORTHAND`, so that rolling a game's dice loads none of its rules.
"""

from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tableside.dice.shorthand import Shorthand
    from tableside.engine import Game


class UnknownGame(ValueError):
    def __init__(self, key: str) -> None:
        super().__init__(
            f"There is no game called {key!r}. The games are: {', '.join(installed())}."
        )


@cache
def _packages() -> dict[str, str]:
    return {point.name: point.module for point in entry_points(group="tableside.games")}


def installed() -> list[str]:
    return sorted(_packages())


def package(key: str) -> str:
    if key not in _packages():
        raise UnknownGame(key)
    return _packages()[key]


def game(key: str) -> "Game[Any]":
    found: Game[Any] = import_module(f"{package(key)}.game").GAME
    return found


@cache
def shorthand(key: str) -> "Shorthand | None":
    """The game's own way of writing a roll, if it has one."""
    name = f"{package(key)}.shorthand"
    return import_module(name).SHORTHAND if find_spec(name) else None


def games() -> "list[Game[Any]]":
    """The installed games. One that fails to load is left out, so that the rest still play."""
    import logging

    found = []
    for key in installed():
        try:
            found.append(game(key))
        except Exception as error:
            logging.getLogger("tableside").warning("The game %s did not load: %r", key, error)
    return found
