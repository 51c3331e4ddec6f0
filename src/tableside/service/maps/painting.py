"""A map as pixels, with the fog painted in before anything leaves the server.

None of this needs the table's lock: a `Fog` and a `Drawing` never change.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from threading import Lock

from PIL import Image, ImageDraw

from tableside.engine import Refused
from tableside.files.maps.format import Layout, Point
from tableside.files.maps.tiles import DARK, SIDE, Place, Tiling, decode, encode
from tableside.service.maps import geometry
from tableside.service.maps.floor_plan import Drawing
from tableside.service.maps.fog import ALL_HIDDEN, Fog
from tableside.store.maps import MapStore

_FLOOR, _WALL, _DOOR = (58, 68, 77), (139, 152, 165), (217, 164, 91)
_whole = Lock()  # the largest picture takes hundreds of MB, so one at a time
Placing = Callable[[Point], Point]


def _stored(store: MapStore, picture: str, place: Place) -> bytes:
    if not (data := store.tile(picture, place)):
        raise Refused("A part of this map’s picture is missing.")
    return data


def _mask(
    size: tuple[int, int], shapes: Iterable[list[geometry.Points]], to: Placing
) -> Image.Image:
    """A shape within another's hole is the narrower, so it is painted after."""
    pen = ImageDraw.Draw(mask := Image.new("1", size))
    for outline, *holes in sorted(shapes, key=lambda it: min(it[0])[0] - max(it[0])[0]):
        pen.polygon(list(map(to, outline)), fill=1)
        for hole in holes:
            pen.polygon(list(map(to, hole)), fill=0, outline=1)
    return mask


def _painted(
    store: MapStore, picture: str, place: Place, tiling: Tiling, fog: Fog | None
) -> Image.Image:
    size, version = tiling.tile_size(place), fog and fog.versions.get(place)
    if version == ALL_HIDDEN:
        return Image.new("RGB", size, DARK)
    image = decode(_stored(store, picture, place), size)
    if fog and version:
        across, down = tiling.step(place.level)
        left, top = place.column * SIDE, place.row * SIDE
        shapes = geometry.outlines(fog.over(place))
        image.paste(
            DARK, mask=_mask(size, shapes, lambda it: (it[0] / across - left, it[1] / down - top))
        )
    return image


@lru_cache(maxsize=128)
def _cut(store: MapStore, picture: str, place: Place, fog: Fog) -> bytes:
    """Every player asks for the same tiles at the same moment."""
    return encode(_painted(store, picture, place, fog.tiling, fog))


def tile(store: MapStore, picture: str, place: Place, fog: Fog | None) -> bytes:
    if fog and place in fog.versions:
        return _cut(store, picture, place, fog)
    return _stored(store, picture, place)


def whole_picture(store: MapStore, layout: Layout, fog: Fog | None) -> bytes:
    tiling = Tiling(layout.width, layout.height)
    with _whole:
        image = Image.new("RGB", tiling.size())
        for place in tiling.places(0):
            image.paste(_painted(store, layout.picture, place, tiling, fog), tiling.box(place))
        return encode(image)


def whole_drawing(layout: Layout, drawing: Drawing) -> bytes:
    tiling = Tiling(layout.width, layout.height)
    across, down = tiling.step(0)

    def placed(point: Point) -> Point:
        return point[0] / across, point[1] / down

    with _whole:
        image = Image.new("RGB", tiling.size(), DARK)
        image.paste(_FLOOR, mask=_mask(image.size, drawing.floors, placed))
        pen, width = ImageDraw.Draw(image), min(64, max(1, round(layout.grid.size / across / 7)))
        for lines, colour in ((drawing.walls, _WALL), (drawing.doors, _DOOR)):
            for line in lines:
                pen.line(list(map(placed, line)), colour, width, "curve")
        return encode(image)
