"""What most moves are about, and the questions that several of them ask."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from tableside import plugin
from tableside.games.kit import rolls, subjects
from tableside.games.six_hs.model.abilities import CHARITY, FEAT_COST, FRIENDSHIP, INSURED, Ability
from tableside.games.six_hs.model.characters import STATS, Person
from tableside.games.six_hs.model.roll import MOST_ROLLS, Roll
from tableside.games.six_hs.model.state import State
from tableside.games.six_hs.rules.play import Play
from tableside.plugin import Option, Seat, Text, Window, fact, require

Move = plugin.Move[State]

INTENT = Text("intent", "To do what?", rare=True)


class ByPerson(Move):
    """A move of someone who is in play and alive."""

    who: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=each.id) for each in view.living if seat.speaks_for(each.id)]


class OnSheet(subjects.OnSheet[State]):
    def tell(self, play: Play, news: str, rule: str = "", *, in_sight: bool = False) -> None:
        """What is `in_sight` is told even of someone whose sheet is closed."""
        told = f"{play.state.name(self.who)} {news}."
        play.say(told, rule=rule, about=[self.who], sheet=[] if in_sight else [self.who])


class OnRoll(rolls.OnRoll[State]):
    def at(self, view: State, *stages: type[Window[Any]]) -> Roll:
        roll = view.roll(self.roll)
        require(isinstance(roll.stage, stages), "The roll is not at that point.")
        require(not view.held_up_by(roll), "Another roll has to finish first.")
        return roll


class OnPart(OnRoll):
    who: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        pairs = ((roll.id, who) for roll in view.rolls.values() for who in roll.rollers)
        return [cls(roll=roll, who=who) for roll, who in pairs if seat.speaks_for(who)]


def require_usable(view: State, person: Person, ability: Ability) -> None:
    require(not (obstacle := view.obstacle(person, ability)), obstacle)


def require_room(view: State, more: int = 1) -> None:
    require(_has_room(view, more), f"At most {MOST_ROLLS} rolls can be open.")


@fact
def _has_room(view: State, more: int) -> bool:
    return len(view.rolls) + more <= MOST_ROLLS


def require_free(view: State, person: Person) -> None:
    """A double tap must not open two rolls."""
    require_room(view)
    require(not _is_acting(view, person.id), f"{person.name} has a roll open already.")


@fact
def _is_acting(view: State, who: str) -> bool:
    return any(part.who == who for roll in view.rolls.values() for part in roll.actors)


def people(whos: Iterable[Person]) -> list[Option]:
    return [Option(each.id, each.name) for each in whos]


def stat_options(person: Person | None = None, stats: Iterable[Any] = STATS) -> list[Option]:
    return [Option(s, s.title(), STATS[s], person.stats[s] if person else 0) for s in stats]


def ability_options(abilities: Sequence[Ability]) -> list[Option]:
    return [Option(each.key, each.name, each.reads(), cost=_cost(each)) for each in abilities]


def _cost(ability: Ability) -> str:
    if ability.fantastic:
        return f"{FEAT_COST} Inspirations a feat"
    if ability.cost:
        return f"{ability.cost} Blessings a use"
    if ability.simplifies or ability in (FRIENDSHIP, CHARITY, INSURED):
        return "Uses Blessings"
    return "Free to use"
