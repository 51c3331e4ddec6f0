"""The end of a chase round: the shift in range, the damage, and who got away."""

from tableside.games.fast.model.measures import ROUND, counted
from tableside.games.fast.model.sides import Bout
from tableside.games.fast.model.state import State
from tableside.games.fast.model.tracks import Chase
from tableside.games.fast.rules import clock, turns
from tableside.games.fast.rules.damage import hit, join
from tableside.games.fast.rules.dice import total
from tableside.games.fast.rules.play import Play
from tableside.games.fast.rules.protection import BLOW

BANDS_GAINED = {"easy": 1, "hard": 2, "extreme": 3}
CRASH_DICE = {"easy": 0, "hard": 2, "extreme": 4}


def _gains(bouts: list[Bout]) -> list[int]:
    """The pursuer's ranges, then those of the pursued."""
    return [BANDS_GAINED[bout.aim] * (bout.margin > 0) for bout in bouts]


def _is_last_round(chase: Chase, bouts: list[Bout]) -> bool:
    closes, opens = _gains(bouts)
    return chase.round == chase.haven or chase.band + opens - closes >= chase.escape


def push(play: Play, bout: Bout, bouts: list[Bout]) -> str:
    figure = play.state.character(bout.actor.who)
    if bout.margin > 0:
        chase, ranges = play.state.chase, counted(BANDS_GAINED[bout.aim], "range")
        way = "closes in" if chase and chase.pursuer == figure.id else "pulls away"
        lapses = figure.is_craft and chase and _is_last_round(chase, bouts)
        gain = "" if lapses else f", and gains {bout.margin} momentum"
        return f": {figure.name} {way} by {ranges}{gain}."
    if not (dice := CRASH_DICE[bout.aim]):
        return f": {figure.name} gains nothing."
    points = total(play, f"{figure.name}’s mishap", dice)
    told = f": {figure.name} has a mishap, for the GM to describe. {dice}d6 is {points}"
    return told + hit(play, figure, BLOW, points)


def _summary(name: str, bout: Bout, gain: int) -> str:
    totals = f"{bout.actor.total} v {bout.other.total}"
    return f"{name} gains {gain or 'nothing'} ({bout.aim.title()}, {totals})."


def _shift(state: State, chase: Chase, before: int) -> str:
    """It leads a round's summary, of which a phone may show only the first words."""
    now = chase.bands[chase.band]
    if chase.band < before:
        return f"{state.name(chase.pursuer)} closes to {now}."
    if chase.band > before:
        return f"{state.name(chase.pursued)} pulls away to {now}."
    return f"The range stays {now}."


def in_short(state: State, bouts: list[Bout]) -> str:
    closes, opens = (gain or "nothing" for gain in _gains(bouts))
    pursuer, pursued = (state.name(bout.actor.who) for bout in bouts)
    return f"{pursued} gained {opens}. {pursuer} gained {closes}."


def end_round(play: Play, chase: Chase, bouts: list[Bout]) -> str:
    (closes, opens), before = _gains(bouts), chase.band
    chase.band = min(max(chase.band + opens - closes, 0), len(chase.bands) - 1)
    told = [f"The range is {chase.bands[chase.band]}."]
    pursuer, pursued = map(play.state.name, (chase.pursuer, chase.pursued))
    gains = _summary(pursued, bouts[1], opens), _summary(pursuer, bouts[0], closes)
    play.add_change(join(_shift(play.state, chase, before), *gains))
    told += clock.advance(play, 60 if chase.medium in ("sea", "space") else ROUND)
    name = play.state.name(chase.pursued)
    if ending := wreck(play):
        return join(*told, ending)
    if chase.band >= chase.escape:
        return join(*told, end(play, f"{name} escapes."))
    chase.round, chase.fought, chase.rammed = chase.round + 1, False, False
    if chase.is_caught_at_haven:
        return join(*told, f"{pursuer} catches up at the last moment.")
    if 0 < chase.haven < chase.round:
        return join(*told, end(play, f"{name} reaches safety."))
    return join(*told)


def wreck(play: Play) -> str:
    """A side at 0 hit points loses the chase."""
    chase = play.state.chase
    for figure in map(play.state.character, chase.sides if chase else ()):
        if not (figure.hit_points and figure.in_play):
            return end(play, f"{figure.name} is out of the chase.")
    return ""


def end(play: Play, how: str) -> str:
    state = play.state
    for figure in map(state.character, state.chase.sides if state.chase else ()):
        if figure.is_craft:  # a runner's may still go into a tackle
            figure.momentum = 0
    state.chase = None
    if state.fight and state.fight.last_round:
        turns.end_fight(state)
    play.sum_up(how)
    return how
