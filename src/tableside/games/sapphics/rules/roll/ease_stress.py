"""A supporter who won the Effort lowers a track of their own, once any stress has landed."""

from collections.abc import Mapping, Sequence

from tableside.games.sapphics.model.characters import Track
from tableside.games.sapphics.model.roll import Roll
from tableside.games.sapphics.model.state import State
from tableside.games.sapphics.rules.play import Play
from tableside.games.sapphics.rules.roll import consequences
from tableside.games.sapphics.rules.roll.interruptions import watching_pools
from tableside.games.sapphics.rules.roll.waiting import RollRules
from tableside.games.sapphics.rules.stress import relieve


def ease(play: Play, roll: Roll, who: str, track: Track | None) -> None:
    if track:
        with watching_pools(play):
            roll.outcome.append(relieve(play.state.person(who), track, 1))
    roll.stage.passed.append(who)


class EasingRules(RollRules):
    def _is_due(self, roll: Roll) -> bool:
        return bool(roll.supports) and roll.wins_effort(roll.initiator) and not self.stage.passed

    def asks(self, state: State) -> Sequence[str]:
        roll = self.roll(state)
        who = roll.initiator.who
        return [who] if self._is_due(roll) and len(state.person(who).stressed_tracks) > 1 else []

    def answer_standing(self, play: Play, who: str, answers: Mapping[str, str]) -> bool:
        roll = self.roll(play.state)
        chosen = (it for it in play.state.person(who).stressed_tracks if it == roll.initiator.eases)
        if track := next(chosen, None):
            ease(play, roll, who, track)
        return track is not None

    def skip(self, play: Play, who: str) -> None:
        worst = next(iter(play.state.person(who).stressed_tracks), None)
        ease(play, self.roll(play.state), who, worst)

    def close(self, play: Play) -> None:
        roll = self.roll(play.state)
        if self._is_due(roll):
            self.skip(play, roll.initiator.who)
        consequences.finish(play, roll)
