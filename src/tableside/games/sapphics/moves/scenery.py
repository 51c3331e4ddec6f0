"""Extras and Obstacles, and their progress tracks and races."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field

from tableside.games.kit.ladder import LADDER, die_options
from tableside.games.sapphics.model.catalogue import CATALOGUE
from tableside.games.sapphics.model.characters import LENGTH_OPTIONS, Aspect, Progress, Scenery
from tableside.games.sapphics.model.state import State
from tableside.games.sapphics.moves.npcs import ask_identity, introduce
from tableside.games.sapphics.moves.subjects import Move
from tableside.games.sapphics.rules.narration import mid_sentence, sentence
from tableside.games.sapphics.rules.play import Play
from tableside.plugin import (
    ASK_HIDDEN,
    GM,
    Ask,
    Choice,
    Choices,
    Offer,
    Option,
    Pool,
    Refused,
    Seat,
    Text,
    listed,
    require,
)


class AddScenery(Move):
    """An Extra or an Obstacle: free as prep, or sprung on an open scene for 1 Drive."""

    gm_only = True
    kind: Literal["extra", "obstacle"]
    scene: str  # "" for prep
    name: str = ""
    description: str = ""
    die: int = 8
    first: str = ""
    second: str = ""
    dice: list[int] = Field(default_factory=list)
    needed: int = 0
    hidden: bool = False

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        scenes = ["", *(scene.id for scene in view.open_scenes)]
        return [cls(kind=kind, scene=s) for kind in ("extra", "obstacle") for s in scenes]

    def _ask_sheet(self, view: State) -> list[Ask]:
        if self.kind == "obstacle":
            return [
                Text("name", "What is in the way?", required=True, suggestions=CATALOGUE.obstacles),
                Pool("dice", "Dice", LADDER, default=[8]),
            ]
        return [
            *ask_identity(view),
            Choice("die", "Die", die_options(), default=8),
            Text("first", "A d6 Aspect", rare=True),
            Text("second", "Another", rare=True),
        ]

    def offer(self, view: State, seat: Seat) -> Offer:
        view.require_room()
        lengths = [Option(0, "One win"), *LENGTH_OPTIONS]
        asks = [*self._ask_sheet(view), Choice("needed", "To get past", lengths)]
        if not self.scene:
            waits = "It waits off stage until its scene opens, or you add it under “Who is here”."
            label, hint = f"New {self.kind.title()}", waits if view.open_scenes else ""
            return Offer(label, [*asks, ASK_HIDDEN], verb="Add", hint=hint)
        view.require_drive(GM, 1)
        return Offer(f"Spring an {self.kind.title()}", asks, cost="1 Drive", verb="Into the scene")

    def apply(self, play: Play) -> None:
        names = {"first": self.first, "second": self.second}
        scenery = Scenery(
            id=play.new_id(),
            kind=self.kind,
            name=self.name,
            description=self.description,
            hidden=self.hidden,
            dice=self.dice or [self.die],
            aspects={key: Aspect(name=name, die=6) for key, name in names.items() if name},
            progress=[Progress(needed=self.needed)] if self.needed else [],
        )
        introduce(play, scenery)
        if self.scene:
            play.state.top_drive -= 1
            play.state.scene(self.scene).present.append(scenery.id)
            play.say(
                f"The Top spends 1 Drive to bring {self.name} into the scene.", rule="top-drive"
            )


class _OnScenery(Move):
    gm_only = True
    who: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=each.id) for each in view.of_kind("extra", "obstacle")]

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
        seen = [who for who in self.by if not play.state.character(who).hidden]
        names, thing = listed(map(play.state.name, seen)), mid_sentence(play.state, scenery.id)
        if scenery.progress[1:]:
            told = f"{names or 'Another side'} make{'' if seen[1:] else 's'} it a race for {thing}"
        else:
            needs = f"{names} will need" if names else "It will take"
            told = f"{needs} {self.needed} steps to get the better of {thing}"
        aim = f": “{self.aim}”" if self.aim else ""
        play.say(sentence(told + aim), about=[self.who], rule="progress")


class StartRace(Move):
    """Both tracks from one form: one person breaks away, and everyone else shares the other."""

    gm_only = True
    scene: str
    who: str = ""
    rival: str = ""
    aim: str = ""
    needed: int = 3

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(scene=scene.id) for scene in view.open_scenes]

    def offer(self, view: State, seat: Seat) -> Offer:
        here = [each for each in view.cast if each.id in view.scene(self.scene).present]
        prizes = [Option(it.id, it.name) for it in here if isinstance(it, Scenery) and it.unclaimed]
        people = [Option(it.id, it.name) for it in here if view.as_person(it.id)]
        require(prizes and people[1:], "A race needs two people, and an Extra or Obstacle to win.")
        hint = "Everyone else shares the other track. The first to finish wins."
        asks = [
            Choice("who", "Over", prizes),
            Choice("rival", "Who breaks away", people, hint=hint),
            Text("aim", "Their aim"),
            Choice("needed", "Length", LENGTH_OPTIONS, default=3),
        ]
        return Offer("Start a race", asks)

    def apply(self, play: Play) -> None:
        track = AddProgress(who=self.who, aim=self.aim, by=[self.rival], needed=self.needed)
        scenery = track.scenery(play.state)
        scenery.progress = scenery.progress or [Progress(needed=self.needed)]
        track.apply(play)


class ClearProgress(_OnScenery):
    housekeeping = True

    def offer(self, view: State, seat: Seat) -> Offer:
        require(self.scenery(view).progress, "There is no progress track to clear.")
        return Offer("Clear progress", confirm=True, hint="Every track on it goes.")

    def apply(self, play: Play) -> None:
        self.scenery(play.state).progress = []
        play.say(f"Progress on {mid_sentence(play.state, self.who)} is cleared.", about=[self.who])


MOVES = (AddScenery, AddProgress, StartRace, ClearProgress)
