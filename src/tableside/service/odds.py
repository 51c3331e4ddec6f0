"""Odds for the server: quick questions in place, large ones in another process."""

from collections.abc import Mapping
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from fractions import Fraction
from multiprocessing import get_context
from threading import BoundedSemaphore, Lock
from typing import NamedTuple

from tableside.dice.errors import DiceError
from tableside.dice.odds import Odds
from tableside.probability import Row

QUICK_SECONDS = 0.01
QUEUE = 8
ROWS = 120


class Report(NamedTuple):
    reading: str
    label: str
    exact: bool
    mean: Fraction
    spread: float
    chances: Mapping[str, Fraction]
    rows: list[Row]


def _report(odds: Odds) -> Report:
    rows = odds.table(ROWS)
    return Report(odds.reading, odds.label, odds.exact, odds.mean, odds.spread, odds.chances, rows)


class OddsDesk:
    """A thread would hold the interpreter's lock through big multiplications, and stall tables."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._starting, self._queue = Lock(), BoundedSemaphore(QUEUE)

    def report(self, odds: Odds) -> Report:
        """Blocks the calling thread, so call it off the event loop and outside a table's lock."""
        if odds.seconds <= QUICK_SECONDS:
            return _report(odds)
        if not self._queue.acquire(blocking=False):
            raise DiceError("The server is busy with other large odds.", fix="Try again shortly.")
        try:
            with self._starting:
                self._pool = pool = self._pool or ProcessPoolExecutor(1, get_context("spawn"))
            return pool.submit(_report, odds).result()
        except BrokenExecutor:
            self.close()
            raise DiceError("Those odds could not be worked out.", fix="Use fewer dice.") from None
        finally:
            self._queue.release()

    def close(self) -> None:
        with self._starting:
            pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(wait=False, cancel_futures=True)
