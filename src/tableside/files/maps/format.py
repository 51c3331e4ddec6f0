"""A map as it is kept and exported. Every length is in the pixels of the picture as uploaded."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from tableside.engine import Model, Name, Refused, require
from tableside.files.json_reader import VALUE_LIMIT, count_values

MAP_UPLOAD_LIMIT = 50 * 1024 * 1024
MAP_COUNT_LIMIT = 200  # at a table
PART_LIMITS = {"tokens": 500, "areas": 500, "strokes": 2000, "floors": 500, "doors": 2000}
WALL_POINT_LIMIT = 20_000
SHAPE_POINT_LIMIT = 2000  # in one area, stroke or floor
POINT_LIMIT = 100_000  # in all of those together
FARTHEST = 1_000_000
_CALLED = {"floors": "rooms and corridors"}

Part = Literal["tokens", "areas", "strokes", "floors", "doors"]
Id = Annotated[str, StringConstraints(pattern="^[a-z0-9_-]{1,64}$")]
Coordinate = Annotated[
    float, Field(ge=-FARTHEST, le=FARTHEST), AfterValidator(lambda it: round(float(it), 2))
]
Point = tuple[Coordinate, Coordinate]
Polyline = Annotated[list[Point], Field(min_length=2)]
Ring = Annotated[list[Point], Field(min_length=3)]
Hue = Annotated[int, Field(ge=0, lt=10, description="Which of the ten colours.")]
GridKind = Literal["square", "hex", "none"]


class Grid(Model):
    """With no grid drawn, a cell is still the size of a token and the measure of the ruler."""

    kind: GridKind = "none"
    size: float = Field(default=64, ge=0.1, le=FARTHEST, description="Across one cell.")
    x: Coordinate = Field(default=0, description="Where a cell begins.")
    y: Coordinate = 0
    distance: float | None = Field(
        default=None, ge=0.01, le=1000, description="A cell in the game's unit, if it is set."
    )


class Area(Model):
    name: Name = ""
    points: Ring
    holes: list[Ring] = Field(default=[])
    hidden: bool = True
    opening: bool = Field(default=False, description="Made to reveal, so it cuts through fog.")
    layer: int = Field(default=0, description="Higher for those hidden or revealed later.")


class Token(Model):
    """A character's has the character's id, and no name or colour of its own."""

    kind: Literal["character", "marker", "label"] = "character"
    x: Coordinate
    y: Coordinate
    name: Name = ""
    hue: Hue = 3
    size: float = Field(default=1, ge=0.25, le=10, description="In cells.")
    hidden: bool = False
    by: Id | Literal[""] = Field(default="", description="The seat that made it.")


class Stroke(Model):
    points: Polyline
    hue: Hue = 3
    by: Id | Literal[""] = ""


class Floor(Model):
    """A drawn room, or with a width, a corridor along its points."""

    name: Name = ""
    points: Polyline
    holes: list[Ring] = Field(default=[])
    width: float = Field(default=0, ge=0, le=FARTHEST)

    @model_validator(mode="after")
    def _has_corners(self) -> Self:
        if not self.width and len(self.points) < 3:
            raise ValueError("A room needs at least 3 points")
        return self


class Door(Model):
    points: tuple[Point, Point]
    secret: bool = Field(default=False, description="To the players it is a wall.")


class Layout(Model):
    """The little that is known of a map without reading its parts."""

    id: Id
    name: Name = ""
    width: int = Field(ge=1, le=FARTHEST)
    height: int = Field(ge=1, le=FARTHEST)
    picture: Id | Literal[""] = Field(default="", description="Empty if the map is drawn.")
    grid: Grid = Grid()


class Parts(Model):
    walls: list[Polyline] = Field(default=[], description="Those that came with the picture.")
    doors: dict[Id, Door] = Field(default={})
    floors: dict[Id, Floor] = Field(default={})
    areas: dict[Id, Area] = Field(default={})
    tokens: dict[Id, Token] = Field(default={})
    strokes: dict[Id, Stroke] = Field(default={})

    def of(self, part: Part) -> dict[str, Any]:
        found: dict[str, Any] = getattr(self, part)
        return found

    def measured(self) -> int:
        """Its bytes in an export, if it is within every limit."""
        for part, most in PART_LIMITS.items():
            if len(getattr(self, part)) > most:
                raise Refused(f"A map holds at most {most:,} {_CALLED.get(part, part)}.")
        walls = sum(map(len, self.walls))
        require(walls <= WALL_POINT_LIMIT, too_many_walls(walls))
        shapes: list[Area | Floor] = [*self.areas.values(), *self.floors.values()]
        points = [len(it.points) + sum(map(len, it.holes)) for it in shapes]
        points += [len(it.points) for it in self.strokes.values()]
        require_points(max(points, default=0))
        text = self.model_dump_json(exclude_defaults=True)
        is_light = sum(points) <= POINT_LIMIT and count_values(text) < VALUE_LIMIT
        require(is_light, f"A map’s areas, strokes and rooms have at most {POINT_LIMIT:,} points.")
        return len(text) + 5 * (len(text.encode()) - len(text))


def require_points(count: int) -> None:
    limit = f"An area, stroke or room has at most {SHAPE_POINT_LIMIT:,} points"
    require(count <= SHAPE_POINT_LIMIT, f"{limit}, and this has {count:,}.")


def too_many_walls(count: int) -> str:
    return f"A map holds at most {WALL_POINT_LIMIT:,} wall points, and this has {count:,}."


class FileMap(Layout):
    scene: Id
    parts: Parts = Parts()


class FileTile(Model):
    """A square of a map's picture, 512 pixels across."""

    picture: Id
    column: int = Field(ge=0)
    row: int = Field(ge=0)
    data: str = Field(description="A WebP, as base64.")
