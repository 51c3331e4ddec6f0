"""What each open page has been sent, and so what it needs next."""

from collections.abc import Callable, Hashable
from typing import Any

from tableside.web.drawing.pieces import Piece, Pieces
from tableside.web.drawing.tracing import Tracer
from tableside.web.kept_page import KeptPage
from tableside.web.page import ALL_REGIONS, Page
from tableside.web.site import Sitting

MOST_MISSED = 300  # a page that is further behind starts afresh
# The rolls change with almost every move, and the rest are tiny: tracing would only slow them.
KEPT_REGIONS = ("side", "board", "panel")


class Moment:
    """What the pages of one table share while its lock is held."""

    def __init__(self, pieces: Pieces) -> None:
        self.pieces, self.tracer = pieces, Tracer()
        self.stories: dict[Hashable, str] = {}

    def close(self) -> None:
        self.tracer.close()
        self.pieces.census.close()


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
        self._kept: dict[str, Piece] = {}
        self._opening: str | None = None
        self.choices: dict[str, str] = {}

    def news(self, moment: Moment) -> dict[str, Any]:
        """Call it within the table's lock."""
        if self._revocations != (revocations := self.sat.live.revocations):
            self.sat, self._revocations = self._sit(), revocations
        page = Page(self.sat, self._base_url(), self.choices)
        if self._opening != (opening := page.choices.get("opening")):
            self._opening = opening
            self._sent.pop("panel", None)
        self._kept = KeptPage(page, moment.pieces, moment.tracer).pieces(KEPT_REGIONS)
        news: dict[str, Any] = {}
        for name in ALL_REGIONS:
            html = self._kept[name].html if name in KEPT_REGIONS else page.region(name)
            if self._is_new(name, hash(html)):
                news[name] = html.decode() if isinstance(html, bytes) else html
        if self._is_new("status", hash(repr(status := page.status()))):
            news["status"] = status
        return news | self._story(page, moment)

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
            if key not in moment.stories:
                moment.stories[key] = page.render("story.html", story=fresh)
            news["story"], news["gap"] = moment.stories[key], len(fresh) == MOST_MISSED
        if any(page.undo.is_undo(each.entry) for each in fresh):
            recent = store.story(seat, 2 * MOST_MISSED)
            news["undone"] = {each.line.id: page.is_undone(each) for each in recent}
        return news
