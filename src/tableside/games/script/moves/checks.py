"""Starting a check or an attack, and picking its pool."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Self

from pydantic import Field

from tableside.engine import Ask, Choice, Choices, Number, Offer, Option, Seat, Text, require
from tableside.games.script import pools, stages, turns
from tableside.games.script.asks import STANDARD, ask_check, named_options, read_check
from tableside.games.script.characters import ATTRIBUTES, Actor, Attribute, Hero
from tableside.games.script.judge import HARDEST
from tableside.games.script.moves.subjects import OnRoll
from tableside.games.script.questions import pool_questions
from tableside.games.script.roll import Roll
from tableside.games.script.state import Move, Play, State

ROLL_LIMIT = 50
READING = "5v2: each die of 5 or more is a success, and it takes 2. With X, any number will do."


class _Picks(Move):
    """Any move that ends with picking a pool and throwing it."""

    attribute: Attribute | None = None
    skill: str = ""
    untrained: str = ""
    misc: list[str] = Field(default_factory=list)
    sacrifice: str = ""

    def draft(self, state: State) -> Roll:
        """The roll before this move's picks, with those to preselect."""
        raise NotImplementedError

    def pool_asks(self, view: State, *but: str) -> list[Ask]:
        asks = pool_questions(view, self.draft(view), self.misc)
        return [ask for ask in asks if ask.name not in but]

    def folded_pool_asks(self, view: State) -> list[Ask]:
        """What a call or a habit has settled is folded away, so that Roll fits on a phone."""
        roll = self.draft(view)
        settled = {
            "attribute": roll.attribute and (roll.skill or not roll.target),
            "skill": roll.skill,
        }
        asks = self.pool_asks(view)
        return [replace(ask, rare=True) if settled.get(ask.name) else ask for ask in asks]

    def picked(self, state: State) -> Roll:
        picks = self.model_dump(include={"attribute", "misc", "sacrifice"})
        return self.draft(state).model_copy(update=picks | {"skill": self.untrained or self.skill})

    def odds(self, view: State) -> Mapping[str, Fraction]:
        return pools.forecast(view, self.picked(view))

    def apply(self, play: Play) -> None:
        stages.throw(play, play.state.open_roll(play, self.picked(play.state)))


def _require_free(view: State, seat: Seat, who: str) -> None:
    actor = view.character(who, seat)
    require(not actor.unable, actor.unable)
    busy = any(roll.who == who for roll in view.rolls.values())
    require(not busy, f"{actor.name} has a roll open already.")


class _StartCheck(_Picks):
    """The roller gives the check that the GM has said aloud, and the GM can change it after."""

    who: str
    check: str = STANDARD
    intent: str = ""

    def draft(self, state: State) -> Roll:
        difficulty, risk = read_check(self.check)
        habit, _ = state.hero(self.who).habits.get(self.skill, (None, ""))
        return Roll(
            who=self.who, intent=self.intent, difficulty=difficulty, risk=risk, attribute=habit
        )

    def _offer(self, view: State, seat: Seat, trait: str, *settled: str) -> Offer:
        _require_free(view, seat, self.who)
        asks = [
            ask_check(),
            *self.pool_asks(view, *settled),
            Text("intent", "To do what?", rare=True),
        ]
        label = f"{view.name(self.who)} rolls {view.trait_name(trait)}"
        return Offer(label, asks, verb="Roll", throws=True)


class RollAttribute(_StartCheck):
    attribute: Attribute

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=it.id, attribute=a) for it in view.heroes_of(seat) for a in ATTRIBUTES]

    def offer(self, view: State, seat: Seat) -> Offer:
        return self._offer(view, seat, self.attribute, "attribute")


class RollSkill(_StartCheck):
    skill: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        heroes = view.heroes_of(seat)
        return [cls(who=it.id, skill=key) for it in heroes for key in it.skills if it.level(key)]

    def offer(self, view: State, seat: Seat) -> Offer:
        require(self.skill in view.skills, "This setting has no such skill.")
        return self._offer(view, seat, self.skill, "skill", "untrained")


def targets(view: State, who: str) -> list[Option]:
    """A duel's rival first, then the other side's standing members.

    Outside a fight or duel, enemies reach only heroes, which keeps a crowd of them cheap to offer.
    """
    actor, scene = view.character(who), view.scene_of(who)
    pairs = [(duel.first, duel.second) for duel in view.duels.values()]
    rivals = [each for pair in pairs if who in pair for each in pair]
    if view.fight_of(who):
        near = [each.id for each in view.fighters]
    else:
        cast = view.heroes if actor.is_npc else view.cast
        near = [each.id for each in cast if not scene or each.id in scene.present]
    others = [view.character(each) for each in dict.fromkeys([*rivals, *near]) if each != who]
    others.sort(key=lambda it: (it.id not in rivals, it.is_npc == actor.is_npc, not it.health))
    return [
        Option(it.id, it.name, f"Risk {it.risk}, {it.health} health" if it.health else "Down")
        for it in others
        if it.in_play
    ]


