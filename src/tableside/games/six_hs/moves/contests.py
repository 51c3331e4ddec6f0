"""Starting Contests and chases."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Self, cast

from pydantic import Field

from tableside.engine import (
    Ask,
    Choice,
    Choices,
    Flag,
    Number,
    Offer,
    Option,
    Refused,
    Seat,
    Text,
    require,
)
from tableside.games.six_hs import judge, odds
from tableside.games.six_hs.characters import STATS, Person, Stat
from tableside.games.six_hs.landing import chase_news
from tableside.games.six_hs.moves.checks import Targeted
from tableside.games.six_hs.moves.subjects import (
    INTENT,
    ByPerson,
    open_roll,
    people,
    require_free,
    require_room,
    stat_options,
)
from tableside.games.six_hs.parts import Part
from tableside.games.six_hs.roll import MOST_A_SIDE, Roll
from tableside.games.six_hs.state import Chase, Move, Play, State
from tableside.probability import percent

MOST_CHASES = 10
_KINDS = [
    Option("single", "One on one"),
    Option("mutual", "Both attack"),
    Option("group", "Groups"),
]


def contest_parts(
    state: State, attackers: Sequence[str], defenders: Sequence[str], stat: Stat
) -> tuple[list[Part], list[Part]]:
    wounds = [each.severity for who in defenders for each in state.character(who).wounds.values()]
    bonus = state.wound_bonuses[max(wounds)] if wounds else 0
    return (
        [Part(who=who, stat=stat, wound_bonus=bonus) for who in attackers],
        [Part(who=who, stat="hurry" if stat == "hurt" else stat) for who in defenders],
    )


def open_contest(
    play: Play, attackers: Sequence[str], defenders: Sequence[str], stat: Stat, **fields: Any
) -> Roll:
    state = play.state
    attack, defence = contest_parts(state, attackers, defenders, stat)
    blows = state.blows.get(state.scene_id(attackers[0]), [])
    return open_roll(
        play,
        attack,
        defenders=defence,
        violent=stat == "hurt",
        continued=any((a, d) in blows or (d, a) in blows for a in attackers for d in defenders),
        mean_median=state.switched("mean-median"),
        **fields,
    )


def _approaches(
    view: State, options: list[Option], attackers: Sequence[str], defenders: Sequence[str]
) -> Iterable[Option]:
    """Each Stat, with the Attackers' chance once there is someone to attack."""
    for option in options:
        stat = cast("Stat", option.value)
        hint = "violent, against Hurry" if stat == "hurt" else option.hint
        if all(defenders):
            chance = odds.beating(view, *contest_parts(view, attackers, defenders, stat))
            hint = f"{percent(chance)} to win: {hint}"
        yield replace(option, hint=hint)


def _opponents(whos: Iterable[Person]) -> list[Option]:
    return [Option(each.id, each.name, _worst_wound(each)) for each in whos]


def _worst_wound(person: Person) -> str:
    worst = max(person.wounds.values(), key=lambda each: each.severity, default=None)
    return worst.title if worst else ""


class StartContest(ByPerson):
    kind: str = ""
    against: str = ""
    allies: list[str] = Field(default_factory=list)
    others: list[str] = Field(default_factory=list)
    intent: str = ""
    stat: Stat = "hurt"

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.actor(self.who, seat)
        require_free(view, person)
        require_room(view, 2)
        require(
            any(it.can_act and it is not person for it in view.characters.values()),
            "Nobody else is here.",
        )
        stats: list[Stat] = ["hurt"] if self.kind == "mutual" else list(STATS)
        options = list(_approaches(view, stat_options(person, stats), *self._sides()))
        approach = Choice("stat", "With", options, submits=True)
        return Offer(f"{person.name} starts a Contest", [*self._ask_sides(view), INTENT, approach])

    def _sides(self) -> tuple[list[str], list[str]]:
        return [self.who, *self.allies], [self.against, *self.others]

    def _ask_sides(self, view: State) -> Iterable[Ask]:
        yield Choice("kind", "Sides", _KINDS, leads=True)
        if not self.kind:  # listing everyone's opponents for everyone would be slow
            return
        scene = view.scene_of(self.who)
        here, npc = set(scene.present if scene else ()), view.character(self.who).npc
        rest = [each for each in view.living if each.id != self.who]
        rest.sort(key=lambda each: (each.id not in here, each.npc == npc))
        yield Choice("against", "Against", _opponents(rest), leads=True)
        if self.kind == "group":
            rest, most = [each for each in rest if each.id != self.against], MOST_A_SIDE - 1
            yield Choices("allies", "Fellow Attackers", people(rest), most=most, leads=True)
            rest = [each for each in rest if each.id not in self.allies]
            yield Choices("others", "More Defenders", people(rest), most=most, leads=True)

    def apply(self, play: Play) -> None:
        sides = self._sides()
        roll = open_contest(play, *sides, self.stat, intent=self.intent)
        if self.kind == "mutual":
            roll.twin = open_contest(play, sides[1], sides[0], self.stat, twin=roll.id).id


