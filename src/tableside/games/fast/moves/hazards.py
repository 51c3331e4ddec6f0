"""Hazards, survival, rest and the passing of time."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Self

from pydantic import Field

from tableside.engine import Ask, Choice, Flag, Number, Offer, Option, Seat, Text, require
from tableside.games.fast import clock, devices, pools, protection
from tableside.games.fast.catalogue import ELEMENTS, TABLES, Hazard, Weapon
from tableside.games.fast.corrections import MOST, titled
from tableside.games.fast.damage import each_round, expose, join, wound
from tableside.games.fast.figures import MOST_DICE, Figure
from tableside.games.fast.measures import HOUR, SECONDS, counted, time_of_day
from tableside.games.fast.moves import common
from tableside.games.fast.moves.common import OnFigure
from tableside.games.fast.sides import Bout, fixed
from tableside.games.fast.state import Move, Play, State
from tableside.games.fast.throwing import total

SUNLIGHT = Weapon(name="Sunlight", dice=3)
_SPECIAL = {"fall": "A fall", "explosive": "A mine or bomb", "other": "Something else"}
_RESISTED_WITH = ("body", "swift", "mind", "spirit")
_AIRLESS = ("vacuum", "suffocation")


class Endanger(Move):
    gm_only = True
    hazard: str = "fall"
    metres: int = 3
    name: str = ""
    dice: int = 1
    element: str = ""
    whos: list[str] = Field(default_factory=list)
    ability: str = "body"
    ongoing: bool = False

    def offer(self, view: State, seat: Seat) -> Offer:
        kinds = [Option(key, label) for key, label in _SPECIAL.items()] + [
            Option(key, each.name, f"{each.dice}d6" + f" a {each.every}" * bool(each.every))
            for key, each in TABLES.hazards.items()
        ]
        asks: list[Ask] = [Choice("hazard", "What", kinds, leads=True)]
        if self.hazard == "fall":
            asks.append(Number("metres", "Metres", 3, 99_999, hint="Less than 3 is harmless."))
        if self.hazard == "other":
            asks += [
                Text("name", "Called", default="A hazard", required=True),
                Number("dice", "Dice", 1, MOST_DICE),
                Choice("element", "Of", titled(("", *ELEMENTS))),
            ]
        figures = [each for each in common.on_stage(view) if not each.dead]
        asks.append(common.ask_who("Who is exposed", figures))
        if self.hazard != "explosive":
            asks.append(Choice("ability", "Resisted with", titled(_RESISTED_WITH)))
            if self.hazard != "fall" and not self._hazard().every:
                asks.append(Flag("ongoing", "It strikes again in every later round"))
        return Offer("Hazard", asks, verb="Unleash it", throws=True)

    def _hazard(self) -> Hazard:
        if self.hazard == "fall":
            dice = min(bisect_left(TABLES.falls, self.metres) + 1, len(TABLES.falls))
            return Hazard(name=f"A fall of {self.metres:,} m", dice=dice)
        own = Hazard(name=self.name, dice=self.dice, element=self.element)
        return TABLES.hazards.get(self.hazard, own)

    def apply(self, play: Play) -> None:
        state, hazard = play.state, self._hazard()
        figures = [state.character(who) for who in self.whos]
        if self.hazard == "explosive":
            devices.explode(play, "An explosion", figures)
            return
        mental = self.ability in ("mind", "spirit")
        weapon = Weapon(name=hazard.name, dice=hazard.dice, element=hazard.element)
        weapon.harm, weapon.effect = (
            "psychic" if mental else "physical",
            "stun" if hazard.stuns else "",
        )
        weapon.pierces = mental or bool(hazard.every)
        for figure in figures if hazard.every or self.ongoing else ():
            play.say(self._expose(play, figure, hazard, weapon), rule="hazards")
        if not hazard.every:
            sides = (pools.side(state, each, self.ability) for each in figures)
            bouts = [
                Bout(
                    actor=fixed(hazard.name, hazard.dice, weapon),
                    other=common.opposing(state, figure, side, task=False),
                )
                for figure, side in zip(figures, sides, strict=True)
            ]
            state.open_roll(play, "hazard", hazard.name, bouts)

    def _expose(self, play: Play, figure: Figure, hazard: Hazard, weapon: Weapon) -> str:
        state, exposure = play.state, each_round(play, weapon)
        if why := protection.immunity(state, figure, weapon):
            return f"{hazard.name} cannot touch {figure.name}, who is {why}."
        exposure.ability, exposure.worsens = self.ability, bool(hazard.every)
        if hazard.every not in ("", "round"):
            exposure.every = SECONDS[hazard.every]
        air = max((each.air_hours for each in state.working_gear(figure).values()), default=0)
        air *= hazard.element in _AIRLESS
        exposure.due = state.clock + air * HOUR + exposure.every
        if state.fight and not hazard.every:  # this round's strike is being rolled now
            exposure.due += exposure.every
        told = f"{hazard.name} threatens {figure.name} every {hazard.every or 'round'}"
        if hazard.lasts:
            exposure.left = total(play, f"{hazard.name}: {hazard.every}s")
            told += f", for {counted(exposure.left, hazard.every)}"
        expose(figure, exposure)
        return told + (f", once {air} hours of air run out." if air else ".")


class Sunlight(OnFigure):
    gm_only = True

    def offer(self, view: State, seat: Seat) -> Offer:
        figure = view.character(self.who)
        burning = any(each.flat for each in figure.exposures)
        require(
            "sunlight" in figure.traits and not (burning or figure.dead), "The sun is no threat."
        )
        return Offer("Catch in sunlight")

    def apply(self, play: Play) -> None:
        exposure = each_round(play, SUNLIGHT)
        exposure.flat = True
        expose(play.state.character(self.who), exposure)
        play.say(f"{play.state.name(self.who)} is in the sun: 3d6 a round.", rule="creatures")


class Relieve(Move):
    """Air, water, shelter, or the flames put out. Poison and illness need the GM or a cure."""

    who: str
    exposure: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [
            cls(who=each.id, exposure=exposure.id)
            for each in view.controlled_by(seat)
            for exposure in each.exposures
            if seat.is_gm or exposure.left is None
        ]

    def offer(self, view: State, seat: Seat) -> Offer:
        return Offer("End")

    def apply(self, play: Play) -> None:
        figure = play.state.character(self.who)
        (ended,) = (each for each in figure.exposures if each.id == self.exposure)
        figure.exposures.remove(ended)
        play.say(f"{ended.weapon.name} no longer threatens {figure.name}.")


class Adjust(OnFigure):
    """Damage or healing by the GM's word. It is also how machines are repaired."""

    gm_only = housekeeping = True
    points: int = 1
    way: str = "hurt"

    def offer(self, view: State, seat: Seat) -> Offer:
        require(not view.character(self.who).dead, "Correct the sheet to undo a death.")
        ways = [Option("hurt", "Hurt", "No Armor"), Option("heal", "Heal")]
        ways.append(Option("restore", "Restore fully", "Armor and shields too"))
        asks = [Number("points", "Hit points", 1, MOST), Choice("way", "And", ways, submits=True)]
        return Offer("Hurt or heal", asks)

    def apply(self, play: Play) -> None:
        figure = play.state.character(self.who)
        if self.way == "hurt":
            told = f"{figure.name} takes {self.points:,} damage."
            play.say(join(told, wound(play.state, figure, self.points)), rule="damage")
            return
        if self.way == "restore":
            figure.corroded = figure.drained = 0
            figure.shields = figure.most_hit_points * figure.is_ship
        figure.heal(self.points if self.way == "heal" else figure.wounds)
        play.say(f"{figure.name} is back to {counted(figure.hit_points, 'hit point')}.")


