"""Popcorn initiative: whoever has the turn names who is next."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

from tableside.engine import Window
from tableside.games.script import turns
from tableside.games.script.characters import Actor

if TYPE_CHECKING:
    from tableside.games.script.state import Play, State


def yet_to_act(state: "State") -> list[Actor]:
    acted = set(state.the_fight().acted)
    return [each for each in state.fighters if each.id not in acted]


def give_turn(play: "Play", who: str) -> None:
    state, fight = play.state, play.state.the_fight()
    turns.end(state, fight)
    if not yet_to_act(state):
        fight.round, fight.acted = fight.round + 1, []
    actor = state.character(who)
    opening = "" if fight.acted else f"Round {fight.round}. "
    fight.acted.append(who)
    fight.used_turn, fight.stage = False, Turn(id=play.new_id(), subject=fight.id)
    turns.begin(fight, [actor])
    play.say(f"{opening}{actor.name}’s turn. {actor.unable}".strip(), rule="initiative")


class Turn(Window[Any]):
    kind: Literal["turn"] = "turn"
    optional = False

    def asks(self, state: "State") -> Sequence[str]:
        who = state.the_fight().turn
        return [who] if state.fight_of(who) else []

    def skip(self, play: "Play", who: str) -> None:
        self.close(play)

    def close(self, play: "Play") -> None:
        """Nobody was named. A new round needs a choice, or an empty table would play for ever."""
        if waiting := yet_to_act(play.state):
            give_turn(play, waiting[0].id)
        else:
            turns.end(play.state, play.state.the_fight())
            play.state.the_fight().stage = None
