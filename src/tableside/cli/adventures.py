"""`tableside adventure`. Each command imports what it needs when it runs."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tableside.cli.failing import fail, printable

if TYPE_CHECKING:
    from tableside.files.adventures.reading import Adventure

app = typer.Typer(no_args_is_help=True, help="List, check and forecast adventures.")
Source = Annotated[
    Path, typer.Argument(metavar="PATH", help="A folder or a zip, or an installed adventure's key.")
]


@contextmanager
def _reading(path: Path) -> Iterator["Adventure"]:
    from tableside.engine import Refused
    from tableside.files.adventures.library import folders, installed_adventure, read_path
    from tableside.files.adventures.reading import BadAdventure

    try:
        is_key = str(path) in folders() and not path.exists()
        yield installed_adventure(str(path)) if is_key else read_path(path)
    except BadAdventure as bad:
        print(*map(printable, bad.faults), sep="\n", file=sys.stderr)
        raise typer.Exit(2) from None
    except Refused as refusal:
        fail(f"{path}: {refusal}")


@app.command("list")
def list_(as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """List the adventures that come with the installed games."""
    from tableside.files.adventures.library import installed_adventures

    rows = [
        {"key": key, "game": each.outline.game, "title": each.outline.title}
        for key, each in installed_adventures().items()
    ]
    if as_json:
        print(json.dumps(rows))
        return
    for row in rows:
        print(printable("{key:<28} {game:<18} {title}".format(**row)))


@app.command()
def check(path: Source) -> None:
    """Name each fault by file and line, after playing every way with two and five players."""
    from tableside.service.adventures.checking import check_adventure, scratch_tables

    with _reading(path) as adventure, scratch_tables() as tables:
        checked = check_adventure(adventure, tables)
    for remark in checked.remarks:
        print(printable(remark))
    words = sum(len(page.text.split()) for page in adventure.pages.values())
    figures = f"{checked.routes} routes played, {words:,} words on its pages"
    print(printable(f"“{adventure.outline.title}” has no faults: {figures}."))


@app.command()
def forecast(
    path: Source,
    runs: Annotated[int, typer.Option(min=1, max=10_000, metavar="N")] = 100,
    players: Annotated[
        int | None, typer.Option(min=2, max=5, metavar="N", help="Only for this many.")
    ] = None,
    encounter: Annotated[str, typer.Option(metavar="NAME", help="Only this one.")] = "",
) -> None:
    """Have bots play each encounter, for two to five players."""
    from tableside.files.adventures.format import PARTY_SIZES
    from tableside.forecast.scenes import in_words
    from tableside.probability import whole_percent
    from tableside.service.adventures.checking import forecast_encounters, scratch_tables

    with _reading(path) as adventure, scratch_tables() as tables:
        for size in [players] if players else PARTY_SIZES:
            for name, report in forecast_encounters(adventure, tables, size, runs, encounter):
                grade, length = in_words(report).partition(":")[0], report.length
                figures = (
                    f"wins {whole_percent(report.win)}, someone {report.down_means} "
                    f"{whole_percent(report.anyone_down)}, "
                    f"{length.unit}s {length.median or 'endless'}"
                )
                print(printable(f"{name}, {size} players: {grade} ({figures})"), flush=True)
