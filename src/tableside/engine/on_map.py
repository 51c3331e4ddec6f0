"""What a game says about maps. By default a map is only a picture of where people are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple

from tableside.engine.ground import Spot
from tableside.engine.offers import Offers, Payload
from tableside.engine.play import Play
from tableside.engine.seats import Seat
from tableside.engine.state import S


class Band(NamedTuple):
    """A name for every distance up to this one."""

    far: float
    name: str


class Shape(NamedTuple):
    """A `range` is a ring around `start`, a `blast` is a disc, and a `line` runs to `end`."""

    kind: Literal["range", "blast", "line"]
    start: Spot
    size: float = 0  # the radius, or a line's width
    end: Spot | None = None
    label: str = ""


@dataclass
class Sketch:
    """What is drawn over the map while someone drags a token or fills in a move."""

    text: str = ""
    allowed: bool = True
    notes: Mapping[str, str] = field(default_factory=dict)  # a few words on others' tokens
    shapes: Sequence[Shape] = ()


class OnMap(Generic[S]):
    """Every method that takes a `view` is given one seat's. `ground` is the id of a map."""

    unit = ""  # with none, the ruler counts cells
    cell = 1.0  # units across a cell, until the GM says otherwise
    bands: Sequence[Band] = ()

    def controls(self, view: S, seat: Seat, who: str) -> bool:
        """Whether a seat may move a character's token."""
        return seat.speaks_for(who)

    def places(self, view: S, ground: str) -> Mapping[str, Spot]:
        """Those whose places are the rules' business, as in a fight."""
        return {}

    def follow(self, play: Play[S], uncovered: Sequence[str]) -> None:
        """Bring those places into line with `play.grounds`, after any change to either.

        `uncovered` have just come on stage, because the fog over them has gone.
        """

    def drop(self, view: S, offers: Offers[S], spots: Mapping[str, Spot]) -> Payload:
        """The move that is made by letting go of some of those."""
        raise NotImplementedError

    def drag(self, view: S, offers: Offers[S], who: str, spot: Spot) -> Sketch:
        """What it would cost and bring to let go of one here."""
        return Sketch()

    def aim(self, view: S, offers: Offers[S], payload: Payload) -> Sketch:
        """What to draw while the form of this move is open."""
        return Sketch()
