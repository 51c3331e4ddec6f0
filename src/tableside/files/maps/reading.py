"""The maps in an exported table, checked."""

from base64 import b64decode
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tableside.engine import Refused, require
from tableside.files.json_reader import repeated
from tableside.files.maps.format import MAP_COUNT_LIMIT, FileMap, FileTile
from tableside.files.maps.tiles import Place, Tiles, Tiling, completed


class ReadMaps(NamedTuple):
    maps: Sequence[FileMap] = ()
    pictures: dict[str, Tiles] | None = None
    left_out: Sequence[str] = ()


def read_maps(maps: Sequence[FileMap], tiles: Iterable[FileTile]) -> ReadMaps:
    """A map whose picture cannot be read is left out. The file's copies are let go."""
    require(len(maps) <= MAP_COUNT_LIMIT, f"maps: over the limit of {MAP_COUNT_LIMIT}.")
    for field in ("id", "scene"):
        twice = repeated(getattr(it, field) for it in maps)
        require(not twice, f"maps: the {field} {twice!r} is used twice.")
    sizes = {(it.picture, it.width, it.height) for it in maps if it.picture}
    twice = repeated(picture for picture, *_ in sizes)
    require(not twice, f"maps: the picture {twice!r} has two sizes.")
    given = _decoded(tiles)
    kept, left_out, pictures = [], [], dict[str, Tiles]()
    for number, each in enumerate(maps):
        try:
            each.parts.measured()
        except Refused as refusal:
            raise Refused(f"maps.{number}: {refusal}") from None
        try:
            if each.picture and each.picture not in pictures:
                tiling = Tiling(each.width, each.height)
                pictures[each.picture] = completed(given.get(each.picture, {}), tiling)
            kept.append(each)
        except Refused as refusal:
            left_out.append(f"The map “{each.name or 'Untitled'}” was left out. {refusal}")
    return ReadMaps(kept, pictures, left_out)


def _decoded(tiles: Iterable[FileTile]) -> dict[str, Tiles]:
    found: dict[str, Tiles] = {}
    for tile in tiles:
        try:
            data = b64decode(tile.data, validate=True)
        except ValueError:
            data = b""
        found.setdefault(tile.picture, {})[Place(0, tile.column, tile.row)] = data
        tile.data = ""
    return found
