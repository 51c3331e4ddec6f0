"""Counting taps, across seats."""

from contextlib import contextmanager

_COUNT = """() => {
    if (!("taps" in window)) addEventListener("pointerdown", () => window.taps++, true);
    window.taps = 0;
}"""


@contextmanager
def taps(wanted, *people):
    for each in people:
        each.page.evaluate(_COUNT)
    yield
    assert sum(each.page.evaluate("window.taps") for each in people) == wanted
