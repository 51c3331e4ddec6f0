"""A scene's map: getting one, and seeing it."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import ConfigDict, Field
from starlette.concurrency import run_in_threadpool

from tableside.engine import Name, Seat
from tableside.engine.seats import ONLOOKER
from tableside.files.maps.plans import Plan
from tableside.files.maps.tiles import Place
from tableside.service import LiveTable, NoAccess
from tableside.service.maps import description, painting
from tableside.service.maps.editing import whole_area
from tableside.service.maps.importing import read_upload
from tableside.service.maps.sight import Sight
from tableside.web.api.pictures import BYTES, TAKES_A_FILE
from tableside.web.api.shapes import Id, Keyed
from tableside.web.site import Connected, Connection

router = APIRouter(prefix="/tables/{table_id}", tags=["maps"])

MAP = "/scenes/{scene}/map"
NO_MAP = "There is no such map."  # whether it does not exist, or is hidden
Index = Annotated[int, Path(ge=0, lt=1000)]
_A_PICTURE: dict[int | str, dict[str, Any]] = {200: {"content": {"image/webp": BYTES}}}


class PlanBody(Plan):
    model_config = ConfigDict(defer_build=False)


class Copy(Keyed):
    scene: Id = Field(description="The scene, open or over, whose map it is.")


def sight_of(live: LiveTable, seat: Seat, scene: str) -> Sight:
    """Call it within the table's lock."""
    view = live.table.view(seat)
    if not (found := live.maps.seen(seat, scene, view)):
        raise NoAccess(NO_MAP)
    return Sight(found, seat, view, live.table)


def _sight(conn: Connection, scene: str, as_players: bool) -> Sight:
    """The GM may look at a drafted map as the players will see it."""
    own = sight_of(conn.live, conn.seat, scene)
    return as_onlooker(conn.live, own) if as_players else own


def as_onlooker(live: LiveTable, sight: Sight) -> Sight:
    return Sight(sight.map, ONLOOKER, live.table.view(ONLOOKER), live.table)


def work_out(live: LiveTable, scene: str) -> None:
    """In the thread that made a change. Pages may be drawn on the event loop, which must not."""
    own = sight_of(live, live.table.gm, scene)
    for sight in (own, as_onlooker(live, own)):
        for describe in description.LASTING.values():
            describe(sight)


def _described(sight: Sight) -> dict[str, Any]:
    def listed(things: Any) -> list[dict[str, Any]]:
        return [{"id": key, **it} for key, it in things.items()]

    parts = {name: describe(sight) for name, describe in description.LASTING.items()}
    shapes, tokens = parts["shapes"], description.tokens(sight)
    for who in tokens.keys() & sight.view.characters.keys():
        tokens[who]["name"] = sight.view.name(who)
    return {
        **parts["layout"],
        **{name: shapes[name] for name in ("walls", "doors", "floors", "names", "fog")},
        **{name: listed(parts[name]) for name in ("areas", "strokes")},
        "tokens": listed(tokens),
        "unplaced": sight.unplaced,
        "tiles": parts["tiles"],
        "drawn": {name: listed(parts[name]) for name in ("floors", "doors")},
    }


@router.get("/maps")
def maps(conn: Connected) -> list[dict[str, str]]:
    """For the GM: every map at the table, with those of scenes that are over."""
    with conn.live.lock:
        conn.live.maps.require_gm(conn.seat)
        return [{"scene": scene, "name": it.name} for scene, it in conn.live.maps.heads.items()]


@router.get(MAP)
def read_map(conn: Connected, scene: str, as_players: bool = False) -> dict[str, Any]:
    """What this seat may see of the map, in the pixels of the picture as uploaded."""
    with conn.live.lock:
        return _described(_sight(conn, scene, as_players))


