"""Re-evaluating a relationship: for 5 Drive, or after being Overwhelmed."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Self

from tableside.games.kit.ladder import step
from tableside.games.sapphics.model.catalogue import CATALOGUE
from tableside.games.sapphics.model.characters import (
    TRACKS,
    Person,
    Relationship,
    Track,
    track_options,
)
from tableside.games.sapphics.model.stages import Spending
from tableside.games.sapphics.model.state import State
from tableside.games.sapphics.moves.subjects import Move
from tableside.games.sapphics.rules import pools
from tableside.games.sapphics.rules.narration import sentence
from tableside.games.sapphics.rules.play import Play
from tableside.games.sapphics.rules.roll.interruptions import watching_pools
from tableside.plugin import GM, Ask, Choice, Offer, Option, Seat, Text, require

COST = 5


def relationships(view: State, person: Person) -> dict[str, Relationship]:
    """Everyone known whom this person has feelings about, the unlisted d4s included."""
    links = {each.id: Relationship() for each in view.people if each is not person}
    links |= person.relationships
    return {who: link for who, link in links.items() if not view.character(who).hidden}


class _Reevaluation(Move):
    who: str
    toward: str = ""
    statement: str = ""
    lower: str = ""
    lift: str = ""

    def asks(self, view: State, person: Person, *, only: str = "", first: str = "") -> list[Ask]:
        links = relationships(view, person)
        require(links, f"{person.name} has no relationship to re-evaluate.")
        options = [
            Option(who, view.name(who), it.statement and f"“{it.statement}”", it.die)
            for who, it in links.items()
        ]
        choices = [each for each in options if each.value == only] or options
        asks: list[Ask] = [
            Choice("toward", "The relationship with", choices, default=first),
            Text("statement", "How I feel now", required=True, suggestions=CATALOGUE.statements),
        ]

        def liftable(lowered: object) -> list[Option]:
            return [each for each in options if each.die < 12 and each.value != lowered]

        if lowerable := [each for each in options if each.die > 4 and liftable(each.value)]:
            no_trade = Option("", "No trade")
            asks.append(
                Choice(
                    "lower",
                    "Trade: lower one relationship a size, to raise another",
                    [no_trade, *lowerable],
                    leads=True,
                )
            )
        if self.lower:
            asks.append(Choice("lift", "And raise", liftable(self.lower)))
        return asks

    def headline(self, state: State) -> str:
        who, toward = state.name(self.who), state.name(self.toward)
        return sentence(f"{who} re-evaluates {toward}: “{self.statement}”")

    def rewrite(self, state: State, person: Person) -> str:
        def link(who: str) -> Relationship:
            return person.relationships.setdefault(who, Relationship())

        link(self.toward).statement = self.statement
        told = self.headline(state)
        if self.lower:
            lowered, lifted = link(self.lower), link(self.lift)
            lowered.die, lifted.die = step(lowered.die, -1), step(lifted.die, 1)
            told += (
                f" {state.name(self.lower)} now matters less (d{lowered.die}), "
                f"and {state.name(self.lift)} more (d{lifted.die})."
            )
        return told


class ReevaluateOverwhelmed(_Reevaluation):
    """Owed after being Overwhelmed. It is free, and waits until the player is ready."""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=each.id) for each in view.people_of(seat)]

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.person(self.who, seat)
        require(person.must_reevaluate, f"{person.name} owes no re-evaluation.")
        asks = self.asks(view, person, only=person.must_reevaluate[0])
        hint = "Being Overwhelmed changes how you see someone."
        return Offer(f"{person.name} must re-evaluate", asks, hint=hint, verb="Re-evaluate")

    def apply(self, play: Play) -> None:
        person = play.state.person(self.who)
        person.must_reevaluate.pop(0)
        with watching_pools(play):
            play.sum_up(self.headline(play.state))
            play.say(self.rewrite(play.state, person), rule="reevaluating", sheet=[self.who])


class Reevaluate(_Reevaluation):
    roll: str  # "" outside a roll
    track: Track | None = None

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        rich = [each for each in view.people_of(seat) if view.drive_of(each.id) >= COST]
        return [cls(who=each.id, roll=roll) for each in rich for roll in ("", *view.rolls)]

    def offer(self, view: State, seat: Seat) -> Offer:
        person, first, hint = view.person(self.who, seat), "", ""
        roll = view.roll(self.roll) if self.roll else None
        view.require_drive(self.who, COST, roll.scene if roll else None)
        if roll:
            require(isinstance(roll.stage, Spending), "Re-evaluate once both pools are picked.")
            require(not roll.side(self.who).reevaluated, "Once a roll is enough.")
            first, hint = roll.side(self.who).toward, "That relationship's die then rolls twice."
        else:  # or a track could be cleared with the dice down and the stress on its way
            sides = (side for each in view.rolls.values() for side in each.acting_sides)
            rolling = any(side.who == self.who for side in sides)
            require(not rolling, "In a roll, re-evaluate before its dice are thrown.")
        worst_first = sorted(TRACKS, key=lambda track: -person.stress[track])
        clear = Choice("track", "Clear", track_options(person, worst_first))
        asks = [*self.asks(view, person, first=first), clear]
        return Offer("Re-evaluate", asks, cost=f"{COST} Drive", hint=hint)

    def _take_effect(self, state: State) -> str:
        assert self.track
        person = state.person(self.who)
        person.stress[self.track] = 4
        if self.roll:
            side = state.roll(self.roll).side(self.who)
            side.toward, side.reevaluated = self.toward, True
        return f"{self.rewrite(state, person)} {self.track.title()} clears to d4."

    def odds(self, view: State) -> Mapping[str, Fraction]:
        if not self.roll:
            return {}
        roll = view.roll(self.roll).model_copy(deep=True)
        characters = view.characters | {self.who: view.person(self.who).model_copy(deep=True)}
        after = view.model_copy(update={"characters": characters, "rolls": {roll.id: roll}})
        self._take_effect(after)
        return pools.odds(after, roll, roll.side(self.who))

    def apply(self, play: Play) -> None:
        state = play.state
        price = f"{COST} Drive" if state.is_bottom(self.who) else f"{COST} of the Top’s Drive"
        with watching_pools(play):
            told = f"For {price}, {self._take_effect(state)}"
        state.change_drive(self.who, -COST)
        if state.is_bottom(self.who):
            state.change_drive(GM, 1)
            told += " The Top gains 1 Drive."
        if self.roll:
            state.roll(self.roll).stage.reset(play)
        play.sum_up(self.headline(state))
        play.say(told, rule="reevaluating", sheet=[self.who])


MOVES = (Reevaluate, ReevaluateOverwhelmed)
