"""Building a balanced Monstrosity."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor

from pydantic import Field

from tableside.games.humanity_blessed.model.characters import Person
from tableside.games.humanity_blessed.model.endeavor import MOST_TOKENS
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.moves import powers
from tableside.games.humanity_blessed.moves.bases import Move
from tableside.games.humanity_blessed.moves.endeavors.set_up import admit
from tableside.games.humanity_blessed.rules.play import Play
from tableside.plugin import (
    ASK_HIDDEN,
    Ask,
    Choice,
    Choices,
    Number,
    Offer,
    Option,
    Seat,
    Text,
    listed,
)

_NAMES = ("The Sluice Wight", "A scrapyard golem", "The Thing in the Attic", "A swarm of bills")
_BUILDS = {"typical": "Typical", "squishy": "Squishy", "tanky": "Tanky", "boss": "An arc boss"}
_STAMINA = {"typical": 5, "squishy": 3, "tanky": 8}  # for each point of cap
_GUARDS = {3: "Typical", 5: "Unprotected", 2: "Armored"}  # its button is at stamina over this
_XP = {
    0: "No XP",
    1: "Underpowered",
    2: "Typical",
    4: "Tough",
    6: "A trial",
    8: "An arc boss",
    10: "Endgame",
}


def _nearest(space: Fraction) -> int:
    return max(1, floor(space + Fraction(1, 2)))


class AddMonstrosity(Move):
    gm_only = True
    name: str = ""
    cap: int = 4
    build: str = "typical"
    guard: int = 3
    blessings: int = 0
    xp_halves: int = 0
    abilities: list[str] = Field(default_factory=list)
    x: dict[str, str] = Field(default_factory=dict)
    hidden: bool = False

    @property
    def stamina(self) -> int:
        return (
            5 * (self.blessings + self.cap)
            if self.build == "boss"
            else _STAMINA[self.build] * self.cap
        )

    @property
    def buttons(self) -> list[int]:
        if self.build == "boss":
            return [_nearest(Fraction(self.stamina * sixths, 6)) for sixths in (1, 2, 3)]
        return [_nearest(Fraction(self.stamina, self.guard))]

    def _ask_build(self) -> Iterator[Ask]:
        hint = "Each face counts up to this. Reach 10 a third of the way through a campaign."
        yield Number("cap", "Die cap", 2, 10, default=4, leads=True, hint=hint)
        yield Choice("build", "Build", [Option(*each) for each in _BUILDS.items()], leads=True)
        if self.build != "boss":
            guards = [Option(*each) for each in _GUARDS.items()]
            yield Choice("guard", "Its muddle button", guards, leads=True)
        hint = "1 or 2 for an early leader; up to 20 by the campaign's end."
        yield Number("blessings", "Blessings", 0, 20, leads=True, rare=True, hint=hint)
        yield Choice("xp_halves", "XP", [Option(*each) for each in _XP.items()], rare=True)

    def offer(self, view: State, seat: Seat) -> Offer:
        view.require_room()
        options = [each for each in powers.options() if each.value != "capture"]
        asks = [
            Text("name", "Name", required=True, suggestions=_NAMES),
            *self._ask_build(),
            Choices(
                "abilities", "Abilities: one or two are plenty", options, leads=True, rare=True
            ),
            *(ask for key in self.abilities for ask in powers.ask_x(view, key)),
            ASK_HIDDEN,
        ]
        unpayable = int(self.x.get("spark-rush", 0)) > 6
        return Offer(
            "Build a Monstrosity",
            asks,
            verb="Add it",
            hint=f"Stamina {self.stamina}: the spaces that the party must give up to overcome it. "
            f"Passing space {listed(map(str, self.buttons), 'or')} Muddles it.",
            warning="No Blessing Die is worth enough to recharge that Spark Rush."
            if unpayable
            else "",
        )

    def apply(self, play: Play) -> None:
        state = play.state
        abilities = powers.owned(["capture", *self.abilities], self.x)
        powers.require_room(len(abilities))
        person = Person(
            id=play.new_id(),
            kind="monstrosity",
            stamina=self.stamina,
            muddle_buttons=self.buttons,
            xp=ceil(Fraction((self.blessings + self.cap) * self.xp_halves, 2)),
            abilities=abilities,
            **self.model_dump(include={"name", "cap", "blessings", "hidden"}),
        )
        state.join(person)
        play.say(f"{person.name} appears.", about=[person.id], rule="monstrous")
        board = state.running
        has_room = board and board.kind == "monstrous" and len(board.tokens) < MOST_TOKENS
        if has_room and not self.hidden:
            admit(play, person.id, foe=True)


MOVES = (AddMonstrosity,)
