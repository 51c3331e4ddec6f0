"""What a power does once it has worked."""

from tableside.games.fast.model import spots
from tableside.games.fast.model.catalogue import ENTRIES, NARRATED, TABLES
from tableside.games.fast.model.figures import Effect, Figure, Potion
from tableside.games.fast.model.measures import HOUR, SECONDS, counted
from tableside.games.fast.model.roll import Casting
from tableside.games.fast.model.state import State
from tableside.games.fast.rules import clock, damage, spawning
from tableside.games.fast.rules.dice import total
from tableside.games.fast.rules.play import Play
from tableside.plugin import CHARACTER_LIMIT, listed

_CONDITIONS = {"curse": "cursed", "possession": "possessed"}


def duration_row(rating: int) -> tuple[int, str]:
    return TABLES.durations[min(max(rating, 1), len(TABLES.durations)) - 1]


def duration_in_words(rating: int) -> str:
    dice, unit = duration_row(rating)
    return f"{dice}d6 {unit}s" if dice else "1 round"


def last(play: Play, effect: Effect, target: Figure, rating: int) -> str:
    """Start an effect for as long as this rating gives, and say how long that is."""
    state, (dice, unit) = play.state, duration_row(rating)
    number = total(play, f"Duration in {unit}s", dice) or 1
    effect.until = state.after(number) if unit == "round" else state.clock + number * SECONDS[unit]
    if unit == "round" and state.is_fighting(effect.by):
        effect.until, effect.ends_with_turn = state.after(number + 1), True
    target.start(effect)
    return counted(number, unit)


def take_effect(play: Play, user: Figure, casting: Casting) -> str:
    target = play.state.character(casting.target) if casting.target else user
    if casting.stops:
        stopped = [each for each in target.effects if each.id == casting.stops]
        return clock.expire(play, target, stopped[0]) if stopped else "It had ended already."
    return EFFECTS.get(casting.power, _run)(play, user, target, casting)


def _run(play: Play, user: Figure, target: Figure, casting: Casting) -> str:
    power = play.state.powers[casting.power]
    if power.instant:
        return NARRATED
    if kind := _CONDITIONS.get(casting.power):
        return _start(play, user, target, casting, kind)
    return f"{_start(play, user, target, casting, 'power')} {NARRATED}"


def _start(play: Play, user: Figure, target: Figure, casting: Casting, kind: str) -> str:
    power = play.state.powers[casting.power]
    key = f"{casting.power} {user.id}" if kind == "power" else ""
    effect = Effect(id=play.new_id(), kind=kind, label=power.name, by=user.id, key=key)
    effect.magical = True
    lasts = last(play, effect, target, user.power_rating(casting.power))
    return f"{power.name}{f' on {target.name}' if casting.target else ''} lasts {lasts}."


def _bless(play: Play, user: Figure, target: Figure, casting: Casting) -> str:
    hours = total(play, "Duration in hours")
    effect = Effect(id=play.new_id(), kind="blessed", label="Bless", by=user.id, dice=1)
    effect.magical, effect.until = True, play.state.clock + hours * HOUR
    target.start(effect)
    return f"{target.name} has +1d6 for {counted(hours, 'hour')}."


def _heal(play: Play, user: Figure, target: Figure, casting: Casting) -> str:
    if casting.choice == "cure":
        return f"{target.name} is cured of {listed(damage.cure(target)) or 'one affliction'}."
    if not target.heal(1):
        return f"{target.name} has no wound to heal."
    if play.state.is_closed(target.id):
        return f"{target.name} heals 1."
    return f"{target.name} is back to {counted(target.hit_points, 'hit point')}."


def _brew(play: Play, user: Figure, target: Figure, casting: Casting) -> str:
    rating = user.power_rating(casting.power)
    user.potions.append(Potion(id=play.new_id(), power=casting.choice, rating=rating))
    return f"{user.name} bottles a potion of {play.state.powers[casting.choice].name}."


def _divine(play: Play, user: Figure, target: Figure, casting: Casting) -> str:
    play.state.questions[play.new_id()] = casting.choice
    return f"The GM owes a true answer to “{casting.choice}”"


def _raise_dead(play: Play, user: Figure, target: Figure, casting: Casting) -> str:
    if target.dead and not target.is_machine:
        spawning.become(play, target, ENTRIES["Undead Corpse"])
        return f"{target.name} rises, undead. {_start(play, user, target, casting, 'raised')}"
    if target.under("raised"):
        return _start(play, user, target, casting, "raised")
    return _run(play, user, target, casting)


def wards_of(state: State, user: Figure) -> list[tuple[Figure, Effect]]:
    wards = ((each, each.under("warded")) for each in state.characters.values())
    return [(each, ward) for each, ward in wards if ward and ward.by == user.id]


def _ward(play: Play, user: Figure, target: Figure, casting: Casting) -> str:
    """It is for one target, so a new one ends the last."""
    earlier = [it for it in wards_of(play.state, user) if it[0] is not target]
    ended = [clock.expire(play, *it) for it in earlier]
    return damage.join(_start(play, user, target, casting, "warded"), *ended)


def _teleport(play: Play, user: Figure, target: Figure, casting: Casting) -> str:
    fight = play.state.fight
    end = casting.to or (None if casting.at is None else (casting.at, 0))
    if not end or not fight or target.id not in fight.at:
        return NARRATED
    start = fight.spot(target.id)
    fight.place(target, end)
    crossed = spots.metres(start, fight.spot(target.id))
    return f"{target.name} crosses {crossed:,} m in an instant{fight.where(target.id)}."


def _conjure(play: Play, user: Figure, target: Figure, casting: Casting) -> str:
    """A being is on its conjurer's side, and their player's to play."""
    state = play.state
    if not casting.being or len(state.characters) >= CHARACTER_LIMIT:
        return _run(play, user, target, casting)
    name = casting.choice or f"Conjured {casting.being}"
    being = spawning.figure_from(play, spawning.quick_stats(name, casting.level, casting.being))
    being.role, being.npc = f"Level {casting.level} {casting.being}", state.is_foe(user.id)
    spawning.appear_beside(state, being, target)
    play.claim(being.id, beside=state.voice(user.id))
    lasts = _start(play, user, being, Casting(power=casting.power), "conjured")
    return f"{being.name} appears beside {target.name}. {lasts}"


EFFECTS = {
    "alchemy": _brew,
    "bless": _bless,
    "conjure": _conjure,
    "divination": _divine,
    "heal": _heal,
    "necromancy": _raise_dead,
    "teleportation": _teleport,
    "ward": _ward,
}
