"""Throwing the dice."""

from collections.abc import Mapping, Sequence

from tableside.games.six_hs.model.abilities import FOCUS
from tableside.games.six_hs.model.parts import Bonus, Part
from tableside.games.six_hs.model.roll import Roll
from tableside.games.six_hs.model.stages import Reacting
from tableside.games.six_hs.model.state import State
from tableside.games.six_hs.rules.bonuses import Spec, bonuses, source, spec
from tableside.games.six_hs.rules.play import Play
from tableside.games.six_hs.rules.roll.waiting import RollRules


def add_dice(play: Play, part: Part, dice: Spec, label: str) -> int:
    """Throw into a part, and say what the faces came to."""
    thrown = dice.group(label).throw(play)
    part.dice += thrown.shown
    part.bumps += thrown.bumps
    if dice.earns_focus(thrown.bumps):
        part.changes.append(Bonus(FOCUS.name, dice.focus))
    return thrown.natural


def throw(play: Play, roll: Roll, part: Part) -> None:
    state, person = play.state, play.state.character(part.who)
    part.bonuses = bonuses(state, part)
    part.natural = add_dice(play, part, spec(state, part), source(part))
    lucky = state.switched("lucky-number") and part.natural == state.lucky_number
    if lucky and not (state.drought or person.npc):
        person.blessings += 1
        told = f"A lucky {part.natural}: {person.name} gains a Blessing."
        play.say(told, rule="tokens", dice=[part.dice])


class ThrowingRules(RollRules):
    """The Attackers throw, and then the Defenders."""

    def asks(self, state: State) -> Sequence[str]:
        roll = self.roll(state)
        side = roll.defenders if all(part.thrown for part in roll.actors) else roll.actors
        return [part.who for part in side if not part.thrown]

    def skip(self, play: Play, who: str) -> None:
        roll = self.roll(play.state)
        throw(play, roll, roll.part(who))

    def answer_standing(self, play: Play, who: str, answers: Mapping[str, str]) -> bool:
        roll = self.roll(play.state)
        part = roll.part(who)
        if rolls := part.eager or (answers["defend"] == "roll" and roll.defends(part)):
            self.skip(play, who)
        return rolls

    def close(self, play: Play) -> None:
        Reacting.begin(play, self.roll(play.state))
