"""What passes over a map: a drag under way, a ruler, a ping, and the GM's call to look."""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from tableside.engine import GM
from tableside.engine.seats import ONLOOKER
from tableside.files.maps.format import Point
from tableside.service.maps.sight import Sight
from tableside.service.tables.passing import PassingEvent
from tableside.web.site import Connection

MOST_DRAGGED = 80  # more would not fit in a message


class _Sent(BaseModel):
    kind: str
    scene: str
    map: str
    points: list[Point] = Field(default=[], max_length=2)
    tokens: dict[str, Point] = Field(default={}, max_length=MOST_DRAGGED)


# Each gives the details, and whether players and the TV may have them.
Passed = tuple[dict[str, Any], bool] | None


def _drag(conn: Connection, sight: Sight, sent: _Sent) -> Passed:
    """With no tokens, it says that a drag has been given up."""
    found, live = sight.map, conn.live
    public = Sight(found, ONLOOKER, live.table.view(ONLOOKER), live.table)
    own = {key: found.clamped(at) for key, at in sent.tokens.items() if sight.controls(key)}
    shown = {key: at for key, at in own.items() if public.token(key) and not found.fog.hides(at)}
    if sent.tokens and not shown:
        return {"tokens": own}, False
    return {"tokens": shown}, True


def _ruler(conn: Connection, sight: Sight, sent: _Sent) -> Passed:
    """The GM may be measuring to something hidden."""
    points = list(map(sight.map.clamped, sent.points))
    return {"points": points}, not (conn.seat.is_gm and any(map(sight.map.fog.hides, points)))


def _ping(conn: Connection, sight: Sight, sent: _Sent) -> Passed:
    return ({"points": sent.points[:1], "name": conn.seat.name}, True) if sent.points else None


def _look(conn: Connection, sight: Sight, sent: _Sent) -> Passed:
    """The two corners of what the GM has in view."""
    return ({"points": sent.points}, True) if conn.seat.is_gm and sent.points[1:] else None


_KINDS: dict[str, Callable[[Connection, Sight, _Sent], Passed]] = {
    "drag": _drag,
    "ruler": _ruler,
    "ping": _ping,
    "look": _look,
}
MAP_KINDS = tuple(_KINDS)


def over_a_map(conn: Connection, plain: Mapping[str, Any]) -> PassingEvent | None:
    live, seat = conn.live, conn.seat
    try:
        sent = _Sent.model_validate(plain)
    except ValidationError:
        return None
    with live.lock.among_threads:  # memory is fresh enough, and a drag should cost no query
        view = live.table.view(seat)
        found = live.maps.seen(seat, sent.scene, view)
        if seat.role == "spectator" or not found or found.id != sent.map:
            return None
        if not (scene := view.scenes.get(sent.scene)) or scene.hidden:
            return None
        if not (passed := _KINDS[sent.kind](conn, Sight(found, seat, view, live.table), sent)):
            return None
    details, is_public = passed
    if seat.is_gm and not is_public:
        return None
    details, audience = details | {"map": found.id}, () if is_public else (GM,)
    return PassingEvent(kind=sent.kind, seat=seat.id, details=details, audience=audience)
