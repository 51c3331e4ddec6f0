"""The home page: starting, importing and restoring a table."""

from fastapi import APIRouter, Request, Response, UploadFile
from fastapi.responses import RedirectResponse

from tableside import registry
from tableside.adventures.demo import demo_adventure
from tableside.files.adventures.library import installed_adventures
from tableside.service import NoAccess
from tableside.service.adventures.guide import hero_card
from tableside.web.art.faces import COLOURS, drawn_face
from tableside.web.drawing.rendering import page
from tableside.web.front.joining import Field, seated
from tableside.web.site import TheSite
from tableside.web.table.importing import import_upload

router = APIRouter()


@router.get("/")
def home(site: TheSite, request: Request) -> Response:
    tables, token, is_host = site.tables, site.browser(request), site.is_host(request)
    own = tables.directory.tables_of(token)
    others = [each for each in tables.directory.all_tables() if each not in own] if is_host else []
    gone = (each for each in own + others if each.deleted)
    return page(
        "home.html",
        is_host=is_host,
        may_start=is_host or not site.only_host_starts_tables,
        backup_trouble=is_host and site.chores.backups.trouble,
        games={game.key: game for game in registry.games()},
        adventures={key: it.outline for key, it in installed_adventures().items()},
        demos=[it.key for it in registry.games() if it.has_demo or demo_adventure(it)],
        own=[each for each in own if not each.deleted],
        others=[each for each in others if not each.deleted],
        deleted=[each for each in gone if is_host or tables.is_gm(token, "browser", each.id)],
    )


@router.post("/import")
def import_file(site: TheSite, request: Request, file: UploadFile) -> Response:
    live = import_upload(site.tables, file.file)
    response = seated(site, request, live, live.table.gm)
    response.headers["location"] += "#seats"  # each player needs a new link
    return response


@router.post("/restore/{table_id}")
def restore(site: TheSite, request: Request, table_id: str) -> Response:
    if not (site.is_host(request) or site.tables.is_gm(site.browser(request), "browser", table_id)):
        raise NoAccess("Only its GM, or whoever runs this server, can restore a table.")
    site.tables.restore_table(table_id)
    site.chores.deadlines.alarms.set(table_id)
    return RedirectResponse("/", 303)


@router.post("/tables")
def start_table(
    site: TheSite,
    request: Request,
    game: Field = "",
    name: Field = "",
    adventure: Field = "",
    no_gm: Field = "",
) -> Response:
    live, seat = site.tables.start(game, name, adventure, no_gm=bool(no_gm))
    response = seated(site, request, live, seat)
    if adventure and not no_gm:
        response.headers["location"] += "#invite"
    return response


@router.get("/adventures/{key}/heroes/{number}")
def hero_face(key: str, number: int) -> Response:
    found = installed_adventures().get(key)
    if not (found and 0 <= number < len(found.outline.heroes)):
        raise NoAccess("There is no such hero.")
    face = drawn_face(hero_card(found.outline.heroes[number]).face, number % len(COLOURS))
    return Response(face, media_type="image/svg+xml", headers={"cache-control": "max-age=86400"})


@router.post("/demo")
def start_demo(site: TheSite, request: Request, game: Field) -> Response:
    live = site.tables.start_demo(game)
    awaited = live.table.awaited(live.table.state)
    seats = sorted(live.table.seats.values(), key=lambda seat: (seat.id not in awaited, seat.is_gm))
    return seated(site, request, live, *seats)
