"""A folder of backups: their names, and which of them to keep."""

import os
import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple

Reason = Literal["session", "daily", "asked"]
_STAMP = "%Y-%m-%d-%H%M%SZ"
_NAME = re.compile(r"tableside-([\d-]{17}Z)-(session|daily|asked)-(\w+)\.db")
# The newest backup of each of so many periods is kept. Only periods that have one count, so a
# long break in play loses nothing.
KEPT: Sequence[tuple[int, Callable[[datetime], Hashable]]] = (
    (10, lambda made: made),
    (14, lambda made: made.date()),
    (8, lambda made: made.isocalendar()[:2]),
    (12, lambda made: (made.year, made.month)),
)


class Backup(NamedTuple):
    path: Path
    made: datetime
    size: int
    reason: str = ""
    maker: str = ""  # the id of the server that made it, unless it has been renamed or changed


def file_name(made: datetime, reason: Reason, maker: str) -> str:
    return f"tableside-{made.strftime(_STAMP)}-{reason}-{maker}.db"


def seal(path: Path, made: datetime) -> None:
    """Date the file as its name does. One that anybody writes to later is no longer ours."""
    with suppress(OSError):
        os.utime(path, (made.timestamp(), made.timestamp()))


def backups_in(folder: Path) -> list[Backup]:
    """Newest first."""
    return sorted(_found(folder), key=lambda each: each.made, reverse=True)


def _found(folder: Path) -> Iterator[Backup]:
    for path in folder.glob("*.db"):
        with suppress(OSError, ValueError):  # another worker has thinned it, or it is no date
            if path.is_file() and path.name.isprintable():
                yield _described(path)


def _described(path: Path) -> Backup:
    facts = path.stat()
    if not (named := _NAME.fullmatch(path.name)):
        return Backup(path, datetime.fromtimestamp(facts.st_mtime, UTC), facts.st_size)
    made = datetime.strptime(named[1], _STAMP).replace(tzinfo=UTC)
    # A memory stick keeps times to two seconds.
    sealed = abs(facts.st_mtime - made.timestamp()) <= 2 and not path.is_symlink()
    return Backup(path, made, facts.st_size, named[2], named[3] if sealed else "")


def surplus(backups: Sequence[Backup]) -> list[Backup]:
    """Of backups given newest first, those that no period needs."""
    kept: set[Backup] = set()
    for count, period in KEPT:
        newest: dict[Hashable, Backup] = {}
        for backup in backups:
            newest.setdefault(period(backup.made), backup)
        kept.update(list(newest.values())[:count])
    return [backup for backup in backups if backup not in kept]
