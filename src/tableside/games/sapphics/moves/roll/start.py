"""Starting a roll, and calling one off."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Self

from pydantic import Field

from tableside.games.sapphics.model.characters import (
    STATS,
    TRACK_OF,
    Person,
    Stat,
    Track,
    track_options,
)
from tableside.games.sapphics.model.state import State
from tableside.games.sapphics.moves.subjects import Move, OnRoll
from tableside.games.sapphics.rules import narration
from tableside.games.sapphics.rules.play import Play
from tableside.games.sapphics.rules.pools import relationship
from tableside.games.sapphics.rules.roll import pick_pools
from tableside.games.sapphics.rules.roll.start import (
    has_opponent,
    likely_odds,
    open_roll,
    opponents,
    require_free_to_roll,
)
from tableside.plugin import Ask, Choice, Later, Offer, Option, Seat, Text, require

ASK_INTENT = Text("intent", "To do what?", rare=True)


class StartRoll(Move):
    """From a tap on a Stat: the Initiator picks a pool and an opponent at once."""

    who: str
    stat: Stat
    aspects: list[str] = Field(default_factory=list)
    true_to_it: bool = True
    toward: str = ""
    intent: str = ""
    against: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=each.id, stat=stat) for each in view.people_of(seat) for stat in STATS]

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.person(self.who, seat)
        require_free_to_roll(view, self.who)
        asks = Later(self._asks(view, person), form=True)
        return Offer(f"{person.name} rolls {self.stat.title()}", asks)

    def _asks(self, view: State, person: Person) -> Iterator[Ask]:
        yield from pick_pools.ask_aspects(view, self.who, [])
        yield from pick_pools.ask_true_to_anyone(person)
        yield ASK_INTENT
        yield from pick_pools.ask_third_person(view, person)
        yield Choice("against", "Against", opponents(view, self.who), submits=True)

    def apply(self, play: Play) -> None:
        roll = open_roll(play, self.who, self.against, self.intent)
        picked = self.model_dump(include={"stat", "aspects", "true_to_it", "toward"})
        pick_pools.pick_pool(roll, roll.initiator, picked)


class TakeOn(Move):
    """From a tap on a face: the opponent is known, so each Stat can show its odds."""

    who: str
    against: str = ""
    intent: str = ""
    aspects: list[str] = Field(default_factory=list)
    true_to_it: bool = True
    stat: Stat | None = None

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=each.id) for each in view.people_of(seat)]

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.person(self.who, seat)
        require_free_to_roll(view, self.who)
        other = view.as_person(self.against) or view.as_scenery(self.against)
        label = f"{person.name} takes on {other.name}" if other else f"{person.name} takes them on"
        return Offer(label, Later(self._asks(view, person), form=True))

    def _asks(self, view: State, person: Person) -> Iterator[Ask]:
        yield Choice("against", "Against", opponents(view, self.who), leads=True)
        yield Text("intent", "To do what?")
        yield from (replace(it, leads=True) for it in pick_pools.ask_aspects(view, self.who, []))
        if (link := relationship(view, person, self.against)) and link.die > 4:
            yield replace(pick_pools.ask_true_to(link, default=True), leads=True)
        stats = [self._option(view, person, stat) for stat in STATS]
        hint = ""
        if view.is_withheld(self.against):
            hint = "Their dice are secret, so here is your chance if they turn out Easy to Dire."
        elif rival := view.as_person(self.against):
            hint = f"The odds are against {rival.name}’s best Stat, {rival.best_stat.title()}."
        if link and view.as_person(self.against):
            hint = f"You also roll your relationship die and any stress they lend. {hint}"
        yield Choice("stat", "How?", stats, hint=hint, submits=True)

    def _option(self, view: State, person: Person, stat: Stat) -> Option:
        picked = self.model_dump(include={"aspects", "true_to_it"}) | {"stat": stat}
        odds = likely_odds(view, self.who, self.against, picked)
        effects = {name: it for name, it in odds.items() if name.startswith("Effect")}
        hint = ", ".join(f"{name.split()[-1]} {float(it):.0%}" for name, it in effects.items())
        if person.stress[TRACK_OF[stat]] > 4:
            lent = f"They roll your {pick_pools.stress_die(person, stat)}"
            hint = f"{hint} · {lent}" if hint else lent
        return Option(stat, stat.title(), hint, person.stats[stat])

    def apply(self, play: Play) -> None:
        roll = open_roll(play, self.who, self.against, self.intent)
        picked = self.model_dump(include={"stat", "aspects", "true_to_it"})
        pick_pools.pick_pool(roll, roll.initiator, picked)


class CallRoll(Move):
    """The Top names both sides, and each then picks a pool."""

    gm_only = True
    who: str
    intent: str = ""
    stat: Stat | None = None
    against: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=each.id) for each in view.cast]

    def offer(self, view: State, seat: Seat) -> Offer:
        require_free_to_roll(view, self.who)
        require(has_opponent(view, self.who), f"Nobody is within {view.name(self.who)}’s reach.")
        return Offer(f"Call for a roll by {view.name(self.who)}", Later(self._asks(view)))

    def _asks(self, view: State) -> Iterator[Ask]:
        yield Text("intent", "To do what?")
        if view.as_person(self.who):
            stats = [Option(None, "None"), *(Option(it, it.title()) for it in STATS)]
            yield Choice("stat", "Suggest a Stat", stats, rare=True)
        yield Choice("against", "Against", opponents(view, self.who), submits=True)

    def apply(self, play: Play) -> None:
        side = open_roll(play, self.who, self.against, self.intent).initiator
        side.stat = self.stat or side.stat


class Support(Move):
    """Help a friend with one stress track."""

    friend: str
    who: str = ""
    track: Track | None = None

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(friend=each.id) for each in view.people]

    def _can_support(self, view: State, who: str) -> bool:
        scene = view.shared_scene(who, self.friend)
        reaches = who != self.friend and scene is not None
        return reaches and not (view.is_overwhelmed(who, scene) or view.is_initiating(who))

    def offer(self, view: State, seat: Seat) -> Offer:
        friend = view.person(self.friend)
        require(friend.stressed_tracks, f"{friend.name} has no stress to ease.")
        able = [each for each in view.people_of(seat) if self._can_support(view, each.id)]
        require(able, f"Support needs someone else, in {friend.name}’s scene and free to act.")
        tracks = track_options(friend, friend.stressed_tracks)
        asks = [
            Choice("who", "Who helps", [Option(each.id, each.name) for each in able]),
            Choice("track", "With", tracks, submits=True),
        ]
        return Offer(f"Support {friend.name}", asks)

    def apply(self, play: Play) -> None:
        open_roll(play, self.who, self.friend, "", supports=self.track)


class CallOff(OnRoll):
    housekeeping = True

    def offer(self, view: State, seat: Seat) -> Offer:
        roll = view.roll(self.roll)
        require(roll.verdict is None, "The dice have landed.")
        paid = any(side.drive_spent or side.reevaluated for side in roll.sides)
        own = seat.speaks_for(roll.initiator.who) and not paid
        require(seat.is_gm or own, "Only the Top can call this roll off.")
        return Offer("Call it off", confirm=paid, hint="Spent Drive stays spent unless you rewind.")

    def apply(self, play: Play) -> None:
        play.say(f"Called off. {narration.headline(play.state, play.state.rolls.pop(self.roll))}")


MOVES = (StartRoll, TakeOn, CallRoll, Support, CallOff)
