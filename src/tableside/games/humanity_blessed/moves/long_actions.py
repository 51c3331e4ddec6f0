"""Thorough long actions, crafting and plans: several rolls, of which half must come off."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field

from tableside.games.humanity_blessed.dice.judge import Verdict
from tableside.games.humanity_blessed.model.characters import Item
from tableside.games.humanity_blessed.model.roll import Roll
from tableside.games.humanity_blessed.model.state import LongAction, State, Task
from tableside.games.humanity_blessed.moves.bases import Move
from tableside.games.humanity_blessed.moves.items import acquire, quality
from tableside.games.humanity_blessed.moves.roll.targets import MOST_TARGET
from tableside.games.humanity_blessed.rules.play import Play
from tableside.games.humanity_blessed.rules.roll import odds, start
from tableside.games.humanity_blessed.rules.roll.finish import follows
from tableside.plugin import (
    Ask,
    Choice,
    Choices,
    Number,
    Offer,
    Option,
    Seat,
    Text,
    fact,
    listed,
    require,
)

MOST_OPEN = 20
MOST_TIMES = 5
_KINDS = {"long": "A long action", "craft": "Crafting", "plan": "A plan"}
_USUAL_STATS = {"craft": ["home", "head", "hand"]}


class CallLongAction(Move):
    gm_only = True
    kind: Literal["long", "craft", "plan"] = "long"
    aim: str = ""
    people: list[str] = Field(default_factory=list)
    stats: list[str] = Field(default_factory=list)
    times: dict[str, int] = Field(default_factory=dict)  # rolls of each Stat
    target: int = 4
    against: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        require(view.cast, "There is nobody to take it on.")
        require(len(view.long_actions) < MOST_OPEN, f"At most {MOST_OPEN} can be under way.")
        cast = [Option(each.id, each.name) for each in sorted(view.cast, key=lambda p: p.is_npc)]
        stats = view.stat_options()
        usual = _USUAL_STATS.get(self.kind, ["head", "hand"])
        asks: list[Ask] = [
            Choice("kind", "What", [Option(*each) for each in _KINDS.items()], leads=True),
            Text("aim", "To make" if self.kind == "craft" else "To do what?", required=True),
            Choices("people", "Who may roll", cast, least=1, leads=True),
            Choices("stats", "The Stats it takes", stats, default=usual, least=1, leads=True),
            *(
                Number(f"times.{stat}", f"Rolls of {view.stat_name(stat)}", 1, MOST_TIMES)
                for stat in self.stats or usual
            ),
            Number("target", "Target of each", 1, MOST_TARGET, default=4),
        ]
        if self.kind == "long":
            others = [Option("", "Nobody"), *(o for o in cast if o.value not in self.people)]
            asks.append(Choice("against", "Or as Contests with", others, rare=True))
        hint = "Several rolls, of which half must come off. The simple way is one Check."
        return Offer("Long action, crafting or plan", asks, verb="Begin", hint=hint)

    def apply(self, play: Play) -> None:
        fields = self.model_dump(exclude={"stats", "times"})
        steps = [stat for stat in self.stats for _ in range(self.times.get(stat, 1))]
        action = LongAction(id=play.new_id(), steps=[Task(stat=s) for s in steps], **fields)
        play.state.long_actions[action.id] = action
        stats = listed(map(play.state.stat_name, steps))
        play.say(f"{_KINDS[self.kind]}: {self.aim}. It takes {stats}.", rule="long-actions")


@fact
def _is_being_rolled(view: State, step: str) -> bool:
    return any(roll.about == step for roll in view.rolls.values())


class TakeStep(Move):
    action: str
    step: int
    who: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        actions = view.long_actions.values()
        return [cls(action=each.id, step=n) for each in actions for n in range(len(each.steps))]

    def offer(self, view: State, seat: Seat) -> Offer:
        action = view.long_actions.get(self.action)
        require(action and 0 <= self.step < len(action.steps), "There is no such step.")
        assert action
        step = action.steps[self.step]
        taken = _is_being_rolled(view, f"{self.action} {self.step}")
        require(step.passed is None and not taken, "That step has been taken.")
        if action.against:
            start.require_free(view, action.against)
        free = [
            Option(
                who,
                view.name(who),
                odds.hint(view, self._draft(view, who), who),
                view.die(who, step.stat).sides,
            )
            for who in action.people
            if seat.speaks_for(who) and not view.why_busy(who)
        ]
        require(free, "Nobody of yours is free to take it.")
        ask = Choice("who", "Who", free, submits=True)
        hint = "; ".join(f"{each.label}: {each.hint}" for each in free)
        hint = hint if free[1:] else free[0].hint
        return Offer(f"Roll {view.stat_name(step.stat)}", [ask], hint=hint)

    def _draft(self, state: State, who: str) -> Roll:
        action = state.long_actions[self.action]
        against = [action.against] if action.against else []
        roll = start.draft(state, [who], action.steps[self.step].stat, against)
        roll.intent, roll.purpose, roll.about = action.aim, "step", f"{self.action} {self.step}"
        roll.target = None if against else action.target
        return roll

    def apply(self, play: Play) -> None:
        start.begin(play, self._draft(play.state, self.who))


@follows("step")
def _take_step(play: Play, roll: Roll, verdict: Verdict) -> None:
    key, step = roll.about.split()
    if action := play.state.long_actions.get(key):
        action.steps[int(step)].passed = verdict.passed
        if all(each.passed is not None for each in action.steps):
            _finish(play, play.state.long_actions.pop(key))


def _finish(play: Play, action: LongAction) -> None:
    misses = sum(not step.passed for step in action.steps)
    made = len(action.steps) - misses
    ending = "It fails."
    if action.kind == "plan":
        ending = "The GM shares what that much planning has earned."
    elif made >= misses:
        ending = "It succeeds" + (", and each miss may bring a complication." if misses else ".")
    play.say(f"{action.aim}: {made} of {len(action.steps)} came off. {ending}", rule="long-actions")
    if action.kind == "craft" and made >= misses:
        note = f"may have {misses} {'flaw' if misses == 1 else 'flaws'}" if misses else ""
        acquire(
            play, action.people[0], Item(name=action.aim, aid=quality(action.target)[1], note=note)
        )


class DropLongAction(Move):
    gm_only = housekeeping = True
    action: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(action=action) for action in view.long_actions]

    def offer(self, view: State, seat: Seat) -> Offer:
        return Offer("Drop it")

    def apply(self, play: Play) -> None:
        play.say(f"Dropped: {play.state.long_actions.pop(self.action).aim}.")


MOVES = (CallLongAction, TakeStep, DropLongAction)
