"""The moves of a popcorn round."""

from collections.abc import Iterable
from typing import Self

from tableside.engine import Choice, Offer, Option, Seat, require
from tableside.games.script import popcorn
from tableside.games.script.moves.subjects import OnFight
from tableside.games.script.state import Play, State


class NameNext(OnFight):
    """It ends a turn. The last to act names who opens the next round, and may name themselves."""

    round: int
    who: str
    next: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        fight = view.fight
        return [cls(fight=fight.id, round=fight.round, who=fight.turn)] if fight else []

    def offer(self, view: State, seat: Seat) -> Offer:
        fight = view.the_fight()
        require(fight.style == "popcorn" and fight.turn == self.who, "The turn has moved on.")
        view.character(self.who, seat)
        require(view.standing, "Nobody in the fight is left standing.")
        waiting = popcorn.yet_to_act(view)
        label = "Who goes next?" if waiting else f"Who opens round {fight.round + 1}?"
        options = [
            Option(it.id, it.name, "Stunned" if it.stunned else "Exhausted" if it.drained else "")
            for it in waiting or view.standing
        ]
        return Offer("End the turn", [Choice("next", label, options, submits=True)])

    def apply(self, play: Play) -> None:
        popcorn.give_turn(play, self.next)


MOVES = (NameNext,)
