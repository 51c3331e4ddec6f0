"""The chances of a roll at any point in it: each side takes its best aid, and nobody else reacts.

Aid comes only to a side that is behind, and never lowers a total, so a side comes out ahead
exactly when it would with its aid thrown from the start.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import prod

from tableside.games.humanity_blessed.dice import judge, linked_odds
from tableside.games.humanity_blessed.model.roll import Roll, Side
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.rules.roll import recipes, result
from tableside.games.humanity_blessed.rules.roll.recipes import Recipe
from tableside.games.kit.bumping import Group
from tableside.plugin.odds import (
    Approximate,
    Distribution,
    Finite,
    Unbounded,
    constant,
    highest,
    median,
    percent,
    whole_percent,
)

_YARDSTICKS = ("Easy", "Medium", "Hard")
_HIGHEST = 40  # totals above it are too rare to sway a choice


@dataclass(frozen=True)
class Prospect:
    """What is still to come of one side's total."""

    rollers: tuple[int | tuple[Recipe, tuple[int, ...]], ...]  # a total, or dice and a first face
    bonus: int
    dice: tuple[Group, ...]

    @property
    def extras(self) -> Distribution:
        return sum((dice.distribution() for dice in self.dice), start=constant(self.bonus))

    @property
    def distribution(self) -> Distribution:
        totals = (each if isinstance(each, int) else _total(*each) for each in self.rollers)
        return median(*totals) + self.extras


def _modifiers(recipe: Recipe) -> Distribution:
    found: Distribution = constant(recipe.flat)
    if recipe.fame:
        found += recipe.fame.distribution()
    return found - recipe.haunt.distribution() if recipe.haunt else found


def _total(recipe: Recipe, shown: tuple[int, ...]) -> Distribution:
    return recipe.dice.distribution(shown) + _modifiers(recipe)


def _prospect(state: State, roll: Roll, side: Side, more: int, aid: bool) -> Prospect:
    rollers = tuple(
        (recipes.recipe(state, roll, each), () if each.first is None else (each.first,))
        if each.total is None
        else each.total
        for each in side.rollers
    )
    caps = [bonus.cap for bonus in side.bonuses if bonus.amount is None]
    caps += [each.cap for each in recipes.aids(state, roll, side)[:1] if aid]
    caps += [more] if more else []
    dice = tuple(recipes.bonus_dice(state, side, cap) for cap in caps)
    return Prospect(rollers, sum(bonus.amount or 0 for bonus in side.bonuses), dice)


def chance(state: State, roll: Roll, side: Side, more: int = 0) -> Fraction | None:
    """That this side comes out ahead, given `more` as the cap of a further die of Help."""
    attack, *defence = (
        _prospect(state, roll, each, more if each is side else 0, True) for each in roll.sides
    )
    passes: Fraction | None
    if roll.decided:
        passes = Fraction(roll.decided.passed)
    elif roll.is_check:
        passes = None if roll.target is None else _reaches(attack, roll.target)
    elif result.is_repelled(state, roll):
        passes = Fraction(0)
    elif roll.uncommon:
        beyond = result.history_reach(state, roll) + 1
        passes = Fraction(0) if (roll.target or 0) >= beyond else 1 - _reaches(defence[0], beyond)
    elif roll.linked and not roll.attack.landed:
        passes = _beats_linked(attack, defence[0], roll.target)
    else:
        passes = _beats(attack, defence[0], roll.target)
    return passes if passes is None or side is roll.attack else 1 - passes


def prospects(state: State, roll: Roll) -> tuple[Prospect, ...]:
    """Each side's, with its best aid."""
    return tuple(_prospect(state, roll, side, 0, True) for side in roll.sides)


def unaided(state: State, roll: Roll, more: int = 0) -> Prospect:
    """The first side's with no aid, which a bid for the Focal Action never has."""
    return _prospect(state, roll, roll.attack, more, False)


def chance_of_total(state: State, roll: Roll, total: int, more: int = 0) -> Fraction:
    return _reaches(unaided(state, roll, more), total)


@lru_cache(maxsize=1024)
def totals(prospect: Prospect) -> dict[int, float]:
    """The chance of each total. The last holds all that are higher."""
    distribution = prospect.distribution
    low = int(max(distribution.low, -10))
    found = range(low, max(low + 1, _HIGHEST))
    tails = [*(float(distribution.at_least(total)) for total in found), 0]
    return {total: tails[at] - tails[at + 1] for at, total in enumerate(found) if tails[at]}


