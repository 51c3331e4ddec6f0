"""The DM's say over a roll."""

from pydantic import Field

from tableside.games.six_hs.model.characters import Stat
from tableside.games.six_hs.model.stages import Landing, Reacting, Steadying, Targeting, Throwing
from tableside.games.six_hs.model.state import State
from tableside.games.six_hs.moves.roll.throw_dice import BACKGROUNDS
from tableside.games.six_hs.moves.subjects import OnPart, OnRoll, people, stat_options
from tableside.games.six_hs.rules import narration, reactions, tags
from tableside.games.six_hs.rules.bonuses import bonuses
from tableside.games.six_hs.rules.play import Play
from tableside.games.six_hs.rules.protection import unsteady
from tableside.plugin import Ask, Choice, Choices, Flag, Number, Offer, Option, Seat, require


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
        told = f"The DM adjusts {play.state.name(self.who)}’s roll:{added}."
        play.say(told, sheet=[] if part.thrown else [self.who])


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


MOVES = (AdjustPart, AdjustRoll, CallOff, Shake, Overrule)
