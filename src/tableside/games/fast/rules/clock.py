"""The game clock. Moving it settles everything that falls due, in order."""

from collections import Counter

from tableside.games.fast.model.catalogue import ENTRIES
from tableside.games.fast.model.figures import MOST_DICE, Effect, Exposure, Figure
from tableside.games.fast.model.measures import ROUND, counted
from tableside.games.fast.model.sides import Bout, fixed
from tableside.games.fast.model.state import State
from tableside.games.fast.rules import pools, spawning
from tableside.games.fast.rules.damage import hit, join, kill, wound
from tableside.games.fast.rules.dice import throw_bout, total
from tableside.games.fast.rules.play import Play

MOST_STRIKES = 20  # by one hazard in one jump of the clock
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
    told = f"{weapon.name} ({weapon.dice}d6) on {figure.name}, "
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
        case "raised":
            kill(figure)
            return f"The Necromancy ends, and {figure.name} is a corpse again."
        case "conjured":
            figure.retired = True
            play.state.leave_scenes(figure.id)
            return f"The Conjure ends, and {figure.name} vanishes."
        case "stunned" | "waking":
            return f"{figure.name} comes round." if figure.hit_points else ""
        case "recharging":
            return f"{figure.name}’s {effect.key} is ready."
    return "" if effect.kind in _UNANNOUNCED else f"{figure.name}: {effect.label} ends."


def rise_again(play: Play, figure: Figure) -> str:
    if figure.hit_points or not figure.will_rise:
        return ""
    points = figure.heal(total(play, "Unstoppable", 3))
    if play.state.is_closed(figure.id):
        return f"{figure.name} gets back up."
    return f"{figure.name} gets back up with {counted(points, 'hit point')}."
