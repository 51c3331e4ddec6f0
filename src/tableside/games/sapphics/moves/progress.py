"""Progress tracks and races on Extras and Obstacles."""

from collections.abc import Iterable
from typing import Self

from pydantic import Field

from tableside.engine import Choice, Choices, Offer, Option, Refused, Seat, Text, require
from tableside.games.sapphics.characters import LENGTHS, Progress, Scenery
from tableside.games.sapphics.narration import sentence
from tableside.games.sapphics.state import Move, Play, State

LENGTH_OPTIONS = [Option(steps, text) for steps, text in LENGTHS.items()]


class _OnScenery(Move):
    gm_only = True
    who: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=each.id) for each in view.of_kind("extra") + view.of_kind("obstacle")]

    def scenery(self, state: State) -> Scenery:
        if not (found := state.as_scenery(self.who)):
            raise Refused("Only Extras and Obstacles have progress tracks.")
        return found


class AddProgress(_OnScenery):
    """A second track makes a race."""

    aim: str = ""
    by: list[str] = Field(default_factory=list)
    needed: int = 3

    def offer(self, view: State, seat: Seat) -> Offer:
        scenery = self.scenery(view)
        running = [] if scenery.settled else scenery.progress
        busy = {who for track in running for who in track.by}
        likely_first = sorted(
            view.people, key=lambda it: (view.shared_scene(it.id, self.who) is None, it.is_npc)
        )
        free = [Option(each.id, each.name) for each in likely_first if each.id not in busy]
        shared = any(not track.by for track in running)
        require(free or not shared, "Everyone has a track already.")
        hint = "" if shared else "Pick nobody for a track that anyone can advance."
        asks = [
            Text("aim", "The aim"),
            Choices("by", "Who is on this track", free, least=int(shared), hint=hint),
            Choice("needed", "Length", LENGTH_OPTIONS, default=3),
        ]
        return Offer("Add a rival track" if running else "Add a progress track", asks, verb="Add")

    def apply(self, play: Play) -> None:
        scenery = self.scenery(play.state)
        if scenery.settled:
            scenery.progress = []
        scenery.progress.append(Progress(aim=self.aim, by=self.by, needed=self.needed))
        what = "A race" if len(scenery.progress) > 1 else "A progress track"
        aim = f": “{self.aim}”" if self.aim else ""
        told = sentence(f"{what} begins on {scenery.name}{aim}")
        play.say(told, about=[self.who], rule="progress")


class ClearProgress(_OnScenery):
    housekeeping = True

    def offer(self, view: State, seat: Seat) -> Offer:
        require(self.scenery(view).progress, "There is no progress track to clear.")
        return Offer("Clear progress", confirm=True, hint="Every track on it goes.")

    def apply(self, play: Play) -> None:
        self.scenery(play.state).progress = []
        play.say(f"Progress on {play.state.name(self.who)} is cleared.", about=[self.who])


MOVES = (AddProgress, ClearProgress)