@router.put(MAP, openapi_extra=TAKES_A_FILE)
async def put_map(
    conn: Connected,
    request: Request,
    scene: str,
    key: Id = "",
    name: Name = "",
    hidden: Annotated[bool, Query(description="Start with all of it under fog.")] = False,
) -> dict[str, Any]:
    """Give a scene a picture or a Universal VTT file as its map, in place of any that it has."""
    live, data = conn.live, await request.body()

    def put() -> dict[str, Any]:
        with live.lock:
            live.maps.require_gm(conn.seat)
            live.table.state.scene(scene)
        new = read_upload(data)
        new.layout.name = name
        if hidden:
            new.parts.areas["whole"] = whole_area(new.layout, 0)
        with live.changing(conn.seat):
            live.maps.put(conn.seat, scene, new, key)
            work_out(live, scene)
            return _described(sight_of(live, conn.seat, scene))

    return await run_in_threadpool(put)


@router.post(f"{MAP}/copy", status_code=204)
def copy_map(conn: Connected, scene: str, body: Copy) -> None:
    """Use another scene's map in this one too. From here on, each has its own fog and tokens."""
    with conn.live.changing(conn.seat):
        conn.live.maps.copy(conn.seat, scene, body.scene, body.key)
        work_out(conn.live, scene)


@router.get(f"{MAP}/plan", response_model_exclude_defaults=True)
def read_plan(conn: Connected, scene: str) -> Plan:
    """For the GM: a drawn map as plain data, in cells."""
    with conn.live.lock:
        return conn.live.maps.plan(conn.seat, scene)


@router.put(f"{MAP}/plan", status_code=204)
def put_plan(conn: Connected, scene: str, body: PlanBody, key: Id = "") -> None:
    """Give a scene a drawn map, in place of any that it has. `{}` is a blank one."""
    with conn.live.changing(conn.seat):
        conn.live.maps.put_plan(conn.seat, scene, body, key)
        work_out(conn.live, scene)


@router.delete(MAP, status_code=204)
def remove_map(conn: Connected, scene: str) -> None:
    """Delete a map for good, even if its scene is over."""
    with conn.live.changing(conn.seat):
        conn.live.maps.remove(conn.seat, scene)


@router.get(f"{MAP}/picture", response_class=Response, responses=_A_PICTURE)
def read_picture(conn: Connected, scene: str, as_players: bool = False) -> Response:
    """The whole picture as this seat may see it, at most 8,192 pixels a side."""
    with conn.live.lock:
        sight = _sight(conn, scene, as_players)
        head, fog, drawing = sight.map.head, sight.fog_to_paint, sight.drawing
    if head.picture:
        data = painting.whole_picture(conn.live.maps.stored, head, fog)
    else:
        data = painting.whole_drawing(head, drawing)
    return Response(data, media_type="image/webp")


def serve_tile(
    live: LiveTable, seat: Seat, scene: str, place: Place, version: str, *, as_players: bool = False
) -> Response:
    with live.lock:
        sight = sight_of(live, seat, scene)
        sight = as_onlooker(live, sight) if as_players else sight
        head, fog = sight.map.head, sight.fog_to_paint
        if not (head.picture and place in sight.map.fog.tiling.everywhere()):
            raise NoAccess("There is no such tile.")
        is_current = version == head.id + (fog.versions.get(place, "") if fog else "")
    kept = "max-age=86400" if is_current else "no-store"
    headers = {"cache-control": f"private, {kept}", "vary": "cookie, authorization"}
    data = painting.tile(live.maps.stored, head.picture, place, fog)
    return Response(data, media_type="image/webp", headers=headers)


@router.get(MAP + "/tiles/{level}/{column}/{row}", response_class=Response, responses=_A_PICTURE)
def read_tile(
    conn: Connected,
    scene: str,
    level: Index,
    column: Index,
    row: Index,
    v: str = "",
    as_players: bool = False,
    seat: Annotated[str, Query(include_in_schema=False)] = "",
) -> Response:
    """A square of that picture. Level 0 is its full size, and each level after is half the last."""
    # An `img` cannot say which of a browser's seats is asking but by its address.
    asking = next((it for it in conn.held if it.id == seat), conn.seat)
    return serve_tile(conn.live, asking, scene, Place(level, column, row), v, as_players=as_players)
