"""Supernatural Sapphics, as the engine sees it."""

from tableside.engine import Game, Scene, Table
from tableside.games.sapphics import switches
from tableside.games.sapphics.carrying import Luggage
from tableside.games.sapphics.demo import set_demo
from tableside.games.sapphics.moves import (
    between_rolls,
    bottoms,
    npcs,
    progress,
    reevaluating,
    relationships,
    roll_spends,
    rolling,
    world,
)
from tableside.games.sapphics.state import Play, State


class Sapphics(Game[State]):
    key = "sapphics"
    title = "Supernatural Sapphics"
    tagline = "Messy queer romance between beings of the veil and the humans who can't stay away."
    credit = "Supernatural Sapphics is a Distortion Dice game. Its book names no author."
    accent = ("#ad1f68", "#f58cbd")
    gm_title = "Top"
    state = State
    moves = (
        *world.MOVES,
        *bottoms.MOVES,
        *npcs.MOVES,
        *progress.MOVES,
        *relationships.MOVES,
        *rolling.MOVES,
        *roll_spends.MOVES,
        *reevaluating.MOVES,
        *between_rolls.MOVES,
    )
    encounters = ("add_progress",)
    carrier = Luggage()
    house_rules = switches.HOUSE_RULES
    standing_questions = switches.STANDING_QUESTIONS

    def demo(self, table: Table[State]) -> None:
        set_demo(table)

    def session_started(self, play: Play) -> None:
        play.state.last_roll = None

    def scene_opened(self, play: Play, scene: Scene) -> None:
        _clear(play.state, "")
        play.state.last_roll = None

    def scene_ended(self, play: Play, scene: Scene) -> None:
        _clear(play.state, scene.id)


def _clear(state: State, scene: str) -> None:
    """Forget what lasts only as long as a scene, or as the gap between two."""
    state.elements.pop(scene, None)
    state.rested.pop(scene, None)
    for who in state.characters:
        if (person := state.as_person(who)) and scene in person.overwhelmed_in:
            person.overwhelmed_in.remove(scene)


GAME = Sapphics()
