"""What each piece of gear does when it is used. Each function returns its own telling."""

from collections.abc import Callable

from tableside.games.fast.model.figures import Effect, Figure, Item
from tableside.games.fast.model.measures import DAY, HOUR, counted
from tableside.games.fast.model.sides import Bout
from tableside.games.fast.rules import pools
from tableside.games.fast.rules.damage import cure, join, wound
from tableside.games.fast.rules.dice import d6, happens, shown, total
from tableside.games.fast.rules.play import Play
from tableside.games.fast.rules.roll.start import open_roll
from tableside.plugin import listed

TAKE_A_TURN = ("grenade", "scramble")


def _save(play: Play, figure: Figure, *abilities: str) -> Bout:
    """A Hard task. Only someone with a story token has anything to decide."""
    side = pools.best_side(play.state, figure, abilities)
    side.ready = not pools.has_token(play.state, figure)
    return Bout(actor=side, other=pools.difficulty(play.state, "hard"))


def explode(play: Play, title: str, targets: list[Figure], by: str = "") -> None:
    faces = d6(play, "The blast", 6)
    play.say(f"{title}: a blast of {sum(faces)}.", dice=[shown(faces)], rule="explosives")
    bouts = [_save(play, each, "swift") for each in targets]
    open_roll(play, "blast", title, bouts, by=by, blast=sum(faces))


def _grenade(play: Play, user: Figure, item: Item, targets: list[Figure]) -> str:
    user.items.remove(item)
    explode(play, f"{user.name} throws a grenade", targets, user.id)
    return ""


def _scramble(play: Play, user: Figure, item: Item, targets: list[Figure]) -> str:
    (target,) = targets
    wired = "cybernetic" in target.traits or any(
        each.slot for each in play.state.working_gear(target).values()
    )
    bout = _save(play, target, "mind", "tech") if wired else _save(play, target, "mind")
    title = f"{user.name} scrambles {target.name}’s memory"
    open_roll(play, "scramble", title, [bout], by=user.id)
    return ""


def _drug(play: Play, user: Figure, item: Item, targets: list[Figure]) -> str:
    ability, hours = play.state.gear[item.gear].boosts, total(play, "Hours of boost")
    user.items.remove(item)
    effect = Effect(id=play.new_id(), kind="boost", label="Boost drug", key=ability, dice=1)
    effect.until = play.state.clock + hours * HOUR
    user.start(effect)
    return f"{user.name} has +1d6 {ability.title()} for {counted(hours, 'hour')}."


def _medkit(play: Play, user: Figure, item: Item, targets: list[Figure]) -> str:
    (patient,) = targets
    healed, ills = patient.heal(total(play, "Medkit", 2)), cure(patient)
    until = play.state.clock + DAY
    patient.start(Effect(id=play.new_id(), kind="medkit", label="Medkit used", until=until))
    cured = f" It clears the {listed(ills)}." if ills else ""
    now = play.state.how_is(patient)
    return f"{user.name}’s medkit heals {patient.name} by {healed}: now {now}.{cured}"


def _emp(play: Play, user: Figure, item: Item, targets: list[Figure]) -> str:
    rounds = total(play, "Rounds disabled")
    for each in targets:
        until = play.state.after_turns(play.state.voice(each.id), rounds)
        each.start(Effect(id=play.new_id(), kind="emp", label="EMP", until=until))
    whose = f" for {listed(each.name for each in targets)}" if targets else ""
    return f"{user.name}’s EMP kills the electronics{whose}: {counted(rounds, 'round')}."


def _jam(play: Play, user: Figure, item: Item, targets: list[Figure]) -> str:
    for each in targets:
        each.start(Effect(id=play.new_id(), kind="jammed", label="Jammed", by=user.id))
    return f"{user.name} jams {listed(each.name for each in targets) or 'the area'}."


def _hibernate(play: Play, user: Figure, item: Item, targets: list[Figure]) -> str:
    (sleeper,) = targets
    sleeper.start(Effect(id=play.new_id(), kind="hibernating", label="Hibernating", by=user.id))
    return f"{sleeper.name} goes into hibernation."


def _wafer(play: Play, user: Figure, item: Item, targets: list[Figure]) -> str:
    item.on, told = True, f"{user.name} slots in: {play.state.gear[item.gear].name}."
    if user.id in item.used_by:
        return told
    item.used_by.append(user.id)
    if not happens(play, "Corruption: 1 in 6", 1):
        return told
    points = total(play, "Corruption")
    return join(told, f"It is corrupt: {points} damage.", wound(play.state, user, points))


USES: dict[str, Callable[[Play, Figure, Item, list[Figure]], str]] = {
    "grenade": _grenade,
    "scramble": _scramble,
    "drug": _drug,
    "medkit": _medkit,
    "emp": _emp,
    "jam": _jam,
    "hibernate": _hibernate,
    "wafer": _wafer,
}
