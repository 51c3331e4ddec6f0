"""The subjects that most moves have: a character, or a roll."""

from collections.abc import Iterable
from typing import Self

from tableside.engine import Seat, require
from tableside.games.humanity_blessed.characters import Person
from tableside.games.humanity_blessed.roll import Roll, Roller
from tableside.games.humanity_blessed.state import Move, State


class OnPerson(Move):
    who: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=each.id) for each in view.played_by(seat)]


class OnSheet(OnPerson):
    """As `OnPerson`, and for the GM's hidden drafts too."""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=each.id) for each in sheets(view, seat)]


def sheets(view: State, seat: Seat) -> list[Person]:
    return [p for p in view.characters.values() if not p.retired and seat.speaks_for(p.id)]


class OnRoll(Move):
    roll: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(roll=roll) for roll in view.rolls]


class OnRoller(Move):
    """A move by one of those who roll."""

    roll: str
    who: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [
            cls(roll=roll.id, who=roller.who)
            for roll in view.rolls.values()
            for roller in roll.rollers
            if seat.speaks_for(roller.who) and roller.who in roll.members
        ]

    def parts(self, state: State) -> tuple[Roll, Roller]:
        return state.roll(self.roll), state.roll(self.roll).roller(self.who)

    def require_due(self, view: State, *, unthrown: bool = False) -> None:
        roll, roller = self.parts(view)
        due = roll.stage.kind == "rolling" and self.who in roll.stage.asks(view)
        require(due, f"It is not {view.name(self.who)}’s turn to roll.")
        require(roller.untouched or not unthrown, "The dice are on the table.")
