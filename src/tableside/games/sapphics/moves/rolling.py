"""Starting a roll, picking its pools, and the winners' choices."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Literal, Self, TypeVar

from pydantic import Field

from tableside.engine import GM, Ask, Choice, Flag, Offer, Option, Refused, Seat, Text, require
from tableside.games.sapphics import narration, pools, questions
from tableside.games.sapphics.characters import STATS, Stat, Track
from tableside.games.sapphics.judge import Verdict
from tableside.games.sapphics.roll import Roll, Side
from tableside.games.sapphics.stages import (
    Choosing,
    Easing,
    Picking,
    Redirecting,
    Spending,
    thrower,
)
from tableside.games.sapphics.state import Move, Play, State

W = TypeVar("W", Picking, Spending, Choosing, Redirecting, Easing)
ASK_INTENT = Text("intent", "To do what?", rare=True)


def opponents(view: State, who: str) -> list[Option]:
    """Those within reach who can act. Two Extras or Obstacles have nothing to roll for."""
    person, options = view.as_person(who), []
    for other in view.cast if person else view.people:
        scene = view.shared_scene(who, other.id)
        beaten = other.kind == "obstacle" and other.settled
        if other.id == who or scene is None or beaten:
            continue
        if not (view.is_overwhelmed(other.id, scene) or view.is_overwhelmed(who, scene)):
            link = person and pools.relationship(view, person, other.id)
            hint = f"“{link.statement}”" if link and link.statement else other.kind.title()
            options.append(Option(other.id, other.name, hint, link.die if link else 0))
    if person:
        options.append(Option(GM, "Something risky", "The Top sets the difficulty"))
    return options


def require_free_to_roll(view: State, who: str) -> None:
    name = view.name(who)
    require(view.character(who).in_play, f"{name} is not in play.")
    require(view.scene_of(who) or not view.open_scenes, f"{name} is not in a scene.")
    view.require_able(who)
    started = any(roll.initiator.who == who for roll in view.rolls.values())
    require(not started, f"{name} has a roll open already.")


def open_roll(
    play: Play, who: str, against: str, intent: str, supports: Track | None = None
) -> Roll:
    def side(who: str) -> Side:
        scenery = play.state.as_scenery(who)
        return Side(who=who, difficulty=list(scenery.dice) if scenery else [])

    number = play.new_id()
    roll = play.state.rolls[number] = Roll(
        id=number,
        scene=play.state.shared_scene(who, against) or "",
        intent=intent,
        initiator=side(who),
        responder=side(against),
        supports=supports,
        stage=Picking(id=play.new_id(), subject=number),
    )
    return roll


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
        hint = "Otherwise the relationship rolls a d4."
        asks = [
            *questions.ask_aspects(view, self.who, []),
            Flag("true_to_it", "I'm acting on how I feel about them", default=True, hint=hint),
            ASK_INTENT,
            *questions.ask_third_person(view, person),
            Choice("against", "Against", opponents(view, self.who), submits=True),
        ]
        return Offer(f"{person.name} rolls {self.stat.title()}", asks)

    def apply(self, play: Play) -> None:
        roll = open_roll(play, self.who, self.against, self.intent)
        picked = self.model_dump(include={"stat", "aspects", "true_to_it", "toward"})
        questions.pick_pool(roll, roll.initiator, picked)


class CallRoll(Move):
    """The Top names both sides, and each then picks a pool."""

    gm_only = True
    who: str
    intent: str = ""
    against: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=each.id) for each in view.cast]

    def offer(self, view: State, seat: Seat) -> Offer:
        require_free_to_roll(view, self.who)
        options = opponents(view, self.who)
        require(options, f"Nobody is within {view.name(self.who)}’s reach.")
        asks = [Text("intent", "To do what?"), Choice("against", "Against", options, submits=True)]
        return Offer(f"Call for a roll by {view.name(self.who)}", asks)

    def apply(self, play: Play) -> None:
        open_roll(play, self.who, self.against, self.intent)


class Support(Move):
    """Help a friend with one stress track."""

    friend: str
    who: str = ""
    track: Track | None = None

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(friend=each.id) for each in view.people if each.stressed_tracks]

    def _can_support(self, view: State, who: str) -> bool:
        scene = view.shared_scene(who, self.friend)
        busy = any(roll.initiator.who == who for roll in view.rolls.values())
        return not (who == self.friend or scene is None or view.is_overwhelmed(who, scene) or busy)

    def offer(self, view: State, seat: Seat) -> Offer:
        friend = view.person(self.friend)
        require(friend.stressed_tracks, f"{friend.name} has no stress to ease.")
        able = [each for each in view.people_of(seat) if self._can_support(view, each.id)]
        require(able, f"Support needs someone else, in {friend.name}’s scene and free to act.")
        tracks = questions.track_options(friend, friend.stressed_tracks)
        asks = [
            Choice("who", "Who helps", [Option(each.id, each.name) for each in able]),
            Choice("track", "With", tracks, submits=True),
        ]
        return Offer(f"Support {friend.name}", asks)

    def apply(self, play: Play) -> None:
        open_roll(play, self.who, self.friend, "", supports=self.track)


class OnSide(Move):
    """A move by one side of an open roll."""

    roll: str
    who: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(roll=roll.id, who=side.who) for roll, side in cls.own_sides(view, seat)]

    @staticmethod
    def own_sides(view: State, seat: Seat) -> list[tuple[Roll, Side]]:
        pairs = ((roll, side) for roll in view.rolls.values() for side in roll.acting_sides)
        return [(roll, side) for roll, side in pairs if seat.speaks_for(side.who)]

    def parts(self, state: State) -> tuple[Roll, Side]:
        return state.roll(self.roll), state.roll(self.roll).side(self.who)

    def stage(self, state: State, kind: type[W]) -> W:
        if not isinstance(stage := state.roll(self.roll).stage, kind):
            raise Refused("The roll is not at that point.")
        return stage

    def require_turn(self, view: State, seat: Seat, kind: type[W]) -> None:
        require(seat.speaks_for(self.who), "That side of the roll is not yours.")
        require(self.who in self.stage(view, kind).waiting(view), "It is not that side's turn.")

    def answers(self, asks: Iterable[Ask]) -> dict[str, Any]:
        return {ask.name: getattr(self, ask.name) for ask in asks}


class PickPool(OnSide):
    stat: Stat | None = None
    aspects: list[str] = Field(default_factory=list)
    true_to_it: bool = True
    toward: str = ""
    difficulty: list[int] = Field(default_factory=list)
    ready: bool = False

    def asks(self, state: State) -> list[Ask]:
        return questions.pool_questions(state, *self.parts(state))

    def offer(self, view: State, seat: Seat) -> Offer:
        self.require_turn(view, seat, Picking)
        asks, roll = self.asks(view), view.roll(self.roll)
        if self.who != thrower(view, self.roll) and view.can_spend(self.who, roll.scene):
            ways = [Option(True, "Ready"), Option(False, "Spend Drive first")]
            asks = [*asks, Choice("ready", "With these dice", ways, default=False, submits=True)]
        return Offer(f"Pick {view.name(self.who)}’s dice", asks, verb="These dice")

    def odds(self, view: State) -> Mapping[str, Fraction]:
        roll, side = self.parts(view)
        side = side.model_copy()
        questions.pick_pool(roll, side, self.answers(self.asks(view)))
        return pools.odds(view, roll, side)

    def apply(self, play: Play) -> None:
        roll, side = self.parts(play.state)
        questions.pick_pool(roll, side, self.answers(self.asks(play.state)))
        side.ready = self.ready


class ChangePool(PickPool):
    """The Top's veto: strike an Aspect, or change a Stat or a difficulty, before the dice."""

    gm_only = housekeeping = True

    def asks(self, state: State) -> list[Ask]:
        own_dice = [questions.ask_difficulty(self.parts(state)[1])]
        return (own_dice if state.as_scenery(self.who) else []) + super().asks(state)

    def offer(self, view: State, seat: Seat) -> Offer:
        self.stage(view, Spending)
        return Offer(f"Change {view.name(self.who)}’s dice", self.asks(view), verb="Change")

    def apply(self, play: Play) -> None:
        super().apply(play)
        roll, side = self.parts(play.state)
        left = {die.key for die in pools.pool(play.state, roll, side)}
        refund = sum(side.raised.pop(key) for key in set(side.raised) - left)
        side.drive_spent -= refund
        play.state.change_drive(side.who, refund)
        roll.stage.reset(play)
        returned = f" {refund} Drive spent on them comes back." if refund else ""
        what = "the difficulty" if self.who == GM else f"{play.state.name(self.who)}’s dice"
        play.say(f"The Top changes {what}.{returned}", rule="pools")


