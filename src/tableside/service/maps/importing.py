"""Reading an uploaded map without holding up any table."""

from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing import get_context
from threading import Lock

from tableside.engine import Refused
from tableside.files.maps.uploads import NewMap, TooLargeForHere, read_map
from tableside.forecast.workers import start_worker

_reading = Lock()  # the largest takes a gigabyte or more, so one at a time


def read_upload(data: bytes) -> NewMap:
    """A large one gets a process, which shares no interpreter and gives all its memory back."""
    with suppress(TooLargeForHere):
        return read_map(data, only_small=True)
    with _reading, ProcessPoolExecutor(1, get_context("spawn"), start_worker) as worker:
        try:
            return worker.submit(read_map, data).result()
        except (BrokenProcessPool, MemoryError):
            raise Refused("The server ran out of memory for this map. Use a smaller one.") from None
