"""Asks and subjects that many moves share."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from pydantic import Field

from tableside import plugin
from tableside.games.fast.dice.judge import DIFFICULTY
from tableside.games.fast.model.figures import Figure
from tableside.games.fast.model.sides import Side
from tableside.games.fast.model.state import State
from tableside.games.fast.rules import pools
from tableside.games.kit import subjects
from tableside.plugin import (
    Ask,
    Choice,
    Choices,
    Flag,
    Number,
    Option,
    Seat,
    Text,
    fact,
    listed,
    require,
)

Move = plugin.Move[State]


def people(figures: Iterable[Figure]) -> list[Option]:
    return [
        Option(
            it.id, it.name, it.harm if it.condition or it.withheld or not it.wounds else it.health
        )
        for it in figures
    ]


def difficulties(view: State) -> list[Option]:
    return [Option(level, level.title(), f"{view.difficulty(level)}d6") for level in DIFFICULTY]


def ability_options(view: State, figure: Figure, abilities: Iterable[str]) -> list[Option]:
    if figure.withheld:
        return [Option(each, each.title()) for each in abilities]
    return [
        Option(each, each.title(), f"{pools.rating(view, figure, each)}d6") for each in abilities
    ]


@fact
def on_stage(view: State) -> tuple[str, ...]:
    """Those alive in an open scene or the fight, or else anywhere. Craft and the fallen last."""
    there = {who for scene in view.open_scenes for who in scene.present}.union(view.fighters())
    figures = [each for each in view.cast if each.id in there] or view.cast
    ranked = sorted(figures, key=lambda each: (each.is_fallen, each.is_craft))
    return tuple(each.id for each in ranked if not each.dead)


def ask_who(label: str, figures: list[Figure], default: Iterable[Figure] = ()) -> Ask:
    require(figures, "There is nobody for that yet.")
    chosen = [each.id for each in default] or None
    return Choices("whos", label, people(figures), least=1, default=chosen)


def ask_one(
    name: str, label: str, figures: list[Figure], *, leads: bool = False, submits: bool = False
) -> Choice:
    require(figures, "There is nobody within reach for that.")
    return Choice(name, label, people(figures), leads=leads, submits=submits)


def ask_caught(view: State, key: str, label: str, near: list[Figure], usual: list[Figure]) -> Ask:
    """The usual ones are ticked where the fight's ranges show that they are there."""
    there = [each.id for each in usual if view.is_fighting(each.id)]
    return Choices(f"caught.{key}", label, people(near), default=there, leads=True)


def ask_edge(*, rare: bool = False) -> Ask:
    return Number("edge", "Bonus or penalty dice", -10, 10, default=0, rare=rare)


def ask_intent(figure: Figure, *, rare: bool = False) -> Ask:
    return Text("intent", f"{figure.name} tries to", rare=rare)


def leading(asks: Iterable[Ask]) -> list[Ask]:
    """So that the odds on the buttons after them follow their answers."""
    return [replace(ask, leads=True) for ask in asks]


def are_allies(view: State, one: Figure, other: Figure) -> bool:
    return view.is_foe(one.id) == view.is_foe(other.id)


def foes_first(view: State, figure: Figure, others: Iterable[Figure]) -> list[Figure]:
    """The likeliest target first: foes, those still up, people, the nearest."""

    def rank(it: Figure) -> tuple[bool, bool, bool, int]:
        metres = view.distance(figure.id, it.id) or 0
        return are_allies(view, figure, it), not it.hit_points, it.is_craft, metres

    return sorted(others, key=rank)


def friendly_fire(view: State, figure: Figure, whos: Iterable[str]) -> str:
    """A warning, if harm to these would fall on the figure's own side."""
    struck = [view.characters[who] for who in dict.fromkeys(whos) if who in view.characters]
    friends = [it.name for it in struck if not it.dead and are_allies(view, figure, it)]
    return f"This strikes {figure.name}’s own side: {listed(friends)}." if friends else ""


def require_quiet(view: State) -> None:
    require(view.is_quiet(), "Finish the open rolls first.")


class OnFigure(Move):
    """Something that a figure does."""

    who: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=each.id) for each in view.controlled_by(seat)]


class OnFighter(Move):
    gm_only = housekeeping = True
    who: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=who) for who in view.fighters()]


OnSheet = subjects.OnSheet[State]


class Extras(Move):
    """What a roller may add to their pool."""

    gear: list[str] = Field(default_factory=list)
    jammed: bool = False
    edge: int = 0
    momentum: bool = False
    token: bool = False
    intent: str = ""

    def extra_asks(self, view: State, figure: Figure, *abilities: str, task: bool) -> list[Ask]:
        asks: list[Ask] = []
        each = (pools.helpful_gear(view, figure, ability) for ability in abilities)
        if task and (helpful := {key: gear for found in each for key, gear in found.items()}):
            options = [Option(k, g.name, f"+{g.dice}d6 {g.when}") for k, g in helpful.items()]
            asks.append(Choices("gear", "Gear that fits", options))
        if task and figure.under("jammed"):
            matters = abilities == ("tech",)
            asks.append(Flag("jammed", "The jamming matters", default=matters, hint="−2d6"))
        if task and figure.momentum:
            hint = "If this follows from the last task. It is lost otherwise."
            asks.append(Flag("momentum", f"Add {figure.momentum} momentum", hint=hint))
        if pools.has_token(view, figure):
            asks.append(Flag("token", "Spend a story token", hint="All 6s, and a sure win."))
        return asks

    def with_extras(self, state: State, side: Side) -> Side:
        side.gear = list(self.gear)
        for key in self.gear:
            side.add(state.gear[key].name, state.gear[key].dice)
        side.add("Jammed", -2 * self.jammed)
        side.add_edge(self.edge)
        side.momentum = state.character(side.who).momentum * self.momentum
        side.token, side.intent, side.ready = self.token, self.intent, True
        return side


def opposing(state: State, figure: Figure, side: Side, *, task: bool = True) -> Side:
    """Someone rolled against is asked only if they have something to add."""
    extras = figure.momentum or pools.helpful_gear(state, figure, side.ability)
    side.ready = figure.is_helpless or not (pools.has_token(state, figure) or (task and extras))
    return side
