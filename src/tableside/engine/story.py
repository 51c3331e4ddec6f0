"""The story: what the table is told, line by line."""

from collections.abc import Iterable
from typing import Literal

from tableside.engine.model import Model
from tableside.engine.seats import Seat

LineKind = Literal["story", "heading", "opening", "chat", "roll", "undo"]
Mark = Literal["", "high", "low", "dropped", "again", "capped"]


class ShownDie(Model):
    sides: int
    face: int
    mark: Mark = ""
    label: str = ""  # where the die came from, or what the mark means


class Line(Model):
    id: str  # opaque, so that it tells nothing of the lines that a seat cannot see
    kind: LineKind = "story"
    text: str
    speaker: str = ""
    dice: tuple[tuple[ShownDie, ...], ...] = ()  # one row a side
    rule: str = ""  # the topic of the rules reference that "Why?" opens
    audience: tuple[str, ...] = ()  # seats, characters or GM; empty for everyone
    by_hand: bool = False
    expression: str = ""  # dice notation whose odds the line links to
    upshot: str = ""  # how something came out, in short, for "Previously…"

    def reaches(self, seat: Seat) -> bool:
        return not self.audience or not seat.audiences.isdisjoint(self.audience)


def listed(words: Iterable[str], last: str = "and") -> str:
    """'Ana', 'Ana and Bo', 'Ana, Bo and Cy'."""
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final
