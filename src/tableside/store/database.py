"""Opening a database, bringing it up to date, and transactions on it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from platformdirs import user_data_path
from sqlalchemy import URL, Connection, create_engine, event, inspect
from sqlalchemy.exc import DBAPIError

_MIGRATIONS = Path(__file__).with_name("migrations")


class StoreError(Exception):
    """The database could not be opened, read or written. Nothing was changed."""


def default_path() -> Path:
    return user_data_path("tableside", appauthor=False) / "tableside.db"


def _prepare(connection: Any, _: object) -> None:
    connection.isolation_level = None  # we say BEGIN ourselves, so that migrations are atomic too
    connection.execute("PRAGMA synchronous = FULL")  # a move is on disk before anyone is told
    connection.execute("PRAGMA foreign_keys = ON")


def _is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(15) in (b"", b"SQLite format 3")


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer = Lock()  # queueing here is far quicker than SQLite's sleep and retry
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"Cannot make the folder for {path}: {error.strerror}.") from None
        url = URL.create("sqlite", database=str(path))
        self._engine = create_engine(url, hide_parameters=True, max_overflow=-1)
        event.listen(self._engine, "connect", _prepare)
        try:
            self._migrate()
        except StoreError:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            raise StoreError(f"Cannot use the database {self.path}: {error.orig}.") from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, committed at the end or not at all."""
        with self._writer, self.reading() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    def back_up(self, to: Path) -> None:
        """A consistent copy, even while a server writes. It replaces `to` only once it is whole."""
        partial = to.with_name(f"{to.name}.partial")
        try:
            if to.exists() and (to.samefile(self.path) or not _is_database(to)):
                raise StoreError(f"{to} is not an earlier backup, so it was left alone.")
            partial.unlink(missing_ok=True)
            with self._engine.connect() as connection:
                connection.exec_driver_sql("VACUUM INTO ?", (str(partial),))
            with partial.open("rb+") as copy:
                os.fsync(copy.fileno())
            partial.replace(to)
        except (OSError, DBAPIError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error.strerror
            raise StoreError(f"Cannot write the backup {to}: {cause}.") from None

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Tables live in one server's memory, so a second server on this file is refused."""
        # SQLite's own lock works on every system, and goes when its process does.
        lock = sqlite3.connect(f"{self.path.resolve()}-server", timeout=2)
        try:
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                raise StoreError(f"Another Tableside is already serving {self.path}.") from None
            yield
        finally:
            lock.close()

    def close(self) -> None:
        self._engine.dispose()

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        known = [each.revision for each in ScriptDirectory.from_config(config).walk_revisions()]
        with self.reading() as connection:
            revision = MigrationContext.configure(connection).get_current_revision()
            if revision is None and inspect(connection).get_table_names():
                raise StoreError(f"{self.path} is some other program's database.")
            if revision and revision not in known:
                raise StoreError(f"{self.path} was made by a newer Tableside. Upgrade to open it.")
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        if revision and revision != known[0]:
            self.back_up(self.path.with_name(f"{self.path.name}.before-{known[0]}"))
        with self.writing() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
