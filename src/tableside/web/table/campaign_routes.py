"""What the page fetches or posts for search, TV links and a new campaign."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from tableside.service.search.finding import highlighted, search
from tableside.service.search.names import by_name
from tableside.service.seats.tv_links import new_tv_link
from tableside.service.transfer.copying import copy_set_up
from tableside.web.drawing.rendering import environment
from tableside.web.http.linked import Linked
from tableside.web.site import Connected, TheSite

router = APIRouter(prefix="/t/{table_id}")


@router.get("/search")
def results(site: TheSite, conn: Connected, q: str = "") -> dict[str, str]:
    named, moves = by_name(conn.live, conn.seat, q)
    found = {it[:2]: it for it in search(site.tables.database, conn.live, conn.seat, q)}
    named = [found.pop(it[:2], it) for it in named]
    site.chores.indexer.catch_up(conn.live.info.id)
    html = (
        environment()
        .get_template("found.html")
        .render(
            named=[(it, highlighted(it.text, q)) for it in named],
            moves=moves,
            found=[(it, highlighted(it.text, q)) for it in found.values()],
        )
    )
    return {"html": html}


@router.post("/tv")
def tv_card(site: TheSite, request: Request, conn: Connected) -> dict[str, str]:
    url = f"{site.base_url(request)}/tv/{new_tv_link(site.tables, conn.live, conn.seat)}"
    html = environment().get_template("tv/link.html").render(url=url)
    return {"html": html, "title": "A link for the TV"}


@router.post("/copy")
def copy(site: TheSite, conn: Linked, name: Annotated[str, Form()] = "") -> Response:
    live = copy_set_up(site.tables, conn.live, conn.seat, name)
    if site.tables.directory.seats_of(conn.token, "browser"):
        site.tables.hold(conn.token, live, live.table.gm)
    return RedirectResponse(f"/t/{live.info.id}?seat={live.table.gm.id}", 303)
