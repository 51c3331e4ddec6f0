"""Tasks: plain, opposed and split, by choice or at the GM's call."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Self

from pydantic import Field

from tableside.games.fast.dice.judge import DIFFICULTY
from tableside.games.fast.model.catalogue import ABILITIES
from tableside.games.fast.model.figures import MOST_DICE, Figure
from tableside.games.fast.model.options import titled
from tableside.games.fast.model.sides import Bout, Part, Side, fixed
from tableside.games.fast.model.state import State
from tableside.games.fast.model.tracks import Project
from tableside.games.fast.moves import common
from tableside.games.fast.moves.common import Extras, Move
from tableside.games.fast.rules import pools
from tableside.games.fast.rules.odds import named
from tableside.games.fast.rules.play import Play
from tableside.games.fast.rules.roll.start import open_roll
from tableside.plugin import (
    Ask,
    Choice,
    Flag,
    Later,
    Number,
    Offer,
    Option,
    Seat,
    Text,
    fact,
    listed,
    require,
)

_USUAL_OPPOSITION = {"cunning": "awareness", "awareness": "cunning", "charisma": "spirit"}


def _tries_left(project: Project) -> str:
    left = project.most_tries - project.tries
    return f"{left} of {project.most_tries} tries left" if project.most_tries else ""


def _ask_project(view: State, ability: str | None = None) -> list[Ask]:
    """It starts on a task whose latest try used this ability."""
    projects = {key: each for key, each in view.projects.items() if each.is_open}
    options = [Option("", "Nothing")]
    options += [Option(key, each.name, _tries_left(each)) for key, each in projects.items()]
    usual = next((key for key, each in projects.items() if each.ability == ability), "")
    return [Choice("project", "Counts toward", options, default=usual)] if projects else []


class _Opposed(Move):
    """What a task is rolled against: a difficulty, or someone."""

    against: str = "hard"
    dice: int = 2
    opponent: str = ""
    resists: str = ""
    their_edge: int = 0

    def opposition_asks(self, view: State, ability: str, others: list[Figure]) -> Iterator[Ask]:
        options = common.difficulties(view)
        if others:
            options.append(Option("someone", "Someone"))
        options.append(Option("other", "Other"))
        yield Choice("against", "Against", options, default="hard", leads=True)
        if self.against == "other":
            yield Number("dice", "Difficulty dice", 0, MOST_DICE, default=2)
        if self.against == "someone" and others:
            yield common.ask_one("opponent", "Who", others, leads=True)
            opponent = view.characters.get(self.opponent, others[0])
            options = common.ability_options(view, opponent, ABILITIES)
            usual = _USUAL_OPPOSITION.get(ability, ability)
            yield Choice("resists", "They roll", options, default=usual)
            yield Number("their_edge", "Their bonus or penalty dice", -10, 10, default=0, rare=True)

    def opposition(self, state: State) -> Side:
        if opponent := state.characters.get(self.opponent):
            side = common.opposing(state, opponent, pools.side(state, opponent, self.resists))
            side.add_edge(self.their_edge)
            return side
        if self.against in DIFFICULTY:
            return pools.difficulty(state, self.against)
        return fixed(f"{self.dice}d6", self.dice)


class Task(Extras, _Opposed):
    """From a tap on an ability."""

    who: str
    ability: str
    project: str = ""
    aim: str = ""
    split: int = 0
    second_aim: str = ""
    second_against: str = "hard"

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        figures = view.controlled_by(seat)
        return [cls(who=each.id, ability=ability) for each in figures for ability in ABILITIES]

    def offer(self, view: State, seat: Seat) -> Offer:
        figure = view.actor(self.who, seat)
        require(self.ability in ABILITIES, "There is no such ability.")
        asks = Later(self._asks(view, figure), form=True)
        return Offer(f"{figure.name} rolls {self.ability.title()}", asks, verb="Roll", throws=True)

    def _asks(self, view: State, figure: Figure) -> Iterator[Ask]:
        others = common.foes_first(view, figure, view.around(figure))
        yield from self.opposition_asks(view, self.ability, others)
        yield from _ask_project(view, self.ability)
        yield from self.extra_asks(view, figure, self.ability, task=True)
        yield common.ask_edge()
        yield Text("aim", "To do what?", rare=True)
        if (most := pools.side(view, figure, self.ability).dice - 1) > 0:
            yield Number("split", "Dice for a second task", 0, most, leads=True, rare=True)
        if self.split:
            levels = common.difficulties(view)
            yield Text("second_aim", "The second task", rare=True)
            yield Choice("second_against", "It is", levels, default="hard", rare=True)

    def bouts(self, state: State) -> list[Bout]:
        actor = self.with_extras(state, pools.side(state, state.character(self.who), self.ability))
        bouts = [Bout(actor=actor, other=self.opposition(state), aim=self.aim)]
        if split := min(self.split, max(0, actor.dice - 1)):
            second = actor.model_copy(update={"parts": [Part("Split off", split)], "momentum": 0})
            actor.add("Split off", -split)
            other = pools.difficulty(state, self.second_against)
            bouts.append(Bout(actor=second, other=other, aim=self.second_aim))
        return bouts

    def odds(self, view: State) -> Mapping[str, Fraction]:
        aims = zip(("Success", "Second task"), self.bouts(view), strict=False)
        return {k: it for aim, bout in aims for k, it in named(view, aim, *bout.sides).items()}

    def apply(self, play: Play) -> None:
        state = play.state
        title = f"{state.name(self.who)} rolls {self.ability.title()}"
        open_roll(play, "task", title, self.bouts(state), by=self.who, project=self.project)


@fact
def free_to_roll(view: State) -> tuple[str, ...]:
    busy = {roll.by for roll in view.rolls.values()}
    return tuple(
        who
        for who in common.on_stage(view)
        if who not in busy and view.is_able(view.character(who))
    )


class CallTask(_Opposed):
    """The GM sets a task for one or many, and each then rolls their own."""

    gm_only = True
    whos: list[str] = Field(default_factory=list)
    ability: str = "awareness"
    edge: int = 0
    project: str = ""
    aim: str = ""
    at_once: bool = False

    def offer(self, view: State, seat: Seat) -> Offer:
        require(free_to_roll(view), "There is nobody for that yet.")
        return Offer("Call for a roll", Later(self._asks(view)))

    def _asks(self, view: State) -> Iterator[Ask]:
        yield Choice("ability", "With", titled(ABILITIES), leads=True)
        able = list(map(view.character, free_to_roll(view)))
        heroes = (each for each in able if not (each.npc or each.is_craft))
        yield replace(common.ask_who("Who rolls", able, heroes), leads=True)
        yield from self.opposition_asks(view, self.ability, self._opponents(view, able))
        yield from _ask_project(view)
        yield common.ask_edge()
        yield Text("aim", "To do what?")
        yield Flag("at_once", "Roll for them now")

    def _opponents(self, view: State, able: list[Figure]) -> list[Figure]:
        """Ships and people never roll against each other."""
        first, *rest = [each for each in able if each.id in self.whos] or able[:1]
        if any(each.is_ship != first.is_ship for each in rest):
            return []
        others = (each for each in view.around(first) if each.id not in self.whos)
        return common.foes_first(view, first, others)

    def apply(self, play: Play) -> None:
        state, call = play.state, play.new_id()
        state.last_roll = None
        if not self.at_once:
            names = listed(map(state.name, self.whos))
            aim = f", for “{self.aim}”" if self.aim else ""
            play.say(f"The GM calls on {names} to roll {self.ability.title()}{aim}.")
        for figure in map(state.character, self.whos):
            actor = pools.side(state, figure, self.ability)
            actor.add_edge(self.edge)
            actor.ready = self.at_once
            bout = Bout(actor=actor, other=self.opposition(state), aim=self.aim)
            title = f"{figure.name} rolls {self.ability.title()}"
            open_roll(play, "task", title, [bout], call=call, project=self.project)


MOVES = (Task, CallTask)
