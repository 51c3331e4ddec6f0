"""A failed power costs its user hit points or a die."""

from collections.abc import Mapping, Sequence

from tableside.games.fast.model.stages import Paying
from tableside.games.fast.model.state import State
from tableside.games.fast.rules.damage import join, wound
from tableside.games.fast.rules.dice import marking_real_dice, total
from tableside.games.fast.rules.play import Play
from tableside.games.fast.rules.roll import consequences
from tableside.plugin import StageRules


class PayingRules(StageRules[State, Paying]):
    def asks(self, state: State) -> Sequence[str]:
        return [] if self.stage.cost else [state.voice(state.roll(self.stage.subject).by)]

    def skip(self, play: Play, who: str) -> None:
        self.stage.cost = "die"

    def answer_standing(self, play: Play, who: str, answers: Mapping[str, str]) -> bool:
        self.stage.cost = "" if answers["power-cost"] == "ask" else answers["power-cost"]
        return bool(self.stage.cost)

    def close(self, play: Play) -> None:
        roll = play.state.roll(self.stage.subject)
        user = play.state.character(roll.by)
        with marking_real_dice(play):
            if self.stage.cost == "damage":
                points = total(play, "The power’s cost")
                told = f"The failure costs {user.name} {points} damage."
                told = join(told, wound(play.state, user, points))
            else:
                user.drained += 1
                ability = user.power_ability
                told = f"{user.name}’s {ability.title()} falls to {user.rating(ability)}d6."
                if play.state.is_closed(user.id):
                    told = f"{user.name} loses a die of {ability.title()}."
            roll.notes.append(told)
            play.say(told, rule="powers")
        consequences.finish(play, roll)
