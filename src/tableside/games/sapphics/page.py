"""What the templates work out from a view. They know this module as `show`."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import cos, hypot, pi, sin
from typing import NamedTuple

from tableside.engine import Offer, Offers
from tableside.games.sapphics.catalogue import CATALOGUE
from tableside.games.sapphics.characters import (
    LENGTHS,
    NEGATIVE,
    POSITIVE,
    TRACK_OF,
    Person,
    Relationship,
    Scenery,
)
from tableside.games.sapphics.narration import side_name, title, verdict
from tableside.games.sapphics.pools import odds, pool
from tableside.games.sapphics.roll import Roll, Side
from tableside.games.sapphics.state import State

__all__ = [
    "CATALOGUE",
    "LENGTHS",
    "NEGATIVE",
    "POSITIVE",
    "TRACK_OF",
    "odds",
    "pool",
    "side_name",
    "title",
    "verdict",
]

MOST_ON_MAP = 12
WIDTH, HEIGHT, RADIUS = 400, 330, 39

Boost = tuple[Offer, Mapping[str, Fraction]]


def viewpoint(roll: Roll, mine: Callable[[list[str]], list[str]]) -> Side:
    """The side whose odds a seat is shown: its own, or else the Initiator's."""
    own = mine([side.who for side in roll.acting_sides])
    return roll.side(own[0]) if own else roll.initiator


def boosts(offers: Offers[State], roll: str, who: str) -> list[Boost]:
    """Every raise and invocation, best for the Effect first, with one invocation near the top."""
    found = offers.all("raise", roll=roll, who=who) + offers.all("invoke", roll=roll, who=who)
    ranked = [(offer, offers.odds(offer.payload)) for offer in found]
    ranked.sort(key=lambda boost: (boost[1]["Effect"], boost[1]["Effort"]), reverse=True)
    first = next((at for at, (offer, _) in enumerate(ranked) if offer.move == "invoke"), 0)
    if first > 2:
        ranked.insert(2, ranked.pop(first))
    return ranked


class Node(NamedTuple):
    character: Person | Scenery
    x: int
    y: int


class Arrow(NamedTuple):
    ends: tuple[int, int, int, int]
    die: int
    role: str  # "out" of the one in focus, "in" to them, or "other"


class Pair(NamedTuple):
    other: Person | Scenery
    mine: Relationship | None
    theirs: Relationship | None


class Map(NamedTuple):
    focus: Person | Scenery
    nodes: list[Node]
    arrows: list[Arrow]
    pairs: list[Pair]


def relationship_map(view: State, focus: str) -> Map | None:
    """Everyone on a ring. Only the one in focus has their statements spelt out, beside it."""
    linked = {who for each in view.people for who in each.relationships}
    cast = [each for each in view.cast if isinstance(each, Person) or each.id in linked]
    if not linked or len(cast) < 2:
        return None
    centre = next((each for each in cast if each.id == focus), cast[0])

    def link(holder: Person | Scenery, toward: Person | Scenery) -> Relationship | None:
        return holder.relationships.get(toward.id) if isinstance(holder, Person) else None

    pairs = [
        Pair(each, link(centre, each), link(each, centre)) for each in cast if each is not centre
    ]
    pairs.sort(key=lambda pair: [-(it.die if it else 0) for it in (pair.mine, pair.theirs)])
    shown = {centre.id, *(pair.other.id for pair in pairs[: MOST_ON_MAP - 1])}
    nodes = _ring([each for each in cast if each.id in shown])
    arrows = [
        _arrow(
            a, b, found.die, {a.character.id: "out", b.character.id: "in"}.get(centre.id, "other")
        )
        for a in nodes
        for b in nodes
        if (found := link(a.character, b.character))
    ]
    arrows.sort(key=lambda arrow: arrow.role != "other")
    return Map(centre, nodes, arrows, [pair for pair in pairs if pair.mine or pair.theirs])


def _ring(cast: list[Person | Scenery]) -> list[Node]:
    across, down = WIDTH / 2 - RADIUS - 3, HEIGHT / 2 - RADIUS - 3
    angles = (2 * pi * (place - 0.5) / len(cast) for place in range(len(cast)))
    return [
        Node(each, round(WIDTH / 2 + across * sin(angle)), round(HEIGHT / 2 - down * cos(angle)))
        for each, angle in zip(cast, angles, strict=True)
    ]


def _arrow(start: Node, end: Node, die: int, role: str) -> Arrow:
    """From rim to rim, set a little to one side so that the answering arrow has room."""
    length = hypot(end.x - start.x, end.y - start.y)
    dx, dy = (end.x - start.x) / length, (end.y - start.y) / length
    aside_x, aside_y, head = -dy * 7, dx * 7, RADIUS + (0 if role == "other" else 10)
    x1, y1 = start.x + dx * RADIUS + aside_x, start.y + dy * RADIUS + aside_y
    x2, y2 = end.x - dx * head + aside_x, end.y - dy * head + aside_y
    return Arrow((round(x1), round(y1), round(x2), round(y2)), die, role)
