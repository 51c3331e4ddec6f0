"""The WebSocket that keeps a page up to date, and carries passing events. Moves use the API."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from starlette.concurrency import run_in_threadpool

from tableside.engine import Refused
from tableside.service import NoAccess
from tableside.service.tables.passing import PassingEvent
from tableside.store import StoreError
from tableside.web.site import Connection, browser_connection, site_of
from tableside.web.table.feed import Feed
from tableside.web.table.passing import pass_on
from tableside.web.table.room import News, Room

router = APIRouter()
_log = logging.getLogger("tableside")

SHUT_OUT = 4403  # tells the page not to reconnect
TRY_AGAIN = 1013
SLOWEST_SECONDS = 30  # a page that takes longer to accept a message is dropped
HEARTBEAT_SECONDS = 15
MOST_EVENTS_WAITING = 100  # for a slow page; more are dropped


@router.websocket("/t/{table_id}/live")
async def live(
    socket: WebSocket, table_id: str, seat: str = "", after: str = "", choices: str = ""
) -> None:
    connect = partial(browser_connection, socket, table_id, seat)
    base_url = partial(site_of(socket).base_url, socket)
    await follow(socket, partial(Feed, connect, base_url, after), choices)


async def follow(socket: WebSocket, open_feed: Callable[[], Feed], choices: str = "") -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            feed = await run_in_threadpool(open_feed)
            feed.choices = _choices(_object(choices))
            with Room.entered(feed) as room:
                await _serve(socket, feed, room)
        except Refused as refusal:
            if not isinstance(refusal, NoAccess):
                _log.exception("A page could not be drawn.")
            await socket.close(SHUT_OUT)
        except StoreError:
            await socket.close(TRY_AGAIN)
        except TimeoutError:
            return  # a close would only queue behind what it has not read


async def _serve(socket: WebSocket, feed: Feed, room: Room) -> None:
    passing, loop = feed.conn.live.passing, asyncio.get_running_loop()
    events = asyncio.Queue[PassingEvent](MOST_EVENTS_WAITING)

    async def send(news: News) -> None:
        async with asyncio.timeout(SLOWEST_SECONDS):
            await socket.send_json(news)

    async def listen() -> None:
        while (message := await socket.receive())["type"] == "websocket.receive":
            sent = _object(message.get("text") or "")
            if isinstance(event := sent.get("passing"), dict):
                if passing.incoming.admits(feed.conn.seat.id):
                    await _pass_on(feed.conn, event)
            elif feed.choices != (choices := _choices(sent)):
                feed.choices = choices
                room.changed(feed)

    def hear(event: PassingEvent) -> None:
        """Any thread may call it."""
        if event.reaches(feed.conn.seat):
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(queue, event)

    def queue(event: PassingEvent) -> None:
        with suppress(asyncio.QueueFull):
            events.put_nowait(event)

    async def relay() -> None:
        while True:
            event = await events.get()
            await send({"passing": {**event.details, "kind": event.kind, "seat": event.seat}})

    async def tell() -> None:
        while True:
            if news := await room.news_for(feed):
                await send(news)
            del news  # it could be a while until the next

    async def beat() -> None:
        while True:  # on a clock of its own, so that it says nothing of hidden moves
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await send({})

    passing.listeners.add(hear)
    tasks = [asyncio.create_task(job()) for job in (listen, tell, relay, beat)]
    try:
        for done in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
            done.result()
    finally:
        passing.listeners.discard(hear)
        for task in tasks:
            task.cancel()


async def _pass_on(conn: Connection, event: dict[str, Any]) -> None:
    """A thread costs more than the work does, so one is used only if the work could wait."""
    with conn.live.lock.if_free() as held:
        if held:
            return pass_on(conn, event)
    return await run_in_threadpool(pass_on, conn, event)


def _object(text: str) -> dict[str, Any]:
    """Anything malformed says nothing."""
    try:
        sent = json.loads(text[:4000])
    except (ValueError, RecursionError):
        return {}
    return sent if isinstance(sent, dict) else {}


def _choices(sent: dict[str, Any]) -> dict[str, str]:
    """What the page says that it has open."""
    return {key: it for key, it in sent.items() if isinstance(it, str) and it.isprintable()}
