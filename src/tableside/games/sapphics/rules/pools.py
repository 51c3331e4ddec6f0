"""Which dice each side holds, and why. The throw and the odds both read this."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from statistics import mean
from typing import NamedTuple

from tableside.games.kit.ladder import step
from tableside.games.sapphics.dice.judge import Chances, chances
from tableside.games.sapphics.model.characters import TRACK_OF, Person, Relationship
from tableside.games.sapphics.model.roll import Roll, Side
from tableside.games.sapphics.model.state import State

# The book has no scale, so these are only shortcuts to dice that the Top could pick.
DIFFICULTIES = {"Easy": [6], "Fair": [8], "Hard": [10, 10], "Dire": [12, 12, 12]}


class PoolDie(NamedTuple):
    key: str  # stays the same while the die is raised
    sides: int
    label: str
    borrowed: bool = False


def pool(state: State, roll: Roll, side: Side) -> list[PoolDie]:
    dice = [*_own(state, roll, side), *_borrowed(state, roll, side)]
    dice += [PoolDie(f"added.{count}", 4, "Past d12") for count in range(side.added)]
    return [die._replace(sides=step(die.sides, side.raised.get(die.key, 0))) for die in dice]


def relationship(state: State, person: Person, toward: str) -> Relationship | None:
    """An unlisted Bottom or Doll gives a d4; an Obstacle or an unlinked Extra gives nothing."""
    unlisted = Relationship() if state.as_person(toward) else None
    return person.relationships.get(toward, unlisted)


def _own(state: State, roll: Roll, side: Side) -> Iterator[PoolDie]:
    person, scenery = state.as_person(side.who), state.as_scenery(side.who)
    if person and roll.supports and side.who == roll.responder.who:
        yield PoolDie("track", person.stress[roll.supports], roll.supports.title())
        return
    if person and side.stat:
        yield PoolDie("stat", person.stats[side.stat], side.stat.title())
    label = (scenery.description or scenery.name) if scenery else "Difficulty"
    for place, sides in enumerate(side.difficulty):
        yield PoolDie(f"difficulty.{place}", sides, label)
    if holder := person or scenery:
        for key in side.aspects:
            yield PoolDie(f"aspect.{key}", holder.aspects[key].die, holder.aspects[key].name)
    if person and (link := relationship(state, person, side.toward)):
        name = state.name(side.toward)
        label = f"“{link.statement}”" if link.statement else f"Feelings about {name}"
        if side.reevaluated:
            yield PoolDie("relationship", link.die, label)
            yield PoolDie("relationship.again", link.die, label)
        elif side.true_to_it:
            yield PoolDie("relationship", link.die, label)
        else:
            yield PoolDie("relationship", 4, f"Mixed feelings about {name}")


def _borrowed(state: State, roll: Roll, side: Side) -> Iterator[PoolDie]:
    other = roll.other(side)
    if not (opponent := state.as_person(other.who)):
        return
    lends = not roll.supports or state.switched("support-weighs")
    if other.stat and lends:
        track = TRACK_OF[other.stat]
        if opponent.stress[track] > 4 or not state.switched("calm-lends-nothing"):
            label = f"{opponent.name}’s {track.title()}"
            yield PoolDie("stress", opponent.stress[track], label, borrowed=True)
    for key in side.invoked:
        aspect = opponent.negatives[key]
        yield PoolDie(f"invoked.{key}", aspect.die, aspect.name, borrowed=True)


def _is_known(state: State, side: Side) -> bool:
    """An Extra or Obstacle with no Aspects has nothing to pick."""
    scenery = state.as_scenery(side.who)
    return side.picked or (scenery is not None and not scenery.aspects)


def odds(state: State, roll: Roll, side: Side) -> dict[str, Fraction]:
    """The chances of `side`, which may be a changed copy of one of the roll's own.

    There are none to give until both pools are known.
    """
    roll = roll.with_side(side)
    if not all(_is_known(state, each) for each in roll.acting_sides):
        return {}
    other = roll.other(side)
    if state.is_withheld(side.who):
        return {}

    def against(theirs: list[int]) -> Chances:
        own = tuple(die.sides for die in pool(state, roll, side))
        if side is roll.responder:
            return chances(tuple(theirs), own)[1]
        return chances(own, tuple(theirs))[0]

    if state.is_withheld(other.who) and not (roll.supports and other is roll.responder):
        lent = [die.sides for die in _borrowed(state, roll, other)]
        named = DIFFICULTIES.items()
        return {f"Effect against {name}": against([*dice, *lent]).effect for name, dice in named}
    found = against([die.sides for die in pool(state, roll, other)])
    return {"Effect": found.effect, "Resounding": found.resounding, "Effort": found.effort}


def effect(odds: Mapping[str, Fraction]) -> Fraction:
    """The chance of the Effect. Against a closed sheet, a guess that is good for ranking."""
    return odds["Effect"] if "Effect" in odds else mean(odds.values())
