"""What each side of a roll is asked. No questions means that nobody waits for that side."""

from typing import TYPE_CHECKING, Any

from tableside.engine import GM, Ask, Choice, Choices, Flag, Option, Pool
from tableside.games.kit.ladder import LADDER
from tableside.games.sapphics.characters import STATS, TRACK_OF, TRACKS, Person, Track
from tableside.games.sapphics.pools import relationship

if TYPE_CHECKING:
    from tableside.games.sapphics.roll import Roll, Side
    from tableside.games.sapphics.state import State


def defaults(asks: list[Ask]) -> dict[str, Any]:
    return {ask.name: ask.preselected for ask in asks}


def track_options(person: Person, tracks: list[Track] | tuple[Track, ...]) -> list[Option]:
    return [Option(track, track.title(), die=person.stress[track]) for track in tracks]


def ask_aspects(state: "State", who: str, chosen: list[str]) -> list[Ask]:
    aspects = state.character(who).aspects
    options = [Option(key, aspect.name, die=aspect.die) for key, aspect in aspects.items()]
    return [Choices("aspects", "Aspects that fit", options, default=chosen)] if options else []


def ask_third_person(state: "State", person: Person, toward: str = "") -> list[Ask]:
    options = [
        Option(who, state.name(who), link.statement, link.die)
        for who, link in person.relationships.items()
        if not state.character(who).hidden
    ]
    label = "Roll my relationship with"
    own = Option("", "Whoever I'm facing")
    return [Choice("toward", label, [own, *options], default=toward, rare=True)] if options else []


def ask_difficulty(side: "Side") -> Ask:
    return Pool("difficulty", "Difficulty", LADDER, default=side.difficulty or [8])


def pool_questions(state: "State", roll: "Roll", side: "Side") -> list[Ask]:
    if side.who == GM:
        return [ask_difficulty(side)]
    asks = ask_aspects(state, side.who, side.aspects)
    if not (person := state.as_person(side.who)):
        return asks
    stats = [Option(stat, stat.title(), die=person.stats[stat]) for stat in STATS]
    asks.insert(0, Choice("stat", "Approach", stats, default=side.stat or person.best_stat))
    if side.reevaluated:
        return asks
    facing = roll.other(side).who
    link = relationship(state, person, facing)
    third = ask_third_person(state, person, "" if side.toward == facing else side.toward)
    if (link and link.die > 4) or third:
        label = f"True to “{link.statement}”" if link and link.statement else "True to how I feel"
        hint = "Otherwise the relationship rolls a d4."
        rare = not (link and link.die > 4)
        asks.append(Flag("true_to_it", label, default=side.true_to_it, hint=hint, rare=rare))
    return asks + third


def pick_pool(roll: "Roll", side: "Side", answers: dict[str, Any]) -> None:
    for name, answer in answers.items():
        setattr(side, name, answer)
    side.toward = side.toward or roll.other(side).who
    side.picked = True


def winner_questions(state: "State", roll: "Roll", side: "Side") -> list[Ask]:
    if roll.supports:
        return []
    other = roll.other(side)
    if not (loser := state.as_person(other.who)):
        scenery = state.as_scenery(other.who)
        counts = scenery and scenery.progress_of(side.who) and state.switched("effort-progress")
        ways = [Option("progress", "One step of progress"), Option("story", "A detail goes my way")]
        asked = counts and roll.wins_effort(side)
        return [Choice("effort", "The Effort", ways, submits=True)] if asked else []
    asks: list[Ask] = []
    if roll.wins_effect(side) and state.switched("waive-loss"):
        asks.append(Flag("waives", f"Spare {loser.name} the stress of losing"))
    if (roll.wins_effect(side) or roll.wins_effort(side)) and state.switched("pick-track"):
        paired = TRACK_OF[other.stat] if other.stat else None
        asks.append(
            Choice("aims_at", "Stress goes to", track_options(loser, TRACKS), default=paired)
        )
    if roll.resounds(side):
        ways = [
            Option("stress", f"1 more stress to {loser.name}"),
            Option("story", "Something extra"),
        ]
        asks.append(Choice("resounding", "Resounding", ways, submits=not roll.wins_effort(side)))
    if roll.wins_effort(side):
        ways = [
            Option("stress", f"1 stress to {loser.name}"),
            Option("story", "A detail goes my way"),
        ]
        asks.append(Choice("effort", "The Effort", ways, submits=True))
    return asks
