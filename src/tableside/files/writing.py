"""From a table to its file."""

import json
from collections.abc import Iterable
from typing import Any

from tableside.engine import Line, Seat, Table
from tableside.files.format import FORMAT, FileLine, FileSeat, SafetyFile, TableFile
from tableside.files.order import key_orders

_LONG = ("story", "chat", "pictures")
Told = tuple[Line, bool]  # a line, and whether it has been undone


def table_file(
    table: Table[Any], name: str, told: Iterable[Told], seat: Seat | None = None, **beside: Any
) -> TableFile:
    """With a seat, only the state and lines that it may see. `beside` is the notes and so on."""
    state = table.view(seat) if seat else table.state
    version, saved = table.game.save(state)
    seen = ((line, undone) for line, undone in told if not seat or line.reaches(seat))
    lines = [FileLine(**dict(line), at=at, undone=undone) for at, (line, undone) in enumerate(seen)]
    beside = {"notes": [], "safety": SafetyFile(), **beside}
    return TableFile(
        format=FORMAT,
        game=table.game.key,
        name=name,
        seats=[FileSeat(**dict(each)) for each in table.seats.values()],
        state_version=version,
        state=json.loads(saved),
        order=dict(key_orders(state)),
        story=[line for line in lines if not line.speaker],
        chat=[line for line in lines if line.speaker],
        **beside,
    )


def write_table(file: TableFile) -> bytes:
    """Indented for reading, but for story lines and pictures, which take one line each."""
    head = file.model_dump_json(indent=1, exclude=set(_LONG)).removesuffix("\n}")

    def listed(name: str) -> str:
        lines = getattr(file, name)
        rows = ",".join(f"\n  {line.model_dump_json(exclude_defaults=True)}" for line in lines)
        return f',\n "{name}": [{rows}\n ]'

    return f"{head}{''.join(map(listed, _LONG))}\n}}\n".encode()
