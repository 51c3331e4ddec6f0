"""A hit, from Armor to everything that it sets off. Each function returns its own telling."""

from tableside.games.fast.model import spots
from tableside.games.fast.model.catalogue import Weapon
from tableside.games.fast.model.figures import Effect, Exposure, Figure
from tableside.games.fast.model.measures import METRES, SHORT, counted
from tableside.games.fast.model.state import State
from tableside.games.fast.rules import death, protection
from tableside.games.fast.rules.dice import happens, total
from tableside.games.fast.rules.play import Play

ACID = Weapon(name="Acid", element="acid")
BLAST = Weapon(name="A blast", radius=10)
BURNING = Weapon(name="Burning", dice=1, element="fire")


def join(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def kill(figure: Figure) -> None:
    figure.dead, figure.hit_points, figure.exposures = True, 0, []
    figure.effects = [each for each in figure.effects if each.kind == "assimilating"]


def wound(state: State, figure: Figure, points: int) -> str:
    """Take hit points, with nothing in the way."""
    if not points or figure.dead:
        return ""
    if death.kills(state, figure, points):
        kill(figure)
    figure.hit_points = max(0, figure.hit_points - points)
    if figure.condition or state.is_closed(figure.id):
        return f"{figure.name} is {figure.harm}."
    return f"{figure.name} has {figure.hit_points:,} left."


def hit(
    play: Play,
    target: Figure,
    weapon: Weapon,
    margin: int,
    by: Figure | None = None,
    knockback: int = 0,
) -> str:
    """Told to follow the totals: “, Armor 3: 2 damage. Ana has 4 left.”"""
    state = play.state
    closed = state.is_closed(target.id)
    if why := protection.immunity(state, target, weapon):
        if closed:
            play.tell_gm_next(f"{target.name} is {why}.")
        return ": no harm." if closed else f": no harm, as {target.name} is {why}."
    if "chaos-immunity" in target.traits and happens(play, "Chaos: 1 in 6", 1):
        return ": no harm." if closed else f": chaos turns the hit away from {target.name}."
    adapting = [target] if by and not weapon.is_area else []  # an area's hits all land first
    if not weapon.wounds:
        told = _IN_PLACE_OF_DAMAGE[weapon.effect](play, target, weapon, margin)
        return join(told, _test_ward(play, target), adapt(state, adapting))
    armor, before = protection.armor(state, target, weapon), target.hit_points
    points = protection.damage(state, target, weapon, margin) - knockback
    soaked = min(points, protection.shields(state, target))
    target.shields -= soaked
    figures = join(
        f"{f', Armor {armor}' if armor else ''}: {points or 'no'} damage.",
        f"{target.name}’s shields take {soaked}, leaving {target.shields:,}." if soaked else "",
    )
    wounded = wound(state, target, points - soaked)
    if closed:
        play.tell_gm_next(f"{target.name}{figures} It has {target.health}.")
        figures = ": a hit." if wounded else ": the shields hold." if soaked else ": no harm."
    told = join(figures, wounded, _knock_back(state, target, by, knockback))
    lost = before - target.hit_points
    return join(
        told,
        _test_ward(play, target) if weapon.harm != "psychic" and not weapon.pierces else "",
        _splash(play, target, weapon, by) if lost else "",
        _drain(by, weapon, lost),
        adapt(state, adapting),
        _assimilate(play, target, by) if lost else "",
        _ignite(play, target) if weapon.effect == "ignite" and not target.dead else "",
    )


def _stun(play: Play, target: Figure, weapon: Weapon, margin: int) -> str:
    if margin < (protection.least_to_tell(play.state, target, weapon) or 1):
        armor = f", Armor {protection.armor(play.state, target, weapon)}"
        return f"{'' if play.state.is_closed(target.id) else armor}: not stunned."
    rounds = total(play, "Rounds stunned")
    until = play.state.after_turns(target.id, rounds)
    target.start(Effect(id=play.new_id(), kind="stunned", label="Stunned", until=until))
    return f": {target.name} is out for {counted(rounds, 'round')}."


def _blind(play: Play, target: Figure, weapon: Weapon, margin: int) -> str:
    until = play.state.after_turns(target.id, margin)
    target.start(Effect(id=play.new_id(), kind="blinded", label="Blinded", dice=-3, until=until))
    return f": {target.name} is blinded, at −3d6, for {counted(margin, 'round')}."


def _implant(play: Play, target: Figure, weapon: Weapon, margin: int) -> str:
    target.start(Effect(id=play.new_id(), kind="implanted", label="Embryo"))
    return f": {target.name} now carries an embryo. The GM says when it hatches."


_IN_PLACE_OF_DAMAGE = {"stun": _stun, "blind": _blind, "implant": _implant}


def _knock_back(state: State, target: Figure, by: Figure | None, points: int) -> str:
    if not (points and by):
        return ""
    if state.fight and state.distance(target.id, by.id) is not None:
        start = state.fight.spot(target.id)
        back = spots.heading(state.fight.spot(by.id), start, 1 if target.npc else -1)
        state.fight.put(target.id, spots.step(start, back, 10 * points))
    return f"{target.name} flies back {10 * points} m."


def _test_ward(play: Play, target: Figure) -> str:
    if (ward := target.under("warded")) and happens(play, "Ward breaks: 1 in 6", 1):
        target.effects.remove(ward)
        return "The Ward breaks."
    return ""


def _splash(play: Play, target: Figure, weapon: Weapon, by: Figure | None) -> str:
    state = play.state
    if not target.acid or weapon.harm == "psychic" or weapon.pierces:
        return ""
    near = state.around(target, 1) if state.is_fighting(target.id) else []
    if by and weapon.melee and not by.dead and by not in near:
        near.append(by)
    if not near:
        return ""
    victim = near[play.face(len(near), "Whom the acid hits") - 1 if near[1:] else 0]
    if why := protection.immunity(state, victim, ACID):
        return f"Acid splashes {victim.name}, who is {why}."
    points = max(0, target.acid - protection.armor(state, victim))
    eaten = _corrode(state, victim, target.acid)
    corrosion = f", and eats {eaten} Armor" if eaten else ""
    amount = "" if state.is_closed(victim.id) else f" for {points or 'no'} damage{corrosion}"
    told = f"Acid splashes {victim.name}{amount}."
    return join(told, wound(state, victim, points))


def _corrode(state: State, figure: Figure, acid: int) -> int:
    """Acid eats what is worn, unless a Ward takes its place, and then the hide beneath."""
    worn, item = protection.best_worn(state, figure)
    if figure.under("warded") and worn <= protection.WARD:
        return 0
    of_item = min(worn, acid)
    of_hide = min(protection.own_armor(figure), acid - of_item)
    if item:
        item.corroded += of_item
    figure.corroded += of_hide
    return of_item + of_hide


def _drain(by: Figure | None, weapon: Weapon, lost: int) -> str:
    drinks = by and (weapon.effect == "drain" or (weapon.melee and "drain" in by.traits))
    if by and drinks and (healed := by.heal(lost)):
        return f"{by.name} heals {healed}."
    return ""


def adapt(state: State, struck: list[Figure]) -> str:
    cyborgs = [each for each in struck if "adaptive-defense" in each.traits]
    for target in cyborgs:
        for each in (target, *state.around(target, METRES[SHORT])):
            each.adapted += "adaptive-defense" in each.traits
    return f"The collective adapts: +{len(cyborgs)} Armor." if cyborgs else ""


def _assimilate(play: Play, target: Figure, by: Figure | None) -> str:
    if not (by and "assimilation" in by.traits and target.is_living) or target.hit_points:
        return ""
    rounds = total(play, "Rounds until assimilated")
    until = play.state.after(rounds)
    target.start(Effect(id=play.new_id(), kind="assimilating", label="Assimilating", until=until))
    return f"In {counted(rounds, 'round')}, {target.name} will rise as a drone."


def _ignite(play: Play, target: Figure) -> str:
    if not happens(play, "Catches fire: 5 in 6", 5):
        return ""
    expose(target, each_round(play, BURNING))
    return f"{target.name} catches fire."


def each_round(play: Play, weapon: Weapon) -> Exposure:
    state = play.state
    return Exposure(id=play.new_id(), weapon=weapon, every=state.round_length, due=state.after(1))


def expose(figure: Figure, exposure: Exposure) -> None:
    """A hazard that is already running keeps its count."""
    if all(each.weapon.name != exposure.weapon.name for each in figure.exposures):
        figure.exposures.append(exposure)


def cure(figure: Figure) -> list[str]:
    """End poison and illness, and say which."""
    ills = [each for each in figure.exposures if each.weapon.element in ("poison", "illness")]
    figure.exposures = [each for each in figure.exposures if each not in ills]
    return [each.weapon.name.lower() for each in ills]
