"""Which part of a map is hidden, from its areas."""

from collections.abc import Mapping
from functools import cached_property
from hashlib import blake2s

import shapely
from shapely import STRtree

from tableside.files.maps.format import Area, Layout, Point
from tableside.files.maps.tiles import Place, Tiling
from tableside.service.maps.geometry import Geometry, shape_of, union

# Compression and shrinking carry a little of a pixel's colour this far, so fog is cut wider.
BLEED = 3
ALL_HIDDEN = "hidden"


class Fog:
    """It never changes: a map whose areas change makes a new one."""

    def __init__(self, layout: Layout, areas: Mapping[str, Area]) -> None:
        self.tiling, self._areas = Tiling(layout.width, layout.height), dict(areas)
        self._wider: dict[int, Geometry] = {}

    @cached_property
    def shapes(self) -> dict[str, Geometry]:
        return {key: shape_of(area) for key, area in self._areas.items()}

    @cached_property
    def shape(self) -> Geometry:
        shown = [key for key, area in self._areas.items() if not area.hidden]
        tree = STRtree([self.shapes[key] for key in shown])
        left = []
        for key in (key for key, area in self._areas.items() if area.hidden):
            near = (shown[at] for at in tree.query(self.shapes[key]))
            cuts = [self.shapes[it] for it in near if self._cuts(it, key)]
            left.append(self.shapes[key].difference(union(cuts)) if cuts else self.shapes[key])
        shapely.prepare(whole := union(left))
        return whole

    def _cuts(self, shown: str, hidden: str) -> bool:
        """Where two overlap, hidden wins, unless the other was plainly meant to reveal it."""
        new, old = self._areas[shown], self._areas[hidden]
        hole, cover = self.shapes[shown], self.shapes[hidden]
        if new.layer < old.layer:
            return False
        if new.opening:
            return not (old.name and cover.area < 0.99 * hole.area)  # as a secret within a room
        return cover.area >= 0.99 * hole.area and hole.difference(cover).area <= 0.01 * hole.area

    def hides(self, point: Point) -> bool:
        return bool(self._areas) and bool(shapely.intersects_xy(self.shape, *point))

    def _box(self, place: Place) -> Geometry:
        (across, down), (left, top, right, bottom) = (
            self.tiling.step(place.level),
            (self.tiling.box(place)),
        )
        return shapely.box(left * across, top * down, right * across, bottom * down)

    def wider(self, level: int) -> Geometry:
        if level not in self._wider:
            self._wider[level] = self.shape.buffer(BLEED * max(self.tiling.step(level)), 2)
            shapely.prepare(self._wider[level])
        return self._wider[level]

    def over(self, place: Place) -> Geometry:
        """What must be painted out of a tile."""
        return self.wider(place.level).intersection(self._box(place))

    @cached_property
    def versions(self) -> dict[Place, str]:
        """Of the tiles that it touches. One changes only when the fog over that tile does."""
        found = {}
        for place in self.tiling.everywhere():
            wider, box = self.wider(place.level), self._box(place)
            if wider.covers(box):
                found[place] = ALL_HIDDEN
            elif wider.intersects(box):
                drawn = shapely.to_wkt(self.over(place).normalize(), rounding_precision=2)
                found[place] = blake2s(drawn.encode(), digest_size=6).hexdigest()
        return found
