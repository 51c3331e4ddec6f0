"""The GM's choices about the setting, and handing out Blessings."""

from collections.abc import Iterable
from typing import Self

from pydantic import Field

from tableside.engine import (
    GM,
    Ask,
    Choice,
    Choices,
    Flag,
    Number,
    Offer,
    Option,
    Seat,
    Text,
    require,
)
from tableside.games.humanity_blessed import awards, blessings
from tableside.games.humanity_blessed.catalogue import CATALOGUE, STATS
from tableside.games.humanity_blessed.judge import SIZES
from tableside.games.humanity_blessed.moves.bases import OnPerson, OnSheet
from tableside.games.humanity_blessed.state import Move, Play, State

MOST_SCHOOLS = 12
MOST_NOTES = 500


class AddStat(Move):
    gm_only = housekeeping = True
    stat: str = "hex"
    name: str = ""
    scope: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        require(
            not view.added_stat, f"A game has one added Stat, and this one has {view.added_name}."
        )
        options = [
            Option(key, each.name, each.scope) for key, each in CATALOGUE.added_stats.items()
        ]
        asks: list[Ask] = [
            Choice("stat", "Stat", [*options, Option("own", "One of your own")], leads=True)
        ]
        if self.stat == "own":
            hint = "Something that nobody could mishear as another Stat."
            asks += [
                Text("name", "Name", required=True, hint=hint),
                Text("scope", "It covers", hint="What the others do not, and alike for everyone."),
            ]
        return Offer("Add a Stat", asks, verb="Add it", hint="Only one, and it stays.")

    def apply(self, play: Play) -> None:
        state, entry = play.state, CATALOGUE.added_stats.get(self.stat)
        require(self.name.lower() not in STATS, f"There is a Stat called {self.name} already.")
        state.added_stat = self.stat
        state.added_name, state.added_scope = (
            (entry.name, entry.scope) if entry else (self.name, self.scope)
        )
        play.say(f"This game has another Stat: {state.added_name}.", rule="added-stats")


class Haunt(OnPerson):
    gm_only = True

    def offer(self, view: State, seat: Seat) -> Offer:
        require(view.added_stat == "haunted", "Nobody is Haunted in this game.")
        present = view.character(self.who).haunt_present
        return Offer("The haunt leaves (secret)" if present else "The haunt draws near (secret)")

    def apply(self, play: Play) -> None:
        person = play.state.character(self.who)
        person.haunt_present = not person.haunt_present
        play.say(
            f"What haunts {person.name} is {'near' if person.haunt_present else 'gone'}.", to=[GM]
        )


class WriteSchool(Move):
    """One column of the magic table. Left with no examples, it goes."""

    gm_only = housekeeping = True
    school: str  # empty for a new one
    name: str = ""
    examples: dict[str, str] = Field(default_factory=dict)

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(school=school) for school in ("", *view.magic)]

    def offer(self, view: State, seat: Seat) -> Offer:
        room = self.school or len(view.magic) < MOST_SCHOOLS
        require(room, f"The magic table holds {MOST_SCHOOLS} schools.")
        old = view.magic.get(self.school, [""] * len(SIZES))
        asks = [
            Text("name", "School", default=self.school, required=True),
            *(Text(f"examples.{n}", size, default=old[n]) for n, size in enumerate(SIZES)),
        ]
        label = f"Rewrite {self.school}" if self.school else "Write a school of magic"
        return Offer(label, asks, verb="Save", hint="An example for each size.")

    def apply(self, play: Play) -> None:
        play.state.magic.pop(self.school, None)
        if any(self.examples.values()):
            play.state.magic[self.name] = list(self.examples.values())
        play.say(f"The magic table changes: {self.name}.", rule="magic")


class NoteGroupHistory(Move):
    housekeeping = True
    text: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        require(
            len(view.group_history) < MOST_NOTES, f"The Group History holds {MOST_NOTES} notes."
        )
        return Offer(
            "Add to the Group History", [Text("text", "What happened", required=True)], verb="Add"
        )

    def apply(self, play: Play) -> None:
        play.state.group_history.append(self.text)
        play.say(f"For the Group History: {self.text}", rule="history")


class SetAwards(Move):
    gm_only = housekeeping = True
    awards: list[str] = Field(default_factory=list)
    supply: int = 0
    drought: bool = False

    def offer(self, view: State, seat: Seat) -> Offer:
        policies = [Option(*each) for each in awards.POLICIES.items()]
        asks = [
            Choices("awards", "Give by itself", policies, default=view.awards),
            Number("supply", "And as each session starts", 0, 10, default=view.supply),
            Flag("drought", "Suspend all of these, for a gritty stretch", default=view.drought),
        ]
        return Offer("When Blessings come", asks, verb="Set")

    def apply(self, play: Play) -> None:
        play.state.awards, play.state.supply, play.state.drought = (
            self.awards,
            self.supply,
            self.drought,
        )
        play.say(
            "Blessings dry up." if self.drought else "The GM sets when Blessings come.",
            rule="awards",
        )


class Bless(OnSheet):
    gm_only = True

    def offer(self, view: State, seat: Seat) -> Offer:
        return Offer(f"Bless {view.name(self.who)}", throws=True)

    def apply(self, play: Play) -> None:
        blessings.gain(play, play.state.character(self.who))


class BlessAll(Move):
    gm_only = housekeeping = True
    people: list[str] = Field(default_factory=list)
    count: int = 1
    why: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        options = [Option(each.id, each.name) for each in view.players]
        require(options, "There are no characters to bless.")
        asks = [
            Choices("people", "Who", options, default=[each.value for each in options], least=1),
            Number("count", "Blessings each", 1, 10),
            Text("why", "For", suggestions=["a milestone", "the new arc", "the spoils"]),
        ]
        return Offer("Bless the party", asks, verb="Bless", throws=True)

    def apply(self, play: Play) -> None:
        for who in self.people:
            blessings.gain(
                play, play.state.character(who), self.count, self.why and f"for {self.why}"
            )


class Introduce(OnPerson):
    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.character(self.who)
        require(not (person.is_npc or person.introduced), "They need no introduction.")
        require(awards.in_force(view, "welcome"), "This table gives no Blessings for it.")
        hint = f"Tell the table who you are, and take {awards.WELCOME} Blessings"
        hint += ": dice to spend on Help and Abilities. Each 1 brings another."
        return Offer(f"Introduce {person.name}", hint=hint, throws=True)

    def apply(self, play: Play) -> None:
        person = play.state.character(self.who)
        person.introduced = True
        blessings.gain(play, person, awards.WELCOME, "by way of welcome")


class CorrectPool(OnSheet):
    gm_only = housekeeping = True
    counts: dict[str, int] = Field(default_factory=dict)

    def offer(self, view: State, seat: Seat) -> Offer:
        pool = view.character(self.who).pool
        asks = [
            Number(f"counts.{face}", f"{face}s", 0, max(99, len(pool)), default=pool.count(face))
            for face in range(1, 7)
        ]
        return Offer("Correct the pool", asks, verb="Set")

    def apply(self, play: Play) -> None:
        person = play.state.character(self.who)
        person.pool = [int(face) for face, count in self.counts.items() for _ in range(count)]
        faces = ", ".join(map(str, person.pool)) or "nothing"
        play.say(f"{play.mover} sets {person.name}’s pool to {faces}.", about=[self.who])


MOVES = (
    AddStat,
    Haunt,
    WriteSchool,
    NoteGroupHistory,
    SetAwards,
    Bless,
    BlessAll,
    Introduce,
    CorrectPool,
)
