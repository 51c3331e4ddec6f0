"""Rooms: the walls that drawn floors make, and the room that walls make around a point."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import shapely
from shapely import LineString, MultiLineString, Polygon, STRtree

from tableside.files.maps.format import Door, Layout, Parts, Point
from tableside.service.maps import geometry
from tableside.service.maps.geometry import (
    Geometry,
    Points,
    grown,
    plain,
    polygons,
    shape_of,
    union,
)

# In cells.
_GAP = 0.08  # half the widest crack between two walls that is still taken as closed
_WALL = 0.1  # how far past a wall's line its paint goes
_PILLAR = 0.4  # the area of the largest thing in a room that is seen with the room


class Room(NamedTuple):
    name: str
    shape: Geometry


class Drawing(NamedTuple):
    """What is drawn of a map with no picture."""

    floors: list[list[Points]]
    walls: list[Points]
    doors: list[Points]
    names: list[tuple[str, Point]]  # each at its room's top left corner


class FloorPlan:
    """It never changes: a map whose walls, doors or floors change makes a new one."""

    def __init__(self, layout: Layout, parts: Parts) -> None:
        self._cell, self._edge = layout.grid.size, shapely.box(0, 0, layout.width, layout.height)
        self._floors, self._walls = list(parts.floors.values()), parts.walls
        self._doors = parts.doors

    @cached_property
    def _corridors(self) -> Geometry:
        return union(shape_of(it) for it in self._floors if it.width)

    @cached_property
    def rooms(self) -> list[Room]:
        """A room lies over those drawn before it, and over every corridor."""
        drawn = [Room(it.name, shape_of(it)) for it in self._floors if not it.width]
        tree, found = STRtree([it.shape for it in drawn]), []
        for at, (name, shape) in enumerate(drawn):
            later = union(drawn[other].shape for other in tree.query(shape) if other > at)
            found.append(Room(name, shape.difference(later)))
        between = self._corridors.difference(union(it.shape for it in drawn))
        return [*found, *(Room("", it) for it in polygons(between))]

    def _door_lines(self, *, secret: bool) -> list[LineString]:
        return [LineString(it.points) for it in self._doors.values() if it.secret == secret]

    def _doorways(self, doors: Iterable[LineString]) -> Geometry:
        return union(it.buffer(self._cell / 5, cap_style="flat") for it in doors)

    def doors_found(self, before: Geometry, after: Geometry) -> dict[str, Door]:
        """The secret doors between two rooms, where a change of fog shows the last of the two."""
        secret = {key: it for key, it in self._doors.items() if it.secret}
        floor, found = union(it.shape for it in self.rooms if secret), {}
        for key, door in secret.items():
            line = LineString(door.points)
            sides = [line.offset_curve(way * self._cell / 4).centroid for way in (1, -1)]
            is_shown = any(map(before.intersects, sides)) and not any(map(after.intersects, sides))
            if is_shown and all(map(floor.intersects, sides)):
                found[key] = door.model_copy(update={"secret": False})
        return found

    def drawing(self, fog: Geometry, *, with_secrets: bool) -> Drawing:
        """A hidden room leaves no trace, not even where its walls meet those that are seen."""
        plain_doors, secret = self._door_lines(secret=False), self._door_lines(secret=True)
        known = plain_doors + secret if with_secrets else plain_doors
        # No wall is drawn at a known door, or where a corridor with no secret one meets a room.
        mouths = grown(self._corridors, -0.5).difference(self._doorways(secret))
        ways_through = union([mouths, self._doorways(known)])
        deep = grown(fog, -0.5)  # a wall that a hidden room shares with a seen one is seen
        seen = [(room, room.shape.difference(fog)) for room in self.rooms]
        seen = [(room, left) for room, left in seen if left.area > 1]
        walls = [room.shape.boundary.intersection(grown(left, 0.1)) for room, left in seen]
        walls += [MultiLineString(self._walls).difference(deep)] if self._walls else []
        joined = shapely.union_all([LineString(), *walls]).difference(ways_through)
        floor = union(left for _, left in seen)
        near = grown(floor, self._cell / 5)
        doors = (it for it in known if not deep.intersects(it.centroid))
        return Drawing(
            [outline for _, left in seen for outline in geometry.outlines(left)],
            geometry.lines(plain(shapely.line_merge(MultiLineString(geometry.lines(joined))))),
            [
                line
                for it in doors
                if fog.is_empty or near.intersects(it.centroid)
                for line in geometry.lines(it)
            ],
            [
                (room.name, _corner(left))
                for room, left in seen
                if room.name and left.area > room.shape.area / 2
            ],
        )

    @cached_property
    def _spaces(self) -> list[Polygon]:
        barriers = map(LineString, [*self._walls, *(it.points for it in self._doors.values())])
        thick = (it.buffer(_GAP * self._cell, quad_segs=1, cap_style="square") for it in barriers)
        return polygons(self._edge.difference(union(thick)))

    def room_at(self, point: Point) -> Room | None:
        spot = shapely.Point(point)
        if not self._walls:
            return next((it for it in self.rooms if it.shape.covers(spot)), None)
        if not (space := min(self._spaces, key=spot.distance, default=None)):
            return None
        whole = max(polygons(grown(space, (_GAP + _WALL) * self._cell)), key=lambda it: it.area)
        holes = [it for it in whole.interiors if Polygon(it).area > _PILLAR * self._cell**2]
        return Room("", Polygon(whole.exterior, holes).intersection(self._edge))


def _corner(shape: Geometry) -> Point:
    return min(geometry.rings(max(polygons(shape), key=lambda it: it.area))[0], key=sum)
