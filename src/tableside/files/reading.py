"""From a file, perhaps opened and saved by hand, to a table that is known to be sound."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import isfinite
from typing import Any, NamedTuple

from pydantic import ValidationError

from tableside import registry
from tableside.engine import TABLE, Game, Refused, Seat, Snapshot, State, require
from tableside.engine.model import explain
from tableside.engine.state import CHARACTER_LIMIT
from tableside.files.format import FILE_LIMIT, FORMAT, TableFile
from tableside.files.order import in_order

_HALF_SURROGATE = re.compile("[\ud800-\udfff]")


class ReadTable(NamedTuple):
    file: TableFile
    state: State[Any]


def read_table(data: bytes) -> ReadTable:
    """Raises `Refused`, naming the cause and the place."""
    require(len(data) <= FILE_LIMIT, f"The file is over the limit of {FILE_LIMIT >> 20} MB.")
    text = _decode(data)
    require(not text.startswith("# "), "This is a story. Import the file from “Export the table”.")
    plain = _parse(text)
    require(isinstance(plain, dict) and "format" in plain, "This is not a Tableside export.")
    newer = isinstance(plain["format"], int) and plain["format"] > FORMAT
    require(not newer, f"format: {plain['format']} is from a newer Tableside. Upgrade to open it.")
    with _at(""):
        file = TableFile.model_validate(plain)
    try:
        game = registry.game(file.game)
    except registry.UnknownGame as error:
        raise Refused(f"game: {error}") from None
    saved = json.dumps(in_order(file.state, file.order)).encode()
    with _at("state.", f" Is this a table of {game.title}?"):
        state = game.load(Snapshot(file.state_version, saved))
    _check_seats(file)
    _check_state(game, state, next(seat for seat in file.seats if seat.is_gm))
    return ReadTable(file, state)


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
        raise Refused(
            f"The key {_repeated(key for key, _ in pairs)!r} appears twice in one object."
        )
    return whole


def _repeated(names: Iterable[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)


@contextmanager
def _at(place: str, doubt: str = "") -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        foreign = error.errors()[0]["type"] in ("extra_forbidden", "union_tag_invalid")
        raise Refused(f"{place}{explain(error)}{doubt if foreign else ''}") from None


def _check_seats(file: TableFile) -> None:
    require(sum(seat.is_gm for seat in file.seats) == 1, "seats: exactly one must be the GM's.")
    for place, each in (("seats", file.seats), ("notes", file.notes), ("story", file.lines)):
        twice = _repeated(item.id for item in each)
        require(not twice, f"{place}: the id {twice!r} is used twice.")


def _check_state(game: Game[Any], state: State[Any], gm: Seat) -> None:
    require(len(state.characters) <= CHARACTER_LIMIT, f"state.characters: over {CHARACTER_LIMIT}.")
    for field, things in (("characters", state.characters), ("scenes", state.scenes)):
        for key, each in things.items():
            require(key == each.id, f"state.{field}.{key}.id: it must be {key!r}.")
    for scene in state.scenes.values():
        for who in set(scene.present) - state.characters.keys():
            raise Refused(f"state.scenes.{scene.id}.present: there is no character {who!r}.")
    for rule in set(state.house_rules) - game.switches.keys():
        raise Refused(f"state.house_rules: {game.title} has none called {rule!r}.")
    for subject in (TABLE, *state.characters):
        _check_values(state, subject, gm)


def _check_values(state: State[Any], subject: str, gm: Seat) -> None:
    """A value is legal if the GM could have corrected it to that."""
    place = "state" if subject == TABLE else f"state.characters.{subject}"
    try:
        asks = state.correctable(subject, gm)
    except (Refused, LookupError) as error:
        raise Refused(f"{place}: it names something that is not in the file ({error}).") from None
    for ask in asks:
        try:
            if ask.default not in (None, ""):
                ask.accept(ask.default)
        except Refused as refusal:
            raise Refused(f"{place}.{ask.name} is {ask.default!r}. {refusal}") from None
