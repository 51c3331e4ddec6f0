"""Supernatural Sapphics, as the engine sees it."""

from tableside.games.kit.rolls import roll_in_sight
from tableside.games.sapphics.foes import Npcs
from tableside.games.sapphics.model.house_rules import HOUSE_RULES, STANDING_QUESTIONS
from tableside.games.sapphics.model.state import State
from tableside.games.sapphics.moves import (
    between_rolls,
    bottoms,
    npcs,
    reevaluating,
    relationships,
    scenery,
    world,
)
from tableside.games.sapphics.moves.roll import choose, pick_pool, spend_drive, start
from tableside.games.sapphics.rules import narration
from tableside.games.sapphics.rules.carrying import SheetCarrier
from tableside.games.sapphics.rules.play import Play
from tableside.games.sapphics.rules.roll.order import STAGES
from tableside.games.sapphics.stage import SapphicsOnStage
from tableside.plugin import Attempt, Game, Scene

_MOVES = (
    *(world, bottoms, npcs, scenery, relationships),
    *(start, pick_pool, choose, spend_drive, reevaluating, between_rolls),
)


class Sapphics(Game[State]):
    key = "sapphics"
    title = "Supernatural Sapphics"
    tagline = "Messy queer romance between beings of the veil and the humans who can't stay away."
    credit = "Supernatural Sapphics is a Distortion Dice game. Its book names no author."
    accent = ("#ad1f68", "#f58cbd")
    gm_title = "Top"
    state = State
    moves = tuple(move for module in _MOVES for move in module.MOVES)
    stages = STAGES
    on_stage = SapphicsOnStage()
    encounters = ("add_progress",)
    recruits = ("add_scenery", "add_doll")
    bestiary = Npcs()
    carrier = SheetCarrier()
    house_rules = HOUSE_RULES
    standing_questions = STANDING_QUESTIONS

    def attempt(self, state: State, roll: str) -> Attempt | None:
        found = roll_in_sight(state, roll)
        return narration.attempt(state, found) if found else None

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
    if state.last_roll and state.last_roll.scene == scene:
        state.last_roll = None
    for who in state.characters:
        if (person := state.as_person(who)) and scene in person.overwhelmed_in:
            person.overwhelmed_in.remove(scene)


GAME = Sapphics()
