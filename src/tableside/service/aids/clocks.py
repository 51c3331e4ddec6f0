"""Clocks. A public one's changes are told. A hidden one leaves no trace that a player could see."""

from collections.abc import Iterable
from typing import Any

from tableside.engine import Line, Refused, Seat, Table, clean_text, require
from tableside.engine.play import opaque_id
from tableside.files.format import CLOCK_LIMIT, Clock
from tableside.service.story.telling import tell
from tableside.service.tables.records import Records
from tableside.store import TableStore


class Clocks:
    def __init__(self, table: Table[Any], store: TableStore) -> None:
        self._table, self._store = table, store
        self._clocks: Records[Clock] = Records(store, "clock", Clock)

    def is_due(self, clock: Clock) -> bool:
        """A scene's clock is on the stage only while that scene is open."""
        scene = self._table.state.scenes.get(clock.scene)
        return not clock.scene or bool(scene and not scene.hidden)

    def is_public(self, clock: Clock) -> bool:
        return not clock.hidden and self.is_due(clock)

    def seen_by(self, seat: Seat | None) -> list[Clock]:
        if not seat or seat.is_gm:
            return list(self._clocks.values())
        public = filter(self.is_public, self._clocks.values())
        return [clock.model_copy(update={"before": None}) for clock in public]

    def add(self, seat: Seat, key: str, name: str, **fields: Any) -> Clock:
        clock = opaque_id("clock", key or self._table.new_key())
        self._require_gm(seat)
        if clock not in self._clocks:
            name = clean_text(name, "The clock’s name", required=True)
            if fields.get("scene"):
                self._table.state.scene(fields["scene"])
            self.add_all([new := Clock(id=clock, name=name, **fields)])
            if self.is_public(new):
                self._tell(f"starts a clock. {_reading(new)}.")
        return self._clocks[clock]

    def add_all(self, clocks: Iterable[Clock]) -> None:
        """As prep: nobody is told. Each replaces any that has its id."""
        new = {clock.id: clock for clock in clocks}
        room = len({*self._clocks, *new}) <= CLOCK_LIMIT
        require(room, f"A table holds at most {CLOCK_LIMIT} clocks.")
        self._clocks.save_all(new)

    def change(self, seat: Seat, clock: str, **fields: Any) -> None:
        old = self._own(seat, clock)
        if "name" in fields:
            fields["name"] = clean_text(fields["name"], "The clock’s name", required=True)
        if fields.get("scene") not in (None, "", old.scene):
            self._table.state.scene(fields["scene"])
        segments = fields.get("segments", old.segments)
        filled = fields.setdefault("filled", min(old.filled, segments))
        require(filled <= segments, f"This clock has only {segments} segments.")
        if (filled, segments) != (old.filled, old.segments):
            fields["before"] = old.filled if segments == old.segments else None
        self._replace(old, old.model_copy(update=fields))

    def undo(self, seat: Seat, clock: str) -> None:
        """Asked again, it does nothing more."""
        if (old := self._own(seat, clock)).before is not None:
            new = old.model_copy(update={"filled": old.before, "before": None})
            self._replace(old, new, "undoes a clock’s turn")

    def remove(self, seat: Seat, clock: str) -> None:
        old = self._own(seat, clock)
        self._clocks.save(clock, None)
        if self.is_public(old):
            self._tell(f"puts a clock away. {_reading(old)}.")

    def _replace(self, old: Clock, new: Clock, deed: str = "turns a clock") -> None:
        self._clocks.save(new.id, new)
        if not self.is_public(new):
            return
        if not self.is_public(old):
            self._tell(f"reveals a clock. {_reading(new)}.")
        elif (old.filled, old.segments) != (new.filled, new.segments):
            was = old.filled if old.segments == new.segments else f"{old.filled} of {old.segments}"
            full = " It is full." if new.filled == new.segments else ""
            self._tell(f"{deed}. {new.name}: {was} → {new.filled} of {new.segments}.{full}")

    def _own(self, seat: Seat, clock: str) -> Clock:
        self._require_gm(seat)
        if clock not in self._clocks:
            raise Refused("There is no such clock.")
        return self._clocks[clock]

    def _require_gm(self, seat: Seat) -> None:
        require(seat.is_gm, f"Only the {self._table.game.gm_title} keeps the clocks.")

    def _tell(self, text: str) -> None:
        """With a speaker, Story does not fold it away, and it does not end a round's card."""
        line = Line(id=self._table.new_key(), text=text, speaker=self._table.gm.name)
        tell(self._table, self._store, line)


def _reading(clock: Clock) -> str:
    return f"{clock.name}: {clock.filled} of {clock.segments}"
