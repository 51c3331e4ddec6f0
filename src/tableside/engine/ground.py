"""A scene's map, as far as rules may ask about it. The map itself is kept beside the state."""

from typing import Protocol

Spot = tuple[float, float]  # in the game's unit, from the map's top left corner


class Ground(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def scale(self) -> float:
        """It changes when the GM measures the map again, and every spot with it."""

    @property
    def size(self) -> Spot: ...

    @property
    def cell(self) -> float: ...

    def spot(self, who: str) -> Spot | None:
        """Where a token was last put, outside the rules."""

    def is_hidden(self, spot: Spot) -> bool: ...
