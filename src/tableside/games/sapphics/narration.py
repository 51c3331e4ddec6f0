"""A roll, in words."""

from typing import TYPE_CHECKING

from tableside.engine import GM
from tableside.games.sapphics.characters import Person, Track

if TYPE_CHECKING:
    from tableside.games.sapphics.roll import Roll, Side
    from tableside.games.sapphics.state import State


def side_name(state: "State", side: "Side") -> str:
    return "The difficulty" if side.who == GM else state.name(side.who)


def title(state: "State", roll: "Roll") -> str:
    first, second = (state.name(side.who) for side in roll.sides)
    if roll.supports:
        what = f"{first} supports {second}, who is {roll.supports.title()}"
    elif roll.responder.who == GM:
        what = f"{first} takes a risk"
    else:
        what = f"{first} takes on {second}"
    return f"{what}: {roll.intent.rstrip('.')}" if roll.intent else what


def verdict(state: "State", roll: "Roll") -> str:
    effect = next(side for side in roll.sides if roll.wins_effect(side))
    effort = next(side for side in roll.sides if roll.wins_effort(side))
    highs = _score(max(effect.faces), max(roll.other(effect).faces))
    lows = _score(min(effort.faces), min(roll.other(effort).faces))

    def name(side: "Side") -> str:
        is_track = roll.supports and side is roll.responder
        return "The stress" if is_track else side_name(state, side)

    start = f"{'Resounding! ' if roll.resounds(effect) else ''}{name(effect)} takes the Effect"
    if effort is effect:
        return f"{start} {highs} and the Effort {lows}."
    return f"{start} {highs}. {name(effort)} takes the Effort {lows}."


def _score(winner: int, loser: int) -> str:
    if winner < loser:
        return "by the Top's ruling"
    return f"on a tie at {winner}" if winner == loser else f"{winner} to {loser}"


def stress_preview(person: Person, track: Track, stress: int) -> str:
    die = person.stress[track] + 2 * stress
    return f"{track.title()} {'past d12, Overwhelmed' if die > 12 else f'to d{die}'}"
