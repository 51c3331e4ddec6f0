"""What is on a map: fog, rooms, tokens and strokes. Points are in the uploaded picture's pixels."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from tableside.engine import Name, require
from tableside.files.maps.format import (
    FARTHEST,
    PART_LIMITS,
    Coordinate,
    GridKind,
    Hue,
    Part,
    Point,
    Polyline,
)
from tableside.service.maps import description
from tableside.service.maps.editing import MapEditor
from tableside.web.api.maps import MAP, sight_of, work_out
from tableside.web.api.shapes import Body, Id, Keyed, MoveBody
from tableside.web.site import Connected, Connection

router = APIRouter(prefix="/tables/{table_id}" + MAP, tags=["maps"])

Width = Annotated[float, Field(ge=0, le=FARTHEST)]
Cells = Annotated[float, Field(ge=0.25, le=10, description="Across, in cells.")]


class Made(BaseModel):
    id: str


class Changes(Body):
    @property
    def given(self) -> dict[str, Any]:
        return self.model_dump(exclude_none=True)


class MapChange(Changes):
    name: Name | None = None
    kind: GridKind | None = None
    across: float | None = Field(None, ge=1, le=10_000, description="Cells, in place of `size`.")
    size: float | None = Field(None, ge=0.1, le=FARTHEST, description="Pixels across a cell.")
    x: Coordinate | None = Field(None, description="Where a cell begins.")
    y: Coordinate | None = None
    distance: float | None = Field(None, ge=0.01, le=1000, description="A cell in the game's unit.")


class NewArea(Keyed):
    name: Name = ""
    points: list[Point] = Field(min_length=1)
    hidden: bool = True
    brush: Width = Field(0, description="If given, the area is a stroke this wide along `points`.")


class AreaChange(Changes):
    name: Name | None = None
    hidden: bool | None = None


class Tap(Keyed):
    x: Coordinate
    y: Coordinate
    hidden: bool | None = Field(None, description="By default, the opposite of what it is there.")


class Cover(Body):
    hidden: bool


class NewFloor(Keyed):
    name: Name = ""
    points: Polyline
    width: Width = Field(0, description="If given, it is a corridor this wide along `points`.")


class FloorChange(Body):
    name: Name


class NewDoor(Keyed):
    points: tuple[Point, Point]
    secret: bool = Field(False, description="To the players it is a wall.")


class DoorChange(Body):
    secret: bool


class NewToken(Keyed):
    kind: Literal["marker", "label"] = "marker"
    name: Name = ""
    x: Coordinate
    y: Coordinate
    hue: Hue = 3
    size: Cells = 1
    hidden: bool = False


class TokenChange(Changes):
    name: Name | None = None
    hue: Hue | None = None
    size: Cells | None = None
    hidden: bool | None = None


class Drop(Keyed):
    tokens: dict[Id, Point] = Field(
        max_length=PART_LIMITS["tokens"], description="By a character's or a marker's id."
    )
    map: Id = Field("", description="If given, nothing moves unless this is still the map's id.")


class Drag(Body):
    token: Id
    x: Coordinate
    y: Coordinate


class NewStroke(Keyed):
    points: Polyline
    hue: Hue = 3


@contextmanager
def _editing(conn: Connection, scene: str, key: str = "") -> Iterator[MapEditor]:
    with conn.live.changing(conn.seat):
        yield MapEditor(conn.live.maps, sight_of(conn.live, conn.seat, scene).map, conn.seat, key)
        work_out(conn.live, scene)


@router.patch("", status_code=204)
def change_map(conn: Connected, scene: str, body: MapChange) -> None:
    """Rename the map, or set its grid and scale."""
    grid = {name: it for name, it in body.given.items() if name not in ("name", "across")}
    with _editing(conn, scene) as editor:
        editor.describe(body.name, body.across, grid)


@router.post("/areas")
def add_area(conn: Connected, scene: str, body: NewArea) -> Made:
    """Hide an area, or with `hidden` false, cut one out of the fog."""
    with _editing(conn, scene, body.key) as editor:
        return Made(id=editor.add_area(body.name, body.points, body.hidden, body.brush))


@router.patch("/areas/{area}", status_code=204)
def change_area(conn: Connected, scene: str, area: str, body: AreaChange) -> None:
    """Reveal, hide or rename an area."""
    with _editing(conn, scene) as editor:
        editor.change_area(area, body.given)


@router.post("/fog")
def tap_fog(conn: Connected, scene: str, body: Tap) -> Made:
    """Reveal or hide the area at a point, or the room that its walls and doors make."""
    with _editing(conn, scene, body.key) as editor:
        return Made(id=editor.tap((body.x, body.y), body.hidden))


@router.put("/fog", status_code=204)
def cover_map(conn: Connected, scene: str, body: Cover) -> None:
    """Hide or reveal the whole map."""
    with _editing(conn, scene) as editor:
        editor.cover_all(body.hidden)


@router.post("/floors")
def add_floor(conn: Connected, scene: str, body: NewFloor) -> Made:
    """Draw a room or a corridor."""
    with _editing(conn, scene, body.key) as editor:
        return Made(id=editor.add_floor(body.name, body.points, body.width))


@router.patch("/floors/{floor}", status_code=204)
def rename_floor(conn: Connected, scene: str, floor: str, body: FloorChange) -> None:
    """Name a drawn room."""
    with _editing(conn, scene) as editor:
        editor.rename_floor(floor, body.name)


@router.post("/doors")
def add_door(conn: Connected, scene: str, body: NewDoor) -> Made:
    """Draw a door between two points."""
    with _editing(conn, scene, body.key) as editor:
        return Made(id=editor.add_door(*body.points, secret=body.secret))


@router.patch("/doors/{door}", status_code=204)
def change_door(conn: Connected, scene: str, door: str, body: DoorChange) -> None:
    """Reveal a secret door, or make a door secret."""
    with _editing(conn, scene) as editor:
        editor.change_door(door, secret=body.secret)


@router.post("/tokens")
def add_token(conn: Connected, scene: str, body: NewToken) -> Made:
    """Put a marker or a label on the map."""
    with _editing(conn, scene, body.key) as editor:
        return Made(id=editor.add_token(body.model_dump(exclude={"key"})))


@router.patch("/tokens/{token}", status_code=204)
def change_token(conn: Connected, scene: str, token: str, body: TokenChange) -> None:
    """Resize a token, or rename, recolour or hide a marker or label."""
    with _editing(conn, scene) as editor:
        editor.change_token(token, body.given)


@router.post("/moves", status_code=204)
def move_tokens(conn: Connected, scene: str, body: Drop) -> None:
    """Put tokens somewhere. Where the game's rules keep their places, this is a move."""
    with _editing(conn, scene, body.key) as editor:
        require(body.map in ("", editor.map.id), "The map has changed, so nothing was moved.")
        editor.move(body.tokens)


