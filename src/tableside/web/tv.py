"""The TV: what an onlooker sees, in large type, for a link that holds no seat."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.responses import HTMLResponse
from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection

from tableside.engine import Refused
from tableside.engine.seats import ONLOOKER
from tableside.service import LiveTable
from tableside.service.safety import Signal
from tableside.service.tv import shown_table
from tableside.web.api.pictures import serve_picture
from tableside.web.live import HEARTBEAT_SECONDS, SHUT_OUT
from tableside.web.page import Page
from tableside.web.site import Sitting, TheSite, site_of

router = APIRouter(prefix="/tv/{token}")

LINES_SHOWN = 6


def _draw(request: HTTPConnection, token: str) -> tuple[LiveTable, Page, Markup]:
    site = site_of(request)
    live = shown_table(site.club, token)
    with live.lock:
        page = Page(Sitting(live, ONLOOKER, [], ""), site.base_url(request))
        page.api = f"/tv/{token}"
        invite = f"{page.base_url}/join/{live.info.player_invite}"
        story = live.store.story(ONLOOKER, LINES_SHOWN)
        return live, page, page.render("tv/screen.html", invite=invite, story=story)


@router.get("")
def screen(request: Request, token: str) -> Response:
    _, page, drawn = _draw(request, token)
    return HTMLResponse(page.render("tv/page.html", screen=drawn))


@router.get("/pictures/{picture}")
def read_picture(site: TheSite, token: str, picture: str, preview: bool = False) -> Response:
    return serve_picture(shown_table(site.club, token), [ONLOOKER], picture, preview=preview)


@router.api_route("/safety/signals/{signal}", methods=["PUT", "DELETE"], status_code=204)
def set_signal(site: TheSite, request: Request, token: str, signal: Signal) -> None:
    with (live := shown_table(site.club, token)).changing():
        live.safety.signal(signal, raised=request.method == "PUT")


@router.websocket("/live")
async def watch(socket: WebSocket, token: str) -> None:
    await socket.accept()
    changed, loop = asyncio.Event(), asyncio.get_running_loop()

    def wake() -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(changed.set)

    async def tell() -> None:
        sent = ""
        while True:
            changed.clear()
            if (html := (await run_in_threadpool(_draw, socket, token))[2]) != sent:
                await socket.send_text(sent := html)
            await changed.wait()

    async def beat() -> None:
        while True:  # on a clock of its own, so that it says nothing of hidden moves
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await socket.send_text("")

    with suppress(WebSocketDisconnect):
        try:
            live = await run_in_threadpool(shown_table, site_of(socket).club, token)
            live.watchers.add(wake)
            tasks = [asyncio.create_task(job) for job in (socket.receive(), tell(), beat())]
            try:
                for done in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
                    done.result()
            finally:
                live.watchers.discard(wake)
                for task in tasks:
                    task.cancel()
        except Refused:
            await socket.close(SHUT_OUT)