class StartChase(Move):
    gm_only = True
    title: str = ""
    attackers: list[str] = Field(default_factory=list)
    defenders: list[str] = Field(default_factory=list)
    race: bool = False
    goal: int = 3

    def offer(self, view: State, seat: Seat) -> Offer:
        require(len(view.living) > 1, "A chase takes two.")
        require(len(view.chases) < MOST_CHASES, f"At most {MOST_CHASES} chases can run at once.")
        everyone = sorted(view.living, key=lambda each: (not each.npc, not view.scene_of(each.id)))
        rest = [each for each in everyone if each.id not in self.attackers]
        most = min(MOST_A_SIDE, len(everyone) - 1)
        fleeing = [each.id for each in rest if not each.npc][:MOST_A_SIDE] or None
        hint = "The book gives no number. We suggest a point for each round won."
        asks = [
            Text("title", "Call it", default="The chase", required=True),
            Choices(
                "attackers",
                "Who chases",
                people(everyone),
                least=1,
                most=most,
                leads=True,
                hint="Anyone left unticked can flee.",
            ),
            Choices("defenders", "Who flees", people(rest), least=1, most=most, default=fleeing),
            Flag("race", "A race to one finish, rather than a pursuit"),
            Number("goal", "Points to win", 1, 12, default=view.chase_goal, hint=hint),
        ]
        return Offer("Start a chase", asks)

    def apply(self, play: Play) -> None:
        chase = Chase(id=play.new_id(), **self.model_dump())
        play.state.chases[chase.id] = chase
        play.state.set_results_aside()
        sides = f"{play.state.names(self.attackers)} v {play.state.names(self.defenders)}"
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
        chase = self.of(state)
        attackers, defenders = (
            [who for who in side if state.character(who).can_act]
            for side in (chase.attackers, chase.defenders)
        )
        require(attackers and defenders and not chase.winners, "That chase is decided.")
        require_room(state)
        return attackers, defenders


class ChaseRound(OnChase):
    stat: Stat = "hurry"

    def offer(self, view: State, seat: Seat) -> Offer:
        attackers, defenders = self.sides(view)
        require(any(map(seat.speaks_for, attackers)), "The Attackers choose how a round is run.")
        running = (roll.serves for roll in view.rolls.values() if roll.is_contest)
        require(self.chase not in running, "A round is under way.")
        approaches = list(_approaches(view, stat_options(), attackers, defenders))
        label = f"{view.names(attackers)} {'attack' if attackers[1:] else 'attacks'} with"
        asks = [Choice("stat", label, approaches, default="hurry", submits=True)]
        return Offer("Next round", asks)

    def apply(self, play: Play) -> None:
        about = {"purpose": "round", "serves": self.chase, "intent": self.of(play.state).title}
        open_contest(play, *self.sides(play.state), self.stat, **about)


class Hazard(Targeted, OnChase):
    gm_only = True
    who: str = ""
    stat: Stat = "hurry"
    intent: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        attackers, defenders = self.sides(view)
        runners = people(map(view.character, defenders + attackers))
        part = Part(who=self.who or defenders[0], stat=self.stat)
        asks = [
            Text("intent", "What is in the way"),
            Choice("who", "Who meets it", runners, leads=True),
            Choice("stat", "Rolls", stat_options(), default="hurry", leads=True),
            *self.ask_target(view, [[part]], judge.TARGETS),
        ]
        return Offer("Hazard", asks)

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


MOVES = (StartContest, StartChase, ChaseRound, Hazard, EditChase, EndChase)
