"""Every installed game's templates, drawn at the moments that a seeded bot reaches."""

import html
import json
import re
from collections import Counter

import pytest

from tableside import registry
from tableside.engine import Text
from tableside.forecast.bots import RandomBot
from tableside.service import TableRegistry
from tableside.store import Database
from tableside.web.site import Connection
from tableside.web.table.page import Page
from tests.support.casts import seat_cast

MARKUP = '<i x="1">'

pytestmark = pytest.mark.slow


@pytest.fixture(
    params=[(key, how) for key in registry.installed() for how in ("new", "demo")], ids=str
)
def live(request, tmp_path):
    key, how = request.param
    database = Database(tmp_path / "tableside.db")
    live, _ = TableRegistry(database).start_table(key, "A table")
    live.table.reseed(1)
    if how == "demo":
        seat_cast(live.table)
    else:
        live.table.add_seat("Ada")
        live.table.add_seat("Bo")
    live.table.add_seat("Watcher", "spectator")
    yield live
    database.close()


def whole_page(live, seat, named=()):
    """The regions, and every sheet that a tap on a name would open."""
    page = Page(Connection(live, seat, [seat], ""), "http://localhost")
    regions = "".join([*page.regions().values(), page.render("story.html", story=live.story(seat))])
    sheets = [page.render("panels/sheet.html", subject=who) for who in page.view.characters]
    cast = [*page.view.characters]
    faces = [who for who in cast if who in cast[-3:] or who in named]
    sheets += [page.render("panels/face.html", subject=who) for who in faces]
    sheets += [page.render("panels/prep.html", subject=scene) for scene in page.view.scenes]
    for panel in ("house-rules", "scenes", "foes"):
        sheets.append(page.render(f"panels/{panel}.html", subject=""))
    return page, regions, "".join(sheets)


def moves_in(text):
    found = re.findall(r'data-(?:move|form|offer|adds)="([^"]+)"', text)
    return {json.loads(html.unescape(each))["move"] for each in found}


def closes_own_wait(page, payload):
    """The GM has no button to go on without themselves."""
    found = (it for it in page.view.windows() if it.id == payload.get("window"))
    awaited = [who for window in found for who in window.waiting(page.view)]
    return payload["move"] == "close" and all(map(page.is_mine, awaited))


def test_every_offered_move_is_on_the_page_and_users_text_stays_text(live):
    table, bot = live.table, RandomBot(live.table, 1)
    offered, reachable = set(), set()
    for turn in range(160):
        seat, payload = bot.choose()
        asks = table.offers(seat).accept(payload).offer.asks
        payload |= {ask.name: f"{MARKUP}{turn}" for ask in asks if isinstance(ask, Text)}
        page = Page(Connection(live, seat, [seat], ""), "http://localhost")
        form = page.form(page.offers.preview(payload).offer, payload)
        assert MARKUP not in page.render("form.html", form=form)
        if payload["move"] not in reachable or turn % 20 == 0:
            if not closes_own_wait(page, payload):
                offered.add(payload["move"])
            for each in table.seats.values() if turn % 40 == 0 else [seat]:
                page, regions, sheets = whole_page(live, each, [*payload.values()])
                assert MARKUP not in regions + sheets
                assert " style=" not in regions + sheets  # the content security policy bars it
                assert not re.search('<section[^>]*role="group"', regions)  # axe: a landmark
                ids = Counter(re.findall(r' id="([^"]+)"', regions))
                assert [name for name, count in ids.items() if count > 1] == []
                assert set(re.findall(r"panel=rules:([\w-]+)", regions + sheets)) <= set(
                    table.game.reference
                )
                reachable |= moves_in(regions + sheets)
        bot.play(seat, payload)
    assert offered - reachable == set()


def test_a_player_can_be_given_anyone_as_their_only_character(live):
    table, bot = live.table, RandomBot(live.table, 2)
    for _ in range(40):
        bot.move()
    guest = table.add_seat("Guest")
    for each in table.state.cast:
        live.seating.give(table.gm, each.id, guest.id)
        assert f'id="own-{each.id}"' in whole_page(live, guest)[1]
        live.seating.give(table.gm, each.id, "")
