"""`tableside simulate`."""

import json

from tableside import registry
from tableside.cli.failing import fail
from tableside.forecast.bots import simulate
from tableside.playing import Table


def report_simulation(game: str, moves: int, seed: int, *, as_json: bool) -> None:
    try:
        table = Table(game, seed=seed)
    except registry.UnknownGame as error:
        fail(str(error))
    kinds = simulate(table, moves, seed)
    if as_json:
        print(json.dumps({"moves": kinds.total(), "kinds": dict(kinds.most_common())}))
        return
    print(f"{kinds.total()} moves of {table.game.title}, all accepted:")
    for move, count in kinds.most_common():
        print(f"{count:>7}  {move}")
