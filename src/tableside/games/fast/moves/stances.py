"""Things that are switched on and off, and the variants of a creature."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Self

from tableside.games.fast.model.catalogue import ELEMENTS
from tableside.games.fast.model.figures import Figure
from tableside.games.fast.model.options import titled
from tableside.games.fast.model.state import State
from tableside.games.fast.moves.common import Move, OnSheet
from tableside.games.fast.rules.play import Play
from tableside.plugin import Choice, Number, Offer, Seat, require


class Stance(NamedTuple):
    tag: str
    start: str
    stop: str
    fits: Callable[[Figure], object]
    gm_only: bool = False


STANCES = {
    "phasing": Stance("phasing", "Phase", "Turn solid", lambda it: it.has("phasing")),
    "changed": Stance(
        "in monstrous form",
        "Change form",
        "Change back",
        lambda it: it.other_form and not it.building,
    ),
    "cloaked": Stance("cloaked", "Cloak", "Decloak", lambda it: "cloak" in it.systems),
    "hiding": Stance("undetected", "Go undetected", "Be detected", lambda it: it.is_ship),
    "sheltered": Stance(
        "among asteroids or nebula",
        "Enter asteroids or nebula",
        "Leave cover",
        lambda it: it.is_ship,
    ),
    "weakness": Stance(
        "mortal",
        "Its weakness is met",
        "Unstoppable again",
        lambda it: "unstoppable" in it.traits,
        True,
    ),
    "eyeless": Stance(
        "eyeless", "Has no eyes", "Has eyes", lambda it: it.npc and it.kind == "animal", True
    ),
}


class Switch(Move):
    who: str
    stance: str
    on: bool

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [
            cls(who=each.id, stance=key, on=key not in each.stances)
            for each in view.controlled_by(seat)
            for key, stance in STANCES.items()
            if (key in each.stances or stance.fits(each)) and (seat.is_gm or not stance.gm_only)
        ]

    def offer(self, view: State, seat: Seat) -> Offer:
        require(self.stance in STANCES, "There is no such thing to switch.")
        require(seat.is_gm or not view.character(self.who).is_helpless, "They cannot act.")
        return Offer(STANCES[self.stance].start if self.on else STANCES[self.stance].stop)

    def apply(self, play: Play) -> None:
        figure = play.state.character(self.who)
        figure.stances = sorted({*figure.stances} ^ {self.stance})
        if self.stance == "changed":
            figure.abilities, figure.other_form = figure.other_form, figure.abilities
        play.say(
            f"{figure.name} is {'now' if self.on else 'no longer'} {STANCES[self.stance].tag}."
        )


class VaryDragon(OnSheet):
    gm_only = True
    element: str = "fire"
    younger: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        dragon = view.character(self.who)
        require("breath" in dragon.traits, f"{dragon.name} is no dragon.")
        asks = [
            Choice(
                "element", "Breathes, and is immune to", titled(ELEMENTS), default=dragon.element
            ),
            Number("younger", "Younger: dice off each ability", 0, 7),
        ]
        return Offer("Element and age", asks, verb="Set")

    def apply(self, play: Play) -> None:
        dragon = play.state.character(self.who)
        dragon.element = self.element
        dragon.abilities = {
            a: max(min(n, 1), n - self.younger) for a, n in dragon.abilities.items()
        }
        told = f"{dragon.name} breathes {self.element}, with Combat {dragon.abilities['combat']}d6."
        play.say(told, sheet=[self.who], rule="creatures")


MOVES = (Switch, VaryDragon)
