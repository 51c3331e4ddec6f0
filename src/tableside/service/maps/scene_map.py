"""One scene's map in memory, with what has been worked out from it."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

from tableside.engine import OnMap, Spot
from tableside.files.maps.format import Layout, Part, Parts, Point
from tableside.service.maps.floor_plan import FloorPlan
from tableside.service.maps.fog import Fog

T = TypeVar("T")


class Head(Layout):
    """The one record of a map that is read whenever its table is."""

    stamp: str = ""  # new at every change
    picture_bytes: int = 0
    parts_bytes: int = 0

    @property
    def layout(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in Layout.model_fields}


class SceneMap:
    """It is the engine's `Ground`."""

    def __init__(self, scene: str, head: Head, parts: Parts, says: OnMap[Any]) -> None:
        self.scene, self.head, self.parts, self.says = scene, head, parts, says
        self.fog, self.floor_plan = Fog(head, parts.areas), FloorPlan(head, parts)
        self._worked_out: dict[Hashable, tuple[tuple[object, ...], Any]] = {}

    def change(self, head: Head, part: Part | None, changes: Mapping[str, Any]) -> None:
        """A part's dictionary is replaced, never altered, so `remembered` can go by identity."""
        regridded, self.head = head.grid != self.head.grid, head
        if part:
            self.parts = changed(self.parts, part, changes)
        if part == "areas":
            self.fog = Fog(head, self.parts.areas)
        if part in ("floors", "doors") or regridded:
            self.floor_plan = FloorPlan(head, self.parts)

    def remembered(self, name: Hashable, sources: tuple[object, ...], work: Callable[[], T]) -> T:
        """The same object as last time, until one of its sources is replaced."""
        were, found = self._worked_out.get(name, ((), None))
        if not were or any(old is not new for old, new in zip(were, sources, strict=True)):
            self._worked_out[name] = sources, (found := work())
        result: T = found
        return result

    def clamped(self, point: Point) -> Point:
        return min(max(point[0], 0), self.head.width), min(max(point[1], 0), self.head.height)

    def to_spot(self, point: Point) -> Spot:
        return round(point[0] * self.scale, 3), round(point[1] * self.scale, 3)

    def to_point(self, spot: Spot) -> Point:
        return round(spot[0] / self.scale, 2), round(spot[1] / self.scale, 2)

    @property
    def id(self) -> str:
        return self.head.id

    @property
    def scale(self) -> float:
        return self.cell / self.head.grid.size

    @property
    def size(self) -> Spot:
        return self.to_spot((self.head.width, self.head.height))

    @property
    def cell(self) -> float:
        return self.head.grid.distance or self.says.cell

    def spot(self, who: str) -> Spot | None:
        token = self.parts.tokens.get(who)
        return self.to_spot((token.x, token.y)) if token else None

    def is_hidden(self, spot: Spot) -> bool:
        return self.fog.hides(self.clamped(self.to_point(spot)))


def changed(parts: Parts, part: Part, changes: Mapping[str, Any]) -> Parts:
    """None takes one away."""
    kept = {key: it for key, it in (parts.of(part) | dict(changes)).items() if it is not None}
    return parts.model_copy(update={part: kept})
