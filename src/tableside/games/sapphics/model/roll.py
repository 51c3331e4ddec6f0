"""A roll in progress, as data."""

from collections.abc import Collection
from typing import Literal

from pydantic import Field

from tableside.games.sapphics.dice.judge import Verdict
from tableside.games.sapphics.model.characters import Stat, Track
from tableside.games.sapphics.model.stages import RollStage
from tableside.plugin import Model, Name, Refused, ShownDie


class Side(Model):
    who: str  # a character, or GM for a bare difficulty

    # The pool as picked. Its dice are read off the sheets until they are thrown.
    picked: bool = False
    ready: bool = False  # said, on picking, that they would spend nothing
    stat: Stat | None = None
    aspects: list[str] = Field(default_factory=list)
    toward: str = ""  # whose relationship is rolled
    true_to_it: bool = True
    difficulty: list[int] = Field(default_factory=list)

    # What Drive has bought.
    drive_spent: int = 0  # not counting a re-evaluation, which pays the Top by itself
    raised: dict[str, int] = Field(default_factory=dict)
    added: int = 0  # d4s for raising a d12
    invoked: list[str] = Field(default_factory=list)
    reevaluated: bool = False

    thrown: list[ShownDie] = Field(default_factory=list)

    # What this side, as a winner, chose.
    waives: bool = False
    resounding: Literal["stress", "story"] = "story"
    effort: Literal["stress", "story", "progress"] = "story"
    aims_at: Track | None = None
    # And what they chose on the same card, for later in the roll.
    stress_to: Track | Literal["keep", "later"] = "later"
    eases: Track | Literal["later"] = "later"

    # What is about to land on this side.
    stress: int = 0
    track: Track | None = None

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.thrown]


class Roll(Model):
    id: str
    scene: str
    intent: Name = ""
    initiator: Side
    responder: Side
    supports: Track | None = None  # in a support roll, the Responder's track
    verdict: Verdict | None = None
    outcome: list[str] = Field(default_factory=list)  # the consequences, in words
    upshots: list[str] = Field(default_factory=list)  # those worth recalling next week
    stage: RollStage

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.initiator, self.responder

    @property
    def acting_sides(self) -> tuple[Side, ...]:
        """A friend who is being supported makes no choices: their track rolls for them."""
        return (self.initiator,) if self.supports else self.sides

    def side(self, who: str) -> Side:
        for side in self.acting_sides:
            if side.who == who:
                return side
        raise Refused("They have no part in that roll.")

    def other(self, side: Side) -> Side:
        return self.responder if side.who == self.initiator.who else self.initiator

    def wins_effect(self, side: Side) -> bool:
        return self.verdict is not None and self.verdict.effect == (side is self.initiator)

    def resounds(self, side: Side) -> bool:
        return self.verdict is not None and self.verdict.resounding and self.wins_effect(side)

    def wins_effort(self, side: Side) -> bool:
        return self.verdict is not None and self.verdict.effort == (side is self.initiator)

    def withholding(self, closed: Collection[str]) -> "Roll":
        """Of a closed sheet's pool, only the Stat is known before the dice: it names a track."""
        roll = self
        for side in self.sides:
            if side.who in closed:
                lent = {key: steps for key, steps in side.raised.items() if key == "stress"}
                unseen = {"aspects": [], "difficulty": [], "raised": lent, "toward": "", "added": 0}
                roll = roll.with_side(side.model_copy(update={**unseen, "true_to_it": True}))
        return roll

    def with_side(self, side: Side) -> "Roll":
        """A copy with one side changed, for working out what a choice would do to the odds."""
        role = "initiator" if side.who == self.initiator.who else "responder"
        return self.model_copy(update={role: side})
