"""Tasks: plain, opposed, split and extended."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Self

from pydantic import Field

from tableside.engine import (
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
    require,
)
from tableside.games.fast import pools
from tableside.games.fast.catalogue import ABILITIES
from tableside.games.fast.figures import MOST_DICE, Figure
from tableside.games.fast.judge import DIFFICULTY
from tableside.games.fast.moves import common
from tableside.games.fast.moves.common import Extras
from tableside.games.fast.odds import chance
from tableside.games.fast.options import titled
from tableside.games.fast.sides import Bout, Part, Side, fixed
from tableside.games.fast.state import Move, Play, State
from tableside.games.fast.tracks import Project

_USUAL_OPPOSITION = {"cunning": "awareness", "awareness": "cunning", "charisma": "spirit"}
MOST_PROJECTS = 30


def _ask_project(view: State) -> list[Ask]:
    options = [Option(key, each.name) for key, each in view.projects.items() if each.is_open]
    none = Option("", "Nothing")
    return [Choice("project", "Counts toward", [none, *options])] if options else []


class _Difficulty(Move):
    against: str = "hard"
    dice: int = 2

    def difficulty_asks(self, view: State, *more: Option) -> list[Ask]:
        options = [*common.difficulties(view), *more, Option("other", "Other")]
        asks: list[Ask] = [Choice("against", "Against", options, default="hard", leads=True)]
        if self.against == "other":
            asks.append(Number("dice", "Difficulty dice", 0, MOST_DICE, default=2))
        return asks

    def difficulty(self, state: State) -> Side:
        if self.against in DIFFICULTY:
            return pools.difficulty(state, self.against)
        return fixed(f"{self.dice}d6", self.dice)


class Task(Extras, _Difficulty):
    """From a tap on an ability."""

    who: str
    ability: str
    opponent: str = ""
    resists: str = ""
    their_edge: int = 0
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
        asks = Later(self._asks(view, figure))
        return Offer(f"{figure.name} rolls {self.ability.title()}", asks, verb="Roll", throws=True)

    def _asks(self, view: State, figure: Figure) -> Iterator[Ask]:
        yield from self.difficulty_asks(view, Option("someone", "Someone"))
        if self.against == "someone":
            yield from self._opponent_asks(view, figure)
        yield from _ask_project(view)
        yield from self.extra_asks(view, figure, self.ability, task=True)
        yield common.ask_edge()
        yield Text("aim", "To do what?", rare=True)
        if (most := pools.side(view, figure, self.ability).dice - 1) > 0:
            yield Number("split", "Dice for a second task", 0, most, leads=True, rare=True)
        if self.split:
            levels = common.difficulties(view)
            yield Text("second_aim", "The second task", rare=True)
            yield Choice("second_against", "It is", levels, default="hard", rare=True)

    def _opponent_asks(self, view: State, figure: Figure) -> list[Ask]:
        if not (others := view.around(figure)):
            return [Number("dice", "Nobody is here. Their dice", 0, MOST_DICE, default=2)]
        usual = _USUAL_OPPOSITION.get(self.ability, self.ability)
        options = common.ability_options(
            view, view.characters.get(self.opponent, figure), ABILITIES
        )
        return [
            common.ask_one("opponent", "Who", common.foes_first(view, figure, others), leads=True),
            Choice("resists", "They roll", options, default=usual),
            Number("their_edge", "Their bonus or penalty dice", -10, 10, default=0, rare=True),
        ]

    def bouts(self, state: State) -> list[Bout]:
        actor = self.with_extras(state, pools.side(state, state.character(self.who), self.ability))
        other = self.difficulty(state)
        if opponent := state.characters.get(self.opponent):
            other = common.opposing(state, opponent, pools.side(state, opponent, self.resists))
            other.add_edge(self.their_edge)
        bouts = [Bout(actor=actor, other=other, aim=self.aim)]
        if split := min(self.split, max(0, actor.dice - 1)):
            second = actor.model_copy(update={"parts": [Part("Split off", split)], "momentum": 0})
            actor.add("Split off", -split)
            other = pools.difficulty(state, self.second_against)
            bouts.append(Bout(actor=second, other=other, aim=self.second_aim))
        return bouts

    def odds(self, view: State) -> Mapping[str, Fraction]:
        chances = (chance(*bout.sides) for bout in self.bouts(view))
        return dict(zip(("Success", "Second task"), chances, strict=False))

    def apply(self, play: Play) -> None:
        state = play.state
        title = f"{state.name(self.who)} rolls {self.ability.title()}"
        state.open_roll(play, "task", title, self.bouts(state), by=self.who, project=self.project)


@fact
def _free_to_roll(view: State) -> tuple[str, ...]:
    busy = {roll.by for roll in view.rolls.values()}
    return tuple(
        who
        for who in common.on_stage(view)
        if who not in busy and view.is_able(view.character(who))
    )


class CallTask(_Difficulty):
    """The GM sets a task for one or many, and each then rolls their own."""

    gm_only = True
    whos: list[str] = Field(default_factory=list)
    ability: str = "awareness"
    edge: int = 0
    project: str = ""
    aim: str = ""
    at_once: bool = False

    def offer(self, view: State, seat: Seat) -> Offer:
        require(_free_to_roll(view), "There is nobody for that yet.")
        return Offer("Call for a roll", Later(self._asks(view)))

    def _asks(self, view: State) -> Iterator[Ask]:
        yield Choice("ability", "With", titled(ABILITIES))
        able = list(map(view.character, _free_to_roll(view)))
        yield common.ask_who("Who rolls", able, (each for each in able if not each.npc))
        yield from self.difficulty_asks(view)
        yield from _ask_project(view)
        yield common.ask_edge()
        yield Text("aim", "To do what?")
        yield Flag("at_once", "Roll for them now")

    def apply(self, play: Play) -> None:
        state = play.state
        state.last_roll = None
        for figure in map(state.character, self.whos):
            actor = pools.side(state, figure, self.ability)
            actor.add_edge(self.edge)
            actor.ready = self.at_once
            bout = Bout(actor=actor, other=self.difficulty(state), aim=self.aim)
            title = f"{figure.name} rolls {self.ability.title()}"
            state.open_roll(play, "task", title, [bout], project=self.project)


class StartProject(Move):
    gm_only = True
    name: str = ""
    goal: int = 20
    most_tries: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        require(len(view.projects) < MOST_PROJECTS, f"The limit is {MOST_PROJECTS} at a time.")
        asks = [
            Text("name", "What is being done", required=True),
            Number("goal", "Points needed", 1, 9_999, default=20),
            Number("most_tries", "Tries allowed", 0, 99, hint="0 for no limit."),
        ]
        return Offer("Extended task", asks, verb="Start it")

    def apply(self, play: Play) -> None:
        play.state.projects[play.new_id()] = Project(**self.model_dump())
        play.say(f"“{self.name}” needs {self.goal} points.", rule="extended-tasks")


class ClearProject(Move):
    gm_only = housekeeping = True
    project: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(project=key) for key in view.projects]

    def offer(self, view: State, seat: Seat) -> Offer:
        return Offer("Clear")

    def apply(self, play: Play) -> None:
        play.say(f"“{play.state.projects.pop(self.project).name}” is put away.")


MOVES = (Task, CallTask, StartProject, ClearProject)
