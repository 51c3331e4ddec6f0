"""Waiting for those who could spend on the dice."""

from collections.abc import Mapping, Sequence

from tableside.games.six_hs.model.stages import Steadying
from tableside.games.six_hs.model.state import State
from tableside.games.six_hs.rules import reactions
from tableside.games.six_hs.rules.play import Play
from tableside.games.six_hs.rules.roll.waiting import RollRules


class ReactingRules(RollRules):
    """One window for Help, swaps, curses and rescues."""

    def asks(self, state: State) -> Sequence[str]:
        return reactions.able(state, self.roll(state))

    def declines(self, state: State, who: str, answers: Mapping[str, str]) -> bool:
        return not reactions.wants_asking(state, self.roll(state), state.character(who), answers)

    def pass_label(self, view: State, who: str) -> str:
        roll = self.roll(view)
        if who not in roll.rollers:
            return "Spend nothing"
        helpers = reactions.onlooking_friends(view, roll, who)
        helpers += reactions.teammates_awaited(view, roll, who)
        return "Leave it to my friends" if helpers else "Let it stand"

    def close(self, play: Play) -> None:
        reactions.return_pledges(play.state, self.roll(play.state))
        Steadying.begin(play, self.roll(play.state))
