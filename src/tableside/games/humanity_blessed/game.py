"""Humanity, Blessed, as the engine sees it."""

from tableside.games.humanity_blessed.foes import Npcs
from tableside.games.humanity_blessed.model.house_rules import HOUSE_RULES, STANDING_QUESTIONS
from tableside.games.humanity_blessed.model.stages import Step
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.moves import (
    blessings,
    characters,
    conditions,
    fallout,
    items,
    long_actions,
    monstrosities,
    npcs,
    setting,
    shop,
    use_abilities,
)
from tableside.games.humanity_blessed.moves.endeavors import (
    board,
    declare,
    end,
    set_up,
    side_actions,
)
from tableside.games.humanity_blessed.moves.roll import before_dice, react, targets, throw
from tableside.games.humanity_blessed.rules import abilities, awards, expiry
from tableside.games.humanity_blessed.rules.carrying import SheetCarrier
from tableside.games.humanity_blessed.rules.endeavors import clash, race
from tableside.games.humanity_blessed.rules.endeavors.agenda import StepRules
from tableside.games.humanity_blessed.rules.play import Play
from tableside.games.humanity_blessed.rules.roll import narration
from tableside.games.humanity_blessed.rules.roll.order import STAGES
from tableside.games.humanity_blessed.stage import HumanityBlessedOnStage
from tableside.games.kit.rolls import roll_in_sight
from tableside.plugin import Attempt, Description, Game, Scene

# Abilities and layers join their registries by being imported.
__all__ = ["GAME", "abilities", "clash", "race"]

_MOVES = (
    *(characters, npcs, setting, blessings),
    *(throw, targets, before_dice, react),
    *(use_abilities, conditions, fallout, items, long_actions, shop),
    *(set_up, monstrosities, board, declare, side_actions, end),
)


class HumanityBlessed(Game[State]):
    key = "humanity-blessed"
    title = "Humanity, Blessed"
    tagline = "Ordinary people, lucky ones and borrowed grace, in any genre you like."
    credit = (
        "Humanity, Blessed is by snotskie (snotskie.com, DOI 10.5281/zenodo.14673714). "
        "This table follows the January 2025 edition, which later editions change."
    )
    accent = ("#8a5a00", "#f2c14e")
    state = State
    moves = tuple(move for module in _MOVES for move in module.MOVES)
    stages = STAGES | {Step: StepRules}
    on_stage = HumanityBlessedOnStage()
    encounters = ("start_endeavor", "call_long_action")
    recruits = ("add_npc", "add_monstrosity")
    bestiary = Npcs()
    carrier = SheetCarrier()
    house_rules = HOUSE_RULES
    standing_questions = STANDING_QUESTIONS
    descriptions = (
        Description("about", "Pronouns, looks and backstory"),
        Description("hero", "Whom I look up to"),
        Description("group", "Where I stand on the Group History"),
        Description("secrets", "Secret notes", gm_only=True),
    )

    def attempt(self, state: State, roll: str) -> Attempt | None:
        found = roll_in_sight(state, roll)
        return narration.attempt(state, found) if found else None

    def round(self, state: State) -> str:
        board = state.endeavor
        return f"Round {board.round}" if board and board.in_round else ""

    def scene_opened(self, play: Play, scene: Scene) -> None:
        play.state.last_roll = None

    def scene_ended(self, play: Play, scene: Scene) -> None:
        expiry.end_scene(play, scene)

    def session_started(self, play: Play) -> None:
        play.state.hardy = 4
        awards.for_session(play)

    def session_ended(self, play: Play) -> None:
        play.state.last_roll = None
        expiry.end_session(play)


GAME = HumanityBlessed()
