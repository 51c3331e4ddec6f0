"""The game clock. Moving it settles everything that falls due, in order."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from tableside.games.fast import pools, spawning
from tableside.games.fast.catalogue import ENTRIES
from tableside.games.fast.damage import hit, join, wound
from tableside.games.fast.figures import MOST_DICE, Effect, Exposure, Figure
from tableside.games.fast.measures import DAY, HOUR, ROUND, counted
from tableside.games.fast.sides import Bout, fixed
from tableside.games.fast.throwing import d6, throw_bout, total

if TYPE_CHECKING:
    from tableside.games.fast.state import Play, State

MOST_STRIKES = 20  # by one hazard in one jump of the clock
REST_HOURS = 8
_UNANNOUNCED = ("diverted", "medkit")


def advance(play: Play, seconds: int) -> list[str]:
    """Returns what happened, for one summary."""
    state, end = play.state, play.state.clock + seconds
    told: list[str] = []
    strikes: Counter[str] = Counter()
    regained: Counter[str] = Counter()
    for figure in state.cast:
        spawning.start_growing(play, figure)
        if not state.is_fighting(figure.id):
            told.append(rise_again(play, figure))
    while state.clock < end or _next_due(state, end + 1) <= end:
        now = max(state.clock, _next_due(state, end))
        _regenerate(state, now, regained)
        state.clock = now
        for figure in state.cast:
            told += _settle(play, figure, end, strikes)
    told += [f"{state.name(who)} regenerates {n}." for who, n in regained.items() if n]
    return [each for each in told if each]


def _next_due(state: State, latest: int) -> int:
    cast = state.cast
    ends = [effect.until for each in cast for effect in each.effects if effect.until is not None]
    return min([latest, *ends, *(exposure.due for each in cast for exposure in each.exposures)])


def _regenerate(state: State, now: int, regained: Counter[str]) -> None:
    """In a fight it ticks with its owner's turn instead."""
    for figure in state.cast:
        if figure.has("regeneration") and not state.is_fighting(figure.id):
            regained[figure.id] += figure.heal(now // ROUND - state.clock // ROUND)


def _settle(play: Play, figure: Figure, end: int, strikes: Counter[str]) -> list[str]:
    told, now = [], play.state.clock
    for exposure in list(figure.exposures):
        if exposure.due <= now and exposure in figure.exposures:
            strikes[exposure.id] += 1
            exposure.due = now + exposure.every
            if figure.under("hibernating"):
                exposure.due = end + exposure.every
            elif strikes[exposure.id] > MOST_STRIKES:
                exposure.due = end + exposure.every
                told.append(f"{exposure.weapon.name} still threatens {figure.name}.")
            else:
                told.append(_strike(play, figure, exposure))
    for effect in list(figure.effects):
        if effect.until is not None and effect.until <= now and effect in figure.effects:
            told.append(expire(play, figure, effect))
    return told


def _strike(play: Play, figure: Figure, exposure: Exposure) -> str:
    weapon, state = exposure.weapon, play.state
    told = f"{weapon.name} on {figure.name}, "
    if exposure.flat:
        points = total(play, weapon.name, weapon.dice)
        told = join(f"{told}{points} damage.", wound(state, figure, points))
    else:
        other = pools.side(state, figure, exposure.ability)
        bout = Bout(actor=fixed(weapon.name, weapon.dice), other=other)
        throw_bout(play, bout)
        told += f"{bout.actor.total} v {other.total}"
        told += hit(play, figure, weapon, bout.margin) if bout.margin > 0 else ": no harm."
    if exposure.worsens:
        exposure.weapon = weapon.model_copy(update={"dice": min(weapon.dice + 1, MOST_DICE)})
    if exposure.left is not None:
        exposure.left -= 1
        if not exposure.left and exposure in figure.exposures:
            figure.exposures.remove(exposure)
            told += " It has run its course."
    return told


def expire(play: Play, figure: Figure, effect: Effect) -> str:
    figure.effects.remove(effect)
    match effect.kind:
        case "boost":
            points = total(play, f"{figure.name}’s crash")
            told = f"{figure.name}’s drug wears off: {points} damage."
            return join(told, wound(play.state, figure, points))
        case "assimilating":
            spawning.become(play, figure, ENTRIES["Assimilation Drone"])
            figure.npc = True
            return f"{figure.name} rises as a drone."
        case "maturing":
            spawning.become(play, figure, ENTRIES["Adult Xenomorph"])
            return f"{figure.name} is fully grown."
        case "stunned" | "waking":
            return f"{figure.name} comes round." if figure.hit_points else ""
        case "recharging":
            return f"{figure.name}’s {effect.key} is ready."
    return "" if effect.kind in _UNANNOUNCED else f"{figure.name}: {effect.label} ends."


def rise_again(play: Play, figure: Figure) -> str:
    stopped = figure.dead or "weakness" in figure.stances
    if "unstoppable" not in figure.traits or figure.hit_points or stopped:
        return ""
    points = figure.heal(total(play, "Unstoppable", 3))
    return f"{figure.name} gets back up with {counted(points, 'hit point')}."


def rest(play: Play, hours: int, resting: list[Figure], hospital: bool) -> list[str]:
    """A day at a time, since only eight hours of each count."""
    state, told = play.state, []
    rolled: dict[str, list[int]] = {}
    for done in range(0, hours, 24):
        start, stretch = state.clock, min(24, hours - done)
        told += advance(play, stretch * HOUR)
        for figure in resting:
            if faces := _recovery_dice(play, figure, start, stretch, hospital):
                rolled.setdefault(figure.id, []).extend(faces)
                figure.recoveries += faces.count(1)
                if not (figure.drained and figure.wounds):
                    recover(figure, min(figure.drained, figure.recoveries))
    for who, faces in rolled.items():
        figure, ones = state.character(who), faces.count(1)
        result = f"now {figure.hit_points:,} of {figure.most_hit_points:,} hit points"
        if figure.recoveries:
            result = "to share between hit points and lost dice"
        told.append(f"{figure.name} recovers {ones} on {len(faces)}d6: {result}.")
    return told


def _recovery_dice(play: Play, figure: Figure, start: int, hours: int, hospital: bool) -> list[int]:
    if not figure.is_living or figure.dead or not (figure.wounds or figure.drained):
        return []
    dice = 0
    for hour in range(start, start + hours * HOUR, HOUR):  # a new day may begin mid-rest
        if hour >= figure.rest_day_ends:
            figure.rest_day_ends, figure.hours_rested = hour + DAY, 0
        if figure.hours_rested < REST_HOURS:
            figure.hours_rested += 1
            dice += 1
    cared_for = hospital or any(each.hospital for each in play.state.working_gear(figure).values())
    return d6(play, f"{figure.name}’s recovery", dice * (2 if cared_for else 1))


def recover(figure: Figure, dice: int) -> int:
    """Spend every recovery: this many on lost dice, the rest on hit points, any left on dice."""
    healed = figure.heal(figure.recoveries - dice)
    figure.drained = max(0, figure.drained - (figure.recoveries - healed))
    figure.recoveries = 0
    return healed
