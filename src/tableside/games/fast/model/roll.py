"""A roll in progress, as data."""

from typing import Literal

from pydantic import Field

from tableside.games.fast.model.catalogue import Kind
from tableside.games.fast.model.sides import Bout, Side
from tableside.games.fast.model.spots import MapSpot
from tableside.games.fast.model.stages import RollStage
from tableside.plugin import Model

RollKind = Literal["task", "attack", "power", "hazard", "blast", "scramble", "chase"]


class Casting(Model):
    """What a power is meant to do."""

    power: str
    target: str = ""
    choice: str = ""  # a cure, a potion's power, a question, or a conjured being's name
    at: int | None = None  # where a teleport ends, in a fight
    to: MapSpot | None = None  # or on a map
    being: Kind | None = None  # what is conjured, if not a thing
    level: int = 1
    stops: str = ""  # a running effect


class Roll(Model):
    id: str
    kind: RollKind
    title: str
    by: str = ""  # whose action it is
    call: str = ""  # shared by the rolls that the GM called for together
    bouts: list[Bout]
    project: str = ""
    casting: Casting | None = None
    blast: int = 0
    stage: RollStage
    notes: list[str] = Field(default_factory=list)

    @property
    def sides(self) -> list[Side]:
        return [side for bout in self.bouts for side in bout.sides]

    @property
    def unanswered(self) -> list[tuple[Bout, Side]]:
        return [(bout, side) for bout in self.bouts for side in bout.sides if not side.ready]

    @property
    def takes_momentum(self) -> bool:
        return self.kind in ("task", "power", "chase")

    @property
    def power(self) -> str:
        weapon = self.bouts[0].actor.weapon
        return self.casting.power if self.casting else weapon.power if weapon else ""
