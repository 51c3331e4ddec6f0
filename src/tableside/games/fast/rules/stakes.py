"""The odds and stakes of a choice, in the few words that fit on its button."""

from fractions import Fraction

from tableside.games.fast.dice import judge
from tableside.games.fast.model.measures import counted
from tableside.games.fast.model.sides import Bout, Side
from tableside.games.fast.model.state import State
from tableside.games.fast.model.tracks import Chase, Project
from tableside.games.fast.rules.chases import BANDS_GAINED, CRASH_DICE
from tableside.games.fast.rules.odds import by_dice_seen, by_stranger, chance, is_unknown, prospects
from tableside.plugin.odds import whole_percent

_WORTH_TELLING = Fraction(1, 100)


def _against_a_stranger(view: State, side: Side, foe: Side) -> str:
    if seen := by_dice_seen(view, side, foe):
        dice, win = seen
        return f"{side.dice}d6 · {whole_percent(win)} to beat {dice}d6, their most so far"
    beaten = (f"{sort} {whole_percent(it)}" for sort, it in by_stranger(side).items())
    return f"{side.dice}d6 · beats {', '.join(beaten)}"


def of_attack(view: State, bout: Bout) -> str:
    if is_unknown(view, bout.other):
        return _against_a_stranger(view, *bout.sides)
    ahead = prospects(view, bout)
    told = f"{bout.actor.dice}d6 · they are hurt {whole_percent(ahead.dealt.chance)}"
    if bout.other.weapon:
        told += f" · you are hurt {whole_percent(ahead.taken.chance)}"
    return told


def of_defence(view: State, bout: Bout, side: Side) -> str:
    ability = side.ability.title()  # a counter and an evasion differ in what they roll
    if is_unknown(view, bout.actor):
        win = "A win hurts them" if side.weapon else "A win hurts nobody"
        return f"{ability} {_against_a_stranger(view, side, bout.actor)}. {win}."
    ahead = prospects(view, bout.model_copy(update={"other": side}))
    told = f"{ability} {side.dice}d6 · you are hurt {whole_percent(ahead.dealt.chance)}"
    if side.weapon:
        told += f" · they are hurt {whole_percent(ahead.taken.chance)}"
    return told


def of_effort(chase: Chase, bout: Bout) -> str:
    way = "close" if bout.actor.who == chase.pursuer else "gain"
    gain = f"to {way} {counted(BANDS_GAINED[bout.aim], 'range')}"
    dice, success = CRASH_DICE[bout.aim], chance(*bout.sides)
    risk = f"or else {dice}d6 damage" if dice and success < 1 else "and risks no damage"
    return f"{whole_percent(success)} {gain}, {risk}"


def of_try(project: Project, bout: Bout) -> str:
    told = f"{bout.actor.dice}d6 · {whole_percent(chance(*bout.sides))} to gain"
    finish = judge.margins(*bout.hands).at_least(project.goal - project.points)
    if finish >= _WORTH_TELLING:
        told += f", {whole_percent(finish)} to finish"
    return told