class CallOff(Move):
    housekeeping = True
    roll: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(roll=roll) for roll in view.rolls]

    def offer(self, view: State, seat: Seat) -> Offer:
        roll = view.roll(self.roll)
        require(roll.verdict is None, "The dice have landed.")
        paid = any(side.drive_spent or side.reevaluated for side in roll.sides)
        own = seat.speaks_for(roll.initiator.who) and not paid
        require(seat.is_gm or own, "Only the Top can call this roll off.")
        return Offer("Call it off", confirm=paid, hint="Spent Drive stays spent unless you rewind.")

    def apply(self, play: Play) -> None:
        play.say(f"Called off. {narration.headline(play.state, play.state.rolls.pop(self.roll))}")


class Choose(OnSide):
    waives: bool = False
    aims_at: Track | None = None
    resounding: Literal["stress", "story"] = "story"
    effort: Literal["stress", "story", "progress"] = "story"

    def offer(self, view: State, seat: Seat) -> Offer:
        self.require_turn(view, seat, Choosing)
        asks = questions.winner_questions(view, *self.parts(view))
        name = narration.winner_name(view, self.parts(view)[1])
        return Offer(f"{name} chooses", asks, verb="Choose")

    def apply(self, play: Play) -> None:
        asks = questions.winner_questions(play.state, *self.parts(play.state))
        self.stage(play.state, Choosing).choose(play, self.who, self.answers(asks))


