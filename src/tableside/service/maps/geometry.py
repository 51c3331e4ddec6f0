"""Between a map's plain points and Shapely's shapes."""

import warnings
from collections.abc import Iterable, Sequence
from typing import Any

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from tableside.engine import require
from tableside.files.maps.format import SHAPE_POINT_LIMIT, Area, Floor, Point

Geometry = BaseGeometry
Points = list[Point]
NOTHING: Geometry = Polygon()

# A line that doubles back has no mitre. GEOS bevels it, and the host need not hear of that.
warnings.filterwarnings("ignore", ".* encountered in buffer", RuntimeWarning)


def polygon(points: Sequence[Point], holes: Sequence[Sequence[Point]] = ()) -> Geometry:
    """An outline that crosses or laps itself holds all that it goes around."""
    return shapely.make_valid(Polygon(points, holes), method="structure", keep_collapsed=False)


def shape_of(it: Area | Floor) -> Geometry:
    if isinstance(it, Floor) and it.width:
        return LineString(it.points).buffer(it.width / 2, cap_style="square", join_style="mitre")
    return polygon(it.points, it.holes)


def grown(shape: Geometry, by: float) -> Geometry:
    return shape.buffer(by, join_style="mitre", mitre_limit=2)


def union(shapes: Iterable[Geometry]) -> Geometry:
    return shapely.union_all([NOTHING, *shapes])


def _simple(shape: Geometry) -> list[Any]:
    return [it for it in shapely.get_parts(shapely.get_parts(shape)) if not it.is_empty]


def polygons(shape: Geometry) -> list[Polygon]:
    return [it for it in _simple(shape) if isinstance(it, Polygon)]


def _points(line: Any) -> Points:
    return [(round(x, 2), round(y, 2)) for x, y in line.coords]


def rings(one: Polygon) -> list[Points]:
    """Its outline, and then its holes."""
    return [_points(ring)[:-1] for ring in (one.exterior, *one.interiors)]


def plain(shape: Geometry) -> Geometry:
    """With no corner along a straight side, where it would show that something hidden ends."""
    return shape.normalize().simplify(0.01)


def outlines(shape: Geometry) -> list[list[Points]]:
    return list(map(rings, polygons(plain(shape))))


def lines(shape: Geometry) -> list[Points]:
    return [_points(it) for it in _simple(shape) if isinstance(it, LineString)]


def as_area(shape: Geometry) -> dict[str, Any]:
    """The `points` and `holes` of an area, with no more detail than one may have."""
    require(found := polygons(shape), "That shape has nothing inside it.")
    one, tolerance = max(found, key=lambda it: it.area), 0.1
    while shapely.get_num_coordinates(simpler := one.simplify(tolerance)) > SHAPE_POINT_LIMIT:
        require((tolerance := tolerance * 2) < one.length, "That shape is too intricate.")
    points, *holes = rings(polygons(simpler)[0])
    return {"points": points, "holes": holes}
