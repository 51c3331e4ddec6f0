"""Threads share one interpreter, so work for a large table stands aside for the rest."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition
from time import monotonic

from tableside.service import LiveTable

_LARGE = 500  # seats times characters


def is_large(live: LiveTable) -> bool:
    return len(live.table.seats) * len(live.table.state.characters) > _LARGE


class _Road:
    def __init__(self) -> None:
        self._clear, self._users = Condition(), 0

    @contextmanager
    def taken_by(self, live: LiveTable) -> Iterator[None]:
        small = not is_large(live)
        with self._clear:
            self._users += small
        try:
            yield
        finally:
            with self._clear:
                self._users -= small
                self._clear.notify_all()

    def give_way(self, until: float) -> None:
        if self._users:
            with self._clear:
                self._clear.wait_for(lambda: not self._users, until - monotonic())


ROAD = _Road()
