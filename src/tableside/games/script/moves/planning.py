"""The moves of a strategized round."""

from collections.abc import Iterable
from typing import Self

from pydantic import Field

from tableside.engine import GM, Ask, Choice, Choices, Number, Offer, Option, Seat, Text, require
from tableside.games.script import strategized
from tableside.games.script.characters import Actor, Hero
from tableside.games.script.moves.checks import targets, weapons
from tableside.games.script.moves.subjects import OnFight
from tableside.games.script.plans import PACES, Action, Pace, Plan, Way
from tableside.games.script.state import Play, State
from tableside.games.script.strategized import Moving, Planning, can_plan


class _ByFighter(OnFight):
    who: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        own = (each.id for each in view.fighters if seat.speaks_for(each.id))
        return [cls(fight=view.the_fight().id, who=who) for who in own]


class LockIn(_ByFighter):
    """A plan stays secret, and can be changed, until the GM reveals the round."""

    action: Action | None = None
    target: str = ""
    weapon: str = ""
    intent: str = ""
    way: Way = ""
    landmark: str = ""
    pace: Pace = "move"

    @staticmethod
    def _actions(view: State, actor: Actor) -> list[Option]:
        options = []
        if not actor.spent:
            options += [Option("attack", "Attack")] if len(view.fighters) > 1 else []
            options.append(Option("check", "Make a check"))
        if isinstance(actor, Hero) and actor.focus < actor.most_focus:
            options.append(Option("breather", "Take a breather"))
        return options if actor.spent else [*options, Option("other", "No roll")]

    def _deed(self, view: State, actor: Actor) -> list[Ask]:
        actions = self._actions(view, actor)
        asks: list[Ask] = [Choice("action", "Action", actions, leads=True)]
        action = self.action or actions[0].value
        if action == "attack":
            asks.append(Choice("target", "Target", targets(view, actor.id)))
            held = [Option(key, name) for key, name in weapons(actor).items()]
            asks += [Choice("weapon", "With", held)] if len(held) > 1 else []
        elif action != "breather":
            asks.append(Text("intent", "You mean to", suggestions=("take cover", "slow them down")))
        return asks

    def _movement(self, view: State, actor: Actor) -> list[Ask]:
        if actor.pinned or actor.spent:
            return []
        ways = [Option("", "Stay"), Option("toward", "Toward"), Option("away", "Away from")]
        asks: list[Ask] = [Choice("way", "Movement", ways, leads=True)]
        if self.way:
            near = [it.name for it in view.fighters if it is not actor]
            near += [it.name for it in view.features.values()]
            asks.append(Text("landmark", "Whom, what or where", suggestions=near))
        if self.way and view.switched("movement-order"):
            paces = [Option(pace, pace.title()) for pace in PACES]
            asks.append(Choice("pace", "Pace", paces, default="move"))
        return asks

    def offer(self, view: State, seat: Seat) -> Offer:
        fight, actor = view.the_fight(), view.character(self.who, seat)
        require(fight.style == "strategized", "This fight is played in turns.")
        require(not fight.revealed, "This round's plans are revealed already.")
        require(view.fight_of(self.who), f"{actor.name} is not in the fight.")
        require(can_plan(actor), actor.unable)
        asks = [*self._deed(view, actor), *self._movement(view, actor)]
        return Offer(f"{actor.name}’s plan", asks, verb="Lock it in")

    def apply(self, play: Play) -> None:
        fight, actor = play.state.the_fight(), play.state.character(self.who)
        fight.plans[self.who] = Plan(**self.model_dump(exclude={"fight", "who"}))
        if not fight.stage:
            strategized.begin_planning(play)
        if actor.is_npc:
            play.say(f"Planned for {actor.name}.", to=[GM])
        elif fight.stage and self.who not in fight.stage.passed:
            fight.stage.passed.append(self.who)
            play.say(f"{actor.name} locks in an action.")


class RevealPlans(OnFight):
    gm_only = True
    advantaged: list[str] = Field(default_factory=list)
    disadvantaged: list[str] = Field(default_factory=list)

    def offer(self, view: State, seat: Seat) -> Offer:
        fight = view.the_fight()
        require(isinstance(fight.stage, Planning), "No plans are waiting to be revealed.")
        require(fight.stage and GM in fight.stage.waiting(view), "Not everyone has locked in.")
        options = [Option(it.id, it.name) for it in view.fighters if it.id in fight.plans]
        idle = [
            each.name for each in view.fighters if can_plan(each) and each.id not in fight.plans
        ]
        asks = [
            Choices("advantaged", "With advantage: they act first", options, rare=True),
            Choices("disadvantaged", "With disadvantage: they act last", options, rare=True),
        ]
        warning = f"No plan yet, so no action: {', '.join(idle)}." if idle else ""
        return Offer("Reveal the round", asks, warning=warning)

    def apply(self, play: Play) -> None:
        fight = play.state.the_fight()
        fight.tiers = {
            who: 1 - (who in self.advantaged) + (who in self.disadvantaged)
            for who in (*self.advantaged, *self.disadvantaged)
        }
        assert fight.stage
        fight.stage.passed.append(GM)


class GoDistance(_ByFighter):
    inches: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        fight, actor = view.the_fight(), view.character(self.who, seat)
        due = isinstance(fight.stage, Moving) and self.who in fight.stage.waiting(view)
        require(due, f"It is not {actor.name}’s moment to move.")
        speed, movement = view.top_speed(self.who), fight.plans[self.who].movement()
        ask = Number("inches", "Inches", 0, speed, default=speed)
        return Offer("Move", [ask], hint=f"{actor.name} {movement}.")

    def apply(self, play: Play) -> None:
        strategized.move(play, self.who, self.inches)


MOVES = (LockIn, RevealPlans, GoDistance)
