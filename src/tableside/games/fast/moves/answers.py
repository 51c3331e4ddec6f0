"""Answering an open roll."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Self

from pydantic import Field

from tableside.games.fast.model.roll import Roll
from tableside.games.fast.model.sides import Bout, Side
from tableside.games.fast.model.stages import Answering, Landing, Paying
from tableside.games.fast.model.state import State
from tableside.games.fast.moves.common import Extras, Move, ask_edge, ask_intent
from tableside.games.fast.rules import arms, stakes
from tableside.games.fast.rules.dice import all_sixes
from tableside.games.fast.rules.odds import named, named_in_attack
from tableside.games.fast.rules.play import Play
from tableside.games.fast.rules.roll import consequences
from tableside.games.fast.rules.roll.after_the_dice import may_knock, may_spend
from tableside.plugin import Ask, Choice, Number, Offer, Option, Refused, Seat, require


class Answer(Extras):
    """Defend, save, or roll a task that the GM has called for."""

    roll: str
    who: str
    way: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        sides = ((roll, side) for roll in view.rolls.values() for side in roll.sides)
        return [cls(roll=roll.id, who=side.who) for roll, side in sides if not side.ready]

    def _place(self, state: State) -> tuple[Bout, Side]:
        roll = state.roll(self.roll)
        for bout, side in roll.unanswered if isinstance(roll.stage, Answering) else ():
            if side.who == self.who:
                return bout, side
        raise Refused("Nobody is waiting for that answer.")

    def offer(self, view: State, seat: Seat) -> Offer:
        (bout, side), roll = self._place(view), view.roll(self.roll)
        figure = view.controlled(self.who, seat)
        asks = self.extra_asks(view, figure, side.ability, task=roll.takes_momentum)
        asks.append(ask_edge(rare=True))
        if roll.kind == "attack":
            ways = [
                Option(key, way.label, stakes.of_defence(view, bout, way))
                for key, way in arms.defences(view, bout).items()
            ]
            asks.insert(0, ask_intent(figure))
            asks.append(Choice("way", f"{figure.name} defends", ways, submits=True))
        deed = "defends" if roll.kind == "attack" else f"rolls {side.label}"
        return Offer(f"{figure.name} {deed}", asks, verb="Roll", throws=True)

    def _answered(self, state: State) -> Side:
        bout, side = self._place(state)
        chosen = arms.defences(state, bout)[self.way] if self.way else side.model_copy(deep=True)
        return self.with_extras(state, chosen)

    def odds(self, view: State) -> Mapping[str, Fraction]:
        bout, side = self._place(view)
        facing = bout.other if side is bout.actor else bout.actor
        chances = named_in_attack if view.roll(self.roll).kind == "attack" else named
        return {} if self.way else chances(view, "Success", self._answered(view), facing)

    def apply(self, play: Play) -> None:
        bout, side = self._place(play.state)
        setattr(bout, "actor" if side is bout.actor else "other", self._answered(play.state))


class _OnRoll(Move):
    roll: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(roll=roll) for roll in view.rolls]


class _OnBout(Move):
    roll: str
    bout: int

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        landed = (roll for roll in view.rolls.values() if isinstance(roll.stage, Landing))
        return [cls(roll=roll.id, bout=at) for roll in landed for at in range(len(roll.bouts))]

    def parts(self, state: State) -> tuple[Roll, Bout]:
        roll = state.roll(self.roll)
        if not (isinstance(roll.stage, Landing) and 0 <= self.bout < len(roll.bouts)):
            raise Refused("The roll is not at that point.")
        return roll, roll.bouts[self.bout]


class LateToken(_OnBout):
    def offer(self, view: State, seat: Seat) -> Offer:
        roll, bout = self.parts(view)
        require(bout in may_spend(view, roll), "No story token can change that.")
        require(view.controls(seat, bout.loser.who), "That token is not yours.")
        return Offer(f"{view.name(bout.loser.who)} wins after all", cost="1 token")

    def apply(self, play: Play) -> None:
        roll, bout = self.parts(play.state)
        side = bout.loser
        play.state.character(side.who).tokens -= 1
        side.token = True
        all_sixes(side)
        bout.grade()
        bout.knockback = None
        roll.stage.reset(play)


class KnockBack(_OnBout):
    points: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        roll, bout = self.parts(view)
        require(bout in may_knock(view, roll), "There is no damage to trade.")
        require(view.controls(seat, bout.winner.who), "That blow is not yours.")
        most = consequences.most_knockback(view, bout)
        of = f"Of up to {most}" if view.is_withheld(bout.loser.who) else f"Of {most}"
        ask = Number("points", f"{of} damage, trade for 10 m each", 0, most, default=most)
        return Offer("Knock them back", [ask])

    def apply(self, play: Play) -> None:
        bout = self.parts(play.state)[1]
        bout.knockback = min(self.points, consequences.most_knockback(play.state, bout))


class PayForPower(_OnRoll):
    cost: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        roll = view.roll(self.roll)
        require(isinstance(roll.stage, Paying), "No power has failed there.")
        require(view.controls(seat, roll.by), "That cost is not yours to choose.")
        user = view.character(roll.by)
        costs = [
            Option("die", f"Lose a {user.power_ability.title()} die", "Until rest restores it"),
            Option("damage", "Take 1d6 damage", f"{user.hit_points} hit points left; no Armor"),
        ]
        return Offer("Pay", [Choice("cost", "The power failed", costs, submits=True)], throws=True)

    def apply(self, play: Play) -> None:
        stage = play.state.roll(self.roll).stage
        assert isinstance(stage, Paying)
        stage.cost = self.cost


class CallOff(_OnRoll):
    gm_only = housekeeping = True

    def offer(self, view: State, seat: Seat) -> Offer:
        require(isinstance(view.roll(self.roll).stage, Answering), "The dice have landed.")
        return Offer("Call it off")

    def apply(self, play: Play) -> None:
        play.say(f"Called off: {play.state.rolls.pop(self.roll).title}.")


class Overrule(_OnRoll):
    """The GM names the winner and the margin. The dice stay as they fell."""

    gm_only = overrules = housekeeping = True
    winners: dict[str, int] = Field(default_factory=dict)
    margins: dict[str, int] = Field(default_factory=dict)

    def offer(self, view: State, seat: Seat) -> Offer:
        roll = view.roll(self.roll)
        require(isinstance(roll.stage, Landing), "Overrule it from the table's history.")
        asks: list[Ask] = []
        for at, bout in enumerate(roll.bouts):
            first, second = (view.side_name(side.who, side.label) for side in bout.sides)
            sides, won = [Option(1, first), Option(-1, second)], 1 if bout.margin > 0 else -1
            asks.append(Choice(f"winners.{at}", "The winner", sides, default=won))
            asks.append(Number(f"margins.{at}", "By", 1, 9_999, default=abs(bout.margin) or 1))
        return Offer("Overrule", asks, hint=roll.title)

    def apply(self, play: Play) -> None:
        roll = play.state.roll(self.roll)
        for at, bout in enumerate(roll.bouts):
            if (margin := self.winners[str(at)] * self.margins[str(at)]) != bout.margin:
                bout.margin, bout.overruled, bout.knockback = margin, True, None
        roll.stage.reset(play)
        play.say("The GM overrules the dice.")


MOVES = (Answer, LateToken, KnockBack, PayForPower, CallOff, Overrule)