def require_calm(view: State) -> None:
    common.require_quiet(view)
    require(not (view.fight or view.chase), "End the fight or the chase first.")


def summarise(play: Play, opening: str, told: list[str], rule: str) -> None:
    """Momentum does not outlast a pause."""
    play.state.last_roll = None
    for figure in play.state.cast:
        figure.momentum = 0
    play.say("\n".join([f"{opening} {time_of_day(play.state.clock)}.", *told]), rule=rule)


class PassTime(Move):
    gm_only = True
    amount: int = 1
    unit: str = "round"

    def offer(self, view: State, seat: Seat) -> Offer:
        require_calm(view)
        units = [Option(unit, f"{unit.title()}s") for unit in SECONDS]
        asks = [Number("amount", "How many", 1, 999), Choice("unit", "Of", units, submits=True)]
        return Offer("Time passes", asks, throws=True)

    def apply(self, play: Play) -> None:
        told = clock.advance(play, self.amount * SECONDS[self.unit])
        summarise(play, f"{counted(self.amount, self.unit)} later:", told, "time")


class Rest(Move):
    gm_only = True
    hours: int = 8
    whos: list[str] = Field(default_factory=list)
    hospital: bool = False

    def offer(self, view: State, seat: Seat) -> Offer:
        require_calm(view)
        living = [each for each in view.cast if each.is_living and not each.dead]
        asks = [
            Number("hours", "Hours", 1, 720, default=8, hint="Eight in each day count."),
            common.ask_who("Who rests", living, (each for each in living if not each.npc)),
            Flag("hospital", "In a hospital", hint="Twice the dice."),
        ]
        return Offer("Rest", asks, throws=True)

    def apply(self, play: Play) -> None:
        resting = [play.state.character(who) for who in self.whos]
        told = clock.rest(play, self.hours, resting, self.hospital)
        summarise(play, f"After {counted(self.hours, 'hour')} of rest:", told, "rest")


class Recover(OnFigure):
    dice: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        figure = view.character(self.who)
        require(ones := figure.recoveries, "There is no recovery to share out.")
        ability = figure.power_ability.title()
        ways = [
            Option(dice, f"{dice}d6 {ability}, {counted(ones - dice, 'hit point')}")
            for dice in range(min(ones, figure.drained), -1, -1)
        ]
        return Offer("Recover", [Choice("dice", "Take back", ways, submits=True)])

    def apply(self, play: Play) -> None:
        figure = play.state.character(self.who)
        before, healed = figure.drained, clock.recover(figure, self.dice)
        told = f"{counted(healed, 'hit point')} and {before - figure.drained}d6"
        play.say(f"{figure.name} takes back {told}.", rule="rest")


MOVES = (Endanger, Sunlight, Relieve, Adjust, PassTime, Rest, Recover)
