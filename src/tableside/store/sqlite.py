"""What is peculiar to SQLite: one file, one writer, one server."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event

from tableside.store.errors import StoreError


def _prepare(connection: Any, _: object) -> None:
    connection.isolation_level = None  # we say BEGIN ourselves, so that migrations are atomic too
    connection.execute("PRAGMA synchronous = FULL")  # a move is on disk before anyone is told
    connection.execute("PRAGMA foreign_keys = ON")


def is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(15) in (b"", b"SQLite format 3")


class SQLite:
    def __init__(self, path: Path) -> None:
        self.path, self.name = path, str(path)
        self._writer = Lock()  # queueing here is far quicker than SQLite's sleep and retry
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"Cannot make the folder for {path}: {error.strerror}.") from None
        url = URL.create("sqlite", database=str(path))
        self.engine = create_engine(url, hide_parameters=True, max_overflow=-1, pool_use_lifo=True)
        event.listen(self.engine, "connect", _prepare)

    @contextmanager
    def writing(self, connection: Connection) -> Iterator[None]:
        with self._writer:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            try:
                yield
                connection.commit()
            except BaseException:
                connection.rollback()
                raise

    def before_migrating(self, connection: Connection) -> None:
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")

    def copy_to(self, path: Path) -> None:
        with self.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(path),))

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
