"""However a table's pages come to be drawn, they get its news."""

import asyncio
from threading import Thread
from time import monotonic

import pytest
from starlette.websockets import WebSocketDisconnect

from tableside.engine import Refused
from tableside.web import right_of_way, room
from tableside.web.feed import Feed
from tableside.web.live import SHUT_OUT
from tableside.web.right_of_way import ROAD
from tableside.web.room import Room
from tableside.web.site import Sitting


@pytest.fixture
def feed(top):
    gm = top.live.table.gm
    return Feed(lambda: Sitting(top.live, gm, [gm], ""), str, "")


async def first_news(feed):
    with Room.entered(feed) as entered:
        return await entered.news_for(feed)


def test_the_event_loop_goes_on_while_a_tables_lock_is_held(top, feed):
    async def watch():
        with top.live.lock:  # by this thread, while another runs the loop
            await asyncio.to_thread(loop.run_until_complete, asyncio.sleep(0.05))
            assert not news.done()
        return await asyncio.to_thread(loop.run_until_complete, news)

    loop = asyncio.new_event_loop()
    news = loop.create_task(first_news(feed))
    assert "board" in asyncio.run(watch())["pieces"]
    loop.close()


def test_a_large_table_is_drawn_even_if_the_road_is_never_clear(top, feed, monkeypatch):
    monkeypatch.setattr(room, "PATIENCE_SECONDS", 0.01)
    with ROAD.taken_by(top.live):
        monkeypatch.setattr(right_of_way, "_LARGE", 0)
        assert "board" in asyncio.run(first_news(feed))["pieces"]


def test_a_large_table_waits_until_the_road_is_clear(top):
    large = Thread(target=ROAD.give_way, args=[monotonic() + 600], daemon=True)
    with ROAD.taken_by(top.live):
        large.start()
        large.join(0.05)
        assert large.is_alive()
    large.join(60)
    assert not large.is_alive()


def test_a_page_that_cannot_be_drawn_is_logged_and_a_stranger_is_not(top, monkeypatch, caplog):
    def refuse(*_):
        raise Refused("There is no such character at this table.")

    def close_code(browser):
        with top.socket(browser) as socket, pytest.raises(WebSocketDisconnect) as closed:
            socket.receive_json()
        return closed.value.code

    monkeypatch.setattr(Feed, "news", refuse)
    assert (close_code(top.served.browser()), caplog.text) == (SHUT_OUT, "")
    assert close_code(top.browser()) == SHUT_OUT
    assert "no such character" in caplog.text
