"""`tableside.Table`: a whole table in your own process."""

from typing import Any

from tableside import engine, registry


class Table(engine.Table[Any]):
    """A new table of an installed game, with the GM seated. It lives in memory only."""

    def __init__(self, game: str, *, seed: int | None = None, demo: bool = False) -> None:
        super().__init__(registry.game(game), seed=seed)
        self.add_seat(self.game.gm_title, "gm")
        if demo:
            from tableside.adventures.demo import set_demo  # most tables need none of its readers

            set_demo(self)

    def story(self, seat: engine.Seat) -> list[engine.Line]:
        """Every line that this seat has been told, oldest first."""
        entries = reversed(self.journal.latest(self.head + 1))
        return [line for entry in entries for line in entry.lines if line.reaches(seat)]
