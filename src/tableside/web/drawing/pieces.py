"""Pages as trees of pieces, each drawn again only when something that it read has changed.

The server keeps no HTML. A piece is named by a hash of its own, in which the pieces within it
stand as `<!--name-->`, and the browser puts them together.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from tableside.web.drawing.stand_ins import SEAT, TAB, THE_TABLE
from tableside.web.drawing.watch import Watch

_NO_PARTS: dict[int, "Piece"] = {}


class Piece(NamedTuple):
    name: str
    reads: int  # with all that its parts read
    parts: Mapping[int, "Piece"]  # by key

    @property
    def mark(self) -> str:
        return f"<!--{self.name}-->" if self.name else ""


@dataclass
class Drawn:
    """What has been drawn since the table's lock was taken, and may do for other pages."""

    html: dict[str, str] = field(default_factory=dict)
    pieces: dict[Hashable, list[tuple[Piece, "Drawing"]]] = field(default_factory=dict)


class Drawing:
    """One page being brought up to date."""

    def __init__(
        self,
        watch: Watch,
        drawn: Drawn,
        before: Mapping[int, Piece],
        changed: int,
        *,
        role: str,
        playing: int,
        tab: object,
    ) -> None:
        self._watch, self._drawn, self._changed = watch, drawn, changed
        self._audience, self._playing, self._tab = (watch, role), playing, tab
        self._before = before
        self.parts: dict[int, Piece] = {}
        self.news: dict[str, str] = {}  # the HTML that the browser lacks, by name

    def region(self, name: str, draw: Callable[[str], str]) -> str:
        return self.piece(hash(name), partial(draw, name)).mark

    def piece(self, key: int, draw: Callable[[], str]) -> Piece:
        piece = old = self._before.get(key)
        if piece is None or piece.reads & self._changed:
            piece = self._borrowed(key, old) or self._draw(key, old, draw)
        self.parts[key] = piece
        self._watch.reads |= piece.reads
        return piece

    def _borrowed(self, key: int, old: Piece | None) -> Piece | None:
        for piece, other in self._drawn.pieces.get((key, self._audience), ()):
            lacking: dict[str, str] = {}
            if not piece.reads & self._differs(other) and self._gather(piece, old, lacking):
                self.news |= lacking
                return piece
        return None

    def _differs(self, other: "Drawing") -> int:
        """The bits in which another page of this view and role is unlike this one."""
        return SEAT | self._playing ^ other._playing | TAB * (self._tab != other._tab)

    def _gather(self, piece: Piece, old: Piece | None, lacking: dict[str, str]) -> bool:
        """False if this page lacks a part that the other had no need to draw."""
        if not piece.name or (old and old.name == piece.name):
            return True
        if piece.name not in self._drawn.html:
            return False
        lacking[piece.name] = self._drawn.html[piece.name]
        had = old.parts if old else _NO_PARTS
        return all(self._gather(it, had.get(key), lacking) for key, it in piece.parts.items())

    def _draw(self, key: int, old: Piece | None, draw: Callable[[], str]) -> Piece:
        outer = self._before, self.parts
        self._before, self.parts = old.parts if old else _NO_PARTS, {}
        try:
            html, reads = self._watch.traced(draw)
            html = str.strip(html)
            name = f"{hash(html) % 2**64:x}" if html else ""
            piece = Piece(name, reads | THE_TABLE, self.parts or _NO_PARTS)
        finally:
            self._before, self.parts = outer
        self._drawn.html[name] = html
        self._drawn.pieces.setdefault((key, self._audience), []).append((piece, self))
        if name and not (old and old.name == name):
            self.news[name] = html
        return piece
