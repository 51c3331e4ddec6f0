"""What each open page has been sent, and so what it needs next."""

from collections.abc import Callable, Hashable
from typing import Any

from tableside.web.page import ALL_REGIONS, Page
from tableside.web.site import Sitting

MOST_MISSED = 300  # a page that is further behind starts afresh
_OF_THE_GAME = ("side", "rolls", "board")  # these are nearly all of the cost
# Records that no game's region shows. Any other write but chat has those regions drawn again.
_UNSHOWN = ("note", "description", "signal", "boundary", "star", "recap", "webhook")

# What has been drawn for one page and will do for others, while the table's lock is held.
Moment = dict[Hashable, str]


class Feed:
    def __init__(
        self, sit: Callable[[], Sitting], base_url: Callable[[], str], last_line: str
    ) -> None:
        self._sit, self._base_url = sit, base_url  # a tunnel may change the address
        self.sat = sit()
        self._revocations = -1
        # The page names a line and not a number: numbers would count the lines it cannot see.
        self._position = self.sat.live.store.position_of(last_line) or 0
        self._sent: dict[str, int] = {}  # hashes
        self.choices: dict[str, str] = {}

    def news(self, moment: Moment) -> dict[str, Any]:
        """Call it within the table's lock."""
        if self._revocations != (revocations := self.sat.live.revocations):
            self.sat, self._revocations = self._sit(), revocations
        page, news = Page(self.sat, self._base_url(), self.choices), dict[str, Any]()
        if self._is_new("opening", hash(page.choices.get("opening"))):
            self._sent.pop("panel", None)
        picked = tuple(it for it in page.choices.items() if it[0] not in ("panel", "opening"))
        writes = self.sat.live.store.writes
        changes = writes.total() - sum(writes[kind] for kind in _UNSHOWN)
        game_changed = self._is_new("game", hash((revocations, changes, picked)))
        drawn: dict[str, str] = {n: page.region(n) for n in ALL_REGIONS if n not in _OF_THE_GAME}
        for name in _OF_THE_GAME if game_changed else ():
            if (key := (name, self._audience(), picked)) not in moment:
                moment[key] = page.region(name)
            drawn[name] = moment[key]
        news |= {name: html for name, html in drawn.items() if self._is_new(name, hash(html))}
        if self._is_new("status", hash(repr(status := page.status()))):
            news["status"] = status
        return news | self._story(page, moment)

    def _audience(self) -> Hashable:
        """Spectators are all shown the same game, as are two tabs of one seat."""
        seat, held = self.sat.seat, self.sat.held
        alike = seat.role == "spectator" and len(held) == 1
        return alike or (seat.id, *(each.id for each in held))

    def _is_new(self, name: str, mark: int) -> bool:
        was, self._sent[name] = self._sent.get(name), mark
        return was != mark

    def _story(self, page: Page, moment: Moment) -> dict[str, Any]:
        store, seat, news = self.sat.live.store, self.sat.seat, dict[str, Any]()
        fresh = store.story(seat, MOST_MISSED, after=self._position)
        self._position = store.last_position
        if fresh:
            private = any(each.line.audience for each in fresh)
            key = seat.id if private else seat.role, page.names, *(it.position for it in fresh)
            if key not in moment:
                moment[key] = page.render("story.html", story=fresh)
            news["story"], news["gap"] = moment[key], len(fresh) == MOST_MISSED
        if any(page.undo.is_undo(each.entry) for each in fresh):
            recent = store.story(seat, 2 * MOST_MISSED)
            news["undone"] = {each.line.id: page.is_undone(each) for each in recent}
        return news
