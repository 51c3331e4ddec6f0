"""A round of a chase: one tap by each side, with each runner's choices kept from round to round."""

from collections.abc import Iterable, Iterator
from typing import Self

from tableside.games.six_hs.model.characters import Stat
from tableside.games.six_hs.model.chase import Runner
from tableside.games.six_hs.model.stages import Throwing
from tableside.games.six_hs.model.state import State
from tableside.games.six_hs.moves.chases import OnChase
from tableside.games.six_hs.moves.roll.start_contest import approaches
from tableside.games.six_hs.moves.roll.throw_dice import BACKGROUNDS
from tableside.games.six_hs.moves.subjects import OnRoll, stat_options
from tableside.games.six_hs.rules.chases import as_planned
from tableside.games.six_hs.rules.play import Play
from tableside.games.six_hs.rules.roll.start import open_contest
from tableside.games.six_hs.rules.roll.throw import throw
from tableside.plugin import Ask, Choice, Flag, Later, Offer, Seat, Text, fact, require


@fact
def _is_mid_round(view: State, chase: str) -> bool:
    return any(roll.serves == chase for roll in view.rolls.values() if roll.is_contest)


class ChaseRound(OnChase):
    intent: str = ""
    at_once: bool = False
    stat: Stat = "hurry"

    def offer(self, view: State, seat: Seat) -> Offer:
        attackers, defenders = self.sides(view)
        require(any(map(seat.speaks_for, attackers)), "The Attackers choose how a round is run.")
        require(not _is_mid_round(view, self.chase), "A round is under way.")
        asks = Later(self._asks(view, attackers, defenders), form=True)
        return Offer("Next round", asks, throws=True)

    def _asks(self, view: State, attackers: list[str], defenders: list[str]) -> Iterator[Ask]:
        yield Text("intent", "What do you do?")
        hint = "With Hurt, each Attacker still picks a weapon."
        yield Flag("at_once", "Throw the Attackers’ dice at once", hint=hint, rare=True)
        stats = list(approaches(view, stat_options(), attackers, defenders, self.of(view)))
        label = f"{view.names(attackers)} {'attack' if attackers[1:] else 'attacks'} with"
        yield Choice("stat", label, stats, default="hurry", submits=True)

    def apply(self, play: Play) -> None:
        chase = self.of(play.state)
        about = {"purpose": "round", "serves": self.chase, "intent": self.intent or chase.title}
        roll = open_contest(play, *self.sides(play.state), self.stat, **about)
        as_planned(play.state, chase, roll.parts)
        for part in roll.actors if self.at_once and not roll.violent else ():
            part.eager = not chase.runner(part.who).waits


class PlanChase(OnChase):
    """What one runner would otherwise be asked every round."""

    housekeeping = True
    who: str
    background: int = 0
    waits: bool = False

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [
            cls(chase=chase.id, who=who)
            for chase in view.chases.values()
            for who in (*chase.attackers, *chase.defenders)
            if seat.speaks_for(who) and not chase.winners
        ]

    def offer(self, view: State, seat: Seat) -> Offer:
        person, now = view.actor(self.who, seat), self.of(view).runner(self.who)
        require(person.skills or person.inspirations, f"{person.name} has nothing to choose.")
        skills, why = ", ".join(person.skills), "So that you can try a feat."
        asks: list[Ask] = [Flag("waits", "Wait for me to roll", default=now.waits, hint=why)]
        if skills:
            label = "A Background that helps here"
            asks.append(
                Choice("background", label, BACKGROUNDS, default=now.background, hint=skills)
            )
        claimed = f": Background +{now.background}" if now.background else ""
        return Offer(f"How {person.name} runs{claimed}", asks, verb="Keep to that")

    def apply(self, play: Play) -> None:
        self.of(play.state).plans[self.who] = Runner(background=self.background, waits=self.waits)
        if self.background:
            name = play.state.name(self.who)
            play.say(f"{name} claims +{self.background} from a Background.", sheet=[self.who])


class ThrowTogether(OnRoll):
    """For everyone on one's own side of a chase, but those who have asked to be waited for."""

    def _due(self, state: State, seat: Seat) -> list[str]:
        roll = state.roll(self.roll)
        chase, waiting = state.chases.get(roll.serves), roll.stage.waiting(state)
        if not (chase and roll.purpose == "round") or roll.violent or roll.continued:
            return []
        return [who for who in waiting if seat.plays(who) or not chase.runner(who).waits]

    def offer(self, view: State, seat: Seat) -> Offer:
        self.at(view, Throwing)
        due = self._due(view, seat)
        require(
            due[1:] and any(map(seat.plays, due)) and not seat.is_gm,
            "That is for a side of several runners.",
        )
        return Offer(f"Roll for {view.names(due)}", throws=True)

    def apply(self, play: Play) -> None:
        roll = play.state.roll(self.roll)
        for who in self._due(play.state, play.seat):
            throw(play, roll, roll.part(who))


MOVES = (ChaseRound, PlanChase, ThrowTogether)
