"""How fast one seat may act."""

from collections.abc import Callable
from time import monotonic

from tableside.engine import Refused

MOVES_A_SECOND = 20
BURST = 100


class TooFast(Refused):
    pass


class Pace:
    """A token bucket for each seat."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._buckets: dict[str, tuple[float, float]] = {}

    def spend(self, seat: str) -> None:
        now = self._clock()
        left, then = self._buckets.get(seat, (BURST, now))
        left = min(BURST, left + (now - then) * MOVES_A_SECOND)
        if left < 1:
            raise TooFast(f"A seat may make {MOVES_A_SECOND} moves a second. Wait a moment.")
        self._buckets[seat] = left - 1, now
