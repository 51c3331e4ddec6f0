"""Maps into a table's export, and out of one."""

from base64 import b64encode
from collections.abc import Iterator
from secrets import token_hex
from typing import NamedTuple

from tableside.engine import Refused, Seat
from tableside.files.maps.format import FileMap, FileTile, Parts
from tableside.files.maps.reading import ReadMaps
from tableside.files.maps.tiles import Tiling
from tableside.service.maps import painting
from tableside.service.maps.fog import Fog
from tableside.service.maps.maps import Maps, as_records, exported_size
from tableside.service.maps.scene_map import Head
from tableside.service.maps.sight import Sight
from tableside.store.maps import MapStore


class Exported(NamedTuple):
    file: FileMap
    picture: str  # as it is stored
    fog: Fog | None


def exported_maps(maps: Maps, seat: Seat | None) -> list[Exported]:
    """Call it within the table's lock. With a seat, each is as that seat sees it."""
    table, found = maps.table, []
    seat = seat or table.gm
    view = table.view(seat)
    for each in filter(None, (maps.seen(seat, scene, view) for scene in maps)):
        file = FileMap(**each.head.layout, scene=each.scene)
        sight = Sight(each, seat, view, table)
        file.parts = _within_limits(sight.parts)
        if not seat.is_gm:  # two maps may share a picture, and not their fog
            file.name, file.picture = "", file.picture and file.id
        found.append(Exported(file, each.head.picture, sight.fog_to_paint))
    return found


def _within_limits(parts: Parts) -> Parts:
    """Fog can cut a player's copy into more pieces than a map may hold."""
    try:
        parts.measured()
    except Refused:
        return Parts(tokens={k: it for k, it in parts.tokens.items() if it.kind == "character"})
    return parts


def exported_tiles(store: MapStore, maps: list[Exported]) -> Iterator[FileTile]:
    """Play need not wait for these."""
    for name, (file, picture, fog) in {it.file.picture: it for it in maps if it.picture}.items():
        for place in Tiling(file.width, file.height).places(0):
            try:
                data = b64encode(painting.tile(store, picture, place, fog)).decode()
            except Refused:  # the map was replaced meanwhile, which its import will say
                break
            yield FileTile(picture=name, column=place.column, row=place.row, data=data)


def store_maps(store: MapStore, read: ReadMaps) -> dict[str, object]:
    """Into an empty table. Returns the records of their heads."""
    pictures, heads = read.pictures or {}, dict[str, object]()
    for picture, tiles in pictures.items():
        store.add_tiles(picture, tiles)
    for each in read.maps:
        store.add_parts(each.id, as_records(each.parts))
        heads[each.scene] = Head(
            **each.model_dump(exclude={"scene", "parts"}),
            stamp=token_hex(6),
            picture_bytes=exported_size(pictures.get(each.picture, {})),
            parts_bytes=each.parts.measured(),
        ).model_dump()
    return heads