class Ease(OnSide):
    track: Track | None = None

    def offer(self, view: State, seat: Seat) -> Offer:
        self.require_turn(view, seat, Easing)
        person = view.person(self.who)
        tracks = questions.track_options(person, person.stressed_tracks)
        return Offer("Helping helps", [Choice("track", "Lower one of mine", tracks, submits=True)])

    def apply(self, play: Play) -> None:
        self.stage(play.state, Easing).ease(play, self.who, self.track)


class Overrule(Move):
    """The Top names the winners. The dice stay as they fell."""

    gm_only = overrules = housekeeping = True
    roll: str
    effect: str = ""
    resounding: bool = False
    effort: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(roll=roll) for roll in view.rolls]

    def offer(self, view: State, seat: Seat) -> Offer:
        roll = view.roll(self.roll)
        require(isinstance(roll.stage, Choosing), "Overrule it from the table's history.")
        assert roll.verdict
        sides = [Option(side.who, narration.side_name(view, side)) for side in roll.sides]
        asks = [
            Choice(
                "effect", "The Effect goes to", sides, default=sides[not roll.verdict.effect].value
            ),
            Flag("resounding", "It is Resounding", default=roll.verdict.resounding),
            Choice(
                "effort", "The Effort goes to", sides, default=sides[not roll.verdict.effort].value
            ),
        ]
        return Offer("Overrule", asks, hint=narration.title(view, roll))

    def apply(self, play: Play) -> None:
        roll = play.state.roll(self.roll)
        first = roll.initiator.who
        roll.verdict = Verdict(self.effect == first, self.resounding, self.effort == first)
        for side in roll.sides:
            side.waives, side.aims_at, side.resounding, side.effort = False, None, "story", "story"
        Choosing.begin(play, roll)
        play.mark_landing()
        play.say(
            f"The Top overrules the dice. {narration.verdict(play.state, roll)}",
            dice=[side.thrown for side in roll.sides],
            kind="roll",
        )


MOVES = (StartRoll, CallRoll, Support, PickPool, ChangePool, CallOff, Choose, Ease, Overrule)
