"""`tableside export`, `import` and `backup`."""

import sys
from pathlib import Path

from tableside.cli.failing import fail, printable
from tableside.cli.tables import gm_link, open_club, require_existing
from tableside.engine import Refused
from tableside.files import FILE_LIMIT, read_table, story_markdown, write_table
from tableside.service.transfer import export_table


def export_file(table_id: str, db: str | None, *, markdown: bool) -> None:
    require_existing(db)
    with open_club(db) as club:
        file = export_table(club.open(printable(table_id)))
    sys.stdout.buffer.write(story_markdown(file).encode() if markdown else write_table(file))


def import_file(path: Path, db: str | None) -> None:
    from tableside.web.importing import import_table

    try:
        with path.open("rb") as file:
            read = read_table(file.read(FILE_LIMIT + 1))
    except OSError as error:
        fail(f"Cannot read {path}: {error.strerror}.")
    except Refused as refusal:
        fail(f"{path}: {refusal}")
    with open_club(db) as club:
        live = import_table(club, read)
        print(live.info.id)
        print(gm_link(club, live), file=sys.stderr)


def back_up(path: Path, db: str | None) -> None:
    require_existing(db)
    with open_club(db) as club:
        club.database.back_up(path)
    print(f"Backed up to {printable(str(path))}")