def weapons(actor: Actor) -> dict[str, str]:
    """By key, which is "" for bare hands or an enemy's own attack."""
    items = actor.items if isinstance(actor, Hero) else {}
    held = {key: it.name for key, it in items.items() if it.kind == "weapon" and not it.broken}
    return held | {"": "Unarmed"}


class Attack(_Picks):
    who: str
    weapon: str
    target: str = ""
    difficulty: int = 4

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=it.id, weapon=key) for it in view.played_by(seat) for key in weapons(it)]

    def draft(self, state: State) -> Roll:
        roll = state.draft_attack(self.who, self.weapon, self.target or self.who)
        roll.difficulty = self.difficulty
        return roll

    def offer(self, view: State, seat: Seat) -> Offer:
        _require_free(view, seat, self.who)
        turns.require_turn(view, self.who)
        actor, options = view.character(self.who), targets(view, self.who)
        require(self.weapon in weapons(actor), f"{actor.name} has no such weapon in working order.")
        require(options, f"Nobody is within {actor.name}’s reach.")
        asks = [
            Choice("target", "Target", options),
            Number("difficulty", "Difficulty to hit", 1, HARDEST, default=4),
            *self.folded_pool_asks(view),
        ]
        using = f" with {weapons(actor)[self.weapon]}" if self.weapon else ""
        return Offer(f"{actor.name} attacks{using}", asks, verb="Roll", throws=True)

    def apply(self, play: Play) -> None:
        turns.use_turn(play.state, self.who)
        super().apply(play)


class CallCheck(Move):
    """The GM sets a check for one roller or many, and may suggest its attribute and skill."""

    gm_only = True
    check: str = STANDARD
    attribute: Attribute | None = None
    skill: str = ""
    rollers: list[str] = Field(default_factory=list)
    intent: str = ""

    @staticmethod
    def _able(view: State, skill: str) -> list[Actor]:
        def knows(it: Actor) -> bool:
            return not (skill and isinstance(it, Hero)) or view.can_roll(it, skill)

        able = [each for each in view.cast if not each.spent and knows(each)]
        return sorted(able, key=lambda it: it.is_npc)

    def offer(self, view: State, seat: Seat) -> Offer:
        room = ROLL_LIMIT - len(view.rolls)
        require(room > 0, f"At most {ROLL_LIMIT} rolls can be open at once.")
        able, theirs = self._able(view, self.skill), "Their choice"
        require(able, "Nobody is able to roll.")
        attributes = [Option(None, theirs), *(Option(each, each.title()) for each in ATTRIBUTES)]
        skills = [Option("", theirs)]
        skills += [Option(key, name) for key, name in view.skills.items() if self._able(view, key)]
        asks = [
            ask_check(hint=READING),
            Choice("attribute", "Attribute", attributes),
            Choice("skill", "Skill", skills, leads=True, rare=True),
            Choices("rollers", "Who rolls", named_options(able), least=1, most=room),
            Text("intent", "To do what?", rare=True),
        ]
        return Offer("Call a check", asks, verb="Call it")

    def draft(self, state: State, who: str) -> Roll:
        roll = state.draft_check(who, self.intent)
        roll.difficulty, roll.risk = read_check(self.check)
        if isinstance(hero := state.character(who), Hero):
            roll.attribute = self.attribute or hero.habits.get(self.skill, (None, ""))[0]
            roll.skill = self.skill
        return roll

    def apply(self, play: Play) -> None:
        for who in self.rollers:
            play.state.open_roll(play, self.draft(play.state, who))
        names = ", ".join(play.state.name(who) for who in self.rollers)
        aim = f": {self.intent}" if self.intent else ""
        play.say(f"The GM calls for a {self.check} from {names}{aim}.", rule="checks")


class Throw(_Picks, OnRoll):
    """Answer a call, or roll a strategized action."""

    def draft(self, state: State) -> Roll:
        return state.roll(self.roll)

    def offer(self, view: State, seat: Seat) -> Offer:
        self.own(view, seat, stages.Picking)
        return Offer("Roll", self.folded_pool_asks(view), throws=True)

    def apply(self, play: Play) -> None:
        stages.throw(play, self.picked(play.state))


class ThrowForEnemies(Move):
    """Every roll that an enemy owes, thrown and pushed with no more questions."""

    gm_only = True

    @staticmethod
    def _owed(state: State) -> list[Roll]:
        unthrown = (roll for roll in state.rolls.values() if not roll.thrown)
        return [roll for roll in unthrown if state.character(roll.who).is_npc]

    def offer(self, view: State, seat: Seat) -> Offer:
        owed = len(self._owed(view))
        require(owed > 1, "Fewer than two enemies have a roll to make.")
        hint = "One who misses pushes with damage, if that leaves some to deal."
        return Offer(f"Roll for all {owed} enemies", hint=hint, throws=True)

    def apply(self, play: Play) -> None:
        for roll in self._owed(play.state):
            stages.throw_and_push(play, roll)


MOVES = (RollAttribute, RollSkill, Attack, CallCheck, Throw, ThrowForEnemies)
