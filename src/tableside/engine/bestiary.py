"""What a game says about its foes: those that are ready, and how one is edited and joins in."""

from collections import Counter
from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import Any, ClassVar, Generic, Literal, NamedTuple

from tableside.engine.asks import Ask
from tableside.engine.offers import Payload
from tableside.engine.play import Play
from tableside.engine.seats import Seat
from tableside.engine.state import S


class Foe(NamedTuple):
    sheet: Any  # a character, whose id means nothing
    source: Literal["book", "ours", "kept"] = "ours"
    about: str = ""  # if the sheet's own description will not do


def in_brief(lines: Mapping[str, str]) -> list[tuple[str, str]]:
    """A sheet's lines, with the many that read alike told once."""
    for usual, count in Counter(lines.values()).most_common(1):
        if count > 3:
            last = max(at for at, text in enumerate(lines.values()) if text == usual)
            kept = (it for at, it in enumerate(lines.items()) if it[1] != usual or at == last)
            return [("The rest" if text == usual else label, text) for label, text in kept]
    return list(lines.items())


class Bestiary(Generic[S]):
    plain: ClassVar[Any]  # the sheet that a foe starts with when only a name is typed
    ready: ClassVar[Mapping[str, Foe]] = {}
    block: ClassVar[tuple[str, ...]] = ()  # the corrections of a stat block; * is any part
    follows: ClassVar[Mapping[str, str]] = {}  # a maximum, and what moves with it while full
    keeps: ClassVar[str] = "keep_foe"  # the move by which a GM keeps a foe

    def listed(self, view: S) -> dict[str, Foe]:
        """By name, with the GM's own first."""
        kept = {name: Foe(sheet, "kept") for name, sheet in view.kept_foes.items()}
        return kept | {name: foe for name, foe in self.ready.items() if name not in kept}

    def stat_block(self, view: S, who: str, seat: Seat) -> list[Ask]:
        asks = view.correctable(who, seat)
        return [ask for pattern in self.block for ask in asks if fnmatchcase(ask.name, pattern)]

    def freshen(self, play: Play[S], sheet: Any) -> None:
        """Make a new copy of a sheet unhurt, with things of its own."""

    def joining(self, view: S, who: str) -> tuple[str, Payload] | None:
        """What is under way, as in "the fight", and the GM's move that adds them to it."""
        return None
