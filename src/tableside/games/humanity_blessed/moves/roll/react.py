"""After the dice: forced rerolls, aid, Help, and the GM's last word."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Self

from pydantic import Field

from tableside.games.humanity_blessed.dice.judge import SIZES
from tableside.games.humanity_blessed.model.prices import Price
from tableside.games.humanity_blessed.model.roll import Bonus, Roll, Side
from tableside.games.humanity_blessed.model.stages import Answering
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.moves.bases import Move, OnRoll, OnRoller
from tableside.games.humanity_blessed.rules import blessings
from tableside.games.humanity_blessed.rules.layers import toll
from tableside.games.humanity_blessed.rules.play import Play
from tableside.games.humanity_blessed.rules.roll import (
    helping,
    narration,
    odds,
    reactions,
    recipes,
    result,
    throw,
)
from tableside.games.humanity_blessed.rules.roll.recipes import Aid, die_name
from tableside.games.kit import rolls
from tableside.plugin import Ask, Choice, Choices, Flag, Offer, Option, Seat, require
from tableside.plugin.odds import whole_percent

WORTH_SHOWING = Fraction(1, 20)
MOST_SHOWN = 4


class ForceReroll(Move):
    roll: str
    who: str
    cause: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        found = {
            (roll.id, force.who, force.cause): None
            for roll in view.rolls.values()
            if roll.stage.kind == "forcing"
            for force in reactions.forcings(view, roll)
            if seat.speaks_for(force.by)
        }
        return [cls(roll=roll, who=who, cause=cause) for roll, who, cause in found]

    def offer(self, view: State, seat: Seat) -> Offer:
        cause = "the Curse" if self.cause == "hexed" else "their Vulnerability"
        return Offer(f"Make {view.name(self.who)} roll again, by {cause}", throws=True)

    def apply(self, play: Play) -> None:
        roll = play.state.roll(self.roll)
        roller = roll.roller(self.who)
        roller.forced.append(self.cause)
        for who in roller.people if self.cause == "hexed" else ():
            play.state.character(who).recover("hexed")
        play.say(f"{play.state.name(self.who)} must roll again.", rule="conditions")
        throw.again(play, roll, roller)
        roll.stage.reset(play)


class TakeAid(OnRoller):
    source: str = ""

    def _aids(self, state: State) -> dict[str, Aid]:
        roll = state.roll(self.roll)
        return {aid.key: aid for aid in reactions.aid_on_offer(state, roll, roll.side_of(self.who))}

    def _aided(self, view: State, aid: Aid) -> Roll:
        roll = view.roll(self.roll).model_copy(deep=True)
        roll.side_of(self.who).bonuses.append(Bonus(kind="aid", label="", cap=aid.cap))
        return roll

    def offer(self, view: State, seat: Seat) -> Offer:
        roll = view.roll(self.roll)
        require(roll.stage.kind == "reacting", "Aid comes after the dice.")
        options = [
            Option(
                key,
                f"{aid.label} {die_name(aid.cap)}",
                odds.hint(view, self._aided(view, aid), self.who),
            )
            for key, aid in self._aids(view).items()
        ]
        require(options, "No aid is on offer.")
        label = "Take aid" if len(options) > 1 else f"Take aid: {options[0].label}"
        return Offer(label, [Choice("source", "From", options, submits=True)], throws=True)

    def odds(self, view: State) -> Mapping[str, Fraction]:
        return odds.named(view, self._aided(view, self._aids(view)[self.source]), self.who)

    def apply(self, play: Play) -> None:
        roll = play.state.roll(self.roll)
        throw.take_aid(play, roll, roll.side_of(self.who), self._aids(play.state)[self.source])


def _standing(view: State, roll: Roll, *, in_reach: bool) -> str:
    """A bid has no card of dice, and a phone may have scrolled past the list of bids."""
    if not (roll.opening and roll.attack.landed):
        return ""
    own = f"{narration.names(view, roll.attack)} bid {roll.attack.total}."
    best, found = view.best_other_bidder(roll), own
    if best and best.total > 0:
        found += f" The best other bid is {view.name(best.lead)}’s {best.total}."
    if not in_reach:
        found += " Your Help has little or no chance of taking the lead."
    elif view.board.has_line and view.board.token(roll.attack.lead).placed:
        found += " The leader moves as many spaces as their bid."
    return found


def _change(roll: Roll, before: Fraction, after: Fraction) -> str:
    aim = "lead" if roll.opening else "succeed" if roll.is_check else "win"
    if before == 1:
        return f"It is enough to {aim} already."
    if not after:
        return f"By itself, it is not enough to {aim}."
    return f"Chance to {aim}: {whole_percent(before)} → {whole_percent(after)}."


class Help(Move):
    roll: str
    who: str
    defending: bool
    first: list[str] = Field(default_factory=list)
    dice: int = 1

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [
            cls(roll=roll.id, who=each.id, defending=bool(place))
            for roll in view.rolls.values()
            for place, side in enumerate(roll.sides)
            if helping.is_time(view, roll, side)
            for each in view.played_by(seat)
            if helping.ways(view, roll, side, each)
        ]

    def _parts(self, state: State) -> tuple[Roll, Side]:
        roll = state.roll(self.roll)
        return roll, roll.sides[self.defending and not roll.is_check]

    def _spent(self, state: State, dice: int) -> list[int]:
        giver, first = state.character(self.who), blessings.worths_of(self.first)
        return blessings.usual_payment(giver, Price(dice), first)

    def _could_be_shared(self, view: State) -> bool:
        """Whether a friend could also spend two dice on this roll."""
        roll, side = self._parts(view)
        return any(
            each.id != self.who
            and view.are_allies(each.id, self.who)
            and 2 in helping.ways(view, roll, side, each)
            for each in view.around(side.lead)
        )

    def _chance(self, view: State, cap: int) -> Fraction | None:
        roll, side = self._parts(view)
        if not odds.can_be_known(view, roll):
            return None
        if roll.opening:
            return odds.chance_of_total(view, roll, view.best_other_bid(roll) + 1, cap)
        return odds.chance(view, roll, side, cap)

    def _options(self, view: State, ways: Mapping[int, int]) -> list[Option]:
        """Help that hardly betters the chance of a cheaper amount is folded away.

        So is all Help for a bid that is too far behind.
        """
        chances = {dice: self._chance(view, cap) for dice, cap in ways.items()}
        gainful, best = [], Fraction(self._chance(view, 0) == 1)
        for dice, chance in chances.items():
            if chance and (chance >= best + WORTH_SHOWING or chance == 1 > best):
                gainful.append(dice)
                best = chance
        useful = (gainful or list(ways))[:MOST_SHOWN]
        is_long_shot = all(it is not None and it < WORTH_SHOWING for it in chances.values())
        if is_long_shot and view.roll(self.roll).opening:
            useful = []
        options = {dice: self._option(view, dice, ways[dice], chances[dice]) for dice in ways}
        return [replace(option, rare=dice not in useful) for dice, option in options.items()]

    def _option(self, view: State, dice: int, cap: int, chance: Fraction | None) -> Option:
        (roll, side), spent = self._parts(view), self._spent(view, dice)
        mean = recipes.bonus_dice(view, side, cap).distribution().mean
        giver, before = view.character(self.who), self._chance(view, 0)
        notes = [
            "" if chance is None or before is None else _change(roll, before, chance),
            blessings.cost_in_words(giver, len(spent)),
            blessings.warning(giver, spent),
            toll(view, self.who, len(spent)),
        ]
        label = f"Add a die that averages {float(mean):.1f} (dc{cap})" if cap > 1 else "Add 1"
        return Option(dice, label, " ".join(filter(None, notes)))

    def offer(self, view: State, seat: Seat) -> Offer:
        (roll, side), giver = self._parts(view), view.character(self.who, seat)
        obstacle = helping.obstacle(view, roll, side, self.who)
        require(not obstacle, obstacle)
        ways = helping.ways(view, roll, side, giver)
        require(ways, f"{giver.name} has no Blessing Dice to spend.")
        asks: list[Ask] = []
        if len(set(giver.worths) - {0}) > 1:
            dice = blessings.dice_options(giver.worths)
            asks.append(Choices("first", "Spend these first", dice, leads=True, rare=True))
        options = self._options(view, ways)
        whom = "yourself" if self.who in side.rolling else narration.names(view, side)
        label = f"Spend Blessings to Help {whom}"
        standing = _standing(view, roll, in_reach=not all(it.rare for it in options))
        return Offer(
            f"{giver.name}: Help {whom}",
            [*asks, Choice("dice", label, options, submits=True, hint=standing)],
            hint="Two friends spending two dice each add more than one spending four."
            if len(ways) > 3 and self._could_be_shared(view)
            else "",
            throws=True,
        )

    def apply(self, play: Play) -> None:
        (roll, side), giver = self._parts(play.state), play.state.character(self.who)
        cap = helping.row(play.state, roll, side, giver, self.dice)
        blessings.spend(giver, self._spent(play.state, self.dice))
        side.bonuses.append(
            Bonus(kind="help", label=f"{giver.name}’s Help", giver=self.who, cap=cap)
        )
        helping.enlist(play.state, roll, side, self.who)
        if side.landed:
            throw.bonus_die(play, side, side.bonuses[-1])
        else:
            play.say(f"{giver.name} promises {die_name(cap)} in Help.", rule="help")
        roll.stage.reset(play)


class LetItStand(rolls.LetItStand[State]):
    @staticmethod
    def rollers(roll: Roll) -> list[str]:
        return [who for side in roll.sides for who in side.rolling]

    def friends(self, view: State) -> list[str]:
        return reactions.onlooking_friends(view, view.roll(self.roll), self.who)


class Overrule(OnRoll):
    """The GM names the result. The dice stay as they fell."""

    gm_only = overrules = housekeeping = True
    passed: bool = False
    size: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        roll = view.roll(self.roll)
        require(roll.stage.kind in ("reacting", "answering"), "The dice have not all landed.")
        passed = result.verdict(view, roll).passed
        sizes = [Option(size, name) for size, name in enumerate(SIZES)]
        asks = [
            Flag("passed", "It succeeds" if roll.is_check else "The Attacker wins", default=passed),
            Choice("size", "Size", sizes, default=result.size(view, roll)),
        ]
        return Offer("Overrule", asks, hint=narration.title(view, roll))

    def apply(self, play: Play) -> None:
        roll = play.state.roll(self.roll)
        verdict = result.verdict(play.state, roll)
        margin = verdict.margin if verdict.passed == self.passed else 0
        roll.decided = verdict._replace(passed=self.passed, margin=margin, size=self.size)
        roll.overruled = True
        play.say(f"{play.mover} overrules the dice.", dice=[each.dice for each in roll.rollers])
        Answering.begin(play, roll)


MOVES = (ForceReroll, TakeAid, Help, LetItStand, Overrule)
