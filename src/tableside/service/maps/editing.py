"""What a seat may change on a map. Call each within `LiveTable.changing`."""

from collections.abc import Mapping, Sequence
from typing import Any

import shapely
from shapely import LineString

from tableside.engine import Seat, clean_text, require
from tableside.files.maps.format import (
    Area,
    Door,
    Floor,
    Grid,
    Layout,
    Part,
    Point,
    Stroke,
    Token,
    require_points,
)
from tableside.service.maps import geometry
from tableside.service.maps.maps import Maps, moved_tokens
from tableside.service.maps.scene_map import SceneMap
from tableside.service.maps.sight import Sight

_GONE = "That is not on the map."  # whether it does not exist, or is hidden


def whole_area(layout: Layout, layer: int = 1) -> Area:
    right, bottom = layout.width, layout.height
    return Area(points=[(0, 0), (right, 0), (right, bottom), (0, bottom)], layer=layer)


class MapEditor:
    def __init__(self, maps: Maps, found: SceneMap, seat: Seat, key: str = "") -> None:
        require(seat.role != "spectator", "Spectators watch; they change nothing on a map.")
        self._maps, self.map, self._seat, self._key = maps, found, seat, key

    @property
    def sight(self) -> Sight:
        table = self._maps.table
        return Sight(self.map, self._seat, table.view(self._seat), table)

    def _add(self, part: Part, new: Any) -> str:
        key = self._maps.new_id(self._seat, self._key, part)
        if key not in self.map.parts.of(part):
            self._maps.save(self.map, part, {key: new})
        return key

    def _change(self, part: Part, key: str, old: Any, fields: Mapping[str, Any]) -> None:
        named = {"name": clean_text(fields["name"], "The name")} if "name" in fields else {}
        self._maps.save(self.map, part, {key: old.model_copy(update={**fields, **named})})

    def remove(self, part: Part, key: str) -> None:
        """Of what is not there, or is hidden, it says nothing."""
        sight = self.sight
        if part == "tokens":
            if not sight.token(key):
                return
            require(sight.controls(key), "That token is not yours.")
            require(key not in sight.ruled, "Take them out of the fight first.")
        elif part == "strokes" and not self._seat.is_gm:
            stroke = self.map.parts.strokes.get(key)
            if not (stroke and stroke.by == self._seat.id):
                require(key not in sight.strokes, "That stroke is not yours.")
                return
        else:
            self._maps.require_gm(self._seat)
        self._maps.save(self.map, part, {key: None})

    # The map itself.

    def describe(self, name: str | None, across: float | None, grid: Mapping[str, Any]) -> None:
        self._maps.require_gm(self._seat)
        head = self.map.head
        sized = {"size": head.width / across} if across else {}
        require(sized.get("size", 1) >= 0.1, "That is more cells than this picture can hold.")
        name = clean_text(name or "", "The map’s name") or head.name
        self._maps.describe(self.map, name=name, grid=Grid(**{**dict(head.grid), **grid, **sized}))

    def add_floor(self, name: str, points: Sequence[Point], width: float) -> str:
        self._maps.require_gm(self._seat)
        require(not self.map.head.picture, "Rooms are drawn only on a map with no picture.")
        require(width or len(points) > 2, "A room needs at least 3 points.")
        require_points(len(points))
        inside = list(map(self.map.clamped, points))
        floor = Floor(name=clean_text(name, "The name"), points=inside, width=width)
        require(geometry.shape_of(floor).area, "That shape has nothing inside it.")
        return self._add("floors", floor)

    def rename_floor(self, key: str, name: str) -> None:
        self._maps.require_gm(self._seat)
        require(floor := self.map.parts.floors.get(key), _GONE)
        self._change("floors", key, floor, {"name": name})

    def add_door(self, start: Point, end: Point, *, secret: bool = False) -> str:
        self._maps.require_gm(self._seat)
        require(start != end, "A door needs two different ends.")
        return self._add("doors", Door(points=(start, end), secret=secret))

    def change_door(self, key: str, *, secret: bool) -> None:
        self._maps.require_gm(self._seat)
        require(door := self.map.parts.doors.get(key), _GONE)
        self._change("doors", key, door, {"secret": secret})

    # Fog.

    @property
    def _next_layer(self) -> int:
        return max((it.layer for it in self.map.parts.areas.values()), default=0) + 1

    def add_area(self, name: str, points: Sequence[Point], hidden: bool, brush: float = 0) -> str:
        self._maps.require_gm(self._seat)
        require_points(len(points))
        if brush:
            path = LineString([points[0], *points])
            return self._add_shape(name, geometry.as_area(path.buffer(brush / 2, 4)), hidden)
        require(len(points) > 2, "An area needs at least 3 points.")
        return self._add_shape(name, {"points": points}, hidden)

    def _add_shape(self, name: str, shape: Mapping[str, Any], hidden: bool) -> str:
        name, head = clean_text(name, "The name"), self.map.head
        area = Area(name=name, **shape, hidden=hidden, opening=not hidden, layer=self._next_layer)
        require((inside := geometry.shape_of(area)).area, "That shape has nothing inside it.")
        size = f"{head.width:,} by {head.height:,} pixels"
        is_on = inside.intersection(shapely.box(0, 0, head.width, head.height)).area
        require(is_on, f"That area is off the map, which is {size}.")
        return self._add("areas", area)

    def change_area(self, key: str, fields: Mapping[str, Any]) -> None:
        self._maps.require_gm(self._seat)
        require(area := self.map.parts.areas.get(key), _GONE)
        layer = {"layer": self._next_layer} if "hidden" in fields else {}
        self._change("areas", key, area, {**fields, **layer})

    def tap(self, point: Point, hidden: bool | None) -> str:
        """Reveal or hide the smallest area or room at a point."""
        self._maps.require_gm(self._seat)
        fog, spot, areas = self.map.fog, shapely.Point(point), self.map.parts.areas
        hidden = not fog.hides(point) if hidden is None else hidden
        around = [key for key, shape in fog.shapes.items() if shape.covers(spot)]
        # Of those that are alike, and of all when revealing, only a hidden one will do.
        around = [key for key in around if hidden or areas[key].hidden] or around
        key = min(around, key=lambda it: (fog.shapes[it].area, -areas[it].layer), default="")
        room = self.map.floor_plan.room_at(point)
        if room and not (key and fog.shapes[key].area < 1.05 * room.shape.area):
            same = (k for k, it in fog.shapes.items() if _is_alike(it, room.shape))
            if not (key := next(same, "")):
                return self._add_shape(room.name, geometry.as_area(room.shape), hidden)
        require(key, "There is no room or area there. Draw an area around what you mean.")
        self.change_area(key, {"hidden": hidden})
        return key

    def cover_all(self, hidden: bool) -> None:
        """Named areas are kept, to be revealed one at a time."""
        self._maps.require_gm(self._seat)
        changes: dict[str, Area | None] = {
            key: it.model_copy(update={"hidden": hidden}) if it.name else None
            for key, it in self.map.parts.areas.items()
        }
        if hidden:
            changes["whole"] = whole_area(self.map.head, 0)
        self._maps.save(self.map, "areas", changes)

    # Tokens and strokes.

    def add_token(self, fields: Mapping[str, Any]) -> str:
        token = Token(**fields, by=self._seat.id)
        token.name = clean_text(token.name, "The label", required=token.kind == "label")
        token.x, token.y = self.map.clamped((token.x, token.y))
        if token.hidden:
            self._maps.require_gm(self._seat)
        return self._add("tokens", token)

    def change_token(self, key: str, fields: Mapping[str, Any]) -> None:
        token = self.movable(self.sight, key)
        require(token, _GONE)
        if "hidden" in fields:
            self._maps.require_gm(self._seat)
        is_mark = token and token.kind != "character"
        require(is_mark or fields.keys() <= {"size"}, "A character’s token has only a size to set.")
        self._change("tokens", key, token, fields)

    def movable(self, sight: Sight, key: str) -> Token | None:
        """None for a character who is not on the map yet."""
        token = sight.token(key)
        require(token or key in sight.cast, _GONE)
        require(sight.controls(key), "That token is not yours to move.")
        return token

    def move(self, points: Mapping[str, Point]) -> None:
        """A token that the rules keep is moved by a move of the game's."""
        sight, table = self.sight, self._maps.table
        for key in points:
            self.movable(sight, key)
        ruled = [key for key in points if key in sight.ruled]
        free = {key: point for key, point in points.items() if key not in sight.ruled}
        if ruled and not table.repeated(self._seat, self._key):
            spots = {who: self.map.to_spot(self.map.clamped(points[who])) for who in ruled}
            payload = self.map.says.drop(sight.view, sight.offers, spots)
            table.submit(self._seat, payload, key=self._key)
        self._maps.save(self.map, "tokens", moved_tokens(self.map, free))

    def add_stroke(self, points: Sequence[Point], hue: int) -> str:
        require_points(len(points))
        return self._add("strokes", Stroke(points=list(points), hue=hue, by=self._seat.id))

    def clear_strokes(self) -> None:
        """The GM clears everyone's."""
        strokes, seat = self.map.parts.strokes, self._seat
        own = (key for key, it in strokes.items() if seat.is_gm or it.by == seat.id)
        self._maps.save(self.map, "strokes", dict.fromkeys(own))


def _is_alike(one: geometry.Geometry, other: geometry.Geometry) -> bool:
    near = 0.02 * other.area
    return abs(one.area - other.area) < near and one.symmetric_difference(other).area < near
