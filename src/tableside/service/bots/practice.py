"""Practice: at a demo table, bots play every seat that it came with but the learner's."""

from typing import Any, NamedTuple

from tableside.engine import Entry, Seat, Table, require
from tableside.forecast.players import tactics_of
from tableside.service.bots.bots import Bots
from tableside.service.tables.records import Records
from tableside.store import TableStore


class _Demo(NamedTuple):
    seats: list[str]  # not those of friends who join later
    learner: str = ""


class Practice:
    def __init__(self, table: Table[Any], store: TableStore) -> None:
        self._table, self._tactics = table, tactics_of(table.game)
        self._saved: Records[_Demo] = Records(store, "practice", _Demo)

    @property
    def _demo(self) -> _Demo:
        return self._saved.get("demo", _Demo([]))

    def allow(self) -> None:
        self._saved.save("demo", _Demo(list(self._table.seats)))

    def is_open_to(self, seat: Seat) -> bool:
        return seat.id in self._demo.seats and seat.role != "spectator"

    def is_learner(self, seat: Seat) -> bool:
        return self._demo.learner == seat.id

    @property
    def can_set_up(self) -> bool:
        return self._bots.can_set_up

    def waits_for(self, seat: Seat) -> bool:
        due = self._tactics.due(self._table.state)
        return any(it.id == seat.id for it in map(self._table.answering_seat, due) if it)

    def start(self, seat: Seat) -> None:
        """Make this seat the learner. If nothing is under way, an encounter begins."""
        require(self.is_open_to(seat), "Practice is for the seats of a demo table.")
        self._saved.save("demo", self._demo._replace(learner=seat.id))
        if self._table.gm.id in self._demo.seats:
            self._bots.set_up()

    def stop(self, seat: Seat) -> None:
        require(self.is_open_to(seat), "Practice is for the seats of a demo table.")
        self._saved.save("demo", self._demo._replace(learner=""))

    def step(self, learner: Seat) -> Entry | None:
        """One move by a bot, if any is due."""
        require(self.is_learner(learner), "This seat is not practising.")
        return self._bots.step()

    @property
    def _bots(self) -> Bots:
        seats = filter(self.is_open_to, self._table.seats.values())
        return Bots(self._table, [seat.id for seat in seats if not self.is_learner(seat)])
