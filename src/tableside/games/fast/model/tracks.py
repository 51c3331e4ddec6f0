"""What the table keeps count of: a fight, a chase, extended tasks."""

from typing import Self

from pydantic import Field

from tableside.games.fast.model.figures import Figure
from tableside.games.fast.model.measures import ASTRONOMICAL, BANDS, ROUND
from tableside.games.fast.model.sides import Bout
from tableside.games.fast.model.spots import MapSpot, metres
from tableside.games.fast.model.stages import Pushing
from tableside.plugin import Model, Name, Spot

SHIPS_APART = ASTRONOMICAL.index("Short")  # within reach of any beam in the book


class FightMap(Model):
    """The map that a fight is on, as it was last measured."""

    id: str
    scale: float = Field(gt=0)
    size: MapSpot
    cell: float = Field(gt=0)


class Unseen(Model):
    """A foe whom fog hides."""

    spot: MapSpot
    initiative: list[int] | None = None


class Fight(Model):
    """Everyone stands somewhere along one line, or on a map, which gives every range."""

    at: dict[str, int | float] = Field(default_factory=dict)  # metres; whole ones on the line
    across: dict[str, float] = Field(default_factory=dict)  # metres down the map
    map: FightMap | None = None
    unseen: dict[str, Unseen] = Field(default_factory=dict)  # the GM's alone
    initiative: dict[str, list[int]] = Field(default_factory=dict)  # a total, then roll-offs
    turn: str = ""
    moved: int = 0  # dice set aside this turn
    last_attacks: dict[str, tuple[str, str]] = Field(default_factory=dict)  # weapon and target
    most_rolled: dict[str, int] = Field(default_factory=dict)  # dice, thrown for all to see
    round: int = 1
    round_length: int = ROUND
    last_round: int | None = None  # in a chase
    ship_range: int = Field(default=SHIPS_APART, ge=0, lt=len(ASTRONOMICAL))

    @property
    def order(self) -> list[str]:
        return sorted(self.initiative, key=self.initiative.__getitem__, reverse=True)

    def has_acted(self, who: str) -> bool:
        """Whether this round's turn has come for them already."""
        order = self.order
        return self.turn in order and who in order[: order.index(self.turn) + 1]

    def public(self) -> Self:
        return self.model_copy(update={"unseen": {}}) if self.unseen else self

    def spot(self, who: str) -> Spot:
        return self.at[who], self.across.get(who, 0)

    def gap(self, who: str, other: str) -> int:
        if not self.map:
            return int(abs(self.at[who] - self.at[other]))
        return metres(self.spot(who), self.spot(other))

    def inside(self, spot: Spot) -> Spot:
        """Nobody goes past a map's edge."""
        if not self.map:
            return round(spot[0]), 0
        x, y = (
            round(min(max(it, 0), most), 3) for it, most in zip(spot, self.map.size, strict=True)
        )
        return x, y

    def put(self, who: str, spot: Spot) -> None:
        self.at[who], across = self.inside(spot)
        if self.map:
            self.across[who] = across

    def place(self, figure: Figure, spot: Spot) -> None:
        """A vehicle carries those who have not stepped away from it."""
        riders = [who for who in figure.aboard if who in self.at and not self.gap(who, figure.id)]
        for who in (figure.id, *riders):
            self.put(who, spot)

    def remove(self, who: str) -> None:
        for each in (self.at, self.across, self.initiative, self.most_rolled):
            each.pop(who, None)
        attacks = self.last_attacks.items()
        self.last_attacks = {by: it for by, it in attacks if who not in (by, it[1])}

    def note_rolled(self, who: str, dice: int) -> None:
        if who in self.at and dice > self.most_rolled.get(who, 0):
            self.most_rolled[who] = dice

    def where(self, who: str) -> str:
        """For the end of a sentence. On a map, everyone can see."""
        return "" if self.map else f", to {self.at[who]:,} m"


class Chase(Model):
    id: str
    pursuer: str
    pursued: str
    medium: str
    starships: bool = False
    band: int
    escape: int
    haven: int = 0  # the round after which the pursued is safe
    conditions: int = 0  # dice lost by both
    familiar: list[str] = Field(default_factory=list)
    round: int = 1
    fought: bool = False
    rammed: bool = False
    pushing: Pushing | None = None
    efforts: dict[str, Bout] = Field(default_factory=dict)  # secret until both have chosen

    @property
    def sides(self) -> tuple[str, str]:
        return self.pursuer, self.pursued

    @property
    def bands(self) -> tuple[str, ...]:
        return ASTRONOMICAL if self.starships else BANDS

    @property
    def is_caught(self) -> bool:
        """A catch may be the end, so the next round is not announced until somebody begins it."""
        return self.round > 1 and not (self.band or (self.pushing and self.pushing.chosen))

    @property
    def is_caught_at_haven(self) -> bool:
        """The last round ended at Touching. No rounds are left, but it may still be a catch."""
        return 0 < self.haven < self.round and not self.band

    def public(self) -> Self:
        return self.showing(
            *("id", "pursuer", "pursued", "medium", "starships", "band", "escape", "haven"),
            *("conditions", "familiar", "round", "fought", "rammed", "pushing"),
        )


class Project(Model):
    """An extended task."""

    name: Name
    goal: int = Field(ge=1)
    points: int = 0
    tries: int = 0
    most_tries: int = 0
    ability: str = ""  # that of the latest try
    against: str = "hard"  # and its difficulty

    @property
    def is_done(self) -> bool:
        return self.points >= self.goal

    @property
    def is_open(self) -> bool:
        return not (self.is_done or 0 < self.most_tries <= self.tries)
