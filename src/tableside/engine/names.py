"""Names as people see them, whatever code points spell them."""

import itertools
import re
import unicodedata
from typing import Any

from tableside.engine.model import NAME_LIMIT, clean_text, require
from tableside.engine.roster import Roster

# What draws nothing: Unicode's default ignorable code points, and the empty Braille cell.
INVISIBLE = (
    "\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
_INVISIBLE = re.compile(f"[{INVISIBLE}]")
# Joiners and selectors shape Persian words and emoji, so a name keeps them. These only hide in it,
# or turn its letters round.
_STRAY = re.compile("[\u00ad\u200b\u202a-\u202e\u2060-\u206f\ufeff]")


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def likeness(name: str) -> str:
    """The same for two names that read the same."""
    return " ".join(unicodedata.normalize("NFKC", visible(name)).casefold().split())


def seat_name(typed: str) -> str:
    name = clean_text(unicodedata.normalize("NFC", _STRAY.sub("", typed)), "Name")
    require(likeness(name), "Name cannot be empty.")
    return name


def numbered(state: Roster[Any], name: str, count: int, *, hidden: bool) -> list[str]:
    """Several of a name, after any who are here already. A public number counts no draft."""
    taken = {each.name for each in state.characters.values() if hidden or not each.hidden}
    if count == 1 and not taken & {name, f"{name} 1"}:
        return [name]
    numbers = itertools.count(2 if name in taken else 1)
    names = (f"{name[: NAME_LIMIT - 4]} {number}" for number in numbers)
    return list(itertools.islice((each for each in names if each not in taken), count))
