"""Six H's, as the engine sees it."""

from tableside.games.six_hs.foes import Npcs
from tableside.games.six_hs.model.characters import INSURANCE_PRICE
from tableside.games.six_hs.model.house_rules import HOUSE_RULES, STANDING_QUESTIONS
from tableside.games.six_hs.model.state import State
from tableside.games.six_hs.moves import (
    building,
    chase_rounds,
    chases,
    conditions,
    feats,
    growth,
    homebrew,
    tokens,
    use_abilities,
)
from tableside.games.six_hs.moves.roll import (
    aftermath,
    react,
    rulings,
    set_target,
    start_check,
    start_contest,
    throw_dice,
)
from tableside.games.six_hs.rules import narration
from tableside.games.six_hs.rules.carrying import SheetCarrier
from tableside.games.six_hs.rules.play import Play
from tableside.games.six_hs.rules.roll.order import STAGES
from tableside.games.six_hs.rules.tokens import PARTY, grant
from tableside.games.six_hs.stage import SixHsOnStage
from tableside.plugin import Attempt, Description, Game, Scene

_MOVES = (
    *(
        building,
        start_check,
        set_target,
        start_contest,
        chases,
        chase_rounds,
        throw_dice,
        rulings,
        react,
        aftermath,
    ),
    *(feats, conditions, tokens, use_abilities, growth, homebrew),
)


class SixHs(Game[State]):
    key = "six-hs"
    title = "Six H's"
    tagline = "Ordinary people, dice that bump on a 1, and friends with a Blessing to spare."
    credit = (
        "Six H's is our name for the untitled forerunner of Humanity, Blessed, "
        "by snotskie (snotskie.com, DOI 10.5281/zenodo.14673714)."
    )
    accent = ("#3d6b12", "#a9dc6b")
    gm_title = "DM"
    state = State
    moves = tuple(move for module in _MOVES for move in module.MOVES)
    stages = STAGES
    on_stage = SixHsOnStage()
    encounters = ("start_chase",)
    recruits = ("add_npc",)
    bestiary = Npcs()
    carrier = SheetCarrier()
    house_rules = HOUSE_RULES
    standing_questions = STANDING_QUESTIONS
    descriptions = (
        Description("about", "Pronouns and looks"),
        Description("secrets", "DM's notes", gm_only=True),
    )

    def attempt(self, state: State, roll: str) -> Attempt | None:
        found = state.rolls.get(roll) or next((it for it in state.landed if it.id == roll), None)
        return narration.attempt(state, found) if found else None

    def round(self, state: State) -> str:
        """A chase's rolls are folded together, for as long as no other comes between them."""
        latest = [*state.landed[-1:], *state.rolls.values()][-1:]
        return next(
            (state.chases[it.serves].title for it in latest if it.serves in state.chases), ""
        )

    def scene_opened(self, play: Play, scene: Scene) -> None:
        _forget(play.state, "")
        play.state.set_results_aside()

    def scene_ended(self, play: Play, scene: Scene) -> None:
        _forget(play.state, scene.id)

    def session_ended(self, play: Play) -> None:
        state = play.state
        state.landed = []
        _forget_won_chases(state)
        for person in state.characters.values():
            person.used_in_session, person.unprepared = [], False
            if state.switched("insurance-resets"):
                person.insurance_price = INSURANCE_PRICE
        if state.switched("level-each-session") and state.party:
            grant(play, PARTY, "level_ups")


def _forget_won_chases(state: State) -> None:
    state.chases = {key: chase for key, chase in state.chases.items() if not chase.winners}


def _forget(state: State, scene: str) -> None:
    state.blows.pop(scene, None)
    state.landed = [roll for roll in state.landed if roll.scene != scene]
    _forget_won_chases(state)
    for person in state.characters.values():
        person.used_in_scene.pop(scene, None)
        for key in person.passing_wounds(scene):
            del person.wounds[key]


GAME = SixHs()
