"""What the winners choose once the dice are down, and the Top's word on who they are."""

from typing import Literal

from tableside.games.sapphics.dice.judge import Verdict
from tableside.games.sapphics.model.characters import Track, track_options
from tableside.games.sapphics.model.stages import Choosing, Easing
from tableside.games.sapphics.model.state import State
from tableside.games.sapphics.moves.subjects import OnRoll, OnSide
from tableside.games.sapphics.rules import narration
from tableside.games.sapphics.rules.play import Play
from tableside.games.sapphics.rules.roll.choose_rewards import card_questions, choose
from tableside.games.sapphics.rules.roll.ease_stress import ease
from tableside.plugin import Choice, Flag, Offer, Option, Seat, require


class Choose(OnSide):
    waives: bool = False
    aims_at: Track | None = None
    resounding: Literal["stress", "story"] = "story"
    effort: Literal["stress", "story", "progress"] = "story"
    stress_to: Track | Literal["keep", "later"] = "later"
    eases: Track | Literal["later"] = "later"

    def offer(self, view: State, seat: Seat) -> Offer:
        self.require_turn(view, seat, Choosing)
        asks = card_questions(view, *self.parts(view))
        return Offer(f"Choose for {view.name(self.who)}", asks, verb="Choose")

    def apply(self, play: Play) -> None:
        asks = card_questions(play.state, *self.parts(play.state))
        choose(play.state.roll(self.roll), self.who, self.answers(asks))


class Ease(OnSide):
    track: Track | None = None

    def offer(self, view: State, seat: Seat) -> Offer:
        self.require_turn(view, seat, Easing)
        person = view.person(self.who)
        tracks = track_options(person, person.stressed_tracks)
        return Offer("Helping helps", [Choice("track", "Lower one of mine", tracks, submits=True)])

    def apply(self, play: Play) -> None:
        ease(play, play.state.roll(self.roll), self.who, self.track)


class Overrule(OnRoll):
    """The Top names the winners. The dice stay as they fell."""

    gm_only = overrules = housekeeping = True
    effect: str = ""
    resounding: bool = False
    effort: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        roll = view.roll(self.roll)
        require(isinstance(roll.stage, Choosing), "Overrule it from the table's history.")
        assert roll.verdict
        sides = [Option(side.who, narration.side_name(view, side)) for side in roll.sides]
        effect, effort = (
            sides[not won].value for won in (roll.verdict.effect, roll.verdict.effort)
        )
        asks = [
            Choice("effect", "The Effect goes to", sides, default=effect),
            Flag("resounding", "It is Resounding", default=roll.verdict.resounding),
            Choice("effort", "The Effort goes to", sides, default=effort),
        ]
        return Offer("Overrule", asks, hint=narration.title(view, roll))

    def apply(self, play: Play) -> None:
        roll = play.state.roll(self.roll)
        first = roll.initiator.who
        roll.verdict = Verdict(self.effect == first, self.resounding, self.effort == first)
        for side in roll.sides:
            side.waives, side.aims_at, side.resounding, side.effort = False, None, "story", "story"
            side.stress_to = side.eases = "later"
        Choosing.begin(play, roll)
        play.mark_landing()
        play.say(
            f"The Top overrules the dice. {narration.verdict(play.state, roll)}",
            dice=[side.thrown for side in roll.sides],
            kind="roll",
            outcome=narration.outcome(play.state, roll),
        )


MOVES = (Choose, Ease, Overrule)
