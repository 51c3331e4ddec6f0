"""A table's maps: their parts among its records, and their tiles among its pictures.

Both are read only when they are needed, so a move costs no more at a table that has maps.
"""

from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import delete, func, insert, select

from tableside.files.maps.tiles import Place, Tiles
from tableside.store.database import Database
from tableside.store.inserting import add_records
from tableside.store.pictures import OF_A_MAP, pictures
from tableside.store.schema import READ_LATER, records

_BATCH_BYTES = 1024 * 1024  # other tables' moves are written between batches


def parts_kind(map_id: str) -> str:
    return f"{READ_LATER}map {map_id}"


def _tile_id(picture: str, place: Place) -> str:
    return f"{OF_A_MAP}{picture} {place.level} {place.column} {place.row}"


class MapStore:
    def __init__(self, database: Database, table: str) -> None:
        self.database, self._table = database, table

    def add_parts(self, map_id: str, parts: Mapping[str, Any]) -> None:
        add_records(self.database, self._table, parts_kind(map_id), parts)

    def add_tiles(self, picture: str, tiles: Tiles) -> None:
        own, batch, size = {"table_id": self._table, "preview": b""}, [], 0
        for count, (place, data) in enumerate(tiles.items(), 1):
            batch.append(own | {"id": _tile_id(picture, place), "whole": data})
            if (size := size + len(data)) > _BATCH_BYTES or count == len(tiles):
                with self.database.writing() as connection:
                    connection.execute(insert(pictures), batch)
                batch, size = [], 0

    def tile(self, picture: str, place: Place) -> bytes | None:
        query = select(pictures.c.whole).filter_by(table_id=self._table)
        with self.database.reading() as connection:
            data: bytes | None = connection.scalar(query.filter_by(id=_tile_id(picture, place)))
        return data

    def keep_only(self, maps: Collection[str], map_pictures: Collection[str]) -> None:
        kind, tile = records.c.kind, pictures.c.id
        parts = delete(records).filter_by(table_id=self._table)
        parts = parts.where(kind.startswith(parts_kind("")), kind.not_in([*map(parts_kind, maps)]))
        tiles = delete(pictures).filter_by(table_id=self._table).where(tile.startswith(OF_A_MAP))
        for start in (f"{OF_A_MAP}{picture} " for picture in map_pictures):
            tiles = tiles.where(func.substr(tile, 1, len(start)) != start)
        with self.database.writing() as connection:
            connection.execute(parts)
            connection.execute(tiles)
