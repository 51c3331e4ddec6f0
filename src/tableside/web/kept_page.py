"""A page that draws again only what a change has touched."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, cast

from markupsafe import Markup

from tableside.engine import Move, Offers, Seat
from tableside.engine.offers import Payload
from tableside.engine.state import S
from tableside.files.format import Holder
from tableside.service.drafts import Drafts
from tableside.service.pictures import Picture
from tableside.web.drawing.pieces import Drawing, Piece, Pieces
from tableside.web.drawing.tracing import Tracer
from tableside.web.page import Page


class _TracedOffers(Offers[S]):
    """Candidates are listed once, but every piece that uses them depends on what that read."""

    drawing: Drawing
    listings: dict[str, Piece]

    def _candidates_of(self, kind: type[Move[S]]) -> list[Move[S]]:
        if kind.slug not in self.listings:
            listing = super()._candidates_of
            self.listings[kind.slug] = self.drawing.traced(lambda: listing(kind))[1]
        self.drawing.uses(self.listings[kind.slug])
        return self._candidates[kind.slug]

    def _about(self, kind: type[Move[S]], subject: Payload) -> list[Move[S]]:
        self._candidates_of(kind)
        return super()._about(kind, subject)


class _TracedSeat:
    """Asking whether a seat plays someone tells less than reading whom it plays."""

    def __init__(self, seat: Seat, drawing: Drawing) -> None:
        self._seat, self._asks = seat, drawing.asks

    def __getattr__(self, name: str) -> Any:
        self._asks(("seat", name))
        return getattr(self._seat, name)

    @property
    def is_gm(self) -> bool:
        self._asks(("seat", "is_gm"))
        return self._seat.is_gm

    def plays(self, who: str) -> bool:
        self._asks(("plays", who))
        return self._seat.plays(who)

    def speaks_for(self, who: str) -> bool:
        self._asks(("speaks_for", who))
        return self._seat.speaks_for(who)


class _TracedChoices(Mapping[str, str]):
    def __init__(self, choices: Mapping[str, str], drawing: Drawing) -> None:
        self._choices, self._drawing = choices, drawing

    def __getitem__(self, name: str) -> str:
        self._drawing.asks(("choice", name))
        return self._choices[name]

    def __iter__(self) -> Iterator[str]:
        self._drawing.reads_untraced()
        return iter(self._choices)

    def __len__(self) -> int:
        return sum(1 for _ in self)


# What a piece may learn from outside the state, each answered by the plain page.
_ANSWERS: dict[str, Callable[..., Hashable]] = {
    "seat": lambda page, name: repr(getattr(page.seat, name)),
    "plays": lambda page, who: page.seat.plays(who),
    "speaks_for": lambda page, who: page.seat.speaks_for(who),
    "is_mine": Page.is_mine,
    "picture": lambda page, holder, on: repr(page.picture(holder, on)),
    "showing": lambda page: repr(page.showing),
    "is_open": Page.is_open,
    "choice": lambda page, name: page.choices.get(name),
    "seats": lambda page: hash(repr([vars(seat) for seat in page.seats])),
    "held": lambda page: tuple(seat.id for seat in page.held),
    "awaited": lambda page: frozenset(page.awaited),
    "names": lambda page: hash(page.names),
    "due": Page.due,
    "drafts": lambda page: hash(repr(page.drafts.of(page.seat))),
}


class KeptPage(Page):
    """Whatever it does not know how to trace, it treats as always changed."""

    def __init__(self, plain: Page, pieces: Pieces, tracer: Tracer) -> None:
        self._plain, self.game, self.api = plain, plain.game, plain.api
        others = (seat.id for seat in plain.seats if seat is not plain.seat)
        self._drawing = drawing = Drawing(
            pieces,
            tracer,
            pieces.census.of(plain.view),
            [plain.seat.id, *others],
            lambda question: _ANSWERS[question[0]](plain, *question[1:]),
        )
        self.view = tracer.view(plain.view)
        self.seat = cast(Seat, _TracedSeat(plain.seat, drawing))
        self.choices = _TracedChoices(plain.choices, drawing)
        self.offers = offers = _TracedOffers(self.game, self.view, self.seat)
        offers.drawing, offers.listings = drawing, {}
        self._played: tuple[list[Any], Piece] | None = None

    def __getattr__(self, name: str) -> Any:
        self._drawing.reads_untraced()
        return getattr(self._plain, name)

    def _asked(self, *question: Any) -> Page:
        self._drawing.asks(question)
        return self._plain

    @property
    def seats(self) -> list[Seat]:
        return self._asked("seats").seats

    @property
    def held(self) -> list[Seat]:
        self._asked("seats")
        return self._asked("held").held

    @property
    def drafts(self) -> Drafts:
        return self._asked("drafts").drafts

    def due(self, window: str) -> float | None:
        return self._asked("due", window).due(window)

    @property
    def awaited(self) -> set[str]:
        return self._asked("awaited").awaited

    @property
    def names(self) -> tuple[str, ...]:
        return self._asked("names").names

    @property
    def characters(self) -> list[Any]:
        self._played = self._played or self._drawing.traced(self._find_characters)
        self._drawing.uses(self._played[1])
        return self._played[0]

    def is_mine(self, who: str) -> bool:
        return self._asked("is_mine", who).is_mine(who)

    def picture(self, holder: Holder, on: str) -> Picture | None:
        return self._asked("picture", holder, on).picture(holder, on)

    @property
    def showing(self) -> Picture | None:
        return self._asked("showing").showing

    def is_open(self, fold: str) -> bool:
        return self._asked("is_open", fold).is_open(fold)

    def piece(self, label: str, given: Iterable[Any], draw: Callable[[], str]) -> Markup:
        own = (self, self.view, self.seat, self.offers, self.game)
        given = [None if any(it is each for each in own) else it for it in given]
        return Markup(self._drawing.piece(label, given, draw).html.decode())

    def pieces(self, regions: Iterable[str]) -> dict[str, Piece]:
        """Whoever keeps these keeps them, and their parts, for the next drawing."""
        return {name: self._drawing.piece(name, (), partial(self.region, name)) for name in regions}
