"""Fitting out a starship, diverting its power, and plotting a voyage."""

import re
from dataclasses import dataclass
from random import Random
from typing import Any

from pydantic import Field

from tableside.engine import Ask, Choice, Choices, Flag, Number, Offer, Option, Seat, require
from tableside.games.fast import clock, pools, travel
from tableside.games.fast.catalogue import ABILITIES_OF, TABLES
from tableside.games.fast.figures import Effect
from tableside.games.fast.measures import ASTRONOMICAL, DAY, LIGHT_YEAR, astronomical_band_of
from tableside.games.fast.moves.common import OnFigure, OnSheet
from tableside.games.fast.moves.hazards import summarise
from tableside.games.fast.state import Move, Play, State
from tableside.games.fast.throwing import total

LONGEST_WAIT = 365_000_000  # days


class Refit(OnSheet):
    systems: list[str] = Field(default_factory=list)
    technology: int = 4

    def offer(self, view: State, seat: Seat) -> Offer:
        ship = view.character(self.who, seat)
        require(ship.is_ship, f"{ship.name} is not a starship.")
        systems = [Option(key, each.name, each.about) for key, each in TABLES.systems.items()]
        levels = [Option(level, name) for level, name in enumerate(TABLES.technology)]
        asks = [
            Choices("systems", "Systems", systems, default=ship.systems),
            Choice("technology", "Technology level", levels, default=ship.technology),
        ]
        return Offer("Refit", asks)

    def apply(self, play: Play) -> None:
        ship = play.state.character(self.who)
        ship.systems, ship.technology = self.systems, self.technology
        ship.stances = [
            each for each in ship.stances if each != "cloaked" or "cloak" in self.systems
        ]
        fitted = [TABLES.systems[key].name for key in self.systems]
        told = ", ".join([f"{TABLES.technology[self.technology]} technology", *fitted])
        play.say(f"{ship.name} has {told}.", about=[self.who], rule="starships")


class Divert(OnFigure):
    source: str = ""
    dice: int = 1
    to: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        ship = view.actor(self.who, seat)
        require("auxiliary-power" in ship.systems, f"{ship.name} has no Auxiliary Power.")
        dice = {each: pools.side(view, ship, each).dice for each in ABILITIES_OF["ship"]}
        sources = [Option(each, each.title(), f"{n}d6") for each, n in dice.items() if n]
        require(sources, "There is nothing to divert.")
        goals = [
            Option(each, each.title(), f"{dice[each]}d6") for each in dice if each != self.source
        ]
        if ship.shields < ship.most_hit_points and not view.switched("flat-ship-armor"):
            goals.insert(0, Option("shields", "Shields", "1d6 points a die"))
        asks = [
            Choice("source", "From", sources, default="knowledge", leads=True),
            Number("dice", "Dice", 1, dice.get(self.source, 1)),
            Choice("to", "To", goals, submits=True),
        ]
        return Offer("Divert power", asks, hint="Until the ship’s next turn.", throws=True)

    def apply(self, play: Play) -> None:
        ship, until = play.state.character(self.who), play.state.after(2 if play.state.fight else 1)
        for ability, dice in ((self.source, -self.dice), (self.to, self.dice)):
            if ability != "shields":
                label = f"{'To' if dice > 0 else 'From'} {ability.title()}"
                effect = Effect(id=play.new_id(), kind="diverted", label=label, key=ability)
                effect.dice, effect.until = dice, until
                ship.effects.append(effect)
        told = f"{ship.name} diverts {self.dice}d6 from {self.source.title()} to {self.to.title()}"
        if self.to == "shields":
            ship.shields = min(
                ship.most_hit_points, ship.shields + total(play, "Shields", self.dice)
            )
            told += f", now at {ship.shields:,}"
        play.say(f"{told}.", rule="starships")


@dataclass(frozen=True)
class Amount(Ask):
    """A number above 0 that may have decimals, typed as text."""

    type = "text"
    below: float
    suggestions: tuple[str, ...] = ()
    required: bool = False
    long: bool = False

    def accept(self, answer: Any) -> Any:
        text = str(answer).strip()
        number = re.fullmatch(r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{0,15})(?:\.[0-9]{1,9})?", text)
        text = text.replace(",", "")
        within = number and text and 0 < float(text) < self.below
        require(within, f"{self.label} must be a number above 0 and below {self.below:,.0f}.")
        return text

    def sample(self, random: Random) -> Any:
        return str(random.randint(1, 999) / 10)


class Travel(Move):
    distance: str = "10"
    unit: str = "light years"
    ship: str = ""
    drive: str = "warp"
    rating: int = 1
    percent: str = "99.5"
    go: bool = False

    def offer(self, view: State, seat: Seat) -> Offer:
        drives = [Option(key, each.name) for key, each in TABLES.settings.items()]
        drives[0] = Option("warp", "Warp, or as rated")
        asks: list[Ask] = [
            Amount("distance", "Distance", 1e15, default="10"),
            Choice("unit", "In", [Option(unit, unit) for unit in travel.KILOMETRES]),
            Choice("drive", "By", [*drives, Option("sublight", "Slower than light")], leads=True),
        ]
        if self.drive == "sublight":
            asks.append(Amount("percent", "Percent of light speed", 100, default="99.5"))
        elif TABLES.settings[self.drive].shift is not None:
            ships = [Option(it.id, it.name, f"FTL {it.ftl} at most") for it in view.cast if it.ftl]
            if ships:
                asks.append(Choice("ship", "Ship", [*ships, Option("", "Any")], leads=True))
            most = view.character(self.ship).ftl if self.ship else len(TABLES.light_speeds)
            asks.append(Number("rating", "FTL rating", 1, most, default=min(most, 7)))
        if seat.is_gm and not (view.fight or view.chase or view.rolls):
            asks.append(Flag("go", "Make the trip: move the clock on"))
        return Offer("Plot a voyage", asks, verb="Tell the table")

    def _kilometres(self) -> float:
        return float(self.distance) * travel.KILOMETRES[self.unit]

    def _voyage(self, state: State) -> travel.Voyage:
        light_years, by_c = self._kilometres() / LIGHT_YEAR, state.switched("ftl-by-c")
        if self.drive == "sublight":
            return travel.sublight(light_years, float(self.percent) / 100)
        return travel.in_setting(light_years, TABLES.settings[self.drive], self.rating, by_c=by_c)

    def reckoning(self, state: State) -> str:
        voyage, band = self._voyage(state), ASTRONOMICAL[astronomical_band_of(self._kilometres())]
        outside, aboard = travel.in_words(voyage.days), travel.in_words(voyage.days_aboard)
        time = outside if outside == aboard else f"{aboard} aboard, and {outside} outside"
        return f"{self.distance} {self.unit} (Astronomical {band}) at {voyage.speed}: {time}."

    def apply(self, play: Play) -> None:
        play.say(self.reckoning(play.state), rule="travel")
        if self.go:
            days = min(self._voyage(play.state).days_aboard, LONGEST_WAIT)
            summarise(play, "On arrival:", clock.advance(play, round(days * DAY)), "time")


MOVES = (Refit, Divert, Travel)
