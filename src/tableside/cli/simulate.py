"""`tableside simulate`."""

import json
from pathlib import Path

from tableside import registry
from tableside.cli.failing import fail
from tableside.files import table_file, write_table
from tableside.forecast.bots import simulate
from tableside.playing import Table


def _export(table: Table, path: Path) -> None:
    entries = reversed(table.journal.latest(table.head + 1))
    told = ((line, False) for entry in entries for line in entry.lines)
    try:
        path.write_bytes(write_table(table_file(table, "A simulated table", told)))
    except OSError as error:
        fail(f"Cannot write {path}: {error.strerror}.")


def report_simulation(
    game: str, moves: int, seed: int, export: Path | None, *, as_json: bool
) -> None:
    try:
        table = Table(game, seed=seed)
    except registry.UnknownGame as error:
        fail(str(error))
    kinds = simulate(table, moves, seed)
    if export:
        _export(table, export)
    if as_json:
        print(json.dumps({"moves": kinds.total(), "kinds": dict(kinds.most_common())}))
        return
    print(f"{kinds.total()} moves of {table.game.title}, all accepted:")
    for move, count in kinds.most_common():
        print(f"{count:>7}  {move}")
