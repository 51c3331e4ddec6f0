"""A map's picture as square tiles, at each of several sizes, so that no page decodes it whole."""

from collections.abc import Callable, Iterator
from io import BytesIO
from math import ceil
from typing import NamedTuple

from PIL import Image

from tableside.engine import Refused, require

SIDE = 512
KEPT = 8192  # pixels along the longer side
DARK = (20, 18, 26)  # of fog, and of whatever lies around a map; as `--map-dark` in map.css


class Place(NamedTuple):
    level: int  # each is half the size of the last
    column: int
    row: int


Tiles = dict[Place, bytes]


class Tiling(NamedTuple):
    """Of a picture with this size as uploaded."""

    width: int
    height: int

    def size(self, level: int = 0) -> tuple[int, int]:
        shrink = min(1, KEPT / max(self))
        width, height = (ceil(max(1, round(side * shrink)) / 2**level) for side in self)
        return width, height

    @property
    def levels(self) -> int:
        """The last is a single tile."""
        return ((max(self.size()) - 1) // SIDE).bit_length() + 1

    def step(self, level: int) -> tuple[float, float]:
        """How many uploaded pixels make one of this level's, across and down."""
        width, height = self.size()
        return self.width / width * 2**level, self.height / height * 2**level

    def places(self, level: int) -> Iterator[Place]:
        columns, rows = (ceil(side / SIDE) for side in self.size(level))
        return (Place(level, column, row) for row in range(rows) for column in range(columns))

    def everywhere(self) -> list[Place]:
        return [place for level in range(self.levels) for place in self.places(level)]

    def box(self, place: Place) -> tuple[int, int, int, int]:
        """In its level's pixels."""
        width, height = self.size(place.level)
        left, top = place.column * SIDE, place.row * SIDE
        return left, top, min(left + SIDE, width), min(top + SIDE, height)

    def tile_size(self, place: Place) -> tuple[int, int]:
        left, top, right, bottom = self.box(place)
        return right - left, bottom - top


def encode(image: Image.Image) -> bytes:
    """Flat colours are kept exactly, which is also smaller."""
    is_flat = image.getcolors(256) is not None
    quality, method = (20, 1) if is_flat else (85, 2)
    image.save(saved := BytesIO(), "WEBP", lossless=is_flat, quality=quality, method=method)
    return saved.getvalue()


def decode(tile: bytes, size: tuple[int, int]) -> Image.Image:
    try:
        image = Image.open(BytesIO(tile), formats=["WEBP"])
        require(image.size == size and not getattr(image, "is_animated", False), "")
        return image.convert("RGB")
    except Exception:  # decoders fail in many ways
        raise Refused("A part of its picture is missing or damaged.") from None


def cut(image: Image.Image, tiling: Tiling) -> Tiles:
    """From a picture of the size that is kept."""
    tiles: Tiles = {}

    def whole_size(place: Place) -> Image.Image:
        tiles[place] = encode(tile := image.crop(tiling.box(place)))
        return tile

    _smaller(Place(tiling.levels - 1, 0, 0), tiling, whole_size, tiles)
    return tiles


def completed(largest: Tiles, tiling: Tiling) -> Tiles:
    """From the tiles of the first level, which are checked and kept as they are."""
    tiles = {place: largest.get(place, b"") for place in tiling.places(0)}
    top = Place(tiling.levels - 1, 0, 0)
    _smaller(top, tiling, lambda place: decode(tiles[place], tiling.tile_size(place)), tiles)
    return tiles


def _smaller(
    place: Place, tiling: Tiling, whole_size: Callable[[Place], Image.Image], tiles: Tiles
) -> Image.Image:
    """A tile from the four under it. Plain averages keep a hidden colour from spreading."""
    if not place.level:
        return whole_size(place)
    width, height = tiling.size(place.level - 1)
    left, top = 2 * SIDE * place.column, 2 * SIDE * place.row
    joined = Image.new("RGB", (min(2 * SIDE, width - left), min(2 * SIDE, height - top)))
    for x in range(0, joined.width, SIDE):
        for y in range(0, joined.height, SIDE):
            under = Place(place.level - 1, (left + x) // SIDE, (top + y) // SIDE)
            joined.paste(_smaller(under, tiling, whole_size, tiles), (x, y))
    tiles[place] = encode(tile := joined.reduce(2))
    return tile
