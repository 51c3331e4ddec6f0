"""The consequences of a roll, and their telling."""

from tableside.games.fast.dice.judge import DIFFICULTY
from tableside.games.fast.model.figures import Figure
from tableside.games.fast.model.measures import counted
from tableside.games.fast.model.roll import Roll
from tableside.games.fast.model.sides import Bout
from tableside.games.fast.model.state import State
from tableside.games.fast.rules import chases, momentum, powers, protection, turns
from tableside.games.fast.rules.damage import BLAST, adapt, hit, join
from tableside.games.fast.rules.dice import marking_real_dice, total
from tableside.games.fast.rules.play import Play
from tableside.games.fast.rules.roll import telling
from tableside.plugin import GM

TOPICS = {
    "task": "tasks",
    "attack": "attacks",
    "power": "powers",
    "hazard": "hazards",
    "blast": "explosives",
    "scramble": "equipment",
    "chase": "chases",
}


def land(play: Play, roll: Roll) -> None:
    state = play.state
    if state.fight and roll.kind == "attack":
        for side in roll.sides:
            state.fight.note_rolled(side.who, side.dice)
    for words in telling.asides(state, roll):
        roll.notes.append(words)
        play.say(words, change=words)  # so that a folded round still shows them
    for bout in roll.bouts:
        if not play.keeps_story:
            _OUTCOMES[roll.kind](play, roll, bout)
            continue
        with marking_real_dice(play):
            before = telling.hit_points(state, bout)
            bout.outcome = _totals(bout) + _OUTCOMES[roll.kind](play, roll, bout)
            bout.harm = telling.harm(state, before) or telling.shrug(state, roll, bout)
            play.say(
                f"{headline(state, roll, bout)}. {bout.outcome}",
                dice=[side.thrown for side in bout.sides if side.thrown],
                rule=TOPICS[roll.kind],
                kind="roll",
                outcome=telling.outcome(roll),
                change=bout.harm,
            )
    if adapted := adapt(state, _caught_in_area(state, roll)):
        roll.notes.append(adapted)
        play.say(adapted, rule="creatures")
    in_chase = roll.kind == "chase" and state.chase
    with marking_real_dice(play):
        ending = chases.end_round(play, in_chase, roll.bouts) if in_chase else chases.wreck(play)
        if ending:
            roll.notes.append(ending)
            play.say(ending, rule="chases")


def _caught_in_area(state: State, roll: Roll) -> list[Figure]:
    if roll.kind == "blast":
        return [state.character(bout.actor.who) for bout in roll.bouts]
    areas = (bout for bout in roll.bouts if bout.actor.weapon and bout.actor.weapon.is_area)
    return [state.character(bout.other.who) for bout in areas if bout.margin > 0]


def finish(play: Play, roll: Roll) -> None:
    state, last = play.state, play.state.last_roll
    state.last_roll = state.rolls.pop(roll.id)
    if roll.call and last and last.call == roll.call:  # a group's results gather on one card
        roll.bouts = [*last.bouts, *roll.bouts]
        roll.title = f"The group rolls {roll.bouts[0].actor.label}"
    turns.use_turn(play, roll.by)


def headline(state: State, roll: Roll, bout: Bout) -> str:
    actor, other = (state.side_name(side.who, side.label) for side in bout.sides)
    if roll.kind == "attack" and not roll.by:  # a ram in a chase
        return f"{roll.title} (Body v {bout.other.label})"
    if roll.kind == "attack":
        return f"{actor} attacks {other} ({bout.actor.label} v {bout.other.label})"
    if bout.actor.who == GM:
        return f"{actor}, against {other}’s {bout.other.label}"
    against = other if bout.other.who == GM else f"{other}’s {bout.other.label}"
    if bout.other.label == "Helpless":
        against = f"the helpless {other}"
    aim = f", for “{bout.aim}”" if bout.aim and roll.kind != "chase" else ""
    if roll.casting:
        return f"{roll.title}, against {against}{aim}"
    return f"{actor} rolls {bout.actor.label} against {against}{aim}"


def _totals(bout: Bout) -> str:
    actor, other = (
        f"{side.total}"
        + (f" (with {side.momentum} momentum)" if side.momentum else "")
        + (" (story token)" if side.token else "")
        for side in bout.sides
    )
    ties = f"Tied at {', '.join(map(str, bout.ties))}, then " if bout.ties else ""
    ruling = f", overruled to a margin of {abs(bout.margin)}" if bout.overruled else ""
    return f"{ties}{actor} v {other}{ruling}"


