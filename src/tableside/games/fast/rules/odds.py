"""What a bout is likely to do, before it is rolled."""

from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from tableside.games.fast.dice import judge
from tableside.games.fast.dice.judge import Hand
from tableside.games.fast.model.catalogue import Weapon
from tableside.games.fast.model.closed import GUESS
from tableside.games.fast.model.sides import Bout, Side
from tableside.games.fast.model.state import State
from tableside.games.fast.rules import protection

STRANGERS = {"an average foe": 2, "an expert": 4, "a monster": 6}  # their dice


class Harm(NamedTuple):
    chance: Fraction  # of having any effect
    damage: Fraction  # on average, misses included


_NO_HARM = Harm(Fraction(0), Fraction(0))


class Prospects(NamedTuple):
    win: Fraction
    dealt: Harm
    taken: Harm


@lru_cache(maxsize=4096)
def _expected(own: Hand, other: Hand, effect: Any, least: int) -> Harm:
    margins, weapon = judge.margins(own, other), Weapon(effect=effect)
    damage = margins.map(lambda m: max(0, protection.force(weapon, m) - (least - 1)))
    return Harm(margins.at_least(least), damage.mean)


def _harm(state: State, by: Side, to: Side, hands: tuple[Hand, Hand]) -> Harm:
    target, weapon = state.characters.get(to.who), by.weapon
    if not (target and weapon and (least := protection.least_to_tell(state, target, weapon))):
        return _NO_HARM
    harm = _expected(*hands, weapon.effect, least)
    if "chaos-immunity" in target.traits:
        return Harm(*(each * Fraction(5, 6) for each in harm))
    return harm


def is_unknown(state: State, side: Side) -> bool:
    """Its dice are on a sheet that this view withholds. The helpless plainly have none."""
    return state.is_withheld(side.who) and not side.thrown and side.label != "Helpless"


def _hand(state: State, side: Side) -> Hand:
    return side.hand._replace(dice=GUESS) if is_unknown(state, side) else side.hand


def prospects(state: State, bout: Bout) -> Prospects:
    """Against a closed sheet, this is a bot's guess and not for showing."""
    hands = own, other = _hand(state, bout.actor), _hand(state, bout.other)
    dealt = _harm(state, bout.actor, bout.other, hands)
    taken = _harm(state, bout.other, bout.actor, (other, own))
    return Prospects(judge.chance_to_win(own, other), dealt, taken)


def chance(own: Side, other: Side) -> Fraction:
    return judge.chance_to_win(own.hand, other.hand)


def by_stranger(own: Side) -> dict[str, Fraction]:
    """The chance of beating each sort of foe that a closed sheet might turn out to be."""
    return {foe: judge.chance_to_win(own.hand, Hand(dice)) for foe, dice in STRANGERS.items()}


def by_dice_seen(state: State, own: Side, other: Side) -> tuple[int, Fraction] | None:
    """The most dice that a closed sheet has thrown in this fight, and the chance to beat them."""
    dice = state.most_rolled(other.who) if is_unknown(state, other) else 0
    return (dice, judge.chance_to_win(own.hand, Hand(dice))) if dice else None


def named_in_attack(state: State, aim: str, own: Side, other: Side) -> dict[str, Fraction]:
    """A foe's blows say nothing of their other abilities, so only attacks go by them."""
    if seen := by_dice_seen(state, own, other):
        return {f"{aim} against {seen[0]}d6": seen[1]}
    return named(state, aim, own, other)


def named(state: State, aim: str, own: Side, other: Side) -> dict[str, Fraction]:
    """The chance of winning or, where that would betray a closed sheet, of beating each sort."""
    if not is_unknown(state, other):
        return {aim: chance(own, other)}
    return {f"{aim} against {foe}": it for foe, it in by_stranger(own).items()}
