"""Hazards, survival, and harm by the GM's word."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Self

from pydantic import Field

from tableside.games.fast.model.catalogue import ELEMENTS, ENTRIES, TABLES, Hazard, Weapon
from tableside.games.fast.model.figures import MOST_DICE, MOST_POINTS, Figure
from tableside.games.fast.model.measures import HOUR, SECONDS, counted
from tableside.games.fast.model.options import titled
from tableside.games.fast.model.sides import Bout, fixed
from tableside.games.fast.model.state import State
from tableside.games.fast.moves import common
from tableside.games.fast.moves.common import Move, OnFigure
from tableside.games.fast.rules import death, devices, pools, protection, spawning
from tableside.games.fast.rules.damage import each_round, expose, join, wound
from tableside.games.fast.rules.dice import marking_real_dice, total
from tableside.games.fast.rules.play import Play
from tableside.games.fast.rules.roll.start import open_roll
from tableside.plugin import Ask, Choice, Flag, Later, Number, Offer, Option, Seat, Text, require

SUNLIGHT = Weapon(name="Sunlight", dice=3)
_SORTS = [
    Option("fall", "A fall"),
    Option("elements", "Fire, acid or lightning"),
    Option("survival", "Poison, illness or going without"),
    Option("explosive", "A mine or bomb"),
    Option("other", "Something else"),
]
_RESISTED_WITH = ("body", "swift", "mind", "spirit")
_AIRLESS = ("vacuum", "suffocation")


def _listed_hazards(*, survival: bool) -> list[Option]:
    return [
        Option(key, each.name, f"{each.dice}d6 a {each.every}" if survival else f"{each.dice}d6")
        for key, each in TABLES.hazards.items()
        if bool(each.every) == survival
    ]


class Endanger(Move):
    gm_only = True
    sort: str = "fall"
    hazard: str = ""
    metres: int = 3
    name: str = ""
    dice: int = 1
    element: str = ""
    whos: list[str] = Field(default_factory=list)
    ability: str = "body"
    ongoing: bool = False

    def offer(self, view: State, seat: Seat) -> Offer:
        require(common.on_stage(view), "There is nobody for that yet.")
        asks, warning = Later(self._asks(view)), death.warn_of_damage(view, self.whos)
        return Offer("Hazard", asks, verb="Unleash it", warning=warning, throws=True)

    def _asks(self, view: State) -> Iterator[Ask]:
        yield Choice("sort", "What", _SORTS, leads=True)
        if self.sort in ("elements", "survival"):
            yield Choice("hazard", "Which", _listed_hazards(survival=self.sort == "survival"))
        if self.sort == "fall":
            yield Number("metres", "Metres", 3, 99_999, hint="Less than 3 is harmless.")
        if self.sort == "other":
            yield Text("name", "Called", default="A hazard", required=True)
            yield Number("dice", "Dice", 1, MOST_DICE)
            yield Choice("element", "Of", titled(("", *ELEMENTS)))
        here = list(map(view.character, common.on_stage(view)))
        yield replace(common.ask_who("Who is exposed", here), leads=True)
        if self.sort != "explosive":
            yield Choice("ability", "Resisted with", titled(_RESISTED_WITH))
            if self.sort in ("elements", "other"):
                yield Flag("ongoing", "It strikes again in every later round")

    def _hazard(self) -> Hazard:
        if self.sort == "fall":
            dice = min(bisect_left(TABLES.falls, self.metres) + 1, len(TABLES.falls))
            return Hazard(name=f"A fall of {self.metres:,} m", dice=dice)
        own = Hazard(name=self.name, dice=self.dice, element=self.element)
        return TABLES.hazards.get(self.hazard, own)

    def apply(self, play: Play) -> None:
        state, hazard = play.state, self._hazard()
        figures = [state.character(who) for who in self.whos]
        if self.sort == "explosive":
            devices.explode(play, "An explosion", figures)
            return
        weapon = self._weapon(hazard)
        for figure in figures if hazard.every or self.ongoing else ():
            with marking_real_dice(play):
                play.say(self._expose(play, figure, hazard, weapon), rule="hazards")
        if not hazard.every:
            bouts = [self._bout(state, figure, weapon) for figure in figures]
            open_roll(play, "hazard", hazard.name, bouts)

    def _weapon(self, hazard: Hazard) -> Weapon:
        mental = self.ability in ("mind", "spirit")
        return Weapon(
            name=hazard.name,
            dice=hazard.dice,
            element=hazard.element,
            harm="psychic" if mental else "physical",
            effect="stun" if hazard.stuns else "",
            pierces=mental or bool(hazard.every),
        )

    def _bout(self, state: State, figure: Figure, weapon: Weapon) -> Bout:
        other = common.opposing(state, figure, pools.side(state, figure, self.ability), task=False)
        return Bout(actor=fixed(weapon.name, weapon.dice, weapon), other=other)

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
        told += f", once {air} hours of air run out." if air else "."
        if exposure.worsens:
            told += f" It starts at {weapon.dice}d6, and gains a die each time."
        return told


class Sunlight(OnFigure):
    gm_only = True

    def offer(self, view: State, seat: Seat) -> Offer:
        figure = view.character(self.who)
        burning = any(each.flat for each in figure.exposures)
        require(
            "sunlight" in figure.traits and not (burning or figure.dead), "The sun is no threat."
        )
        warning = death.warn_of_damage(view, [self.who])
        return Offer("Catch in sunlight", hint=warning, confirm=bool(warning))

    def apply(self, play: Play) -> None:
        exposure = each_round(play, SUNLIGHT)
        exposure.flat = True
        expose(play.state.character(self.who), exposure)
        play.say(f"{play.state.name(self.who)} is in the sun: 3d6 a round.", rule="creatures")


class Hatch(OnFigure):
    """The book gives an embryo neither a time nor a toll, so the GM names both."""

    gm_only = True
    points: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        host = view.character(self.who)
        require(host.under("implanted"), f"{host.name} carries no embryo.")
        view.require_room()
        ask = Number("points", f"Damage to {host.name}", 0, MOST_POINTS, default=host.hit_points)
        warning = death.warn_of_damage(view, [self.who])
        return Offer("The embryo hatches", [ask], verb="Hatch it", warning=warning, throws=True)

    def apply(self, play: Play) -> None:
        state, host = play.state, play.state.character(self.who)
        host.effects = [each for each in host.effects if each.kind != "implanted"]
        young = spawning.figure_from(play, ENTRIES["Young Xenomorph"])
        spawning.appear_beside(state, young, host)
        spawning.start_growing(play, young)
        told = f"{young.name} bursts out of {host.name}, for {self.points:,} damage."
        play.say(join(told, wound(state, host, self.points)), rule="creatures")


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
        figure = view.character(self.who)
        require(not figure.dead, "Correct the sheet to undo a death.")
        ways = [Option("hurt", "Hurt", "No Armor"), Option("heal", "Heal")]
        ways.append(Option("restore", "Restore fully", "Armor and shields too"))
        asks = [
            Number("points", "Hit points", 1, MOST_POINTS),
            Choice("way", "And", ways, submits=True),
        ]
        warning = death.warn_of_damage(view, [self.who])
        if not warning and (fatal := death.least_fatal(view, figure)):
            warning = f"{fatal:,} damage or more will kill {figure.name}."
        return Offer("Hurt or heal", asks, warning=warning)

    def apply(self, play: Play) -> None:
        figure = play.state.character(self.who)
        if self.way == "hurt":
            told = f"{figure.name} takes {self.points:,} damage."
            play.say(join(told, wound(play.state, figure, self.points)), rule="damage")
            return
        if self.way == "restore":
            figure.corroded = figure.drained = 0
            for item in figure.items:
                item.corroded = 0
            figure.shields = figure.most_hit_points * figure.is_ship
        figure.heal(self.points if self.way == "heal" else figure.wounds)
        told = f"{figure.name} is back to {counted(figure.hit_points, 'hit point')}."
        play.say(told, sheet=[self.who])


MOVES = (Endanger, Sunlight, Hatch, Relieve, Adjust)
