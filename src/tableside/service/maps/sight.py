"""What one seat may see of a map. Everything that leaves the server is made from this."""

from functools import cached_property
from typing import Any

import shapely
from shapely import LineString

from tableside.engine import Offers, Seat, State, Table
from tableside.files.maps.format import Floor, Parts, Point, Stroke, Token
from tableside.service.maps import geometry
from tableside.service.maps.floor_plan import Drawing
from tableside.service.maps.fog import Fog
from tableside.service.maps.geometry import NOTHING
from tableside.service.maps.scene_map import SceneMap

_NO_DRAWING = Drawing([], [], [], [])


class Sight:
    """Make and use it within the table's lock."""

    def __init__(self, found: SceneMap, seat: Seat, view: State[Any], table: Table[Any]) -> None:
        self.map, self.seat, self.view, self._table = found, seat, view, table
        self._game = table.game

    @property
    def offers(self) -> Offers[Any]:
        return Offers(self._game, self.view, self.seat)

    @cached_property
    def ruled(self) -> dict[str, Point]:
        """The places that the game's rules keep."""
        found = self.map
        places = found.says.places(self.view, found.id)
        return {who: found.clamped(found.to_point(spot)) for who, spot in places.items()}

    @cached_property
    def cast(self) -> list[str]:
        """The characters who are, or could be put, on the map."""
        scene = self.view.scenes.get(self.map.scene)
        present = self._game.on_stage.present(self.view, scene) if scene else ()
        known = self.view.characters
        return [it for it in dict.fromkeys([*present, *self.ruled]) if it in known]

    def controls(self, key: str) -> bool:
        token = self.map.parts.tokens.get(key)
        if token and token.kind != "character":
            return self.seat.is_gm or (self.seat.role == "player" and token.by == self.seat.id)
        return self.map.says.controls(self.view, self.seat, key)

    def token(self, key: str) -> Token | None:
        token = self.map.parts.tokens.get(key)
        if not token or token.kind == "character":
            if key not in self._in_cast:
                return None
            if point := self.ruled.get(key):
                token = Token.model_construct(
                    x=point[0], y=point[1], size=token.size if token else 1
                )
        if not token or self.seat.is_gm:
            return token
        is_covered = self.map.fog.hides((token.x, token.y)) and not self.controls(key)
        return None if token.hidden or is_covered else token

    @cached_property
    def _in_cast(self) -> set[str]:
        """Less those whose places the rules keep from this seat: a stored token is out of date."""
        kept = self.map.says.places(self._table.state, self.map.id)
        return set(self.cast) - (kept.keys() - self.ruled.keys())

    @cached_property
    def tokens(self) -> dict[str, Token]:
        """Characters come in the stage's order, which no hidden one can shift."""
        marks = (key for key, it in self.map.parts.tokens.items() if it.kind != "character")
        return {key: token for key in (*marks, *self.cast) if (token := self.token(key))}

    @property
    def waiting(self) -> list[str]:
        """Those who are in the scene and have no place on the map, not even a hidden one."""
        placed = self.map.parts.tokens.keys() | self.ruled.keys()
        return [who for who in self.cast if who not in placed and who in self._in_cast]

    @property
    def unplaced(self) -> list[str]:
        """Of those whom this seat may put on the map."""
        return list(filter(self.controls, self.waiting))

    @property
    def strokes(self) -> dict[str, Stroke]:
        found = self.map
        if self.seat.is_gm or found.fog.shape.is_empty:
            return found.parts.strokes
        return found.remembered("strokes", (found.parts.strokes, found.fog), self._cut_strokes)

    def _cut_strokes(self) -> dict[str, Stroke]:
        fog, seen = self.map.fog.shape, {}
        for key, stroke in self.map.parts.strokes.items():
            if not fog.intersects(line := LineString(stroke.points)):
                seen[key] = stroke
                continue
            left = shapely.MultiLineString(geometry.lines(line.difference(fog)))
            for number, points in enumerate(geometry.lines(shapely.line_merge(left))):
                seen[f"{key}-{number}" if number else key] = stroke.model_copy(
                    update={"points": points}
                )
        return seen

    @property
    def drawing(self) -> Drawing:
        """A picture shows its own walls, so only the GM is sent those that came with one."""
        found, is_gm = self.map, self.seat.is_gm
        if found.head.picture and not is_gm:
            return _NO_DRAWING
        sources = (found.floor_plan,) if is_gm else (found.floor_plan, found.fog)
        return found.remembered(("drawing", is_gm), sources, self._draw)

    def _draw(self) -> Drawing:
        found = self.map
        if found.head.picture:
            return Drawing(
                [], found.parts.walls, [[*it.points] for it in found.parts.doors.values()], []
            )
        fog = NOTHING if self.seat.is_gm else found.fog.shape
        return found.floor_plan.drawing(fog, with_secrets=self.seat.is_gm)

    @property
    def fog(self) -> list[list[geometry.Points]]:
        """On a drawn map the shape of the fog would be the shape of the hidden rooms."""
        found = self.map
        if not (found.head.picture or self.seat.is_gm):
            return []
        whole = shapely.box(0, 0, found.head.width, found.head.height)
        return found.remembered(
            "fog", (found.fog,), lambda: geometry.outlines(found.fog.shape.intersection(whole))
        )

    @property
    def corners(self) -> list[Point]:
        """Around all that is seen of a picture."""
        found = self.map
        if not found.head.picture:
            return []
        return found.remembered(("corners", self.seat.is_gm), (found.fog,), self._corners)

    def _corners(self) -> list[Point]:
        whole = shapely.box(0, 0, self.map.head.width, self.map.head.height)
        seen = whole.difference(NOTHING if self.seat.is_gm else self.map.fog.shape)
        left, top, right, bottom = seen.bounds
        return [] if seen.is_empty else [(left, top), (right, bottom)]

    @property
    def fog_to_paint(self) -> Fog | None:
        """Its tiles are worked out here, since two threads may not ask one shape at once."""
        return self.map.fog if self.tiles else None

    @property
    def tiles(self) -> dict[str, str]:
        """The version of each tile that fog has changed."""
        found = self.map
        if self.seat.is_gm or not found.head.picture:
            return {}
        return found.remembered(
            "tiles",
            (found.fog,),
            lambda: {"/".join(map(str, at)): it for at, it in found.fog.versions.items()},
        )

    @property
    def names(self) -> list[str]:
        """All that is written on the map, for a search."""
        found = [name for name, _ in self.drawing.names] + [it.name for it in self.tokens.values()]
        if self.seat.is_gm:
            found += [self.map.head.name, *(it.name for it in self.map.parts.areas.values())]
        return list(dict.fromkeys(filter(None, found)))

    @property
    def parts(self) -> Parts:
        """For this seat's export."""
        if self.seat.is_gm:
            return self.map.parts
        drawing = self.drawing
        floors = (Floor(points=points, holes=holes) for points, *holes in drawing.floors)
        names = (Token(kind="label", name=name, x=x, y=y) for name, (x, y) in drawing.names)
        marks = (it for it in self.tokens.values() if it.kind != "character")
        return Parts(
            floors={f"floor-{number}": it for number, it in enumerate(floors, 1)},
            tokens={who: it for who, it in self.tokens.items() if it.kind == "character"}
            | {f"token-{number}": it for number, it in enumerate([*marks, *names], 1)},
            strokes=self.strokes,
        )
