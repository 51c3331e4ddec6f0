"""What an open page has been sent of its map, and so what it needs next."""

from collections.abc import Mapping
from typing import Any

from tableside.service import LiveTable
from tableside.service.maps import description
from tableside.service.maps.sight import Sight
from tableside.web.api.maps import as_onlooker
from tableside.web.table.page import Page


class MapFeed:
    """Names, faces and statuses are not sent: the page takes them from the stage."""

    def __init__(self) -> None:
        self._showing: object = None
        self._stamp = ""
        self._people: object = None
        self._sent: dict[str, Mapping[str, Any]] = {}

    def news(self, live: LiveTable, page: Page) -> dict[str, Any]:
        """A change that this seat cannot see sends it nothing."""
        if not (scene := page.map_scene):
            was, self._showing = self._showing, None
            return {"map": {"fresh": True}} if was else {}
        sight = Sight(live.maps[scene.id], page.seat, page.view, live.table)
        if page.choices.get("map-as") == "players":
            sight = as_onlooker(live, sight)
        head, news = sight.map.head, dict[str, Any]()
        if self._showing != (showing := (head.id, sight.seat.role)):
            self._showing, self._stamp, self._sent, news = showing, "", {}, {"fresh": True}
        people = sight.cast, sight.ruled, [*filter(sight.controls, sight.cast)]
        now: dict[str, Mapping[str, Any]] = {}
        if self._stamp != head.stamp:
            now |= {name: describe(sight) for name, describe in description.LASTING.items()}
        if self._stamp != head.stamp or self._people != people:
            now["tokens"] = description.tokens(sight)
            now["unplaced"] = {who: {"mine": sight.controls(who)} for who in sight.waiting}
        self._stamp, self._people = head.stamp, people
        for name, things in now.items():
            if changes := _changes(self._sent.get(name, {}), things):
                news[name] = changes
        self._sent |= now
        return {"map": news} if news else {}


def _changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """None takes one away."""
    if old is new:
        return {}
    gone = dict.fromkeys(key for key in old if key not in new)
    return gone | {key: it for key, it in new.items() if old.get(key) != it}
