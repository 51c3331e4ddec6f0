"""A roll, in words."""

import re

from tableside.games.kit.ladder import step
from tableside.games.sapphics.dice.judge import judge
from tableside.games.sapphics.model.characters import Person, Track
from tableside.games.sapphics.model.roll import Roll, Side
from tableside.games.sapphics.model.state import State
from tableside.plugin import GM, Attempt

_ARTICLE = re.compile(r"^The (?=[a-z])")  # "The sofa", but not "The Veil"


def side_name(state: State, side: Side) -> str:
    return "The difficulty" if side.who == GM else state.name(side.who)


def mid_sentence(state: State, who: str) -> str:
    """A name that does not begin its sentence. A person's is left as it was written."""
    name = state.name(who)
    return _ARTICLE.sub("the ", name) if state.as_scenery(who) else name


def sentence(text: str) -> str:
    """Text that may end in a player's own words, with one mark to close it."""
    return text if text.rstrip("”").endswith((".", "!", "?", "…")) else f"{text}."


def winner(state: State, side: Side) -> str:
    """Who enjoys a side's win: an Obstacle or a bare difficulty cannot, so the Top does."""
    return GM if side.who == GM or state.character(side.who).kind == "obstacle" else side.who


def winner_name(state: State, side: Side) -> str:
    return "The Top" if winner(state, side) == GM else state.name(side.who)


def spends(state: State, who: str) -> str:
    """The start of a sentence. Only Bottoms have Drive of their own."""
    return f"{state.name(who) if state.is_bottom(who) else 'The Top'} spends 1 Drive"


def attempt(state: State, roll: Roll) -> Attempt:
    first, second = (state.name(side.who) for side in roll.sides)
    if roll.supports:
        what = f"{first} supports {second}, who is {roll.supports.title()}"
    elif roll.responder.who == GM:
        what = f"{first} takes a risk"
    else:
        what = f"{first} takes on {mid_sentence(state, roll.responder.who)}"
    return Attempt(id=roll.id, who=roll.initiator.who, title=what, intent=roll.intent)


def title(state: State, roll: Roll) -> str:
    what = attempt(state, roll).title
    return f"{what}: {roll.intent.rstrip('.')}" if roll.intent else what


def headline(state: State, roll: Roll) -> str:
    return sentence(title(state, roll))


def outcome(state: State, roll: Roll) -> str:
    """Who won, with no arithmetic."""
    effect = next(side for side in roll.sides if roll.wins_effect(side))
    if effect is roll.initiator:
        deed = "gets through" if roll.supports else "gets their way"
    else:
        deed = "holds firm" if state.as_person(effect.who) and not roll.supports else ""
    told = (
        f"{state.name(effect.who)} {deed}"
        if deed
        else f"{state.name(roll.initiator.who)} falls short"
    )
    if not roll.resounds(effect):
        return f"{told}."
    return f"Resounding! {told}." if deed else f"A Resounding loss: {told}."


def verdict(state: State, roll: Roll) -> str:
    resounds = any(map(roll.resounds, roll.sides))
    return f"{'Resounding! ' if resounds else ''}{scores(state, roll)}"


def scores(state: State, roll: Roll) -> str:
    """The arithmetic, for beside an `outcome`, which has said whether it resounds."""
    effect = next(side for side in roll.sides if roll.wins_effect(side))
    effort = next(side for side in roll.sides if roll.wins_effort(side))
    fell = judge(roll.initiator.faces, roll.responder.faces)
    highs = lows = "by the Top’s ruling"
    if (fell.effect, fell.resounding) == (effect is roll.initiator, roll.resounds(effect)):
        highs = _score(max(effect.faces), max(roll.other(effect).faces), "Initiator")
    if fell.effort == (effort is roll.initiator):
        lows = _score(min(effort.faces), min(roll.other(effort).faces), "Responder")

    def name(side: Side) -> str:
        is_track = roll.supports and side is roll.responder
        return "The stress" if is_track else side_name(state, side)

    start = f"{name(effect)} takes the Effect"
    if effort is effect:
        return f"{start} {highs}{',' if ',' in highs else ''} and the Effort {lows}."
    return f"{start} {highs}. {name(effort)} takes the Effort {lows}."


def _score(winner: int, loser: int, wins_ties: str) -> str:
    return f"as {wins_ties}, on a tie at {winner}" if winner == loser else f"{winner} to {loser}"


def stress_preview(person: Person, track: Track, stress: int) -> str:
    if person.overflows(track, stress):
        return f"{track.title()} past d12, Overwhelmed"
    brink = ", one from Overwhelmed" if person.overflows(track, stress + 1) else ""
    return f"{track.title()} to d{step(person.stress[track], stress)}{brink}"
