"""From bytes, perhaps opened and saved by hand, to plain JSON or a clear refusal."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import isfinite
from typing import Any

from pydantic import ValidationError

from tableside import registry
from tableside.engine import Game, Refused, require
from tableside.engine.model import explain
from tableside.files.format import FORMAT

_HALF_SURROGATE = re.compile("[\ud800-\udfff]")


def parse_export(data: bytes, limit: int) -> dict[str, Any]:
    """A table's file or a character's, of a format that this version knows."""
    require(len(data) <= limit, f"The file is over the limit of {limit >> 20} MB.")
    text = _decode(data)
    require(not text.startswith("# "), "This is a story. Import the file from “Export the table”.")
    plain: dict[str, Any] = _parse(text)
    require(isinstance(plain, dict) and "format" in plain, "This is not a Tableside export.")
    newer = isinstance(plain["format"], int) and plain["format"] > FORMAT
    require(not newer, f"format: {plain['format']} is from a newer Tableside. Upgrade to open it.")
    return plain


def game_named(key: str) -> Game[Any]:
    try:
        return registry.game(key)
    except registry.UnknownGame as error:
        raise Refused(f"game: {error}") from None


def _decode(data: bytes) -> str:
    require(data.strip(), "The file is empty.")
    try:
        return data.decode(json.detect_encoding(data)).rstrip("\x1a")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        if error.end == len(data):
            raise Refused(f"The file is cut off at line {line}.") from None
        raise Refused(f"Line {line} is not Unicode text. Save the file as UTF-8.") from None


def _parse(text: str) -> Any:
    try:
        plain = json.loads(
            text, parse_float=_number, parse_constant=_number, object_pairs_hook=_object
        )
        require(
            not _HALF_SURROGATE.search(json.dumps(plain, ensure_ascii=False)),
            "The file holds half of a Unicode character.",
        )
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        if not text[error.pos :].strip() or error.msg.startswith("Unterminated"):
            raise Refused(f"The file is cut off at {place}.") from None
        raise Refused(f"The file is not JSON at {place}: {error.msg}.") from None
    except (ValueError, RecursionError):
        raise Refused("The file holds a number too large, or is nested too deep.") from None
    return plain


def _number(text: str) -> int | float:
    number = float(text)
    require(isfinite(number), f"The file holds {text[:20]}, which is not a usable number.")
    return int(number) if number.is_integer() else number


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(whole := dict(pairs)) < len(pairs):
        raise Refused(f"The key {repeated(key for key, _ in pairs)!r} appears twice in one object.")
    return whole


def repeated(names: Iterable[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)


@contextmanager
def at(place: str, doubt: str = "") -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        foreign = error.errors()[0]["type"] in ("extra_forbidden", "union_tag_invalid")
        raise Refused(f"{place}{explain(error)}{doubt if foreign else ''}") from None
    except KeyError as error:  # a game's own validator has looked for it
        raise Refused(f"{place.rstrip('.')}: a sheet lacks {error}.") from None
