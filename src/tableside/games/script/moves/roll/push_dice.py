"""What a roller may do once the dice have landed."""

from collections.abc import Iterable
from typing import Literal, Self

from tableside.games.script.dice import judge
from tableside.games.script.dice.pushing import Purse, Push, highest_face, stops
from tableside.games.script.model.characters import Condition
from tableside.games.script.model.roll import Roll
from tableside.games.script.model.stages import Inflicting, Pushing
from tableside.games.script.model.state import State
from tableside.games.script.moves.subjects import OnRoll
from tableside.games.script.rules import narration, pools
from tableside.games.script.rules.conditions import ask_condition
from tableside.games.script.rules.play import Play
from tableside.games.script.rules.roll import spending
from tableside.games.script.rules.roll.push import may_sacrifice_late
from tableside.plugin import Choice, Number, Offer, Option, Refused, Seat, listed, require


def _raised(roll: Roll, at: int, points: int) -> list[int]:
    return [face + points * (place == at) for place, face in enumerate(roll.faces)]


class PushDie(OnRoll):
    """A tap on a die: up to its next useful face, or as far toward it as the pool goes."""

    die: int
    purse: Purse

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [
            cls(roll=roll.id, die=at, purse=purse)
            for roll in cls.own_rolls(view, seat)
            for at in range(len(roll.dice))
            for purse in pools.points(view, roll)
        ]

    def _points(self, state: State) -> int:
        roll = state.roll(self.roll)
        require(0 <= self.die < len(roll.dice), "The pool has no such die.")
        useful = stops(roll.check, roll.faces, self.die)
        require(useful, "Pushing that die would change nothing.")
        held = pools.points(state, roll).get(self.purse, 0)
        require(held, f"There is no {self.purse} to push with.")
        return min(useful[0] - roll.faces[self.die], held)

    def offer(self, view: State, seat: Seat) -> Offer:
        roll, points = self.own(view, seat, Pushing), self._points(view)
        warning = spending.warning(view, roll, {self.purse: points})
        face = roll.faces[self.die] + points
        short = stops(roll.check, roll.faces, self.die)[0] - face
        return Offer(
            f"Push to {face}, {short} short" if short else f"Push to {face}",
            cost=f"{points} {'less ' if self.purse == 'damage' else ''}{self.purse}",
            warning=warning,
            confirm=bool(warning) and self.purse != "damage",
        )

    def apply(self, play: Play) -> None:
        roll, points = play.state.roll(self.roll), self._points(play.state)
        spending.push(play.state, roll, _raised(roll, self.die, points), {self.purse: points})


class PushBy(OnRoll):
    """Any points from any pool onto any die."""

    die: int | None = None
    purse: Purse | None = None
    points: int = 1

    def offer(self, view: State, seat: Seat) -> Offer:
        roll = self.own(view, seat, Pushing)
        held = pools.points(view, roll)
        room = {at: highest_face(roll.check, at) - face for at, face in enumerate(roll.faces)}
        dice = [
            Option(at, f"{die.label or 'Die'}: {die.face}", die=die.sides)
            for at, die in enumerate(roll.dice)
            if room[at] > 0
        ]
        require(held and dice, "There is nothing left to push.")
        purses = [Option(purse, purse.title(), f"{count} left") for purse, count in held.items()]
        most = (
            1 if self.purse is None or self.die is None else min(held[self.purse], room[self.die])
        )
        asks = [
            Choice("die", "Die", dice, leads=True),
            Choice("purse", "Pay with", purses, leads=True),
            Number("points", "Points", 1, int(most), leads=True),
        ]
        warning = spending.warning(view, roll, {self.purse: self.points}) if self.purse else ""
        return Offer("Push point by point", asks, verb="Push", warning=warning)

    def apply(self, play: Play) -> None:
        assert self.purse and self.die is not None
        roll = play.state.roll(self.roll)
        faces = _raised(roll, self.die, self.points)
        spending.push(play.state, roll, faces, {self.purse: self.points})


Aim = Literal["cheapest", "hardest", "partial"]
_AIMS: dict[Aim, str] = {
    "cheapest": "Cheapest push",
    "hardest": "Keep most damage",
    "partial": "Push for a partial success",
}