def _task(play: Play, roll: Roll, bout: Bout) -> str:
    state, margin = play.state, abs(bout.margin)
    if not margin:
        return ": a stalemate."
    told = [f": {'success' if bout.margin > 0 else 'failure'} by {margin}."]
    project = state.projects.get(roll.project) if bout is roll.bouts[0] else None
    if project and not project.is_open:  # a friend's roll got there first
        why = "is finished already" if project.is_done else "is out of tries"
        told.append(f"{project.name} {why}, so this roll adds nothing to it.")
        project = None
    if project:
        project.tries += 1
        project.ability = bout.actor.ability
        if bout.other.who == GM and (level := bout.other.label.lower()) in DIFFICULTY:
            project.against = level
        project.points += max(0, bout.margin)
        end = " Finished!" if project.is_done else "" if project.is_open else " Out of tries."
        told.append(f"{project.name}: {project.points} of {project.goal}.{end}")
        if end:
            play.sum_up(f"{project.name}:{end}")
    if bout.winner.who != GM and not (project and bout.margin > 0):
        winner = state.character(bout.winner.who)
        winner.momentum = max(margin, winner.momentum if bout is not roll.bouts[0] else 0)
        told.append(f"{winner.name} describes it, and {momentum.gain(margin)}")
    if bout.loser.who != GM and not (roll.casting and bout.margin < 0):
        told.append(f"{state.name(bout.loser.who)} faces a cost or complication.")
    told += [state.gear[key].risk for side in bout.sides for key in side.gear]
    return join(*told, *(state.gear[key].backfires for key in bout.loser.gear))


def _power(play: Play, roll: Roll, bout: Bout) -> str:
    assert roll.casting
    if bout.margin <= 0:
        return _task(play, roll, bout)
    user = play.state.character(bout.actor.who)
    user.momentum = bout.margin
    effect = powers.take_effect(play, user, roll.casting)
    gain = f"{user.name} {momentum.gain(bout.margin)}"
    return join(f": success by {bout.margin}.", effect, gain)


def _attack(play: Play, roll: Roll, bout: Bout) -> str:
    state, weapon = play.state, bout.winner.weapon
    if not bout.margin:
        return ": a stalemate."
    winner, loser = state.character(bout.winner.who), state.character(bout.loser.who)
    area = bout.actor.weapon and bout.actor.weapon.is_area
    if not area and bout is not roll.bouts[0] and state.character(bout.actor.who).is_helpless:
        return ": the attacker is already down."
    if not weapon:
        return f": {winner.name} is untouched."
    told = hit(play, loser, weapon, abs(bout.margin), winner, bout.knockback or 0)
    return told if bout.margin > 0 else f", countered by {winner.name}{told}"


def _hazard(play: Play, roll: Roll, bout: Bout) -> str:
    assert bout.actor.weapon
    target = play.state.character(bout.other.who)
    return hit(play, target, bout.actor.weapon, bout.margin) if bout.margin > 0 else ": no harm."


def _blast(play: Play, roll: Roll, bout: Bout) -> str:
    points = roll.blast // 2 if bout.margin > 0 else roll.blast
    told = f", {'halved to' if bout.margin > 0 else 'the full'} {points}"
    target, thrower = play.state.character(bout.actor.who), play.state.characters.get(roll.by)
    return told + hit(play, target, BLAST, points, thrower)


def _scramble(play: Play, roll: Roll, bout: Bout) -> str:
    name = play.state.name(bout.actor.who)
    if bout.margin > 0:
        return f": {name} remembers everything."
    return f": {name} forgets the last {counted(total(play, 'Minutes lost'), 'minute')}."


def _chase(play: Play, roll: Roll, bout: Bout) -> str:
    play.state.character(bout.actor.who).momentum = max(0, bout.margin)
    return chases.push(play, bout, roll.bouts)


_OUTCOMES = {
    "task": _task,
    "attack": _attack,
    "power": _power,
    "hazard": _hazard,
    "blast": _blast,
    "scramble": _scramble,
    "chase": _chase,
}


def most_knockback(state: State, bout: Bout) -> int:
    """The damage, after Armor, that Super Strength could trade."""
    weapon = bout.winner.weapon
    if not (bout.margin and weapon and weapon.melee) or GM in (bout.actor.who, bout.other.who):
        return 0
    if not state.character(bout.winner.who).has("super-strength"):
        return 0
    return protection.damage(state, state.character(bout.loser.who), weapon, abs(bout.margin))
