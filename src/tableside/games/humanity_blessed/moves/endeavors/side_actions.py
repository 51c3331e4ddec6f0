"""What a round asks once its bids are in: Side Actions, and the questions of its steps."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Self

from pydantic import Field

from tableside.games.humanity_blessed.model.endeavor import Action
from tableside.games.humanity_blessed.model.stages import Step
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.moves.bases import Move, OnRoller
from tableside.games.humanity_blessed.moves.endeavors.declare import Choosing, OnToken
from tableside.games.humanity_blessed.rules.endeavors import (
    actions,
    rounds,
    spending,
    stakes,
    stealth,
)
from tableside.games.humanity_blessed.rules.endeavors.agenda import routine_of
from tableside.games.humanity_blessed.rules.play import Play
from tableside.plugin import Ask, Choice, Later, Offer, Option, Refused, Seat, require


def _turn(state: State, who: str, by_gm: bool) -> Action:
    """Their action, if it is next, or is held; the GM may also pick among the tied."""
    step = state.step
    left = rounds.still_to_act(state.board, step.passed) if step and step.kind == "acting" else []
    for action in left:
        tied = by_gm and rounds.order(action) == rounds.order(left[0])
        if action.lead == who and (action is left[0] or action.held or tied):
            return action
    raise Refused("It is not their turn to act.")


def _terms(state: State, who: str, against: str) -> str:
    return f"{stakes.in_words(state, who, against)} {spending.on_a_summon(state, who)}".strip()


class CarryOn(OnToken):
    def offer(self, view: State, seat: Seat) -> Offer:
        action = _turn(view, self.who, seat.is_gm)
        require(actions.is_possible(view, action), "That plan is no longer possible.")
        against = f" against {view.name(action.against)}" if action.against else ""
        return Offer(
            f"Carry on: {view.stat_name(action.stat)}{against}",
            cost=stakes.of_side_action(view, action),
            hint=_terms(view, self.who, action.against),
            throws=True,
        )

    def apply(self, play: Play) -> None:
        action = _turn(play.state, self.who, play.seat.is_gm)
        actions.follow_through(play, action, action)


class Act(Choosing):
    def offer(self, view: State, seat: Seat) -> Offer:
        label = "Do something else" if _turn(view, self.who, seat.is_gm).stat else "Act"
        return Offer(label, Later(self._asks(view), form=True), throws=True)

    def _asks(self, view: State) -> Iterator[Ask]:
        yield from self.ask_what(view)
        options = self.stat_options(
            view, lambda stat: stakes.of_side_action(view, self.action(stat)), bidding=False
        )
        hint = _terms(view, self.who, self.against)
        yield Choice("stat", "Roll", options, submits=True, hint=hint)

    def apply(self, play: Play) -> None:
        actions.follow_through(play, _turn(play.state, self.who, play.seat.is_gm), self.action())


class Hold(OnToken):
    def offer(self, view: State, seat: Seat) -> Offer:
        action, step = _turn(view, self.who, seat.is_gm), view.step
        others = step and len(rounds.still_to_act(view.board, step.passed)) > 1
        require(others and not action.held, "There is nobody to wait for.")
        return Offer("Hold", hint="Cut in later, between other people's actions.")

    def apply(self, play: Play) -> None:
        _turn(play.state, self.who, play.seat.is_gm).held = True
        play.say(f"{play.state.name(self.who)} holds.", rule="rounds")


class Answer(Move):
    """The answer to whatever the round's present step asks."""

    step: str
    answers: dict[str, Any] = Field(default_factory=dict)

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(step=view.step.id)] if view.step else []

    def _step(self, state: State) -> Step:
        if not state.step or state.step.id != self.step:
            raise Refused("The round has moved on since you looked.")
        return state.step

    def offer(self, view: State, seat: Seat) -> Offer:
        step = self._step(view)
        require(any(map(seat.speaks_for, step.asked(view))), "That answer is not yours to give.")
        offer = routine_of(step).offer(view, step, self.answers)
        return replace(offer, asks=[replace(a, name=f"answers.{a.name}") for a in offer.asks])

    def apply(self, play: Play) -> None:
        step = self._step(play.state)
        play.state.board.drop(step)
        routine_of(step).answer(play, step, self.answers)


class Subtract(OnRoller):
    """In a Stealth Endeavor, Help may count against the roll."""

    bonus: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        roll = view.roll(self.roll)
        side = roll.side_of(self.who)
        require(view.running and view.board.kind == "stealth", "That is for Stealth Endeavors.")
        in_time = roll.stage.kind == "reacting" or (roll.opening and view.bids_are_open)
        bonuses = [(place, side.bonuses[place]) for place in stealth.reversible(side)]
        require(in_time and bonuses and not roll.decided, "There is no Help to subtract.")
        options = [Option(n, b.label, self._instead(view, n)) for n, b in bonuses]
        ask = Choice("bonus", "Subtract", options, submits=True)
        return Offer("Subtract Help instead", [ask], hint="" if options[1:] else options[0].hint)

    def _instead(self, view: State, place: int) -> str:
        roll, side = stealth.subtracted(view.roll(self.roll), self.who, place)
        return f"The total falls to {side.total}: {stealth.sets_off(view, roll, side)}."

    def apply(self, play: Play) -> None:
        roll = play.state.roll(self.roll)
        side = roll.side_of(self.who)
        bonus = side.bonuses[self.bonus]
        bonus.amount = -(bonus.amount or 0)
        roll.stage.reset(play)
        play.say(f"{bonus.label} is subtracted, for {side.total}.", rule="stealth")


MOVES = (CarryOn, Act, Hold, Answer, Subtract)
