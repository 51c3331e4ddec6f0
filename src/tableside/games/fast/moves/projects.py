"""Setting extended tasks, working on them, and clearing them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Self

from tableside.games.fast.model.catalogue import ABILITIES
from tableside.games.fast.model.figures import Figure
from tableside.games.fast.model.options import titled
from tableside.games.fast.model.state import State
from tableside.games.fast.model.tracks import Project
from tableside.games.fast.moves import common
from tableside.games.fast.moves.common import Extras, Move
from tableside.games.fast.moves.tasks import Task, free_to_roll
from tableside.games.fast.rules import pools, stakes
from tableside.games.fast.rules.play import Play
from tableside.plugin import Ask, Choice, Later, Number, Offer, Option, Seat, Text, require

MOST_PROJECTS = 30
_IN_SIGHT = 3  # of the abilities, until the task has one; the rest are folded away


class StartProject(Move):
    gm_only = True
    name: str = ""
    goal: int = 20
    most_tries: int = 0
    against: str = "hard"
    ability: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        require(len(view.projects) < MOST_PROJECTS, f"The limit is {MOST_PROJECTS} at a time.")
        asks = [
            Text("name", "What is being done", required=True),
            Number("goal", "Points needed", 1, 9_999, default=20),
            Number("most_tries", "Tries allowed", 0, 99, hint="0 for no limit."),
            Choice("against", "Each try is", common.difficulties(view), default="hard"),
            Choice("ability", "Suggest", [Option("", "Nothing"), *titled(ABILITIES)]),
        ]
        return Offer("Extended task", asks, verb="Start it")

    def apply(self, play: Play) -> None:
        play.state.projects[play.new_id()] = Project(**self.model_dump())
        play.say(f"“{self.name}” needs {self.goal} points.", rule="extended-tasks")


class WorkOn(Extras):
    """A try at an extended task, from the task itself."""

    project: str
    who: str = ""
    against: str = ""
    ability: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(project=key) for key, each in view.projects.items() if each.is_open]

    def offer(self, view: State, seat: Seat) -> Offer:
        project = view.projects.get(self.project)
        require(project and project.is_open, "That task takes no more tries.")
        assert project
        free = set(free_to_roll(view))
        own = [each for each in view.controlled_by(seat) if each.id in free]
        require(own, "Nobody of yours is here and free to roll.")
        own.sort(key=lambda it: (it.is_craft, it.npc))
        asks = Later(self._asks(view, project, own), form=True)
        return Offer(f"Roll for “{project.name}”", asks, throws=True)

    def _asks(self, view: State, project: Project, own: list[Figure]) -> Iterator[Ask]:
        yield replace(common.ask_one("who", "Who", own, leads=True), rare=not own[1:])
        figure = next((each for each in own if each.id == self.who), own[0])
        yield common.ask_intent(figure)
        levels = common.difficulties(view)
        yield Choice("against", "Against", levels, default=project.against, leads=True, rare=True)
        extras = self.extra_asks(view, figure, *ABILITIES, task=True)
        yield from common.leading([*extras, common.ask_edge(rare=True)])
        ranked = sorted(
            ABILITIES, key=lambda it: (it != project.ability, -pools.rating(view, figure, it))
        )
        options, in_sight = [], 1 if project.ability else _IN_SIGHT
        for place, ability in enumerate(ranked):
            (bout,) = self._task(view, figure, ability).bouts(view)
            hint = stakes.of_try(project, bout)
            options.append(Option(ability, f"Roll {ability.title()}", hint, rare=place >= in_sight))
        level = self.against or project.against
        yield Choice(
            "ability", f"Against {level.title()}, with an ability that fits", options, submits=True
        )

    def _task(self, state: State, figure: Figure, ability: str) -> Task:
        helpful = pools.helpful_gear(state, figure, ability)
        return Task(
            **self.model_dump(include={"project", "edge", "momentum", "token", "jammed"}),
            gear=[key for key in self.gear if key in helpful],
            who=figure.id,
            ability=ability,
            against=self.against or state.projects[self.project].against,
            aim=self.intent,
        )

    def apply(self, play: Play) -> None:
        self._task(play.state, play.state.character(self.who), self.ability).apply(play)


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


MOVES = (StartProject, WorkOn, ClearProject)
