"""The rolls that a seat keeps at hand, each under a name."""

from typing import Any

from tableside import rolling
from tableside.dice.repeats import split_rolls
from tableside.engine import Seat, Table, clean_text, require
from tableside.engine.names import likeness
from tableside.files.format import SAVED_ROLL_LIMIT, SavedRoll
from tableside.service.odds import split_options
from tableside.service.tables.records import Records
from tableside.store import TableStore


class SavedRolls:
    def __init__(self, table: Table[Any], store: TableStore) -> None:
        self._table = table
        self._rolls: Records[list[SavedRoll]] = Records(store, "saved rolls", list[SavedRoll])

    def of(self, seat: Seat) -> list[SavedRoll]:
        return self._rolls.get(seat.id, [])

    def exported(self, seat: Seat | None) -> dict[str, list[SavedRoll]]:
        """They are no secret, so the GM's export takes everyone's along."""
        seats = [seat.id] if seat and not seat.is_gm else self._table.seats
        return {each: self._rolls[each] for each in seats if each in self._rolls}

    def save(self, seat: Seat, name: str, roll: str) -> None:
        """It replaces any of that name. It is tried first, so that a slip shows now."""
        roll = clean_text(roll, "The roll", required=True)
        roll = roll.removeprefix("/roll ").removeprefix("/r ")
        saved = SavedRoll(name=clean_text(name, "Name") or roll, roll=roll)
        text, options = split_options(saved.command.removeprefix("/roll "))
        require("faces" not in options, "A saved roll cannot have its faces given.")
        rolling.roll_each(split_rolls(text), options, game=self._table.game.key, seed=0)
        rolls = {likeness(each.name): each for each in (*self.of(seat), saved)}
        require(len(rolls) <= SAVED_ROLL_LIMIT, f"A seat keeps at most {SAVED_ROLL_LIMIT} rolls.")
        self._rolls.save(seat.id, list(rolls.values()))

    def forget(self, seat: Seat, name: str) -> None:
        self._rolls.save(seat.id, [it for it in self.of(seat) if it.name != name] or None)
