"""Finding the line on which a TOML file says something, which `tomllib` does not tell."""

import re
from collections import Counter
from collections.abc import Iterator

from tableside.files.adventures.format import Place

_STRING = r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*\''''
_TOKEN = re.compile(rf"{_STRING}|#[^\n]*|[\w+:-]+|[\n\[\]{{}}=,]", re.DOTALL)


def _places(text: str) -> Iterator[tuple[Place, int]]:
    """Of a text that is known to be TOML: each table, key and item, and where it starts."""
    arrays, table = Counter[Place](), Place()
    tokens = ((it[0], it.start()) for it in _TOKEN.finditer(text) if it[0][0] != "#")

    def key(token: str) -> Place:
        parts = []
        while token not in ("=", "]"):
            parts.append(token.strip("\"'"))
            token = next(tokens)[0]
        return tuple(parts)

    def pair(holder: Place, token: str, start: int) -> Iterator[tuple[Place, int]]:
        place = (*holder, *key(token))
        yield from ((place[:length], start) for length in range(len(holder) + 1, len(place) + 1))
        yield from value(place, next(tokens)[0])

    def value(place: Place, opening: str) -> Iterator[tuple[Place, int]]:
        count, is_due = 0, True
        for token, start in tokens if opening in ("[", "{") else ():
            if token in ("]", "}"):
                return
            if token == ",":
                count, is_due = count + 1, True
            elif is_due and token != "\n":
                is_due = False
                if opening == "{":
                    yield from pair(place, token, start)
                else:
                    yield (*place, count), start
                    yield from value((*place, count), token)

    for token, start in tokens:
        if token == "[":
            token, table = next(tokens)[0], ()
            names = key(next(tokens)[0] if token == "[" else token)
            for at, name in enumerate(names, 1):
                table = (*table, name)
                if token == "[" and at == len(names):
                    arrays[table] += 1
                table = (*table, arrays[table] - 1) if arrays[table] else table
            yield table, start
        elif token != "\n":
            yield from pair(table, token, start)
        if token != "\n":
            next((it for it, _ in tokens if it == "\n"), None)


def line_of(text: str, place: Place) -> int:
    """The line of that place, or of the nearest thing that holds it."""
    starts = dict(reversed(list(_places(text))))
    holders = (place[:length] for length in range(len(place), 0, -1))
    return text.count("\n", 0, next((starts[it] for it in holders if it in starts), 0)) + 1
