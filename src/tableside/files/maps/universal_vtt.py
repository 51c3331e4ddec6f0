"""Universal VTT, as Dungeondraft and others write it: one JSON object with a picture and walls."""

import json
from base64 import b64decode
from typing import Annotated, NamedTuple

from pydantic import BaseModel, BeforeValidator, Field
from shapely import LineString, clip_by_rect, get_parts

from tableside.engine import Refused, require
from tableside.files.json_mistakes import mistake
from tableside.files.json_reader import count_values
from tableside.files.maps.format import FARTHEST, WALL_POINT_LIMIT, Point, too_many_walls
from tableside.files.parsing import as_text, at

_MOST_VALUES = 1_000_000  # a cropped file keeps the walls of its whole canvas
_Cells = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]
_OrNone = BeforeValidator(lambda given: [] if given is None else given)


class _Point(BaseModel):
    x: _Cells
    y: _Cells


class _Size(BaseModel):
    x: float = Field(ge=0.01, le=10_000)
    y: float = Field(ge=0.01, le=10_000)


class _Resolution(BaseModel):
    map_origin: _Point = _Point(x=0, y=0)
    map_size: _Size


class _Portal(BaseModel):
    bounds: list[_Point] = Field(min_length=2)


class _File(BaseModel):
    resolution: _Resolution
    image: str | None = None
    line_of_sight: Annotated[list[list[_Point]], _OrNone] = []
    objects_line_of_sight: Annotated[list[list[_Point]], _OrNone] = []
    portals: Annotated[list[_Portal], _OrNone] = []


class UniversalVtt(NamedTuple):
    """In cells, from the picture's corner."""

    picture: bytes
    size: Point
    origin: Point
    walls: list[list[Point]]
    doors: list[tuple[Point, Point]]


def is_json(data: bytes) -> bool:
    start = data[:1024].decode(json.detect_encoding(data), errors="ignore")
    return start.lstrip().startswith(("{", "//", "```"))  # those others are then explained


def read_universal_vtt(data: bytes) -> UniversalVtt:
    with at("In this Universal VTT file, "):
        file = _File.model_validate(_plain(data))
    origin, size = file.resolution.map_origin, file.resolution.map_size

    def moved(points: list[_Point]) -> list[Point]:
        return [(it.x - origin.x, it.y - origin.y) for it in points]

    lines = map(moved, [*file.line_of_sight, *file.objects_line_of_sight])
    walls = [part for line in lines for part in _within(line, (size.x, size.y))]
    points = sum(map(len, walls))
    require(points <= WALL_POINT_LIMIT, too_many_walls(points))
    spans = (moved([it.bounds[0], it.bounds[-1]]) for it in file.portals)
    doors = [(it[0], it[-1]) for span in spans for it in _within(span, (size.x, size.y))]
    picture = _picture(file.image or "")
    return UniversalVtt(picture, (size.x, size.y), (origin.x, origin.y), walls, doors)


def _plain(data: bytes) -> object:
    with as_text(data) as file:
        text = file.read()
    limit = f"A map holds at most {WALL_POINT_LIMIT:,} wall points"
    require(count_values(text) <= _MOST_VALUES, f"{limit}, and this file has far more.")
    try:
        plain = json.loads(text, strict=False)  # a picture may be wrapped in lines
    except json.JSONDecodeError as error:
        is_cut = error.msg.startswith("Unterminated") or not text[error.pos :].strip()
        cause = "it is cut off" if is_cut else f"on line {error.lineno}, {mistake(error)}"
        raise Refused(f"This Universal VTT file cannot be read: {cause}.") from None
    except (ValueError, RecursionError):
        raise Refused("This file holds a number too large, or is nested too deep.") from None
    wanted = "Use a picture, or a .dd2vtt, .uvtt or .df2vtt file."
    require("resolution" in plain, f"This is JSON, but it is no Universal VTT map. {wanted}")
    return plain


def _picture(text: str) -> bytes:
    try:
        return b64decode("".join(text.rpartition("base64,")[2].split()) + "==")
    except ValueError:
        raise Refused("The picture in this Universal VTT file is damaged.") from None


def _within(line: list[Point], size: Point) -> list[list[Point]]:
    """The parts of a line that are on the picture, or along its very edge."""
    if len(set(line)) < 2:
        return []
    edge = 1e-6
    kept = clip_by_rect(LineString(line), -edge, -edge, size[0] + edge, size[1] + edge)
    parts = (it for it in get_parts(kept) if it.length > 1000 * edge)
    return [[(x, y) for x, y in it.coords] for it in parts]
