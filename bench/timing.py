"""Fair timing on a busy machine: take turns, and keep each side's best."""

import gc
from collections.abc import Callable
from time import perf_counter


def timed(work: Callable[[], object], prepare: Callable[[], object] = lambda: None) -> float:
    prepare()
    gc.disable()
    start = perf_counter()
    work()
    elapsed = perf_counter() - start
    gc.enable()
    return elapsed


def race(ours: Callable[[], float], peer: Callable[[], float], rounds: int) -> tuple[float, float]:
    """Each function runs once and returns its own time."""
    times = [(ours(), peer()) for _ in range(rounds)]
    return min(time for time, _ in times), min(time for _, time in times)


def duration(seconds: float) -> str:
    return f"{seconds * 1e6:,.1f} µs" if seconds < 1e-3 else f"{seconds * 1e3:,.1f} ms"


def print_row(name: str, ours: float, peer: float) -> None:
    print(f"{name:<58}{duration(ours):>12}{duration(peer):>12}{peer / ours:>10,.1f}×", flush=True)


def print_heading(title: str, peer: str) -> None:
    print(f"\n{title:<58}{'Tableside':>12}{peer:>12}{'ratio':>11}")
