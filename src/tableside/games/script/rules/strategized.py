"""A strategized round: plans, the reveal, then each tier's movement, rolls and blows."""

from collections.abc import Sequence

from tableside.games.script.model.characters import Actor, Hero
from tableside.games.script.model.plans import PACES, Plan
from tableside.games.script.model.stages import Moving, Planning
from tableside.games.script.model.state import State
from tableside.games.script.rules import blows, narration, turns
from tableside.games.script.rules.checks import STANDARD, draft_attack, draft_check, open_roll
from tableside.games.script.rules.play import Play
from tableside.plugin import GM, Stage, StageRules

TIERS = ("Advantaged", "Together", "Disadvantaged")


def can_plan(actor: Actor) -> bool:
    return actor.health > 0 and not actor.stunned


class PlanningRules(StageRules[State, Stage]):
    """The players lock their plans in. The GM, whose own may be set at any time, then reveals."""

    def asks(self, state: State) -> Sequence[str]:
        heroes = [each.id for each in state.fighters if not each.is_npc and can_plan(each)]
        return [who for who in heroes if who not in self.stage.passed] or [GM]

    def close(self, play: Play) -> None:
        state, fight = play.state, play.state.the_fight()
        fight.revealed = play.showed_secret = True
        fight.recap = []
        plans = [
            f"{each.name} {narration.planned(state, each.id, fight.plans[each.id])}."
            for each in state.fighters
            if each.id in fight.plans
        ]
        told = " ".join(plans) or "Nobody acts."
        play.say(f"Round {fight.round} is revealed. {told}", rule="strategized")
        _begin_tier(play, 0)


def begin_planning(play: Play) -> None:
    fight = play.state.the_fight()
    fight.stage = Planning(id=play.new_id(), subject=fight.id)


def _in_tier(state: State) -> list[Actor]:
    fight = state.the_fight()
    return [each for each in state.fighters if fight.tier_of(each.id) == fight.tier]


def _acting(state: State) -> list[tuple[Actor, Plan]]:
    plans = state.the_fight().plans
    return [(each, plans[each.id]) for each in _in_tier(state) if each.id in plans]


def _begin_tier(play: Play, tier: int) -> None:
    fight = play.state.the_fight()
    fight.tier, fight.stage = tier, Moving(id=play.new_id(), subject=fight.id)
    turns.begin(fight, _in_tier(play.state))
    for actor, plan in _acting(play.state):
        if not can_plan(actor):
            play.say(f"{actor.unable} The plan comes to nothing.", rule="strategized")
        elif plan.way and actor.pinned:
            play.say(f"{actor.name} is Pinned, and stays put.", rule="conditions")


def _movers(state: State) -> list[str]:
    """Those who move next: everyone in the tier, or under the optional rule, one pace."""
    moved = state.the_fight().moved
    due = [
        (actor.id, plan.pace)
        for actor, plan in _acting(state)
        if plan.way and not (actor.unable or actor.pinned or actor.id in moved)
    ]
    first = min((pace for _, pace in due), key=list(PACES).index, default=None)
    return [who for who, pace in due if pace == first or not state.switched("movement-order")]


def move(play: Play, who: str, inches: int | None) -> None:
    fight = play.state.the_fight()
    fight.moved.append(who)
    if inches != 0:
        play.state.character(who).in_cover = False
    play.say(f"{play.state.name(who)} {fight.plans[who].movement(inches)}.", rule="movement")


class MovingRules(StageRules[State, Stage]):
    """Each mover picks a distance. Where no speed is set, nothing is measured or asked."""

    def asks(self, state: State) -> Sequence[str]:
        return [who for who in _movers(state) if state.top_speed(who)]

    def skip(self, play: Play, who: str) -> None:
        move(play, who, play.state.top_speed(who))

    def close(self, play: Play) -> None:
        if unmeasured := _movers(play.state):
            for who in unmeasured:
                move(play, who, None)
            return
        play.state.the_fight().stage = None
        for actor, plan in _acting(play.state):
            if can_plan(actor):
                _act(play, actor, plan)
        roll_ended(play)


def _act(play: Play, actor: Actor, plan: Plan) -> None:
    state = play.state
    if plan.action == "breather" and isinstance(actor, Hero):
        play.say(turns.breathe(actor, actor.most_focus - actor.focus), rule="pools")
    elif plan.action == "cover" and not actor.pinned:
        play.say(turns.take_cover(actor), rule="attacks")
    elif plan.action == "check":
        open_roll(play, draft_check(state, actor.id, STANDARD, plan.intent), in_tier=True)
    elif plan.action == "attack" and state.character(plan.target).in_play:
        roll = draft_attack(state, actor.id, plan.weapon, plan.target)
        roll.intent = plan.intent
        open_roll(play, roll, in_tier=True)


def roll_ended(play: Play) -> None:
    """Once a tier's last roll is in, its blows land together."""
    state, fight = play.state, play.state.the_fight()
    if any(roll.in_tier for roll in state.rolls.values()):
        return
    turns.end(state, fight)
    land_blows(play)
    state.put_away_results()  # the recap has them
    if fight.tier + 1 < len(TIERS):
        _begin_tier(play, fight.tier + 1)
    else:
        _next_round(play)


def _next_round(play: Play) -> None:
    fight = play.state.the_fight()
    anyone_planned = bool(fight.plans)
    fight.last_plans |= fight.plans
    fight.round, fight.revealed, fight.tier = fight.round + 1, False, 0
    fight.plans, fight.tiers, fight.moved = {}, {}, []
    if anyone_planned:  # or an empty table would play for ever
        begin_planning(play)


def land_blows(play: Play) -> None:
    fight = play.state.the_fight()
    if fight.blows:
        told = " ".join(blows.land(play, fight.blows))
        play.say(f"The blows land. {told}", rule="strategized", change=told)
        fight.blows, fight.recap = [], [*fight.recap, told]
