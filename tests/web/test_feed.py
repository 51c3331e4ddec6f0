"""Pages kept up by news are the pages that drawing afresh would give."""

import asyncio

import pytest

from tableside import registry
from tableside.forecast.bots import RandomBot
from tableside.web import live as sockets
from tableside.web.feed import Feed
from tableside.web.page import Page
from tableside.web.room import Room
from tableside.web.site import Sitting


class Watcher:
    """A page, as its news has left it."""

    def __init__(self, live, seat):
        self.sat, self.regions = Sitting(live, seat, [seat], ""), {}
        self.feed = Feed(lambda: self.sat, str, "")

    def hear(self, moment):
        self.regions |= (news := self.feed.news(moment))
        return news

    def check(self):
        for name, html in Page(self.sat, "", self.feed.choices).regions().items():
            assert self.regions[name] == html, name


def draw(watchers):
    moment = {}
    return [watcher.hear(moment) for watcher in watchers]


@pytest.mark.parametrize("game", registry.installed())
def test_through_a_bots_game_no_seat_is_left_with_a_stale_region_or_anothers(served, game):
    live = served.demo(game)["gm"].live
    table, bot = live.table, RandomBot(live.table, 2)
    seats = [*list(table.seats.values())[:3], *(table.add_seat(n, "spectator") for n in "AB")]
    watchers = [Watcher(live, seat) for seat in seats]
    for turn in range(12):
        if turn % 3:
            bot.move()
        who = bot.random.choice(table.state.cast).id
        if turn % 6 == 0:
            live.seating.give(table.gm, who, bot.random.choice(seats[1:3]).id)
        if turn % 5 == 0:
            folds = {"open": ""} if turn % 10 else {}
            bot.random.choice(watchers).feed.choices = {"panel": f"sheet:{who}", **folds}
        draw(watchers)
        for watcher in watchers:
            watcher.check()


def test_chat_and_notes_draw_none_of_the_game_and_spectators_share_one_drawing(top, monkeypatch):
    watching = [top.invite(name, "spectator") for name in ("Ada", "Bo")]
    watchers = [Watcher(top.live, top.live.table.seats[each.id]) for each in watching]
    drawn, region = [], Page.region
    monkeypatch.setattr(Page, "region", lambda page, name: drawn.append(name) or region(page, name))
    draw(watchers)
    top.do("POST", "/chat", text="Hello")
    top.do("POST", "/notes", audience="shared", title="Clues")
    assert all("Hello" in news["story"] for news in draw(watchers))
    assert drawn.count("board") == 1


def test_a_fold_is_drawn_only_once_it_is_open(top):
    watcher = Watcher(top.live, top.live.table.gm)
    for opened, drawn in (("", False), ("another-bottom", True)):
        watcher.feed.choices = {"open": opened}
        draw([watcher])
        assert ("take_ready_made" in watcher.regions["side"]) == drawn


def test_a_page_that_stops_reading_is_dropped_with_nothing_queued(top, monkeypatch):
    monkeypatch.setattr(sockets, "SLOWEST_SECONDS", 0.05)
    offered = []

    class Stuck:
        async def receive(self):
            await asyncio.Event().wait()

        async def send_json(self, news):
            offered.append(news)
            for number in range(5):
                top.move("add_place", name=f"Place {number}")
            await asyncio.Event().wait()

    async def serve(feed):
        with Room.entered(feed) as room:
            await sockets._serve(Stuck(), feed, room)

    with pytest.raises(TimeoutError):
        asyncio.run(serve(Watcher(top.live, top.live.table.gm).feed))
    assert (len(offered), top.live.watchers) == (1, set())
