"""Opening a database, bringing it up to date, and transactions on it."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import local

from platformdirs import user_data_path
from sqlalchemy import Connection, inspect
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as NoConnection

from tableside.store import migrating
from tableside.store.errors import StoreError
from tableside.store.postgres import Postgres
from tableside.store.sqlite import SQLite, is_database


def default_path() -> Path:
    return user_data_path("tableside", appauthor=False) / "tableside.db"


def is_url(where: str | Path) -> bool:
    return str(where).startswith(("postgresql://", "postgres://"))


@dataclass
class Joined:
    """A transaction that all of one thread's reading and writing has joined."""

    connection: Connection
    wrote: bool = False
    failed: bool = False


class Database:
    """A SQLite file, or a `postgresql://` address."""

    def __init__(self, where: str | Path) -> None:
        if "://" in str(where) and not is_url(where):
            raise StoreError("The database must be a file's path, or begin with postgresql://.")
        self.shared = is_url(where)  # other processes may change its tables
        self.backend = Postgres(str(where)) if self.shared else SQLite(Path(where))
        self.name = self.backend.name  # safe to show: it holds no password
        # Copies are kept beside this, even when the database is no file.
        self.path = default_path() if self.shared else Path(where)
        self._thread = local()
        try:
            self._migrate()
        except StoreError:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        joined: Joined | None = getattr(self._thread, "joined", None)
        try:
            if joined:
                yield joined.connection
            else:
                with self.backend.engine.connect() as connection:
                    yield connection
        except (DBAPIError, NoConnection) as error:
            if joined:
                joined.failed = True
            raise StoreError(f"Cannot use the database {self.name}: {_cause(error)}.") from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, committed at the end or not at all."""
        with self.reading() as connection:
            if joined := getattr(self._thread, "joined", None):
                failed, joined.failed = joined.failed, True
                yield connection
                joined.wrote, joined.failed = True, failed
            else:
                with self.backend.writing(connection):
                    yield connection

    @contextmanager
    def joining(self) -> Iterator[Joined]:
        """Gather this thread's work in one transaction, which the caller must commit."""
        outer, self._thread.joined = getattr(self._thread, "joined", None), None
        try:
            with self.reading() as connection:
                self._thread.joined = joined = Joined(connection)
                yield joined
        finally:
            self._thread.joined = outer

    def back_up(self, to: Path) -> None:
        """A consistent SQLite copy, even while servers write. It replaces `to` only once whole."""
        partial = to.with_name(f"{to.name}.partial")
        try:
            own = not self.shared and to.exists() and to.samefile(self.path)
            if own or (to.exists() and not is_database(to)):
                raise StoreError(f"{to} is not an earlier backup, so it was left alone.")
            partial.unlink(missing_ok=True)
            partial.touch()
            self.backend.copy_to(partial)
            with partial.open("rb+") as copy:
                os.fsync(copy.fileno())
            partial.replace(to)
        except OSError as error:
            raise StoreError(f"Cannot write the backup {to}: {error.strerror}.") from None
        except DBAPIError as error:
            partial.unlink(missing_ok=True)
            raise StoreError(f"Cannot write the backup {to}: {_cause(error)}.") from None

    def serving(self) -> AbstractContextManager[None]:
        """Refuses a second server, unless the database can be shared."""
        return self.backend.serving()

    def close(self) -> None:
        self.backend.engine.dispose()

    def _migrate(self) -> None:
        known = migrating.known_revisions()
        with self.reading() as connection:
            if self.shared:
                self.backend.before_migrating(connection)
            revision = migrating.revision_of(connection)
            if revision is None and inspect(connection).get_table_names():
                raise StoreError(f"{self.name} is some other program's database.")
            if revision and revision not in known:
                raise StoreError(f"{self.name} was made by a newer Tableside. Upgrade to open it.")
            if not self.shared:
                self.backend.before_migrating(connection)
            if revision and revision != known[0]:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.back_up(self.path.with_name(f"{self.path.name}.before-{known[0]}"))
            with self.backend.writing(connection):
                migrating.upgrade(connection)


def _cause(error: Exception) -> str:
    if isinstance(error, DBAPIError):
        return str(error.orig).partition("\n")[0].rstrip(".")
    return "it is too busy"
