"""Threads share one interpreter, so work for a large table stands aside for the rest."""

from time import monotonic, process_time, sleep, thread_time

from tableside.service import LiveTable

_LARGE = 500  # seats times characters
_STRIDE = 0.0005  # seconds of work between looks
_BUSY = 0.25  # the share of a processor; heartbeats alone take less
# Each waking interrupts the others, so waits grow.
_SHORTEST_WAIT, _LONGEST_WAIT = 0.002, 0.016


def is_large(live: LiveTable) -> bool:
    return len(live.table.seats) * len(live.table.state.characters) > _LARGE


class GiveWay:
    """Call it between steps of long work: it sleeps while other threads are busy."""

    def __init__(self, patience: float) -> None:
        self._looked, self._others = monotonic(), process_time() - thread_time()
        self._until = self._looked + patience

    def __call__(self) -> None:
        if self._looked + _STRIDE < monotonic():
            wait = _SHORTEST_WAIT
            while self._others_were_busy() and self._looked < self._until:
                sleep(wait)
                wait = min(4 * wait, _LONGEST_WAIT)

    def _others_were_busy(self) -> bool:
        then, used = self._looked, self._others
        self._looked, self._others = monotonic(), process_time() - thread_time()
        return self._others - used > _BUSY * (self._looked - then)
