"""The two sides of an opposed roll."""

from typing import NamedTuple

from pydantic import Field

from tableside.games.fast.dice import judge
from tableside.games.fast.dice.judge import Hand
from tableside.games.fast.model.catalogue import Weapon
from tableside.plugin import GM, Model, Name, ShownDie


class Part(NamedTuple):
    """Some of a pool's dice, and where they come from."""

    label: str
    dice: int


class Side(Model):
    who: str = GM  # GM stands for a difficulty or a hazard
    label: str = ""  # what it rolls, or how it defends
    ability: str = ""
    parts: list[Part] = Field(default_factory=list)
    weapon: Weapon | None = None  # what it hurts with if it wins
    gear: list[str] = Field(default_factory=list)
    momentum: int = 0
    cursed: bool = False
    token: bool = False
    ready: bool = True
    intent: Name = ""  # what they do, in their player's words
    thrown: list[ShownDie] = Field(default_factory=list)

    @property
    def dice(self) -> int:
        return max(0, sum([dice for _, dice in self.parts]))

    @property
    def hand(self) -> Hand:
        return Hand(self.dice, self.momentum, self.cursed, self.token)

    @property
    def total(self) -> int:
        return self.momentum + sum(die.face for die in self.thrown if die.mark != "dropped")

    def apart(self) -> "Side":
        """A copy to which dice can be added."""
        return self.model_copy(update={"parts": list(self.parts)})

    def add(self, label: str, dice: int) -> None:
        if dice:
            self.parts.append(Part(label, dice))

    def add_edge(self, dice: int) -> None:
        self.add("Advantage" if dice > 0 else "Disadvantage", dice)


class Bout(Model):
    """One pool against another. A roll has several if it is split, or catches a crowd."""

    actor: Side
    other: Side
    aim: Name = ""
    band: int = 0
    ties: list[int] = Field(default_factory=list)
    margin: int = 0  # the actor's
    knockback: int | None = None
    overruled: bool = False
    outcome: str = ""
    harm: str = ""  # who was hurt, in a sentence

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.actor, self.other

    @property
    def hands(self) -> tuple[Hand, Hand]:
        return judge.uncancelled(self.actor.hand, self.other.hand)

    @property
    def winner(self) -> Side:
        return self.actor if self.margin > 0 else self.other

    @property
    def loser(self) -> Side:
        return self.other if self.margin > 0 else self.actor

    def grade(self) -> None:
        self.margin = judge.margin(self.actor.total - self.other.total, *self.hands)


def fixed(label: str, dice: int, weapon: Weapon | None = None) -> Side:
    """Dice that belong to nobody."""
    return Side(label=label, parts=[Part(label, dice)], weapon=weapon)
