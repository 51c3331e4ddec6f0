"""Sheets and cribs, laid out for printing: from a table, or for a game alone."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from tableside import registry
from tableside.engine import Description, Game, Offers, State, require
from tableside.engine.reference import Topic, read_topics
from tableside.engine.seats import ONLOOKER
from tableside.service import NoAccess
from tableside.web.drawing.rendering import environment
from tableside.web.site import Connection, TheSite, browser_connection
from tableside.web.table.page import Page

router = APIRouter()


class Sheet(NamedTuple):
    name: str
    player: str
    body: Markup
    texts: Mapping[Description, str]
    secret: bool = False
    face: str = ""  # its address


def _game(key: str) -> Game[Any]:
    try:
        return registry.game(key)
    except registry.UnknownGame as error:
        raise NoAccess(str(error)) from None


def _own_file(game: Game[Any], name: str) -> str:
    file = files(game.package).joinpath(name)
    return file.read_text("utf-8") if file.is_file() else ""


@cache
def _has_layout(game: Game[Any]) -> bool:
    return "game/print.html" in environment(game).list_templates()


@cache
def _crib(game: Game[Any]) -> dict[str, Topic]:
    return read_topics(_own_file(game, "crib.md")) or game.reference


def _draw(game: Game[Any], template: str, **context: Any) -> Markup:
    return Markup(environment(game).get_template(template).render(context, game=game))


def _blank(game: Game[Any], view: State[Any]) -> Sheet:
    template = "game/print.html" if _has_layout(game) else "paper/plain.html"
    texts = {each: "" for each in game.descriptions if not each.gm_only}
    return Sheet("", "", _draw(game, template, view=view, character=None), texts)


def _filled(conn: Connection, base_url: str, who: str, secrets: bool) -> Sheet:
    """A GM prints sheets to hand them out, so theirs too is a player's unless they ask."""
    table, game, reader = conn.live.table, conn.live.game, conn.seat
    seen = table.view(reader).character(who)
    require(not seen.withheld, f"{seen.name}’s sheet is closed.")
    owner = next((seat for seat in table.seats.values() if who in seat.characters), None)
    state = table.state
    if reader.is_gm and not (secrets or seen.hidden):
        reader = owner if owner and not owner.is_gm else ONLOOKER
        if state.is_closed(who):  # its numbers are what the GM asked for
            state = game.load(game.save(state))
            state.character(who).sheet_closed = False
    view = game.view(state, reader)
    character = view.character(who)
    if _has_layout(game):
        body = _draw(game, "game/print.html", view=view, character=character)
    else:
        page = Page(conn._replace(seat=reader), base_url)
        page.offers = Offers(game, view, ONLOOKER)  # with no offers, a sheet draws no buttons
        body = page.render("game/sheet.html", character=character)
    texts = conn.live.notes.descriptions(reader, who)
    face = f"/api/tables/{conn.live.info.id}/characters/{who}/face"
    return Sheet(character.name, owner.name if owner else "", body, texts, reader.is_gm, face)


def _sheets_page(
    game: Game[Any], sheets: list[Sheet], conn: Connection | None = None, **context: Any
) -> Response:
    plain = not _has_layout(game)
    return _page(game, "paper/sheets.html", conn, sheets=sheets, plain=plain, **context)


def _page(game: Game[Any], template: str, conn: Connection | None, **context: Any) -> Response:
    back = f"/t/{conn.live.info.id}?seat={conn.seat.id}" if conn else "/"
    campaign = conn.live.info.name if conn else ""
    return HTMLResponse(_draw(game, template, back=back, campaign=campaign, **context))


@router.get("/games/{key}/print.css")
def stylesheet(key: str) -> Response:
    return Response(_own_file(_game(key), "print.css"), media_type="text/css")


@router.get("/games/{key}/print/blank")
def blank_sheet(key: str) -> Response:
    game = _game(key)
    return _sheets_page(game, [_blank(game, game.state())])


@router.get("/games/{key}/print/crib")
def crib(key: str) -> Response:
    game = _game(key)
    return _page(game, "paper/crib.html", None, topics=_crib(game), switched=[])


@router.get("/t/{table_id}/print/blank")
def tables_blank_sheet(request: Request, table_id: str, seat: str = "") -> Response:
    """With whatever this table's setting changes, such as its list of skills."""
    conn = browser_connection(request, table_id, seat)
    with conn.live.lock:
        game = conn.live.game
        return _sheets_page(game, [_blank(game, conn.live.table.view(ONLOOKER))], conn)


@router.get("/t/{table_id}/print/crib")
def tables_crib(request: Request, table_id: str, seat: str = "") -> Response:
    conn = browser_connection(request, table_id, seat)
    with conn.live.lock:
        game, view = conn.live.game, conn.live.table.view(conn.seat)
        switched = [rule for rule in game.house_rules if view.switched(rule.key)]
        return _page(game, "paper/crib.html", conn, topics=_crib(game), switched=switched)


@router.get("/t/{table_id}/print/sheets")
def filled_sheets(
    site: TheSite,
    request: Request,
    table_id: str,
    seat: str = "",
    who: str = "",
    secrets: bool = False,
) -> Response:
    """One character's sheet, or else a player's own, or else the whole party's."""
    conn = browser_connection(request, table_id, seat)
    with conn.live.lock:
        cast = conn.live.table.view(conn.seat).cast
        own = [each.id for each in cast if conn.seat.plays(each.id) and not conn.seat.is_gm]
        whos = [who] if who else own or [each.id for each in cast if not each.is_npc]
        sheets = [_filled(conn, site.base_url(request), each, secrets) for each in whos]
        switch = None
        if conn.seat.is_gm and (secrets or not any(each.secret for each in sheets)):
            switch = f"?{request.url.include_query_params(secrets=int(not secrets)).query}"
        return _sheets_page(conn.live.game, sheets, conn, switch=switch, secrets=secrets)
