"""What a roller will throw, once Abilities and conditions are counted. Dice and odds share it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from tableside.games.humanity_blessed.model.characters import Condition
from tableside.games.humanity_blessed.model.roll import Roll, Roller, Side
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.rules.ability import uses
from tableside.games.kit.bumping import BumpingDie, Group, capped, plain

AID_IN_SHORT = "Aid is a free bonus when you would fail. A dc2 adds 2, or more if it rerolls a 1."


@dataclass(frozen=True)
class Recipe:
    dice: Group
    flats: tuple[tuple[str, int], ...] = ()
    fame: Group | None = None
    haunt: Group | None = None

    @property
    def flat(self) -> int:
        return sum(amount for _, amount in self.flats)


class Aid(NamedTuple):
    key: str
    label: str
    cap: int


def _is_well(state: State, roller: Roller) -> bool:
    """They roll alone and have no condition, as is true of most."""
    return not (roller.partner or state.character(roller.who).conditions)


def afflictions(state: State, roller: Roller, kind: str) -> list[Condition]:
    """The roller's conditions of one kind, less any that is set aside."""
    if _is_well(state, roller):
        return []
    return [
        condition
        for who in roller.people
        for condition in state.character(who).conditions
        if condition.kind == kind and (who, condition.key) != (roller.who, roller.ignores)
    ]


def wounded(state: State, roller: Roller, kind: str) -> list[tuple[str, str]]:
    """Those of the roller's Stats that have this wound, with whose they are."""
    if _is_well(state, roller):
        return []
    return [
        (who, stat)
        for who, stat in roller.parts
        if state.character(who).condition(kind, stat)
        and (who, f"{kind}:{stat}") != (roller.who, roller.ignores)
    ]


def can_bump(state: State, roller: Roller) -> bool:
    return not (afflictions(state, roller, "surprised") or afflictions(state, roller, "distracted"))


def can_spark(state: State, roller: Roller) -> bool:
    return not (afflictions(state, roller, "surprised") or afflictions(state, roller, "taxed"))


def is_weak(state: State, side: Side) -> bool:
    return any(wounded(state, roller, "weakness") for roller in side.rollers)


def recipe(state: State, roll: Roll, roller: Roller) -> Recipe:
    dice = Group(tuple(_die(state, roll, roller, part) for part in roller.parts))
    for who in roller.people:
        for use in uses(state, who, roll):
            dice = use.ability.shape(use, dice)
    fame = Group.of(capped(2, "Famous")) if roller.famous else None
    if _is_well(state, roller):
        return Recipe(dice, (), fame, _haunt(state, roller))
    if not can_bump(state, roller):
        dice, fame = dice.without_bumps(), fame and fame.without_bumps()
    return Recipe(dice, tuple(_flats(state, roll, roller)), fame, _haunt(state, roller))


def _die(state: State, roll: Roll, roller: Roller, part: tuple[str, str]) -> BumpingDie:
    die = state.die(*part)
    if roller.hardy_die:
        die = plain(roller.hardy_die, "Hardy")
    elif roller.cap:
        die = capped(roller.cap, roller.borrowed.title() or die.label)
    if _is_well(state, roller):
        return die
    aching = wounded(state, roller, "ache")
    aches = part in aching if state.switched("ache-one-die") else bool(aching)
    if aches or _is_agreeable(state, roll, roller):
        return replace(die, top=max(1, die.top - 1))
    return die


def _is_agreeable(state: State, roll: Roll, roller: Roller) -> bool:
    resisting = roller.who not in roll.attack.members and not roll.violent
    fond_of = (condition.about for condition in afflictions(state, roller, "agreeable"))
    return resisting and any(who in roll.attack.members for who in fond_of)


def _flats(state: State, roll: Roll, roller: Roller) -> Iterator[tuple[str, int]]:
    if afflictions(state, roller, "uncool"):
        yield "Uncool", -1
    for kind in ("pain", "debilitated"):
        for _ in set(wounded(state, roller, kind)):
            yield kind.title(), -1
    if roll.part == "focal" and roller.who in roll.attack.members:
        muddles = afflictions(state, roller, "muddled")
        if any(each.since < state.round_of_bids for each in muddles):
            yield "Muddled", -2
        for each in afflictions(state, roller, "inspired"):
            if each.since < state.round_of_bids:
                yield "Inspired", each.level


def _haunt(state: State, roller: Roller) -> Group | None:
    if state.added_stat == "haunted" and state.character(roller.who).haunt_present:
        return Group.of(state.die(roller.who, "haunted"))
    return None


def bonus_dice(state: State, side: Side, cap: int, label: str = "") -> Group:
    """A die of Help or aid. It bumps unless the roll that it joins cannot."""
    dice = Group.of(capped(cap, label))
    return dice if all(can_bump(state, each) for each in side.rollers) else dice.without_bumps()


def aids(state: State, roll: Roll, side: Side) -> list[Aid]:
    """The aid that this side could still take if it fell behind, best first."""
    if side.aided or side.sealed or roll.aid_rule == "never" or is_weak(state, side):
        return []
    found = {aid.key: aid for aid in _aids(state, roll, side) if aid.cap}
    return sorted(found.values(), key=lambda aid: (-aid.cap, aid.key == "host"))


def _aids(state: State, roll: Roll, side: Side) -> Iterator[Aid]:
    for who in side.members:
        for use in uses(state, who, roll):
            yield Aid(f"{who}:{use.key}", use.ability.title(use.owned), use.ability.aid(use))
        for key, item in state.character(who).items.items():
            if f"item:{key}" in side.tags:
                yield Aid(key, item.name, item.aid)
    for roller in side.rollers:
        if roller.sparked and any(s in state.character(w).overcharges for w, s in roller.parts):
            smallest = min(state.die(*part).top for part in roller.parts)
            yield Aid(f"{roller.who}:overcharge", "Overcharge", smallest)
    if "host" in side.stats:
        yield Aid("host", "Host", 2)
    if "shop" in side.tags:
        yield Aid("shop", "The right shop", 2)


def die_name(cap: int) -> str:
    return "+1" if cap == 1 else f"+dc{cap}"
