"""The record of a table's moves, and of the states that they left."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from pydantic import Field

from tableside.engine.model import Model
from tableside.engine.seats import Seat
from tableside.engine.story import Line
from tableside.engine.throws import Thrown

SNAPSHOTS_KEPT = 200  # besides one at the start of every scene


class Snapshot(NamedTuple):
    version: int
    json: bytes


class Entry(Model):
    number: int
    seat: str
    key: str
    summary: str
    label: str = ""  # what the move's button said
    move: dict[str, Any] = Field(default_factory=dict)
    thrown: list[Thrown] = Field(default_factory=list)
    lines: list[Line] = Field(default_factory=list)
    claims: dict[str, str] = Field(default_factory=dict)  # new characters, and the seat of each
    final: bool = False  # showed dice or a secret, so it cannot be taken back
    secret: bool = False  # players cannot tell that it happened
    opened_scene: bool = False
    landed: bool = False  # has a checkpoint, from which its roll can be overruled
    undoes: tuple[int, int] | None = None  # the first and last entries that it cancels
    spares: list[int] = Field(default_factory=list)  # hidden prep among those, which stands

    def cancels(self, number: int) -> bool:
        first, last = self.undoes or (1, 0)
        return first <= number <= last and number not in self.spares


class Journal(Protocol):
    """Entry 0 is the empty table. Snapshot n is the state after entry n."""

    def append(self, entry: Entry, snapshot: Snapshot, checkpoint: Snapshot | None) -> None:
        """Keep all of it, or raise and keep none."""

    def add_seat(self, seat: Seat) -> None: ...

    def find(self, seat: str, key: str) -> Entry | None: ...

    def opening(self) -> Entry: ...

    def latest(self, count: int) -> Sequence[Entry]:
        """The last entries, newest first."""

    def scene_openings(self) -> Sequence[Entry]:
        """Every entry that opened a scene, newest first."""

    def undos(self, after: int) -> Sequence[Entry]:
        """Every later entry that cancels others, oldest first."""

    def snapshot(self, number: int) -> Snapshot | None: ...

    def checkpoint(self, number: int) -> Snapshot | None: ...


class MemoryJournal:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._by_key: dict[tuple[str, str], Entry] = {}
        self._snapshots: dict[int, Snapshot] = {}
        self._checkpoints: dict[int, Snapshot] = {}

    def append(self, entry: Entry, snapshot: Snapshot, checkpoint: Snapshot | None) -> None:
        self.entries.append(entry)
        self._by_key[entry.seat, entry.key] = entry
        self._snapshots[entry.number] = snapshot
        if checkpoint:
            self._checkpoints[entry.number] = checkpoint
        if (old := entry.number - SNAPSHOTS_KEPT - 1) >= 0:
            self._checkpoints.pop(old, None)
            if not self.entries[old].opened_scene:
                del self._snapshots[old]

    def add_seat(self, seat: Seat) -> None:
        """The table itself holds them."""

    def find(self, seat: str, key: str) -> Entry | None:
        return self._by_key.get((seat, key))

    def opening(self) -> Entry:
        return self.entries[0]

    def latest(self, count: int) -> Sequence[Entry]:
        return self.entries[: -count - 1 : -1]

    def scene_openings(self) -> Sequence[Entry]:
        return [entry for entry in reversed(self.entries) if entry.opened_scene]

    def undos(self, after: int) -> Sequence[Entry]:
        return [entry for entry in self.entries[after + 1 :] if entry.undoes]

    def snapshot(self, number: int) -> Snapshot | None:
        return self._snapshots.get(number)

    def checkpoint(self, number: int) -> Snapshot | None:
        return self._checkpoints.get(number)
