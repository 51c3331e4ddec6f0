"""Race Endeavors: terrain, the escape bonus and endurance."""

from collections.abc import Sequence

from tableside.games.humanity_blessed.model.endeavor import FURTHEST, Button, Token
from tableside.games.humanity_blessed.model.stages import Step
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.rules.endeavors.agenda import Answers, Routine, push
from tableside.games.humanity_blessed.rules.endeavors.events import extra_check, report
from tableside.games.humanity_blessed.rules.endeavors.movement import advance, destination
from tableside.games.humanity_blessed.rules.layers import Layer
from tableside.games.humanity_blessed.rules.play import Play
from tableside.games.humanity_blessed.rules.roll.story import run_on
from tableside.plugin import Choice, Offer, Option

ESCAPE_BONUS = 2


def _escapes(state: State, token: Token, start: int, advantage: bool) -> bool:
    return advantage and bool(state.board.buttons_at("terrain", token, start))


def _course(
    state: State, token: Token, start: int, end: int, advantage: bool
) -> tuple[int, list[Button], list[Button]]:
    """Where a move would end unhindered, the terrain that it ignores, and any that stops it."""
    escaping = _escapes(state, token, start, advantage)
    end = min(FURTHEST, end + ESCAPE_BONUS * escaping)
    passed = state.board.buttons_between("terrain", token, start, end - 1)
    ahead = [button for button in passed if button.id not in token.crossed]
    ignored = int(escaping and not token.stops_short)
    return end, ahead[:ignored], ahead[ignored : ignored + 1]


def _ignorable(state: State, token: Token, spaces: int, advantage: bool) -> list[Button]:
    return _course(state, token, token.position, token.position + spaces, advantage)[1]


class Race(Layer):
    kind = "race"
    reminder = (
        "A T stops you the first time you would pass it. Spend Blessings, and the round ends with"
        " a Check to keep going."
    )

    def allowed_stats(self, state: State, token: Token) -> Sequence[str]:
        began = token.round_began_at if state.board.in_round else token.position
        return [stat for b in state.board.buttons_at("terrain", token, began) for stat in b.stats]

    def stakes(self, state: State, token: Token) -> str:
        board, found = state.board, []
        if board.buttons_at("terrain", token, token.position) and not board.focal_is_known:
            found.append(f"Lead, and you escape this terrain with +{ESCAPE_BONUS}.")
        ahead = [it for it in board.buttons_ahead("terrain", token) if it.id not in token.crossed]
        found += [f"Terrain stops you at {each.position}." for each in ahead[:1]]
        return " ".join(found)

    def toll(self, state: State, token: Token, dice: int) -> str:
        target = state.character(token.who).dice_spent - token.spent_before + dice
        return f"To stay in the race will take a Check against {target}."

    def before_moving(self, play: Play, token: Token, spaces: int, advantage: bool) -> Step | None:
        if spaces and _ignorable(play.state, token, spaces, advantage):
            return Escaping.step(play, who=token.who, amount=spaces)
        return None

    def destination(self, state: State, token: Token, end: int, advantage: bool) -> int:
        if token.halted and state.board.in_round:
            return token.position
        end, _, obstacles = _course(state, token, token.position, end, advantage)
        return obstacles[0].position if obstacles else end

    def moved(self, play: Play, token: Token, aim: int, advantage: bool) -> list[Step]:
        state, board, name = play.state, play.state.board, play.state.name(token.who)
        _, ignored, obstacles = _course(state, token, token.came_from, aim, advantage)
        token.crossed += [button.id for button in ignored + obstacles]
        if _escapes(state, token, token.came_from, advantage):
            past = "".join(f", and ignores the terrain at {each.position}" for each in ignored)
            run_on(play, f"{name} has an escape bonus of +{ESCAPE_BONUS}{past}.", "race")
        for obstacle in obstacles:
            token.halted = True
            report(play, f"{name} is held up for the round: {obstacle.label or 'terrain'}.", "race")
        for button in board.buttons_at("terrain", token, token.came_from):
            if button.owner:  # a dirty trick works once
                board.buttons.remove(button)
        return []

    def round_end(self, play: Play) -> list[Step]:
        for token in play.state.board.active:
            spent = play.state.character(token.who).dice_spent
            if spent > token.spent_checked:
                fields = {"purpose": "stay", "about": "out of breath"}
                target = spent - token.spent_before
                extra_check(play, token.who, "hand", target, "keeping up the pace", **fields)
        return []


class Escaping(Routine):
    """An escape may ignore one terrain. To stop on it instead sets up another escape."""

    kind = "escaping"
    title = "An escape"

    def _ahead(self, state: State, step: Step) -> list[Button]:
        return _ignorable(state, state.board.token(step.who), step.amount, True)

    def asks(self, state: State, step: Step) -> Sequence[str]:
        return [step.who] if state.board.is_in(step.who) and self._ahead(state, step) else []

    def pass_label(self, view: State, step: Step, who: str) -> str:
        end = destination(view, view.board.token(step.who), step.amount, True)
        return f"Race on to {end}"

    def offer(self, view: State, step: Step, answers: Answers) -> Offer:
        hint = "No more movement this round, but a chance to escape again."
        options = [Option(b.id, f"Stop at {b.position}", hint) for b in self._ahead(view, step)]
        ask = Choice("stop", "Stop on the next terrain, or ignore it?", options, submits=True)
        return Offer("Stop on the next terrain", [ask])

    def answer(self, play: Play, step: Step, answers: Answers) -> None:
        token = play.state.board.token(step.who)
        token.stops_short = "stop" in answers
        push(play, *advance(play, token, step.amount, True))
        token.stops_short = False

    def run(self, play: Play, step: Step) -> None:
        if play.state.board.is_in(step.who):
            self.answer(play, step, {})
