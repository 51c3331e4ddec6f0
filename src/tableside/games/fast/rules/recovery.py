"""Rest, and what it gives back."""

from collections import Counter

from tableside.games.fast.model.figures import Figure
from tableside.games.fast.model.measures import DAY, HOUR, time_of_day
from tableside.games.fast.model.state import State
from tableside.games.fast.rules import clock
from tableside.games.fast.rules.dice import d6
from tableside.games.fast.rules.play import Play

REST_HOURS = 8
LONGEST_REST = 720  # hours


def would_gain(figure: Figure) -> bool:
    return figure.is_living and not figure.dead and bool(figure.wounds or figure.drained)


def has_rested_today(state: State, figure: Figure) -> bool:
    return figure.hours_rested >= REST_HOURS and state.clock < figure.rest_day_ends


def rest(play: Play, hours: int, resting: list[Figure], hospital: bool) -> list[str]:
    """A day at a time, since only eight hours of each count."""
    state, told = play.state, []
    rolled: dict[str, list[int]] = {}
    gained: Counter[str] = Counter()
    for done in range(0, hours, 24):
        start, stretch = state.clock, min(24, hours - done)
        told += clock.advance(play, stretch * HOUR)
        for figure in resting:
            if faces := _recovery_dice(play, figure, start, stretch, hospital):
                rolled.setdefault(figure.id, []).extend(faces)
                gained[figure.id] += min(faces.count(1), figure.wounds + figure.drained)
                figure.recoveries += faces.count(1)
                if not (figure.drained and figure.wounds):
                    recover(figure, min(figure.drained, figure.recoveries))
    for who, faces in rolled.items():
        figure, ones = state.character(who), gained[who]
        result = f"now {state.how_is(figure)}"
        if figure.recoveries:
            result = "to share between hit points and lost dice"
        dice = f"on {len(faces)}d6"
        luck = f"recovers {ones} {dice}, a point for each 1" if ones else f"rolls no 1s {dice}"
        told.append(f"{figure.name} {luck}: {result}.")
    for figure in filter(would_gain, resting):
        if len(rolled.get(figure.id, ())) < min(hours, REST_HOURS) and has_rested_today(
            state, figure
        ):
            told.append(
                f"{figure.name} has had the eight hours of rest that count in a day, "
                f"and rolls no more dice until {time_of_day(figure.rest_day_ends)}."
            )
    return told


def _recovery_dice(play: Play, figure: Figure, start: int, hours: int, hospital: bool) -> list[int]:
    if not would_gain(figure):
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
