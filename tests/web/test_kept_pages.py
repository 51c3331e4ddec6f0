"""Pages drawn from kept pieces are the pages that drawing afresh would give."""

import asyncio
from contextlib import closing

import pytest

from tableside import registry
from tableside.forecast.bots import RandomBot
from tableside.web import live as sockets
from tableside.web.drawing.pieces import Pieces
from tableside.web.feed import Feed, Moment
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


def draw(pieces, watchers):
    with closing(Moment(pieces)) as moment:
        return [watcher.hear(moment) for watcher in watchers]


@pytest.mark.parametrize("game", registry.installed())
def test_through_a_bots_game_no_seat_is_left_with_a_stale_or_anothers_piece(served, game):
    live = served.demo(game)["gm"].live
    table, pieces, bot = live.table, Pieces(), RandomBot(live.table, 2)
    seats = [*list(table.seats.values())[:3], table.add_seat("Watcher", "spectator")]
    watchers = [Watcher(live, seat) for seat in seats]
    for turn in range(45):
        bot.move()
        who = bot.random.choice(table.state.cast).id
        if turn % 9 == 0:
            live.seating.give(table.gm, who, bot.random.choice(seats[1:3]).id)
        if turn % 5 == 0:
            folds = {"open": ""} if turn % 10 else {}
            bot.random.choice(watchers).feed.choices = {"panel": f"sheet:{who}", **folds}
        draw(pieces, watchers)
        for watcher in watchers:
            watcher.check()


def test_a_change_to_one_character_redraws_no_other_players_sheet(top, monkeypatch):
    watchers, pieces = [Watcher(top.live, it) for it in top.live.table.seats.values()], Pieces()
    draw(pieces, watchers)
    top.move("award_drive", who=top.character("Wren")["id"])
    sheets, plain = [], Page._draw

    def noting(page, template, context):
        if template == "game/sheet.html":
            sheets.append(context["character"].name)
        return plain(page, template, context)

    monkeypatch.setattr(Page, "_draw", noting)
    assert all("side" in news for news in draw(pieces, watchers))
    assert sheets == ["Wren"]


def test_a_fold_is_drawn_only_once_it_is_open(top):
    watcher, pieces = Watcher(top.live, top.live.table.gm), Pieces()
    for opened, drawn in (("", False), ("another-bottom", True)):
        watcher.feed.choices = {"open": opened}
        draw(pieces, [watcher])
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
