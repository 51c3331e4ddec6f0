"""Chases: rounds of Contests, and hazards."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Self

from pydantic import Field

from tableside.games.six_hs.dice import judge
from tableside.games.six_hs.model.characters import Person, Stat
from tableside.games.six_hs.model.chase import Chase
from tableside.games.six_hs.model.parts import Part
from tableside.games.six_hs.model.roll import MOST_A_SIDE
from tableside.games.six_hs.model.state import State
from tableside.games.six_hs.moves.roll.set_target import Targeted
from tableside.games.six_hs.moves.subjects import Move, people, require_room, stat_options
from tableside.games.six_hs.rules.chases import chase_news
from tableside.games.six_hs.rules.play import Play
from tableside.games.six_hs.rules.roll.start import open_roll
from tableside.plugin import (
    Ask,
    Choice,
    Choices,
    Flag,
    Later,
    Number,
    Offer,
    Option,
    Refused,
    Seat,
    Text,
    require,
)

MOST_CHASES = 10


def _usual(view: State, whos: list[Person], otherwise: int) -> list[str]:
    """Those in a scene; or if none is, the first few."""
    return [each.id for each in [it for it in whos if view.scene_id(it.id)] or whos[:otherwise]]


class StartChase(Move):
    gm_only = True
    title: str = ""
    attackers: list[str] = Field(default_factory=list)
    defenders: list[str] = Field(default_factory=list)
    turned: bool = False  # the Defenders named are the ones who chase
    race: bool = False
    goal: int = 3

    def _ask_sides(self, view: State) -> Iterator[Ask]:
        everyone = sorted(view.living, key=lambda each: (not each.npc, not view.scene_id(each.id)))
        rest = [each for each in everyone if each.id not in self.attackers]
        most = min(MOST_A_SIDE, len(everyone) - 1)
        foes = _usual(view, [each for each in everyone if each.npc], 1)[:most] or None
        party = _usual(view, [each for each in rest if not each.npc], most)[:most] or None
        ask = partial(Choices, least=1, most=most, leads=True)
        yield ask("attackers", "One side", people(everyone), default=foes)
        yield ask("defenders", "The other", people(rest), default=party)
        sides = [
            Option(False, view.names(self.attackers)),
            Option(True, view.names(self.defenders)),
        ]
        yield Choice("turned", "Who chases", sides)

    def offer(self, view: State, seat: Seat) -> Offer:
        require(len(view.living) > 1, "A chase takes two.")
        require(len(view.chases) < MOST_CHASES, f"At most {MOST_CHASES} chases can run at once.")
        return Offer("Start a chase", Later(self._asks(view)))

    def _asks(self, view: State) -> Iterator[Ask]:
        hint = "The book gives no number. We suggest a point for each round won."
        yield Text("title", "Call it", default="The chase", required=True)
        yield from self._ask_sides(view)
        yield Flag("race", "A race to one finish, rather than a pursuit")
        yield Number("goal", "Points to win", 1, 12, default=view.chase_goal, hint=hint)

    def apply(self, play: Play) -> None:
        chase = Chase(id=play.new_id(), **self.model_dump(exclude={"turned"}))
        if self.turned:
            chase.attackers, chase.defenders = chase.defenders, chase.attackers
        play.state.chases[chase.id] = chase
        play.state.set_results_aside()
        sides = f"{play.state.names(chase.attackers)} v {play.state.names(chase.defenders)}"
        play.say(f"{self.title}: {sides}, first to {self.goal}.", rule="chases")


class OnChase(Move):
    chase: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(chase=chase) for chase in view.chases]

    def of(self, state: State) -> Chase:
        if self.chase not in state.chases:
            raise Refused("That chase is over.")
        return state.chases[self.chase]

    def sides(self, state: State) -> tuple[list[str], list[str]]:
        """Those still running. Refused once the chase is decided."""
        if not (sides := state.still_running(self.of(state))):
            raise Refused("That chase is decided.")
        require_room(state)
        return sides


class Hazard(Targeted, OnChase):
    gm_only = True
    who: str = ""
    stat: Stat = "hurry"
    intent: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        return Offer("Hazard", Later(self._asks(view, *self.sides(view))))

    def _asks(self, view: State, attackers: list[str], defenders: list[str]) -> Iterator[Ask]:
        yield Text("intent", "What is in the way")
        runners = people(map(view.character, defenders + attackers))
        yield Choice("who", "Who meets it", runners, leads=True)
        yield Choice("stat", "Rolls", stat_options(), default="hurry", leads=True)
        part = Part(who=self.who or defenders[0], stat=self.stat)
        yield from self.ask_target(view, [[part]], judge.TARGETS)

    def apply(self, play: Play) -> None:
        part, target = Part(who=self.who, stat=self.stat), self.target(judge.TARGETS)
        about = {"purpose": "hazard", "serves": self.chase, "intent": self.intent or "a hazard"}
        open_roll(play, [part], target=target, **about)


class EditChase(OnChase):
    gm_only = housekeeping = True
    goal: int = 3
    attackers_score: int = 0
    defenders_score: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        chase = self.of(view)
        asks = [
            Number("goal", "Points to win", 1, 12, default=chase.goal),
            Number("attackers_score", "Attackers", 0, 99, default=chase.attackers_score),
            Number("defenders_score", "Defenders", 0, 99, default=chase.defenders_score),
        ]
        return Offer("Correct the chase", asks)

    def apply(self, play: Play) -> None:
        chase = self.of(play.state).model_copy(update=self.model_dump(exclude={"chase"}))
        play.state.chases[self.chase] = chase
        play.say(f"The DM makes it first to {self.goal}. {chase_news(play.state, chase)}")


class EndChase(OnChase):
    gm_only = housekeeping = True

    def offer(self, view: State, seat: Seat) -> Offer:
        return Offer("End the chase", confirm=not self.of(view).winners, hint="Nobody has won yet.")

    def apply(self, play: Play) -> None:
        play.say(f"“{play.state.chases.pop(self.chase).title}” is over.")


MOVES = (StartChase, Hazard, EditChase, EndChase)
