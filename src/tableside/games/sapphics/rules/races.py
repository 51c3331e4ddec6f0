"""How someone stands in the races that they are in."""

from collections.abc import Iterator
from typing import NamedTuple

from tableside.games.sapphics.model.characters import Person, Progress, Scenery
from tableside.games.sapphics.model.state import State


class Race(NamedTuple):
    prize: Scenery
    track: Progress
    rivals: list[Person]  # who can still act
    rivals_need: int | None  # steps, on the best of their tracks


def races(view: State, who: str) -> Iterator[Race]:
    for prize in view.cast:
        if not (isinstance(prize, Scenery) and prize.progress[1:]) or prize.settled:
            continue
        if (track := prize.progress_of(who)) and (scene := view.shared_scene(who, prize.id)):
            needs = {
                each.id: theirs.left
                for each in view.people
                if view.shared_scene(each.id, prize.id) and not view.is_overwhelmed(each.id, scene)
                if (theirs := prize.progress_of(each.id)) and theirs is not track
            }
            rivals = [view.person(each) for each in needs]
            yield Race(prize, track, rivals, min(needs.values(), default=None))