@lru_cache(maxsize=1024)
def leading(own: Prospect, rivals: tuple[Prospect, ...]) -> dict[int, float]:
    """The chance of bidding each total, and of no rival matching it."""
    others = list(map(totals, rivals))
    return {
        total: p * prod(sum(q for bid, q in each.items() if bid < total) for each in others)
        for total, p in totals(own).items()
    }


def as_fraction(found: float) -> Fraction:
    return Fraction(found).limit_denominator(10**9)


def _to_lead(state: State, roll: Roll) -> dict[str, Fraction]:
    others = [each for each in state.rolls.values() if each.opening and each.id != roll.id]
    if all(each.attack.landed for each in others):
        if not ((best := state.best_other_bidder(roll)) and best.total):
            return {}
        found = chance_of_total(state, roll, best.total + 1)
        return {f"To lead ({state.name(best.lead)} has bid {best.total})": found}
    leads = leading(unaided(state, roll), tuple(unaided(state, each) for each in others))
    is_guess = any(is_unknown(state, each.attack) for each in others)
    name = "To lead, at a guess" if is_guess else "To lead"
    return {name: as_fraction(sum(leads.values()))}


def is_unknown(state: State, side: Side) -> bool:
    """Whether dice are still to come from a sheet that this view withholds."""
    waiting = (who for roller in side.rollers if not roller.landed for who in roller.people)
    return any(map(state.is_withheld, waiting))


def _by_target(state: State, roll: Roll, side: Side) -> dict[str, Fraction]:
    """What stands in for the odds against a closed sheet."""
    if side.landed or is_unknown(state, side):
        return {}
    prospect = _prospect(state, roll, side, 0, True)
    targets = {name: judge.TARGETS[name] for name in _YARDSTICKS}
    return {f"Reach {name} ({it})": _reaches(prospect, it) for name, it in targets.items()}


def can_be_known(state: State, roll: Roll) -> bool:
    sides = roll.sides[:1] if roll.opening else roll.sides
    return not any(is_unknown(state, side) for side in sides)


def named(state: State, roll: Roll, who: str) -> dict[str, Fraction]:
    """As `Move.odds` gives them, from one character's side."""
    if not can_be_known(state, roll):
        return {} if roll.opening else _by_target(state, roll, roll.side_of(who))
    if roll.opening:
        return _to_lead(state, roll)
    found = chance(state, roll, roll.side_of(who))
    return {} if found is None else {"Success" if roll.is_check else "Win": found}


def in_words(roll: Roll, found: Fraction) -> str:
    aim = "lead" if roll.opening else "succeed" if roll.is_check else "win"
    return f"{whole_percent(found)} to {aim}"


def hint(state: State, roll: Roll, who: str) -> str:
    """The chance to put beside a button, if there is one."""
    found = named(state, roll, who)
    if not can_be_known(state, roll):
        return ", ".join(f"{name.split()[1]} {percent(it)}" for name, it in found.items())
    return "".join(in_words(roll, each) for each in found.values())


@lru_cache(maxsize=4096)
def _reaches(prospect: Prospect, target: int) -> Fraction:
    return prospect.distribution.at_least(target)


@lru_cache(maxsize=4096)
def _beats(attack: Prospect, defence: Prospect, floor: int | None) -> Fraction:
    against = defence.distribution if floor is None else highest(defence.distribution, floor)
    return _lead(attack.distribution, against).at_least(judge.WINNING_MARGIN)


def _lead(ours: Distribution, theirs: Distribution) -> Distribution:
    """The medians of two groups have no closed form between them."""
    if any(isinstance(each, Finite | Unbounded) for each in (ours, theirs)):
        return ours - theirs
    low, high = ours.low - theirs.high, ours.high - theirs.low
    return Approximate(ours.finite.plus(-theirs.finite), low, high)


@lru_cache(maxsize=256)
def _beats_linked(attack: Prospect, defence: Prospect, floor: int | None) -> Fraction:
    ours, theirs = attack.rollers[0], defence.rollers[0]
    assert not isinstance(ours, int) and not isinstance(theirs, int)
    if not (ours[0].dice.can_bump and theirs[0].dice.can_bump):
        return _beats(attack, defence, floor)
    added, against = attack.extras + _modifiers(ours[0]), defence.extras + _modifiers(theirs[0])
    return linked_odds.beats((ours[0].dice, theirs[0].dice), added, against, floor)
