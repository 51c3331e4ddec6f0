"""Race Endeavors: terrain, the escape bonus and endurance."""

from collections.abc import Sequence

from tableside.games.humanity_blessed.endeavors.agenda import Step
from tableside.games.humanity_blessed.endeavors.board import FURTHEST, Button, Token
from tableside.games.humanity_blessed.endeavors.layers import Layer, extra_check
from tableside.games.humanity_blessed.state import Play, State

ESCAPE_BONUS = 2


def _course(
    state: State, token: Token, start: int, end: int, advantage: bool
) -> tuple[int, Button | None]:
    """Where a move would end unhindered, and the terrain that stops it short, if any."""
    board = state.board
    escaping = advantage and bool(board.buttons_at("terrain", token, start))
    end = min(FURTHEST, end + ESCAPE_BONUS * escaping)
    ahead = [
        b
        for b in board.buttons_between("terrain", token, start, end - 1)
        if b.id not in token.crossed
    ]
    return end, next(iter(ahead[escaping:]), None)


class Race(Layer):
    kind = "race"

    def allowed_stats(self, state: State, token: Token) -> Sequence[str]:
        began = token.round_began_at if state.board.in_round else token.position
        return [stat for b in state.board.buttons_at("terrain", token, began) for stat in b.stats]

    def destination(self, state: State, token: Token, end: int, advantage: bool) -> int:
        if token.halted:
            return token.position
        end, obstacle = _course(state, token, token.position, end, advantage)
        return obstacle.position if obstacle else end

    def moved(self, play: Play, token: Token, aim: int, advantage: bool) -> list[Step]:
        board = play.state.board
        if obstacle := _course(play.state, token, token.came_from, aim, advantage)[1]:
            token.crossed.append(obstacle.id)
            token.halted = True
            play.say(
                f"{play.state.name(token.who)} is held up: {obstacle.label or 'terrain'}.",
                rule="race",
            )
        for button in board.buttons_at("terrain", token, token.came_from):
            if button.owner:  # a dirty trick works once
                board.buttons.remove(button)
        return []

    def round_end(self, play: Play) -> list[Step]:
        for token in play.state.board.active:
            spent = play.state.character(token.who).dice_spent
            if spent > token.spent_checked:
                fields = {"purpose": "stay", "about": "out of breath"}
                extra_check(
                    play,
                    token.who,
                    "hand",
                    spent - token.spent_before,
                    "keeping up the pace",
                    **fields,
                )
        return []
