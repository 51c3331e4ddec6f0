"""The moves of a strategized round."""

from collections.abc import Iterable, Sequence
from typing import Self

from pydantic import Field

from tableside.games.script.model.characters import Actor, Hero
from tableside.games.script.model.fight import Fight
from tableside.games.script.model.plans import PACES, Action, Pace, Plan, Way
from tableside.games.script.model.stages import Moving, Planning
from tableside.games.script.model.state import State
from tableside.games.script.moves.asks import ask_intent, target_options
from tableside.games.script.moves.attacks import MOST_TARGETS, targets, weapons
from tableside.games.script.moves.subjects import OnFight
from tableside.games.script.rules import stakes, strategized
from tableside.games.script.rules.checks import draft_attack
from tableside.games.script.rules.play import Play
from tableside.games.script.rules.strategized import can_plan
from tableside.plugin import (
    GM,
    Ask,
    Choice,
    Choices,
    Number,
    Offer,
    Option,
    Seat,
    Text,
    listed,
    require,
)

AGAIN = "again"


def _being_planned(view: State) -> Fight:
    fight = view.the_fight()
    require(fight.style == "strategized", "This fight is played in turns.")
    require(not fight.revealed, "This round's plans are revealed already.")
    return fight


def _still_stands(state: State, plan: Plan) -> bool:
    """A plan is not worth repeating once its target has fallen or left."""
    return not plan.target or any(each.id == plan.target for each in state.standing)


class _ByFighter(OnFight):
    who: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        own = (each.id for each in view.fighters if seat.speaks_for(each.id))
        return [cls(fight=view.the_fight().id, who=who) for who in own]


class LockIn(_ByFighter):
    """A plan stays secret, and can be changed, until the reveal. The last one is preselected."""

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
        if not actor.drained:
            options += [Option("attack", "Attack")] if len(view.fighters) > 1 else []
            options.append(Option("check", "Make a check"))
            if not actor.pinned:
                options.append(Option("cover", "Take cover", "+1 Difficulty"))
        if isinstance(actor, Hero) and actor.focus < actor.most_focus:
            options.append(Option("breather", "Take a breather"))
        return options if actor.drained else [*options, Option("other", "No roll")]

    def _deed(self, view: State, actor: Actor, before: Plan | None) -> list[Ask]:
        ask = Choice(
            "action",
            "Action",
            self._actions(view, actor),
            default=before and before.action,
            leads=True,
        )
        action = self.action or ask.preselected
        if action == "attack":
            return [ask, *self._attack(view, actor, before), ask_intent(actor)]
        if action == "breather":
            return [ask]
        intent = before.intent if before and before.action == action else ""
        ideas = ("slow them down", "make an opening") if action != "cover" else ()
        return [ask, Text("intent", "You mean to", default=intent, suggestions=ideas)]

    def _attack(self, view: State, actor: Actor, before: Plan | None) -> list[Ask]:
        target = before.target if before and _still_stands(view, before) else None
        weapon = before.weapon if before and before.action == "attack" else None
        held = [Option(key, name) for key, name in weapons(actor).items()]
        options = targets(view, actor.id)
        for option in options[:MOST_TARGETS]:
            foe = view.character(str(option.value))
            if foe.health and foe.is_enemy and not actor.is_npc:
                option.hint = stakes.of_attack(
                    view, draft_attack(view, actor.id, self.weapon, foe.id)
                )
        asks: list[Ask] = [Choice("target", "Target", options, default=target)]
        if held[1:]:
            asks.insert(0, Choice("weapon", "With", held, default=weapon, leads=True))
        return asks

    def _movement(self, view: State, actor: Actor, before: Plan) -> list[Ask]:
        if actor.pinned or actor.drained:
            return []
        ways = [Option("", "Stay"), Option("toward", "Toward"), Option("away", "Away from")]
        asks: list[Ask] = [Choice("way", "Movement", ways, default=before.way, leads=True)]
        if self.way:
            near = [it.name for it in view.fighters if it is not actor]
            near += [it.name for it in view.features.values()]
            asks.append(
                Text("landmark", "Whom, what or where", default=before.landmark, suggestions=near)
            )
        if self.way and view.switched("movement-order"):
            paces = [Option(pace, pace.title()) for pace in PACES]
            asks.append(Choice("pace", "Pace", paces, default=before.pace))
        return asks

    def offer(self, view: State, seat: Seat) -> Offer:
        fight, actor = _being_planned(view), view.character(self.who, seat)
        require(view.fight_of(self.who), f"{actor.name} is not in the fight.")
        require(can_plan(actor), actor.unable)
        before = fight.last_plans.get(self.who)
        if actor.is_npc or seat.plays(self.who):  # the GM's form must not show a player's secret
            before = fight.plans.get(self.who, before)
        asks = [*self._deed(view, actor, before), *self._movement(view, actor, before or Plan())]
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


class PlanEnemies(OnFight):
    """A plan for each NPC who has none, the party's allies too. Each can be changed."""

    gm_only = True
    target: str = ""  # a hero, or AGAIN; none spreads them over the party

    def offer(self, view: State, seat: Seat) -> Offer:
        fight, (enemies, heroes) = _being_planned(view), self._sides(view)
        require(enemies and heroes, "No enemy is left to plan an attack for.")
        options = target_options(heroes)
        if enemies[1:] and heroes[1:]:
            options.insert(0, Option("", "The whole party", "Spread evenly"))
        if any(self._again(view, each) for each in enemies):
            options.insert(0, Option(AGAIN, "As last round", "Same targets, same moves"))
        others = any(it.is_enemy and it.id in fight.plans for it in view.fighters)
        who = "The other enemies attack" if others else "The enemies attack"
        label = who if enemies[1:] else f"{enemies[0].name} attacks"
        return Offer("Plan for the enemies", [Choice("target", label, options, submits=True)])

    @staticmethod
    def _again(state: State, enemy: Actor) -> Plan | None:
        before = state.the_fight().last_plans.get(enemy.id)
        return before.model_copy() if before and _still_stands(state, before) else None

    @staticmethod
    def _sides(state: State) -> tuple[Sequence[Actor], Sequence[Actor]]:
        plans = state.the_fight().plans
        idle = [it for it in state.fighters if it.is_enemy and can_plan(it) and it.id not in plans]
        return idle, [it for it in state.standing if not it.is_enemy]

    def apply(self, play: Play) -> None:
        fight, (enemies, heroes) = play.state.the_fight(), self._sides(play.state)
        for place, enemy in enumerate(enemies, fight.round - 1):  # the odd one out moves along
            spread = Plan(action="attack", target=heroes[place % len(heroes)].id)
            if self.target == AGAIN:
                fight.plans[enemy.id] = self._again(play.state, enemy) or spread
            else:
                fight.plans[enemy.id] = Plan(action="attack", target=self.target or spread.target)
        allies = [it for it in heroes if it.is_npc and can_plan(it) and it.id not in fight.plans]
        for place, ally in enumerate(allies):
            foes = play.state.foes_of(ally)
            spread = Plan(action="attack", target=foes[place % len(foes)].id)
            fight.plans[ally.id] = self._again(play.state, ally) or spread
        if not fight.stage:
            strategized.begin_planning(play)
        play.say(f"Planned for {listed([it.name for it in (*enemies, *allies)])}.", to=[GM])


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


MOVES = (LockIn, PlanEnemies, RevealPlans, GoDistance)
