"""A seat's sight of a map as plain data, for the API and for pages."""

from collections.abc import Callable, Mapping
from typing import Any

from tableside.engine import Model
from tableside.engine.offers import Payload
from tableside.engine.on_map import Sketch
from tableside.files.maps.format import Point
from tableside.files.maps.tiles import SIDE, Tiling
from tableside.service.maps.scene_map import SceneMap
from tableside.service.maps.sight import Sight

Plain = dict[str, Any]


def layout(sight: Sight) -> Plain:
    head, says = sight.map.head, sight.map.says
    tiling = Tiling(head.width, head.height)
    picture = {"side": SIDE, "levels": tiling.levels, "size": tiling.size()}
    return {
        "id": head.id,
        "scene": sight.map.scene,
        "name": head.name if sight.seat.is_gm else "",
        "width": head.width,
        "height": head.height,
        "picture": picture if head.picture else None,
        "grid": head.grid.model_dump() | {"distance": head.grid.distance or says.cell},
        "gm": sight.seat.is_gm,
        "seen": sight.corners,
        "unit": says.unit,
        "bands": says.bands,
    }


def tokens(sight: Sight) -> dict[str, Plain]:
    """A character's name, face and status are the stage's to tell."""
    seen: dict[str, Plain] = {}
    for key, it in sight.tokens.items():
        seen[key] = {"kind": it.kind, "x": it.x, "y": it.y, "size": it.size}
        seen[key] |= {"mine": sight.controls(key), "ruled": key in sight.ruled}
        if it.kind != "character":
            seen[key] |= {"name": it.name, "hue": it.hue, "hidden": it.hidden}
    return seen


def _dumped(sight: Sight, name: str, things: Mapping[str, Model]) -> dict[str, Plain]:
    return sight.map.remembered(
        ("dumped", name, sight.seat.is_gm),
        (things,),
        lambda: {key: it.model_dump() for key, it in things.items()},
    )


def _of_the_gm(part: str) -> Callable[[Sight], Mapping[str, Any]]:
    def described(sight: Sight) -> Mapping[str, Any]:
        return _dumped(sight, part, getattr(sight.map.parts, part)) if sight.seat.is_gm else {}

    return described


# Each gives things by their keys, so that a page can be sent only those that have changed.
LASTING: dict[str, Callable[[Sight], Mapping[str, Any]]] = {
    "layout": layout,
    "shapes": lambda sight: sight.drawing._asdict() | {"fog": sight.fog},
    "tiles": lambda sight: sight.tiles,
    "strokes": lambda sight: _dumped(sight, "strokes", sight.strokes),
    **{part: _of_the_gm(part) for part in ("areas", "floors", "doors")},
}


def drag(sight: Sight, who: str, point: Point) -> Plain:
    found = sight.map
    if who not in sight.ruled or not sight.controls(who):
        return _sketch(found, Sketch())
    spot = found.to_spot(found.clamped(point))
    return _sketch(found, found.says.drag(sight.view, sight.offers, who, spot))


def aim(sight: Sight, payload: Payload) -> Plain:
    drawn = sight.map.says.aim(sight.view, sight.offers, payload) if sight.ruled else Sketch()
    return _sketch(sight.map, drawn)


def _sketch(found: SceneMap, drawn: Sketch) -> Plain:
    shapes = [
        it._asdict()
        | {"start": found.to_point(it.start), "end": it.end and found.to_point(it.end)}
        | {"size": it.size / found.scale}
        for it in drawn.shapes
    ]
    return {"text": drawn.text, "allowed": drawn.allowed, "notes": drawn.notes, "shapes": shapes}
