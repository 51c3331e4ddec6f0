"""Tableside: a table that knows the rules, and the exact odds of every choice.

These names and those of `tableside.plugin` are public. Every other module is private.
"""

from importlib import import_module

TYPE_CHECKING = False  # importing typing would slow the `roll` command
if TYPE_CHECKING:
    from tableside.dice.errors import DiceError
    from tableside.engine import FacesWanted, Refused
    from tableside.playing import Table
    from tableside.rolling import odds, roll

__all__ = ["DiceError", "FacesWanted", "Refused", "Table", "odds", "roll"]

# Loaded on first use, so that rolling a die does not import the engine.
_HOMES = {
    "DiceError": "tableside.dice.errors",
    "FacesWanted": "tableside.engine",
    "Refused": "tableside.engine",
    "Table": "tableside.playing",
    "odds": "tableside.rolling",
    "roll": "tableside.rolling",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'tableside' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(_HOMES[name]), name)
    return value
