"""The options of `serve`, `tables`, `link` and `simulate`."""

from pathlib import Path
from typing import Annotated

import typer

Db = Annotated[
    Path | None,
    typer.Option(metavar="PATH", help="The SQLite file. By default, one in your data folder."),
]
PublicUrl = Annotated[
    str, typer.Option(metavar="URL", help="The address that players use, as through a tunnel.")
]


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N")] = 8420,
    host: Annotated[str, typer.Option(metavar="H", help="The address to listen on.")] = "",
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")] = False,
    public_url: PublicUrl = "",
    trusted_proxy: Annotated[
        str, typer.Option(metavar="IP", help="Believe this proxy's X-Forwarded headers.")
    ] = "",
    db: Db = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
) -> None:
    """Serve tables in the browser."""
    from tableside.cli.serve import run_server

    run_server(port, host, lan, public_url, trusted_proxy, db, browser=not no_browser)


def tables(db: Db = None) -> None:
    """List the tables."""
    from tableside.cli.tables import list_tables

    list_tables(db)


def link(table_id: str, db: Db = None, public_url: PublicUrl = "") -> None:
    """Print a fresh link to a table's GM seat."""
    from tableside.cli.tables import print_link

    print_link(table_id, db, public_url)


def simulate(
    game: str,
    moves: Annotated[int, typer.Option(min=0, metavar="N")] = 500,
    seed: Annotated[int, typer.Option(metavar="S")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Have a bot play random legal moves at a table in memory."""
    from tableside.cli.simulate import report_simulation

    report_simulation(game, moves, seed, as_json=as_json)