def _raises(roll: Roll, push: Push) -> str:
    """Names only the dice that change: "Raises 3 to 5 and 4 to 5"."""
    pairs = zip((die.face for die in roll.dice), push.faces, strict=True)
    return f"Raises {listed(f'{now} to {then}' for now, then in pairs if then != now)}"


class TakePush(OnRoll):
    """The offered push, and the end of pushing, in one tap."""

    aim: Aim

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        rolls = cls.own_rolls(view, seat)
        return [cls(roll=roll.id, aim=aim) for roll in rolls for aim in _AIMS]

    def _push(self, state: State) -> Push:
        landed = pools.landed(state, state.roll(self.roll))
        if self.aim == "partial":
            if not ((salvage := landed.salvage()) and salvage.cost):
                raise Refused("A partial success is offered only when no push can do better.")
            return salvage
        cheapest, hardest = landed.cheapest(), landed.hardest()
        if not (cheapest and hardest):
            raise Refused("No push within reach makes this a success.")
        if self.aim == "hardest":
            require(hardest.damage > cheapest.damage, "No push keeps more damage.")
            return hardest
        require(cheapest.cost, "The roll succeeds as it is.")
        return cheapest

    def offer(self, view: State, seat: Seat) -> Offer:
        roll, push = self.own(view, seat, Pushing), self._push(view)
        result = judge.named(push.verdict, attack=bool(roll.target))
        cost = f"spend {narration.payment(push.paid)}"
        if roll.target and not push.verdict.complete:
            hint = "No push can make this a hit. This changes only the story."
            warning = spending.warning(view, roll, {**push.paid, "damage": 0})  # a miss deals none
            return Offer("Make it a plain miss", cost=cost, hint=hint, warning=warning)
        dealt = f", {push.damage} damage" if roll.target else ""
        is_idle = roll.target and not push.damage
        return Offer(
            "Hit for no damage" if is_idle else _AIMS[self.aim],
            cost=cost,
            hint=f"{_raises(roll, push)}: {result}{dealt}",
            warning=spending.warning(view, roll, push.paid)
            or ("It would do no harm." if is_idle else ""),
        )

    def apply(self, play: Play) -> None:
        roll, push = play.state.roll(self.roll), self._push(play.state)
        spending.push(play.state, roll, push.faces, push.paid)
        self.stage(play.state, Pushing).passed.append(roll.who)


class UndoPushes(OnRoll):
    housekeeping = True

    def offer(self, view: State, seat: Seat) -> Offer:
        require(self.own(view, seat, Pushing).spent, "Nothing has been pushed.")
        return Offer("Undo my pushes")

    def apply(self, play: Play) -> None:
        spending.refund(play.state, play.state.roll(self.roll))


class Sacrifice(OnRoll):
    """All or Nothing after the dice, under the house rule."""

    item: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        rolls = cls.own_rolls(view, seat)
        return [cls(roll=it.id, item=key) for it in rolls for key in pools.sacrificeable(view, it)]

    def offer(self, view: State, seat: Seat) -> Offer:
        roll = self.own(view, seat, Pushing)
        require(self.item in may_sacrifice_late(view, roll), "That cannot be sacrificed now.")
        after = roll.model_copy(update={"sacrifice": self.item})
        return Offer(
            f"Sacrifice {view.items_of(roll.who)[self.item].name}",
            hint=f"All or Nothing: {narration.result(after)}",
            warning="It breaks.",
        )

    def apply(self, play: Play) -> None:
        roll = play.state.roll(self.roll)
        roll.sacrifice, item = self.item, play.state.items_of(roll.who)[self.item]
        told = f"{play.state.name(roll.who)} sacrifices {item.name}. {narration.verdict(roll)}"
        play.say(told, rule="items")


class Inflict(OnRoll):
    name: str = ""
    kind: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        target = view.character(self.own(view, seat, Inflicting).target)
        return Offer(f"A condition for {target.name}", ask_condition(target))

    def apply(self, play: Play) -> None:
        roll = play.state.roll(self.roll)
        roll.condition = Condition(kind=self.kind, name=self.name)
        self.stage(play.state, Inflicting).passed.append(roll.who)


MOVES = (PushDie, PushBy, TakePush, UndoPushes, Sacrifice, Inflict)
