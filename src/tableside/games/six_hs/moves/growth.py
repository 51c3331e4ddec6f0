"""Spending Level-ups, and changing Lifestyle."""

from collections.abc import Iterable
from typing import Self

from tableside.games.six_hs.model.abilities import CURSE
from tableside.games.six_hs.model.characters import (
    FIRST_RANK,
    LIFESTYLES,
    TOP_LIFESTYLE,
    TOP_RANK,
    Lifestyle,
    Person,
    counted,
)
from tableside.games.six_hs.model.state import State
from tableside.games.six_hs.moves.building import lifestyle_options
from tableside.games.six_hs.moves.subjects import ByPerson, Move, OnSheet, ability_options
from tableside.games.six_hs.rules.narration import signed
from tableside.games.six_hs.rules.play import Play
from tableside.plugin import Ask, Choice, Offer, Option, Seat, require

# By whether it is Fantastic, and then by how many of that kind are known.
PRICES = {False: {0: 2, 1: 2, 2: 2, 3: 3}, True: {0: 3, 1: 3}}
KINDS = {False: "Basic", True: "Fantastic"}


def require_price(person: Person, price: int) -> str:
    cost = counted(price, "Level-up")
    require(person.level_ups >= price, f"That costs {cost}; {person.name} has {person.level_ups}.")
    return cost


class RaiseLifestyle(ByPerson):
    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.actor(self.who, seat)
        require(person.lifestyle, f"{person.name} has no Lifestyle.")
        assert person.lifestyle
        require(sum(person.lifestyles.values()) < TOP_LIFESTYLE, "A Lifestyle stops at +3.")
        label = f"{person.lifestyle.title()} to +{person.lifestyles[person.lifestyle] + 1}"
        return Offer(label, cost=require_price(person, 1))

    def apply(self, play: Play) -> None:
        person = play.state.character(self.who)
        assert person.lifestyle
        person.level_ups -= 1
        person.lifestyles[person.lifestyle] += 1
        now = f"{person.lifestyle.title()} +{person.lifestyles[person.lifestyle]}"
        play.say(f"{person.name} is now {now}.", rule="level-ups", sheet=[self.who])


class ChangeLifestyle(OnSheet):
    """One point moves from the old Lifestyle to the new."""

    gm_only = True
    to: Lifestyle | None = None

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.character(self.who)
        if person.old_lifestyle and person.lifestyle:
            return Offer(f"Grow more {person.lifestyle.title()}")
        options = lifestyle_options(key for key in LIFESTYLES if key != person.lifestyle)
        hint = "One point of the bonus moves now, and the rest when you choose."
        return Offer("Change Lifestyle", [Choice("to", "To", options, submits=True)], hint=hint)

    def apply(self, play: Play) -> None:
        person = play.state.character(self.who)
        person.lifestyle = new = self.to or person.lifestyle
        assert new
        if old := person.old_lifestyle:
            person.lifestyles[old] -= 1
        person.lifestyles[new] = min(TOP_LIFESTYLE, person.lifestyles[new] + 1)
        now = " and ".join(f"{key.title()} +{n}" for key, n in person.lifestyles.items() if n)
        self.tell(play, f"is now {now}", "lifestyles")


class RaiseAbility(Move):
    who: str
    ability: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        buyers = (each for each in view.played_by(seat) if each.level_ups)
        return [cls(who=each.id, ability=key) for each in buyers for key in each.abilities]

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.actor(self.who, seat)
        require(person.has(self.ability), f"{person.name} has no such Ability.")
        ability, rank = view.ability(self.ability), person.abilities[self.ability]
        require(ability.scales and rank < TOP_RANK, f"{ability.name} goes no higher.")
        step = signed(-(rank + 1) if ability is CURSE else rank + 1)
        return Offer(f"{ability.name} to {step}", cost=require_price(person, 1))

    def apply(self, play: Play) -> None:
        person, name = play.state.character(self.who), play.state.ability(self.ability).name
        person.level_ups -= 1
        person.abilities[self.ability] += 1
        told = f"{person.name} raises {name} to {person.abilities[self.ability]}."
        play.say(told, rule="level-ups", sheet=[self.who])


class Purchase(Move):
    who: str
    fantastic: bool
    replacing: str = ""
    replacement: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        buyers = (each for each in view.played_by(seat) if each.level_ups)
        return [cls(who=each.id, fantastic=kind) for each in buyers for kind in KINDS]

    def price(self, state: State, prices: dict[bool, dict[int, int]]) -> int:
        known = len(state.abilities_of(state.character(self.who), fantastic=self.fantastic))
        kind = KINDS[self.fantastic]
        require(known in prices[self.fantastic], f"Not with {known} {kind} Abilities.")
        return prices[self.fantastic][known]

    def ask_replacing(self, view: State, person: Person, taken: str = "") -> list[Ask]:
        known = view.abilities_of(person, fantastic=False)
        if self.fantastic or not known:
            return []
        olds = [Option("", "None"), *(Option(each.key, each.name) for each in known)]
        hint = "If the DM agrees. Level-ups spent on it come back."
        asks: list[Ask] = [Choice("replacing", "Also trade away", olds, hint=hint, leads=True)]
        if self.replacing:
            others = [each for each in _unknown(view, person, False) if each.value != taken]
            asks.append(Choice("replacement", "For", others))
        return asks

    def buy(self, play: Play, key: str, price: int) -> None:
        state, person = play.state, play.state.character(self.who)
        person.level_ups -= price
        person.abilities[key] = FIRST_RANK
        news = f"{person.name} gains {state.ability(key).name}"
        if self.replacing:
            ranks = person.abilities | {self.replacement: FIRST_RANK}
            person.level_ups += ranks.pop(self.replacing) - FIRST_RANK
            state.set_abilities(person, ranks)
            old, new = state.ability(self.replacing).name, state.ability(self.replacement).name
            news += f", and trades {old} for {new}"
        play.say(f"{news}.", rule="level-ups", sheet=[self.who])


def _unknown(view: State, person: Person, fantastic: bool) -> list[Option]:
    found = view.learnable(fantastic=fantastic)
    return ability_options([each for each in found if not person.has(each.key)])


class LearnAbility(Purchase):
    ability: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.actor(self.who, seat)
        cost = require_price(person, self.price(view, PRICES))
        options = _unknown(view, person, self.fantastic)
        asks = [
            Choice("ability", "Ability", options, leads=True, browse=True),
            *self.ask_replacing(view, person, self.ability),
        ]
        return Offer(f"Another {KINDS[self.fantastic]} Ability", asks, cost=cost, verb="Learn it")

    def apply(self, play: Play) -> None:
        self.buy(play, self.ability, self.price(play.state, PRICES))


MOVES = (RaiseLifestyle, ChangeLifestyle, RaiseAbility, LearnAbility)
