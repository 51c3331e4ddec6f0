"""The GM's hand in an open roll."""

from collections.abc import Iterable
from typing import Self, get_args

from tableside.games.script.dice import judge
from tableside.games.script.model.gear import MOST
from tableside.games.script.model.roll import Ruling
from tableside.games.script.model.stages import Buying, Inflicting, Pushing
from tableside.games.script.model.state import State
from tableside.games.script.moves.asks import ask_check
from tableside.games.script.moves.subjects import OnRoll
from tableside.games.script.rules import narration
from tableside.games.script.rules.checks import STANDARD, read_check
from tableside.games.script.rules.play import Play
from tableside.games.script.rules.roll import consequences, spending
from tableside.games.script.rules.roll.buy_ones import BuyingRules
from tableside.plugin import Choice, Number, Offer, Option, Seat, require


class BuyOnes(OnRoll):
    gm_only = True
    count: int

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        rolls = view.rolls.values()
        return [cls(roll=it.id, count=n + 1) for it in rolls for n in range(it.natural.count(1))]

    def offer(self, view: State, seat: Seat) -> Offer:
        roll = self.own(view, seat, Buying)
        ones = [at for at, face in enumerate(roll.natural) if face == 1]
        after = judge.judge(roll.check, roll.natural, bought=ones[: self.count])
        return Offer(
            "Buy the 1" if len(ones) == 1 else f"Buy {self.count} of the 1s",
            hint=f"+{self.count} GM point{'s' if self.count > 1 else ''}. "
            f"Unpushed, it is then a {judge.named(after, attack=bool(roll.target))}.",
        )

    def apply(self, play: Play) -> None:
        BuyingRules(self.stage(play.state, Buying)).buy(play, self.count)


class ChangeCheck(OnRoll):
    """Circumstances change the Difficulty, never the faces. Pushes made so far come back."""

    gm_only = housekeeping = True
    check: str = STANDARD
    damage: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        roll = view.roll(self.roll)
        require(
            not isinstance(roll.stage, Inflicting), "The check is settled: overrule it instead."
        )
        asks = [ask_check(judge.written(roll.difficulty, roll.risk))]
        if roll.target:
            most = max(MOST, roll.damage)
            asks.append(Number("damage", "The weapon's damage", 0, most, default=roll.damage))
        return Offer("Change the check", asks, verb="Change")

    def apply(self, play: Play) -> None:
        roll = play.state.roll(self.roll)
        spending.refund(play.state, roll)
        (roll.difficulty, roll.risk), roll.damage = read_check(self.check), self.damage
        if isinstance(roll.stage, Pushing):
            roll.stage.reset(play)
        is_told = roll.target and not play.state.is_closed(roll.who)
        dealing = f", for {self.damage} damage" if is_told else ""
        now = f" {narration.verdict(roll)}" if roll.thrown else ""
        name = play.state.name(roll.who)
        play.say(f"The GM makes {name}’s check {self.check}{dealing}.{now}", rule="checks")


class CallOff(OnRoll):
    gm_only = housekeeping = True

    def offer(self, view: State, seat: Seat) -> Offer:
        require(not view.roll(self.roll).thrown, "The dice have landed.")
        return Offer("Call it off")

    def apply(self, play: Play) -> None:
        roll = play.state.roll(self.roll)
        play.say(f"Called off. {narration.title(play.state, roll)}.")
        consequences.withdraw(play, roll)


class Overrule(OnRoll):
    """The GM names the outcome. The dice, and what was spent on them, stay as they are."""

    gm_only = overrules = housekeeping = True
    instead: str = ""  # another roll that was thrown with this one
    outcome: Ruling = "complete"

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        # The story's Overrule link takes the last offer, which must be for the dice that it shows.
        return [cls(roll=key) for key in sorted(view.rolls, key=lambda it: it == view.latest_roll)]

    def offer(self, view: State, seat: Seat) -> Offer:
        roll = view.roll(self.roll)
        require(roll.thrown, "The dice have not been thrown.")
        landing = [it for it in view.rolls.values() if isinstance(it.stage, Inflicting)]
        asks = []
        if len(landing) > 1 and roll in landing:
            rolls = [Option(it.id, narration.title(view, it)) for it in landing]
            asks.append(Choice("instead", "Which roll", rolls, default=roll.id, leads=True))
            roll = view.roll(self.instead or self.roll)
        options = [Option(each, each.capitalize()) for each in get_args(Ruling)]
        default = "failure" if roll.verdict.complete else "complete"
        asks.append(Choice("outcome", "The outcome", options, default=default))
        return Offer("Overrule", asks, hint=narration.headline(view, roll))

    def apply(self, play: Play) -> None:
        roll = play.state.roll(self.instead or self.roll)
        roll.ruled = self.outcome
        Inflicting.begin(play, roll)
        narration.tell(play, roll, f"{narration.headline(play.state, roll)}.")


MOVES = (BuyOnes, ChangeCheck, CallOff, Overrule)
