"""What the templates work out from a view. They know this module as `show`."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import atan, cos, degrees, hypot, pi, sin
from typing import NamedTuple

from tableside.engine import Offer, Offers, Scene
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
HEIGHT, RADIUS, LETTER = 330, 39, 7.5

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


def present(view: State, scene: Scene) -> list[Person | Scenery]:
    kinds = ("bottom", "doll", "extra", "obstacle")
    return sorted(map(view.character, scene.present), key=lambda each: kinds.index(each.kind))


class Node(NamedTuple):
    character: Person | Scenery
    x: int
    y: int


class Arrow(NamedTuple):
    ends: tuple[int, int, int, int]
    die: int
    role: str  # "out" of the one in focus, "in" to them, or "other"
    label: str  # as much of the die and statement as fits
    label_at: tuple[int, int, int]  # x, y, and the angle that keeps it upright


class Pair(NamedTuple):
    other: Person | Scenery
    mine: Relationship | None
    theirs: Relationship | None


class Map(NamedTuple):
    focus: Person | Scenery
    nodes: list[Node]
    arrows: list[Arrow]
    pairs: list[Pair]


def relationship_map(view: State, focus: str, width: int) -> Map | None:
    """Everyone on a ring. Only the arrows of the one in focus are labelled."""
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
    nodes = _ring([each for each in cast if each.id in shown], width)
    arrows = [
        _arrow(a, b, found, {a.character.id: "out", b.character.id: "in"}.get(centre.id, "other"))
        for a in nodes
        for b in nodes
        if (found := link(a.character, b.character))
    ]
    arrows.sort(key=lambda arrow: arrow.role != "other")
    return Map(centre, nodes, arrows, [pair for pair in pairs if pair.mine or pair.theirs])


def _ring(cast: list[Person | Scenery], width: int) -> list[Node]:
    across, down = width / 2 - RADIUS - 3, HEIGHT / 2 - RADIUS - 3
    angles = (2 * pi * (place - 0.5) / len(cast) for place in range(len(cast)))
    return [
        Node(each, round(width / 2 + across * sin(angle)), round(HEIGHT / 2 - down * cos(angle)))
        for each, angle in zip(cast, angles, strict=True)
    ]


def _arrow(start: Node, end: Node, link: Relationship, role: str) -> Arrow:
    """From rim to rim, set a little to one side so that the answering arrow has room."""
    length = hypot(end.x - start.x, end.y - start.y)
    dx, dy = (end.x - start.x) / length, (end.y - start.y) / length

    def along(distance: float, aside: float) -> tuple[int, int]:
        return round(start.x + dx * distance - dy * aside), round(
            start.y + dy * distance + dx * aside
        )

    room, label = int((length - 2 * RADIUS - 24) / LETTER) - 6, f"d{link.die}"
    if link.statement and room > 5:
        cut = len(link.statement) > room
        label += f" “{link.statement[: room - 1].rstrip() + '…' if cut else link.statement}”"
    ends = *along(RADIUS, 6), *along(length - RADIUS - (0 if role == "other" else 10), 6)
    angle = round(degrees(atan(dy / dx))) if dx else 90
    return Arrow(ends, link.die, role, label, (*along(length / 2, 20), angle))
