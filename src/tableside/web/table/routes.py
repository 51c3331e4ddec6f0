"""The table's page, and the pieces of it that are fetched on demand."""

from random import SystemRandom
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from tableside.engine import Refused
from tableside.engine.offers import subject_of
from tableside.files.markdown import StoryView
from tableside.service import NoAccess
from tableside.service.tables.live import STORY_PAGE
from tableside.web.api.files import ExportKind, download
from tableside.web.api.shapes import Id, MoveBody
from tableside.web.drawing.isolation import isolate
from tableside.web.site import Connected, TheSite, browser_connection
from tableside.web.table.learning import LearningView
from tableside.web.table.page import Page

router = APIRouter(prefix="/t/{table_id}")


class FormBody(MoveBody):
    opening: bool = False  # start from the saved draft, if there is one
    surprise: bool = False
    written: tuple[str, ...] = ()  # the answers that a surprise leaves alone
    given: tuple[str, ...] = ()  # the answers that are settled, as by a tap on a face


@router.get("")
def table(site: TheSite, request: Request, table_id: str, seat: str = "") -> Response:
    try:
        conn = browser_connection(request, table_id, seat)
    except NoAccess:
        conn = browser_connection(
            request, table_id, None
        )  # perhaps an address copied from a friend
        return RedirectResponse(f"/t/{conn.live.info.id}?seat={conn.seat.id}", 303)
    with conn.live.lock:
        page, story = Page(conn, site.base_url(request), {"open": ""}), conn.live.story(conn.seat)
        html = page.render("table.html", story=story, more=len(story) == STORY_PAGE)
    site.chores.indexer.catch_up(conn.live.info.id)
    response = HTMLResponse(html)
    site.set_cookie(request, response, conn.token)  # a year from the last visit, not the first
    return response


@router.get("/export")
def export(
    request: Request,
    table_id: str,
    seat: str = "",
    kind: ExportKind = "json",
    view: StoryView = "rolls",
) -> Response:
    return download(browser_connection(request, table_id, seat), kind, view)


@router.post("/seats")
def add_seat_here(
    site: TheSite, request: Request, table_id: str, name: Annotated[str, Form()] = ""
) -> Response:
    """Another player on the same device, for a group around one laptop."""
    conn = browser_connection(request, table_id, None)
    if all(seat.role == "spectator" for seat in conn.held):
        raise Refused("Spectators cannot add players.")
    _, seat = site.tables.join(conn.live.info.player_invite, name)
    site.tables.hold(conn.token, conn.live, seat)
    return RedirectResponse(f"/t/{conn.live.info.id}?seat={seat.id}", 303)


@router.get("/story")
def earlier_story(
    site: TheSite, request: Request, conn: Connected, before: Id
) -> dict[str, object]:
    with conn.live.lock:
        page, story = Page(conn, site.base_url(request)), conn.live.story(conn.seat, before=before)
        return {"html": page.render("story.html", story=story), "more": len(story) == STORY_PAGE}


@router.post("/form")
def form(site: TheSite, request: Request, conn: Connected, body: FormBody) -> dict[str, str]:
    """Draw an offer's form with the answers so far, and keep them if it is a long one."""
    with conn.live.lock.writing():
        page = Page(conn, site.base_url(request))
        offer = page.offers.preview(body.payload).given(*body.given).offer
        typed = {name: value for name, value in body.fields.items() if name not in offer.subject}
        if body.surprise:
            kept = {name: typed[name] for name in body.written if typed.get(name)}
            sampled = page.offers.sample(offer.payload, SystemRandom()).answers
            if "hidden" in sampled:  # who may know of it is not left to chance
                sampled["hidden"] = typed.get("hidden") is True
            typed = sampled | kept
        if not body.opening:
            conn.live.drafts.keep(conn.seat, offer, typed)
        drawn = page.form(offer, None if body.opening else typed)
        title = isolate(drawn.offer.label, page)
        return {"html": page.render("form.html", form=drawn), "title": title}


@router.post("/why")
def why_not(conn: Connected, body: MoveBody) -> dict[str, str]:
    """Asked on a tap of a dimmed button, so that drawing one costs nothing."""
    live, seat = conn.live, conn.seat
    with live.lock:
        learning = LearningView(live.game, live.table.view(seat), live.table.offers(seat))
        reason = learning.why_not(body.move, **subject_of(live.game, body.payload))
    return {"reason": reason or "You can do that now."}


@router.post("/link")
def link_card(site: TheSite, request: Request, conn: Connected, renew: Id = "") -> dict[str, str]:
    """A personal link with its QR code: this seat's own, or a seat's renewed one."""
    if renew:
        token = site.tables.renew_link(conn.live, conn.seat, renew, conn.token)
    else:
        with conn.live.changing(conn.seat):
            token = site.tables.new_link(conn.live, conn.seat)
    with conn.live.lock:
        page, name = (
            Page(conn, site.base_url(request)),
            conn.live.seating.seat(renew or conn.seat.id).name,
        )
        html = page.render("link.html", url=f"{page.base_url}/seat/{token}", name=name)
    return {"html": html, "title": f"{name}’s personal link"}
