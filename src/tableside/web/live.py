"""The WebSocket that keeps a page up to date. It only tells; the page acts through the API."""

import asyncio
import json
from contextlib import suppress
from functools import partial
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from starlette.concurrency import run_in_threadpool

from tableside.engine import Refused
from tableside.web.page import Page
from tableside.web.site import browser_sitting, site_of

router = APIRouter()

SHUT_OUT = 4403  # tells the page not to reconnect
MOST_MISSED = 300  # a page that is further behind starts afresh
HEARTBEAT_SECONDS = 15


class Feed:
    """What one page has been sent, and so what it needs next."""

    def __init__(self, socket: WebSocket, table_id: str, seat_id: str, last_line: str) -> None:
        self._open = partial(browser_sitting, socket, table_id, seat_id)
        self.sat = self._open()
        self._base_url = partial(site_of(socket).base_url, socket)  # a tunnel may change it
        self._revocations = -1
        # The page names a line and not a number: numbers would count the lines it cannot see.
        self._position = self.sat.live.store.position_of(last_line) or 0
        self._sent: dict[str, Any] = {}
        self._opening: str | None = None
        self.choices: dict[str, str] = {}

    def news(self) -> dict[str, Any]:
        live = self.sat.live
        with live.lock:
            if self._revocations != live.revocations:
                self.sat, self._revocations = self._open(), live.revocations
            page = Page(self.sat, self._base_url(), self.choices)
            if self._opening != (opening := page.choices.get("opening")):
                self._opening, self._sent["panel"] = opening, None
            now = {**page.regions(), "status": page.status()}
            news = {name: value for name, value in now.items() if self._sent.get(name) != value}
            self._sent = now
            return news | self._story(page)

    def _story(self, page: Page) -> dict[str, Any]:
        store, seat, news = self.sat.live.store, self.sat.seat, dict[str, Any]()
        fresh = []
        if self._position != store.last_position:
            fresh = store.story(seat, MOST_MISSED, after=self._position)
            self._position = store.last_position
        if fresh:
            news["story"] = page.render("story.html", story=fresh)
            news["gap"] = len(fresh) == MOST_MISSED
        if any(page.undo.is_undo(each.entry) for each in fresh):
            recent = store.story(seat, 2 * MOST_MISSED)
            news["undone"] = {each.line.id: page.is_undone(each) for each in recent}
        return news


@router.websocket("/t/{table_id}/live")
async def live(
    socket: WebSocket, table_id: str, seat: str = "", after: str = "", choices: str = ""
) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            feed = await run_in_threadpool(Feed, socket, table_id, seat, after)
            feed.choices = _choices(choices)
            await _serve(socket, feed)
        except Refused:
            await socket.close(SHUT_OUT)


async def _serve(socket: WebSocket, feed: Feed) -> None:
    # A flag, not a queue: a slow page gets the latest state once, however much it has missed.
    changed, loop = asyncio.Event(), asyncio.get_running_loop()

    def wake() -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(changed.set)

    async def listen() -> None:
        while (message := await socket.receive())["type"] == "websocket.receive":
            feed.choices = _choices(message.get("text") or "")
            changed.set()

    async def tell() -> None:
        while True:
            changed.clear()
            if news := await run_in_threadpool(feed.news):
                await socket.send_json(news)
            await changed.wait()

    async def beat() -> None:
        while True:  # on a clock of its own, so that it says nothing of hidden moves
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await socket.send_json({})

    feed.sat.live.watchers.add(wake)
    tasks = [asyncio.create_task(job()) for job in (listen, tell, beat)]
    try:
        for done in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
            done.result()
    finally:
        feed.sat.live.watchers.discard(wake)
        for task in tasks:
            task.cancel()


def _choices(text: str) -> dict[str, str]:
    """What the page says that it has open. Anything malformed opens nothing."""
    try:
        choices = json.loads(text[:4000])
        return {key: value for key, value in choices.items() if value.isprintable()}
    except (ValueError, AttributeError, RecursionError):
        return {}
