"""The last chance to move stress before it lands."""

from collections.abc import Mapping, Sequence

from tableside.games.sapphics.model.characters import Track
from tableside.games.sapphics.model.roll import Roll
from tableside.games.sapphics.model.stages import Easing
from tableside.games.sapphics.model.state import State
from tableside.games.sapphics.rules import narration
from tableside.games.sapphics.rules.play import Play
from tableside.games.sapphics.rules.roll import consequences
from tableside.games.sapphics.rules.roll.interruptions import watching_pools
from tableside.games.sapphics.rules.roll.waiting import RollRules


def redirect(play: Play, roll: Roll, who: str, track: Track) -> None:
    state, side = play.state, roll.side(who)
    side.track = track
    side.drive_spent += 1
    state.change_drive(who, -1)
    roll.stage.passed.append(who)
    whose = "the" if state.is_bottom(who) else f"{state.name(who)}’s"
    deed = f"redirect {whose} stress to {track.title()}"
    play.say(f"{narration.spends(state, who)} to {deed}.", rule="drive")


class RedirectingRules(RollRules):
    """Anyone about to take stress may move it, Initiator first."""

    def asks(self, state: State) -> Sequence[str]:
        roll = self.roll(state)
        hurt = [side.who for side in roll.sides if side.stress]
        undecided = [who for who in hurt if who not in self.stage.passed]
        return [who for who in undecided if state.can_spend(who, roll.scene)][:1]

    def standing_answers(self, view: State, who: str) -> list[tuple[str, str]]:
        side = self.roll(view).side(who)
        if view.person(who).overflows(side.track, side.stress):
            return [("redirect", "never")]
        return [("redirect", "overwhelm"), ("redirect", "never")]

    def answer_standing(self, play: Play, who: str, answers: Mapping[str, str]) -> bool:
        roll = self.roll(play.state)
        side = roll.side(who)
        if side.stress_to == "later":
            return super().answer_standing(play, who, answers)
        if side.stress_to == "keep" or side.stress_to == side.track:
            self.stage.passed.append(who)
        else:
            redirect(play, roll, who, side.stress_to)
        return True

    def pass_label(self, view: State, who: str) -> str:
        side = self.roll(view).side(who)
        assert side.track
        return f"Take it: {narration.stress_preview(view.person(who), side.track, side.stress)}"

    def close(self, play: Play) -> None:
        roll = self.roll(play.state)
        with watching_pools(play):
            consequences.land(play.state, roll)
        Easing.begin(play, roll)
