"""The bytes of a table's pictures. What they are on, and who may see them, is in its records."""

from collections.abc import Collection

from sqlalchemy import Column, LargeBinary, Table, Text, delete, insert, select

from tableside.store.database import Database
from tableside.store.schema import metadata, of_table

OF_A_MAP = "map "  # begins the ids of tiles, which `store/maps.py` looks after

pictures = Table(
    "pictures",
    metadata,
    of_table(),
    Column("id", Text, primary_key=True),
    Column("preview", LargeBinary, nullable=False),
    Column("whole", LargeBinary, nullable=False),
)


class PictureStore:
    def __init__(self, database: Database, table: str) -> None:
        self._database, self._table = database, table

    def add(self, picture: str, whole: bytes, preview: bytes) -> None:
        row = {"table_id": self._table, "id": picture, "whole": whole, "preview": preview}
        with self._database.writing() as connection:
            connection.execute(insert(pictures), row)

    def read(self, picture: str, *, preview: bool = False) -> bytes | None:
        query = select(pictures.c.preview if preview else pictures.c.whole)
        with self._database.reading() as connection:
            data: bytes | None = connection.scalar(
                query.filter_by(table_id=self._table, id=picture)
            )
        return data

    def keep_only(self, kept: Collection[str]) -> None:
        query = delete(pictures).filter_by(table_id=self._table)
        query = query.where(~pictures.c.id.startswith(OF_A_MAP))
        with self._database.writing() as connection:
            connection.execute(query.where(pictures.c.id.not_in(kept)))
