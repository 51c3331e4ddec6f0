"""Pieces of pages, each kept with what was read to draw it, and reused while all of that holds.

A piece is shared by every seat for which it holds, so it is drawn once for each audience.
"""

from array import array
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from jinja2 import Undefined
from markupsafe import Markup

from tableside.web.drawing.facts import Census
from tableside.web.drawing.tracing import Tracer

T = TypeVar("T")
Question = tuple[Any, ...]  # something outside the state: a name, and its arguments
Answered = tuple[Question, Hashable]
_NEVER = 0  # a fact of no view
_PLAIN = (str, int, bool, type(None), Markup)


class Piece:
    __slots__ = ("__weakref__", "answers", "facts", "html", "parts")

    def __init__(self, facts: Iterable[int], notes: "_Notes") -> None:
        self.facts, self.answers = array("q", facts), tuple(notes.answers)
        self.parts = tuple(notes.parts)
        self.html = b""  # UTF-8 is half the size of a string with one curly quote in it


class _Notes:
    __slots__ = ("answers", "parts")

    def __init__(self) -> None:
        self.answers: set[Answered] = set()
        self.parts: set[Piece] = set()


class Pieces:
    """One table's. A piece lasts while some page, or a larger piece, is made of it."""

    def __init__(self) -> None:
        self.census = Census()
        self.kept: WeakValueDictionary[tuple[Hashable, str], Piece] = WeakValueDictionary()


class Drawing:
    """One seat's page being drawn, at one moment."""

    def __init__(
        self,
        pieces: Pieces,
        tracer: Tracer,
        facts: set[int],
        seats: list[str],
        ask: Callable[[Question], Hashable],
    ) -> None:
        """`seats` are those whose pieces may be borrowed, this one first."""
        self._pieces, self._tracer, self._facts = pieces, tracer, facts
        self._seats, self._ask = seats, ask
        self._notes = _Notes()
        self._answers: dict[Question, Answered] = {}
        self._holds: dict[Piece, bool] = {}

    def asks(self, question: Question) -> None:
        self._notes.answers.add(self._answer(question))

    def reads_untraced(self) -> None:
        """What is being drawn has looked at something of which no account is kept."""
        self._tracer.facts.add(_NEVER)

    def uses(self, part: Piece) -> None:
        self._notes.parts.add(part)

    def traced(self, work: Callable[[], T]) -> tuple[T, Piece]:
        outer = self._tracer.facts, self._notes
        facts, notes = set[int](), _Notes()
        self._tracer.facts, self._notes = facts, notes
        try:
            result = work()
        finally:
            self._tracer.facts, self._notes = outer
            self.uses(piece := Piece(facts, notes))  # a refusal depends on what it read, too
        return result, piece

    def piece(self, label: str, given: Iterable[Any], draw: Callable[[], str]) -> Piece:
        key = self._key(label, given)
        if not (key and (piece := self._kept(key))):
            html, piece = self.traced(draw)
            piece.html = html.encode(errors="replace")
        if key:
            self._pieces.kept[key, self._seats[0]] = piece
        self.uses(piece)
        return piece

    def _key(self, label: str, given: Iterable[Any]) -> Hashable | None:
        key: list[Any] = [label]
        for value in given:
            if type(value) in _PLAIN:
                key += type(value), value
            elif isinstance(value, Undefined):  # set within the piece
                key.append(Undefined)
            elif (place := self._tracer.place_of(value)) is not None:
                key.append(place)
            else:
                return None
        return tuple(key)

    def _kept(self, key: Hashable) -> Piece | None:
        for seat in self._seats:
            if (piece := self._pieces.kept.get((key, seat))) and self.holds(piece):
                return piece
        return None

    def holds(self, piece: Piece) -> bool:
        if (found := self._holds.get(piece)) is None:
            found = self._holds[piece] = (
                self._facts.issuperset(piece.facts)
                and all(self._answer(each[0]) == each for each in piece.answers)
                and all(map(self.holds, piece.parts))
            )
        return found

    def _answer(self, question: Question) -> Answered:
        if (found := self._answers.get(question)) is None:
            found = self._answers[question] = question, self._ask(question)
        return found
