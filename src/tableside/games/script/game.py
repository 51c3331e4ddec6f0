"""SCRIPT, as the engine sees it."""

from tableside.games.kit.rolls import roll_in_sight
from tableside.games.script.foes import Enemies
from tableside.games.script.model.house_rules import HOUSE_RULES, STANDING_QUESTIONS
from tableside.games.script.model.stages import DuelCutShort, Moving, Planning, Turn
from tableside.games.script.model.state import State
from tableside.games.script.moves import (
    attacks,
    burdens,
    duels,
    enemies,
    fights,
    growth,
    health,
    heroes,
    items,
    narrative_pools,
    perks,
    planning,
    popcorn_turns,
    setting,
    sides,
    town,
)
from tableside.games.script.moves.roll import push_dice, refereeing, start
from tableside.games.script.rules import narration
from tableside.games.script.rules.carrying import SheetCarrier
from tableside.games.script.rules.duels import DuelCutShortRules
from tableside.games.script.rules.play import Play
from tableside.games.script.rules.popcorn import TurnRules
from tableside.games.script.rules.roll.order import ROLL_STAGES
from tableside.games.script.rules.strategized import MovingRules, PlanningRules
from tableside.games.script.stage import ScriptOnStage
from tableside.plugin import Attempt, Game, OnMap, Scene, Stage, StageRules

STAGES: dict[type[Stage], type[StageRules[State, Stage]]] = {
    **ROLL_STAGES,
    Turn: TurnRules,
    Planning: PlanningRules,
    Moving: MovingRules,
    DuelCutShort: DuelCutShortRules,
}


class InInches(OnMap[State]):
    """The book measures minis in inches, and leaves how they move to the GM."""

    unit = "in"


class Script(Game[State]):
    key = "script"
    title = "SCRIPT"
    tagline = "Three dice against Difficulty and Risk, in any setting. Fall short, and pay to push."
    credit = "SCRIPT is our name for an untitled draft system. Its book names no author."
    accent = ("#0a6c86", "#62d0ec")
    state = State
    moves = (
        *setting.MOVES,
        *narrative_pools.MOVES,
        *town.MOVES,
        *heroes.MOVES,
        *enemies.MOVES,
        *start.MOVES,
        *attacks.MOVES,
        *push_dice.MOVES,
        *refereeing.MOVES,
        *items.MOVES,
        *growth.MOVES,
        *perks.MOVES,
        *health.MOVES,
        *burdens.MOVES,
        *sides.MOVES,
        *fights.MOVES,
        *popcorn_turns.MOVES,
        *planning.MOVES,
        *duels.MOVES,
    )
    stages = STAGES
    encounters = ("start_fight", "start_duel", "add_feature")
    recruits = ("add_enemy",)
    on_stage = ScriptOnStage()
    on_map = InInches()
    bestiary = Enemies()
    carrier = SheetCarrier()
    house_rules = HOUSE_RULES
    standing_questions = STANDING_QUESTIONS

    def attempt(self, state: State, roll: str) -> Attempt | None:
        early = (each for each in state.early_rolls.values() if each.id == roll)
        found = roll_in_sight(state, roll) or next(early, None)
        return narration.attempt(state, found) if found else None

    def round(self, state: State) -> str:
        return f"Round {state.fight.round}" if state.fight else ""

    def session_started(self, play: Play) -> None:
        play.state.session_xp = {}
        play.state.put_away_results()

    def scene_opened(self, play: Play, scene: Scene) -> None:
        play.state.put_away_results()

    def scene_ended(self, play: Play, scene: Scene) -> None:
        if not scene.hidden:
            play.state.put_away_results()
        for who in scene.present:
            play.state.character(who).in_cover = False
            play.state.last_attacks.pop(who, None)
        features = play.state.features
        play.state.features = {key: it for key, it in features.items() if it.scene != scene.id}


GAME = Script()