@router.post("/drag")
def preview_drag(conn: Connected, scene: str, body: Drag) -> dict[str, Any]:
    """What the game says of putting a token there. Changes nothing."""
    with conn.live.lock:
        sight = sight_of(conn.live, conn.seat, scene)
        return description.drag(sight, body.token, (body.x, body.y))


@router.post("/aim")
def preview_aim(conn: Connected, scene: str, body: MoveBody) -> dict[str, Any]:
    """The ranges and areas of a move that is being filled in. Changes nothing."""
    with conn.live.lock:
        return description.aim(sight_of(conn.live, conn.seat, scene), body.payload)


@router.post("/strokes")
def add_stroke(conn: Connected, scene: str, body: NewStroke) -> Made:
    """Draw with the pen."""
    with _editing(conn, scene, body.key) as editor:
        return Made(id=editor.add_stroke(body.points, body.hue))


@router.delete("/strokes", status_code=204)
def clear_strokes(conn: Connected, scene: str) -> None:
    """Erase this seat's strokes, or for the GM, everyone's."""
    with _editing(conn, scene) as editor:
        editor.clear_strokes()


@router.delete("/{part}/{key}", status_code=204)
def remove_part(conn: Connected, scene: str, part: Part, key: str) -> None:
    """Take one thing off the map."""
    with _editing(conn, scene) as editor:
        editor.remove(part, key)
