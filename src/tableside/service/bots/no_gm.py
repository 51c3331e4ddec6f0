"""A table with no GM: a bot holds that seat, and another plays any companions."""

from typing import Any

from tableside.engine import Refused, Seat, Table
from tableside.files.adventures.format import BotSeats
from tableside.service.bots.bots import Bots
from tableside.service.tables.records import Records
from tableside.store import TableStore


class NoGm:
    def __init__(self, table: Table[Any], store: TableStore) -> None:
        self._table = table
        self._saved: Records[BotSeats] = Records(store, "no gm", BotSeats)

    def __bool__(self) -> bool:
        return "" in self._saved

    @property
    def seats(self) -> BotSeats:
        if not self:
            raise Refused(f"This table has a {self._table.game.gm_title}.")
        return self._saved[""]

    def save(self, seats: BotSeats | None) -> None:
        self._saved.save("", seats)

    def is_bot(self, seat: Seat) -> bool:
        return bool(self) and (seat.is_gm or seat.id == self.seats.companions)

    def is_led_by(self, seat: Seat) -> bool:
        """Any player may say what happens next."""
        return bool(self) and seat.role == "player" and not self.is_bot(seat)

    def require_player(self, seat: Seat) -> None:
        if not (self.seats and self.is_led_by(seat)):
            raise Refused("Only a player can do that.")

    @property
    def bots(self) -> Bots:
        return Bots(self._table, [it.id for it in self._table.seats.values() if self.is_bot(it)])
