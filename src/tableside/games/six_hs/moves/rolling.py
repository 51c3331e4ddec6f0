"""Throwing the dice, and the DM's say over a roll."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Self

from pydantic import Field

from tableside.engine import Ask, Choice, Choices, Flag, Number, Offer, Option, Seat, require
from tableside.games.six_hs import narration, odds, reactions, tags
from tableside.games.six_hs.abilities import FAMILY, FEAT_COST
from tableside.games.six_hs.characters import RANGES, Person, Range, Stat
from tableside.games.six_hs.moves.subjects import OnRoll, people, stat_options
from tableside.games.six_hs.parts import Part
from tableside.games.six_hs.protection import unsteady
from tableside.games.six_hs.roll import Roll
from tableside.games.six_hs.stages import Landing, Reacting, Steadying, Targeting, Throwing
from tableside.games.six_hs.state import Play, State
from tableside.games.six_hs.throwing import bonuses, throw

BACKGROUNDS = [Option(0, "No"), Option(1, "+1"), Option(2, "+2")]
DEFENCES: dict[Stat, str] = {
    "hurry": "react",
    "head": "outwit, or reposition",
    "hand": "call on honor, or wreck something",
    "heart": "seek a truce",
    "home": "reposition",
}


class OnPart(OnRoll):
    who: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        pairs = ((roll.id, who) for roll in view.rolls.values() for who in roll.rollers)
        return [cls(roll=roll, who=who) for roll, who in pairs if seat.speaks_for(who)]


class Throw(OnPart):
    stat: Stat | None = None
    reckless: bool = False
    feat: str = ""
    weapon: str = ""
    range: Range | None = None
    background: int = 0
    tags: list[str] = Field(default_factory=list)

    def offer(self, view: State, seat: Seat) -> Offer:
        person, roll = view.character(self.who, seat), self.at(view, Throwing)
        require(self.who in roll.stage.waiting(view), f"It is not {person.name}’s turn to roll.")
        part = roll.part(self.who)
        asks = list(self._contest_asks(view, roll, person)) if roll.is_contest else []
        if part.stat and (person.skills or part.background):
            hint = ", ".join(person.skills)
            asks.append(
                Choice("background", "Background", BACKGROUNDS, default=part.background, hint=hint)
            )
        costs = ["2 Blessings"] * self.reckless + ["2 Inspirations"] * bool(self.feat)
        asks += tags.ask(view, roll, part)
        verb = "Roll" if seat.plays(self.who) else f"Roll for {person.name}"
        return Offer(verb, asks, throws=True, cost=", ".join(costs))

    def _contest_asks(self, view: State, roll: Roll, person: Person) -> Iterator[Ask]:
        part = roll.part(self.who)
        if roll.defends(part) and roll.continued:
            ways = [Option(s, s.title(), how, person.stats[s]) for s, how in DEFENCES.items()]
            yield Choice("stat", "Defend with", ways, default=part.stat)
        if roll.violent and not roll.defends(part):
            if view.can_use(person, FAMILY):
                hint = "Roll Home for 2 Blessings. You may be hurt if you lose."
                yield Flag("reckless", FAMILY.name, hint=hint, leads=True)
            yield from _ask_weapon(person)
        feats = view.abilities_of(person, fantastic=True)
        if feats and person.inspirations >= FEAT_COST:
            options = [Option("", "No"), *(Option(it.key, it.name, "2d6") for it in feats)]
            yield Choice("feat", "A feat, for 2 Inspirations", options, leads=True)

    def _settled(self, state: State, roll: Roll) -> Part:
        """Put the answers into a roll."""
        part = roll.part(self.who)
        part.stat = "home" if self.reckless else self.stat or part.stat
        part.reckless, part.feat = self.reckless, self.feat or part.feat
        part.weapon, part.range, part.background = self.weapon, self.range, self.background
        tags.mark(state, roll, part, self.tags)
        return part

    def odds(self, view: State) -> Mapping[str, Fraction]:
        roll = view.roll(self.roll)
        roll = roll.tried(roll.part(self.who).model_copy())
        return odds.before_dice(view, roll, self._settled(view, roll))

    def apply(self, play: Play) -> None:
        state = play.state
        roll, person = state.roll(self.roll), state.character(self.who)
        part = self._settled(state, roll)
        if self.reckless:
            state.use(person, FAMILY)
            play.say(f"{person.name} spends 2 Blessings on a reckless attack.", rule="abilities")
        if self.feat:
            person.inspirations -= FEAT_COST
            name = state.ability(self.feat).name
            play.say(f"{person.name} spends 2 Inspirations on {name}.", rule="fantastic")
        throw(play, roll, part)


def _ask_weapon(person: Person) -> Iterator[Ask]:
    weapons = person.weapons
    best = next((key for key, each in weapons.items() if each.trained), "")
    if weapons:
        options = [
            Option(key, each.name, f"+2 {', '.join(each.ranges)}" if each.trained else "untrained")
            for key, each in weapons.items()
        ]
        yield Choice("weapon", "Weapon", [Option("", "None"), *options], default=best)
    ranges = [Option(each, each.title()) for each in RANGES]
    usual = weapons[best].ranges[0] if best else None
    hint = "" if weapons else "For a weapon’s +2, edit an item on the full sheet first."
    yield Choice("range", "Range", ranges, default=usual, rare=not weapons, hint=hint)


class Retag(OnPart):
    """For what someone forgot to say before the dice."""

    housekeeping = True
    tags: list[str] = Field(default_factory=list)

    def offer(self, view: State, seat: Seat) -> Offer:
        person, roll = view.character(self.who, seat), self.at(view, Reacting)
        asks = tags.ask(view, roll, roll.part(self.who))
        require(asks, "No tag would change this roll.")
        return Offer(f"Tag {person.name}’s roll", asks, verb="Tag it")

    def apply(self, play: Play) -> None:
        roll = play.state.roll(self.roll)
        tags.mark(play.state, roll, roll.part(self.who), self.tags)
        roll.stage.reset(play)


class AdjustPart(OnPart):
    gm_only = housekeeping = True
    stat: Stat | None = None
    background: int = 0
    wound_bonus: int = 0
    modifier: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        roll = self.at(view, Targeting, Throwing, Reacting)
        part, person = roll.part(self.who), view.character(self.who)
        asks: list[Ask] = []
        if part.stat and not part.thrown:
            asks.append(Choice("stat", "Stat", stat_options(person), default=part.stat))
        if part.stat:
            asks.append(Choice("background", "Background", BACKGROUNDS, default=part.background))
        if roll.is_contest and not roll.defends(part):
            hint = "The book gives no number, so this is only our suggestion."
            asks.append(
                Number("wound_bonus", "Wound bonus", 0, 20, default=part.wound_bonus, hint=hint)
            )
        asks.append(Number("modifier", "Any other modifier", -20, 20, default=part.modifier))
        return Offer(f"Adjust {person.name}’s roll", asks, verb="Adjust")

    def apply(self, play: Play) -> None:
        roll = play.state.roll(self.roll)
        part = roll.part(self.who)
        part.stat, part.background = self.stat or part.stat, self.background
        part.wound_bonus, part.modifier = self.wound_bonus, self.modifier
        if part.thrown:
            part.bonuses = bonuses(play.state, part)
        roll.stage.reset(play)
        added = narration.terms(bonuses(play.state, part)) or " no modifiers"
        play.say(f"The DM adjusts {play.state.name(self.who)}’s roll:{added}.")


class AdjustRoll(OnRoll):
    gm_only = housekeeping = True
    target: int | None = None
    violent: bool = False
    too_far: list[str] = Field(default_factory=list)

    def offer(self, view: State, seat: Seat) -> Offer:
        roll = self.at(view, Throwing, Reacting)
        asks = [
            Flag("violent", "It is violent", default=roll.violent)
            if roll.is_contest
            else Number("target", "Target", -5, 200, default=roll.target),
            Choices("too_far", "Too far away to Help", people(view.living), default=roll.too_far),
        ]
        return Offer("Change the terms", asks)

    def apply(self, play: Play) -> None:
        roll = play.state.roll(self.roll)
        roll.target, roll.violent, roll.too_far = self.target, self.violent, self.too_far
        roll.stage.reset(play)
        terms = f"against {self.target}"
        if roll.is_contest:
            terms = "violent" if self.violent else "non-violent"
        far = f", with {play.state.names(self.too_far)} too far to Help" if self.too_far else ""
        play.say(f"The DM rules the roll {terms}{far}.")


class CallOff(OnRoll):
    housekeeping = True

    def offer(self, view: State, seat: Seat) -> Offer:
        roll = self.at(view, Targeting, Throwing, Reacting)
        thrown = any(part.thrown for part in roll.parts)
        own = len(roll.actors) == 1 and seat.speaks_for(roll.actors[0].who) and not thrown
        require(seat.is_gm or own, "Only the DM can call that roll off.")
        return Offer("Call it off", confirm=thrown, hint="What was spent on its dice stays spent.")

    def apply(self, play: Play) -> None:
        state = play.state
        roll = state.rolls.pop(self.roll)
        reactions.return_pledges(state, roll)
        if not any(part.thrown for part in roll.parts):
            person = state.character(roll.actors[0].who)
            person.blessings += roll.entry.blessings
            person.inspirations += roll.entry.inspirations
            if roll.entry.use in (used := person.used_in_scene.get(roll.scene, [])):
                used.remove(roll.entry.use)
        play.say(f"Called off: {narration.title(state, roll)}.")


class Shake(OnPart):
    """The DM says whether a low puts someone's cool at stake."""

    gm_only = True
    shaken: bool = True

    def offer(self, view: State, seat: Seat) -> Offer:
        roll = self.at(view, Steadying)
        require(roll.part(self.who) in unsteady(view, roll), "Their cool is not in question.")
        options = [Option(True, "Yes", "Steady Emotions softens the miss"), Option(False, "No")]
        label = f"Would this make {view.name(self.who)} Uncool?"
        return Offer("Coolness", [Choice("shaken", label, options, submits=True)])

    def apply(self, play: Play) -> None:
        play.state.roll(self.roll).part(self.who).shaken = self.shaken


class Overrule(OnRoll):
    gm_only = overrules = housekeeping = True
    margin: int = 0
    tags: list[str] = Field(default_factory=list)

    def offer(self, view: State, seat: Seat) -> Offer:
        roll = self.at(view, Landing)
        hint = "The Attackers win from 1 up." if roll.is_contest else "It succeeds from 0 up."
        furthest = max(99, abs(roll.margin))
        asks = [Number("margin", "Margin", -furthest, furthest, default=roll.margin, hint=hint)]
        return Offer("Overrule", [*asks, *tags.ask(view, roll)], hint=narration.title(view, roll))

    def apply(self, play: Play) -> None:
        roll = play.state.roll(self.roll)
        roll.overruled = self.margin
        tags.mark(play.state, roll, None, self.tags)


MOVES = (Throw, Retag, AdjustPart, AdjustRoll, CallOff, Shake, Overrule)
