"""From an uploaded picture or Universal VTT file to a map."""

from io import BytesIO
from typing import NamedTuple

from PIL import Image

from tableside.engine import Refused, require
from tableside.files.maps.format import (
    FARTHEST,
    MAP_UPLOAD_LIMIT,
    Door,
    Floor,
    Grid,
    Layout,
    Parts,
    Point,
)
from tableside.files.maps.tiles import DARK, KEPT, Tiles, Tiling, cut
from tableside.files.maps.universal_vtt import UniversalVtt, is_json, read_universal_vtt
from tableside.files.pictures import FORMATS, is_sideways, refusing_bad_pictures, shrunk

MEGAPIXEL_LIMIT = 150
_USUAL_CELLS = 24  # along the longer side, until the GM sets the scale
_DRAWN_CELL = 64
_SMALL_BYTES, _SMALL_PIXELS = 1024 * 1024, 2_000_000

Image.MAX_IMAGE_PIXELS = MEGAPIXEL_LIMIT * 10**6  # other pictures have a lower limit of their own


class NewMap(NamedTuple):
    """Its ids are given when it is put on a scene."""

    layout: Layout
    parts: Parts
    tiles: Tiles


class TooLargeForHere(Refused):
    pass


def read_map(data: bytes, *, only_small: bool = False) -> NewMap:
    """The bytes decide what kind it is. `only_small` raises `TooLargeForHere` for any other."""
    require(data, "The file is empty.")
    require(len(data) <= MAP_UPLOAD_LIMIT, f"A map may be at most {MAP_UPLOAD_LIMIT >> 20} MB.")
    if only_small and len(data) > _SMALL_BYTES:
        raise TooLargeForHere
    if is_json(data):
        return _from_universal_vtt(read_universal_vtt(data), only_small)
    (width, height), tiles = _tiled(data, only_small)
    grid = Grid(size=max(width, height, _USUAL_CELLS) / _USUAL_CELLS)
    return NewMap(Layout(id="new", width=width, height=height, grid=grid), Parts(), tiles)


def _tiled(data: bytes, only_small: bool) -> tuple[Tiling, Tiles]:
    too_large = f"A map may have at most {MEGAPIXEL_LIMIT} megapixels."
    with refusing_bad_pictures(data, too_large):
        image: Image.Image = Image.open(BytesIO(data), formats=FORMATS)
        width, height = image.size
        require(max(image.size) <= FARTHEST, f"A map may be at most {FARTHEST:,} pixels long.")
        require(width * height <= MEGAPIXEL_LIMIT * 10**6, too_large)
        if only_small and width * height > _SMALL_PIXELS:
            raise TooLargeForHere
        tiling = Tiling(height, width) if is_sideways(image) else Tiling(width, height)
        image = _opaque(shrunk(image, KEPT, Image.Resampling.BOX))
        if image.size != tiling.size():
            image = image.resize(tiling.size(), Image.Resampling.BOX)
        return tiling, cut(image, tiling)


def _opaque(image: Image.Image) -> Image.Image:
    """Most maps with no ground of their own are dark ink, which needs paper."""
    if image.mode == "RGB":
        return image
    small = image.reduce(max(1, max(image.size) // 256))
    seen = small.convert("L").histogram(small.getchannel("A"))
    is_ink = sum(seen[:48]) > 0.8 * sum(seen)
    ground = Image.new("RGB", image.size, (240, 234, 220) if is_ink else DARK)
    ground.paste(image, mask=image)
    return ground


def _from_universal_vtt(file: UniversalVtt, only_small: bool) -> NewMap:
    columns, rows = file.size
    if file.picture:
        (width, height), tiles = _tiled(file.picture, only_small)
    else:
        width, height, tiles = round(columns * _DRAWN_CELL), round(rows * _DRAWN_CELL), {}
    across, down = width / columns, height / rows  # `pixels_per_grid` can be wrong
    odd = f"In this Universal VTT file, {width:,} pixels are said to be {columns:g} cells."
    require(0.1 <= across <= FARTHEST, odd)

    def pixels(point: Point) -> Point:
        return point[0] * across, point[1] * down

    x, y = pixels((-file.origin[0] % 1, -file.origin[1] % 1))
    grid = Grid(kind="square", size=across, x=x, y=y)
    corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]
    parts = Parts(
        walls=[list(map(pixels, wall)) for wall in file.walls],
        doors={
            f"door-{number}": Door(points=(pixels(start), pixels(end)))
            for number, (start, end) in enumerate(file.doors, 1)
        },
        floors={} if tiles else {"floor": Floor(points=corners)},
    )
    return NewMap(Layout(id="new", width=width, height=height, grid=grid), parts, tiles)
