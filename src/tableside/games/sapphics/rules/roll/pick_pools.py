"""Picking pools. A side with no questions keeps nobody waiting."""

from collections.abc import Sequence
from typing import Any

from tableside.games.kit.ladder import LADDER
from tableside.games.sapphics.model.characters import STATS, TRACK_OF, Person, Relationship, Stat
from tableside.games.sapphics.model.roll import Roll, Side
from tableside.games.sapphics.model.stages import Spending
from tableside.games.sapphics.model.state import State
from tableside.games.sapphics.rules.play import Play
from tableside.games.sapphics.rules.pools import lends, relationship
from tableside.games.sapphics.rules.roll.waiting import RollRules
from tableside.plugin import GM, Ask, Choice, Choices, Flag, Option, Pool

_OTHERWISE = "Otherwise the relationship rolls a d4."


def defaults(asks: list[Ask]) -> dict[str, Any]:
    return {ask.name: ask.preselected for ask in asks}


def ask_aspects(state: State, who: str, chosen: list[str]) -> list[Ask]:
    aspects = state.character(who).aspects
    options = [Option(key, aspect.name, die=aspect.die) for key, aspect in aspects.items()]
    return [Choices("aspects", "Aspects that fit", options, default=chosen)] if options else []


def ask_third_person(state: State, person: Person, toward: str = "") -> list[Ask]:
    options = [
        Option(who, state.name(who), link.statement, link.die)
        for who, link in person.relationships.items()
        if not state.character(who).hidden
    ]
    label = "Roll my relationship with"
    own = Option("", "Whoever I'm facing")
    return [Choice("toward", label, [own, *options], default=toward, rare=True)] if options else []


def ask_true_to_anyone(person: Person) -> list[Ask]:
    """Before the opponent is known. With no die above a d4, the answer changes nothing."""
    label = "I'm acting on how I feel about them"
    matters = any(link.die > 4 for link in person.relationships.values())
    return [Flag("true_to_it", label, default=True, hint=_OTHERWISE, rare=not matters)]


def ask_true_to(link: Relationship | None, *, default: bool) -> Ask:
    label = f"True to “{link.statement}”" if link and link.statement else "True to how I feel"
    rare = not (link and link.die > 4)
    return Flag("true_to_it", label, default=default, hint=_OTHERWISE, rare=rare)


def ask_difficulty(side: Side) -> Ask:
    return Pool("difficulty", "Difficulty", LADDER, default=side.difficulty or [8])


def stress_die(person: Person, stat: Stat, *, at_risk: bool = True) -> str:
    """With a warning if losing the Effect and the Effort would Overwhelm them."""
    track = TRACK_OF[stat]
    die = f"{track.title()} d{person.stress[track]}"
    left = {1: "one", 2: "two"}.get(person.to_overwhelm(track))
    return f"{die}, {left} from Overwhelmed" if left and at_risk else die


def _ask_approach(state: State, roll: Roll, person: Person, side: Side) -> Ask:
    lent = {
        stat: stress_die(person, stat, at_risk=not roll.supports)
        for stat in STATS
        if lends(state, roll, person, stat)
    }
    stats = [Option(stat, stat.title(), lent.get(stat, ""), person.stats[stat]) for stat in STATS]
    hint = "The other side rolls the stress die under the one you pick." if lent else ""
    if lent and not roll.supports:
        hint += " New stress lands there too."
    if person.aspects:  # a phone shows the button before it shows them
        hint = f"{hint} Add Aspects below.".strip()
    return Choice("stat", "Approach", stats, default=side.stat or person.best_stat, hint=hint)


def pool_questions(state: State, roll: Roll, side: Side) -> list[Ask]:
    if side.who == GM:
        return [ask_difficulty(side)]
    asks = ask_aspects(state, side.who, side.aspects)
    if not (person := state.as_person(side.who)):
        return asks
    asks.insert(0, _ask_approach(state, roll, person, side))
    if side.reevaluated:
        return asks
    facing = roll.other(side).who
    link = relationship(state, person, facing)
    third = ask_third_person(state, person, "" if side.toward == facing else side.toward)
    if (link and link.die > 4) or third:
        asks.append(ask_true_to(link, default=side.true_to_it))
    return asks + third


def pick_pool(roll: Roll, side: Side, answers: dict[str, Any]) -> None:
    for name, answer in answers.items():
        setattr(side, name, answer)
    side.toward = side.toward or roll.other(side).who
    side.picked = True


class PickingRules(RollRules):
    """The Initiator picks a pool, then the Responder."""

    def asks(self, state: State) -> Sequence[str]:
        roll = self.roll(state)
        for side in roll.acting_sides:
            who = side.who
            if not side.picked and (state.as_person(who) or pool_questions(state, roll, side)):
                return [who]
        return []

    def skip(self, play: Play, who: str) -> None:
        roll = self.roll(play.state)
        pick_pool(roll, roll.side(who), defaults(pool_questions(play.state, roll, roll.side(who))))

    def close(self, play: Play) -> None:
        roll = self.roll(play.state)
        Spending.begin(play, roll)
        roll.stage.passed += [side.who for side in roll.sides if side.ready]
        if _stands_ready(play.state, roll):
            roll.stage.passed.append(roll.responder.who)


def _stands_ready(state: State, roll: Roll) -> bool:
    """An Obstacle or Extra with no dice to pick does not keep a Bottom waiting for the Top."""
    if state.switched("scenery-waits") or not state.is_bottom(roll.initiator.who):
        return False
    scenery = state.as_scenery(roll.responder.who)
    return scenery is not None and not scenery.aspects
