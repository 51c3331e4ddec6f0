"""What a roll costs and earns: stress, relief, progress and Drive."""

from collections.abc import Iterator

from tableside.games.kit.ladder import step
from tableside.games.sapphics.model.characters import TRACK_OF, Scenery
from tableside.games.sapphics.model.roll import Roll, Side
from tableside.games.sapphics.model.state import State
from tableside.games.sapphics.rules.narration import mid_sentence, winner, winner_name
from tableside.games.sapphics.rules.play import Play
from tableside.games.sapphics.rules.pools import relationship
from tableside.games.sapphics.rules.roll.interruptions import call_off_overwhelmed
from tableside.games.sapphics.rules.stress import overwhelm, relieve
from tableside.plugin import GM, listed


def total_stress(state: State, roll: Roll) -> None:
    for side in roll.acting_sides:
        if side.stat and state.as_person(side.who):
            side.stress = stress_taken(roll, side)
            side.track = roll.other(side).aims_at or TRACK_OF[side.stat]


def stress_causes(roll: Roll, side: Side) -> list[str]:
    """What each point of a side's stress is for."""
    other, supports = roll.other(side), bool(roll.supports)
    causes = {
        "losing the Effect": roll.wins_effect(other) and (supports or not other.waives),
        "a Resounding loss": roll.resounds(other) and not supports and other.resounding == "stress",
        "losing the Effort": roll.wins_effort(other) and (supports or other.effort == "stress"),
    }
    return [cause for cause, counts in causes.items() if counts]


def stress_taken(roll: Roll, side: Side) -> int:
    return len(stress_causes(roll, side))


def land(state: State, roll: Roll) -> None:
    if roll.supports:
        steps = 1 + roll.wins_effect(roll.initiator) + roll.resounds(roll.initiator)
        roll.outcome.append(relieve(state.person(roll.responder.who), roll.supports, steps))
    for side in sorted(roll.acting_sides, key=roll.wins_effect, reverse=True):
        roll.outcome += _spoils(state, roll, side)
    for side in roll.acting_sides:
        if side.stress:
            roll.outcome.append(_suffer(state, roll, side))


def _spoils(state: State, roll: Roll, side: Side) -> Iterator[str]:
    """What a winner gets besides stress on the loser."""
    if roll.supports:
        return
    name, scenery = winner_name(state, side), state.as_scenery(roll.other(side).who)
    tracked = scenery and scenery.progress_of(side.who)
    if scenery and not scenery.progress:
        scenery.beaten_in = roll.scene if roll.wins_effect(side) else None
    if scenery and tracked:
        yield from _advance(state, roll, side, name, scenery)
    elif roll.wins_effect(side) and scenery and scenery.progress:
        why = "that was decided already" if scenery.settled else "has no progress track there"
        yield f"{name} gets the better of {mid_sentence(state, scenery.id)}, but {why}."
    elif roll.wins_effect(side) and not state.as_person(roll.other(side).who):
        yield f"That settles it in {name}’s favour."
    elif roll.wins_effect(side):
        yield f"{name} decides what happens."
    if roll.resounds(side) and side.resounding == "story" and not tracked:
        yield f"{name} gets something extra."
    if roll.wins_effort(side) and side.effort == "story":
        yield f"A detail goes {state.name(winner(state, side))}’s way."


def _steps(roll: Roll, side: Side) -> int:
    return roll.wins_effect(side) + roll.resounds(side) + (side.effort == "progress")


def _advance(state: State, roll: Roll, side: Side, name: str, scenery: Scenery) -> Iterator[str]:
    track = scenery.progress_of(side.who)
    if track and (steps := _steps(roll, side)):
        track.steps = min(track.steps + steps, track.needed)
        thing = mid_sentence(state, scenery.id)
        aim = f"“{track.aim}”" if track.aim else thing
        racing = len(scenery.progress) > 1
        whose = f"{name}’s progress" if racing and not track.aim else "Progress"
        yield f"{whose} on {aim} reaches step {track.steps} of {track.needed}."
        if track.finished:
            wins = f"{name}{'’s side' * track.is_shared} wins the race"
            yield f"{wins}." if racing else "It is done."
            how = f"{wins} for" if racing else f"{name} gets the better of"
            roll.upshots.append(f"{how} {thing}.")


def _suffer(state: State, roll: Roll, side: Side) -> str:
    person, track = state.person(side.who), side.track
    assert track
    takes = f"{person.name} takes {side.stress} stress: {track.title()}"
    if not person.overflows(track, side.stress):
        person.stress[track] = step(person.stress[track], side.stress)
        return f"{takes} rises to d{person.stress[track]}."
    person.stress[track] = 4
    overwhelm(person, roll.scene if roll.scene in state.scenes else state.scene_id(person.id))
    person.must_reevaluate.append(side.toward if relationship(state, person, side.toward) else "")
    roll.upshots.append(f"{person.name} is Overwhelmed.")
    return f"{takes} passes d12. {person.name} is Overwhelmed, and must re-evaluate."


def _drive_earned(state: State, roll: Roll, side: Side) -> int:
    other = roll.other(side)
    if not state.is_bottom(side.who):
        return 0
    if roll.supports:
        return 1
    if state.switched("drive-per-loss"):
        return roll.wins_effect(other) + (roll.wins_effort(other) and other.effort == "stress")
    return int(side.stress > 0)


def finish(play: Play, roll: Roll) -> None:
    """Pay Drive to the Bottoms, then to the Top, and tell the table."""
    state = play.state
    earned = {side.who: _drive_earned(state, roll, side) for side in roll.acting_sides}
    earned[GM] = int(any(side.drive_spent and state.is_bottom(side.who) for side in roll.sides))
    for who, drive in earned.items():
        state.change_drive(who, drive)
    if paid := [f"{drive} to {state.name(who)}" for who, drive in earned.items() if drive]:
        for_stress = not (roll.supports or earned[GM] or state.switched("drive-per-loss"))
        roll.outcome.append(f"Drive{' for taking stress' * for_stress}: {listed(paid)}.")
    if roll.outcome:
        play.sum_up(*roll.upshots)
        play.say(" ".join(roll.outcome), rule=_topic(state, roll), change=in_short(state, roll))
    state.last_roll = state.rolls.pop(roll.id)
    call_off_overwhelmed(play)


def _standings(state: State, roll: Roll) -> Iterator[str]:
    """Where each unfinished track that the roll advanced now stands."""
    for side in roll.acting_sides:
        scenery = state.as_scenery(roll.other(side).who)
        if scenery and (track := scenery.progress_of(side.who)) and _steps(roll, side):
            yield f"That makes {track.steps} of {track.needed}."


def in_short(state: State, roll: Roll) -> str:
    """The consequences, for Story and for the next roll's card."""
    hurt = (side for side in roll.acting_sides if side.stress and side.track)
    moods = [f"{state.name(side.who)} feels more {str(side.track).title()}." for side in hurt]
    relief = roll.outcome[:1] if roll.supports else []
    return " ".join([*relief, *_standings(state, roll), *moods, *roll.upshots])


def _topic(state: State, roll: Roll) -> str:
    """The part of the reference that best explains the consequences."""
    if any(side.stress and state.is_overwhelmed(side.who, roll.scene) for side in roll.sides):
        return "overwhelmed"
    if roll.supports:
        return "support"
    if any(side.stress for side in roll.sides):
        return "stress"
    has_scenery = any(state.as_scenery(side.who) for side in roll.sides)
    return "progress" if has_scenery else "effect-and-effort"
