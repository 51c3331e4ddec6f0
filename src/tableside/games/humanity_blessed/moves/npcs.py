"""The GM adds an NPC, and gives or takes anyone's Abilities."""

from collections.abc import Iterable
from typing import Self

from pydantic import Field

from tableside.games.humanity_blessed.model.catalogue import CATALOGUE, DICE, STATS
from tableside.games.humanity_blessed.model.characters import Owned, Person
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.moves import powers
from tableside.games.humanity_blessed.moves.bases import Move, OnSheet
from tableside.games.humanity_blessed.rules.ability import ABILITIES, ability_of, sheet_key
from tableside.games.humanity_blessed.rules.play import Play
from tableside.games.kit.ladder import die_options
from tableside.plugin import (
    ASK_HIDDEN,
    Ask,
    Choice,
    Number,
    Offer,
    Option,
    Seat,
    Text,
    listed,
    require,
)


def _for_sale() -> list[Option]:
    return [Option(key, each.name, each.text) for key, each in ABILITIES.items() if each.for_sale]


class AddNpc(Move):
    gm_only = True
    name: str = ""
    description: str = ""
    usual_die: int = 6
    odd_stat: str = "head"
    odd_die: int = 8
    history: str = ""
    history_die: int = 6
    motive: str = ""
    ties: str = ""
    ability: str = ""
    hidden: bool = False

    def offer(self, view: State, seat: Seat) -> Offer:
        view.require_room()
        dice = die_options(DICE)
        stats = [Option(s, view.stat_name(s)) for s in view.raisable_stats if s != "history"]
        asks = [
            Text("name", "Name", required=True, suggestions=CATALOGUE.npc_names),
            Choice("usual_die", "Most Stats", dice, default=6),
            Choice("odd_stat", "Unusual at", stats),
            Choice("odd_die", "Which is", dice, default=8),
            Text("description", "In a few words", rare=True),
            Text("history", "History covers", rare=True),
            Choice("history_die", "History", dice, default=6, rare=True),
            Text("motive", "Motive and quirks (secret)", rare=True),
            Text("ties", "Ties to two players' pasts (secret)", rare=True),
            Choice("ability", "Ability", [Option("", "None"), *_for_sale()], rare=True),
            ASK_HIDDEN,
        ]
        return Offer("Add an NPC", asks, verb="Add")

    def apply(self, play: Play) -> None:
        npc = Person(
            id=play.new_id(),
            kind="npc",
            stats={
                **dict.fromkeys(STATS, self.usual_die),
                self.odd_stat: self.odd_die,
                "history": self.history_die,
            },
            touchstones=[self.history] if self.history else [],
            abilities={self.ability: Owned()} if self.ability else {},
            **self.model_dump(
                include={"name", "description", "usual_die", "motive", "ties", "hidden"}
            ),
        )
        play.state.join(npc)
        play.say(f"{npc.name} joins the story.", about=[npc.id], rule="npcs")


class GrantAbility(OnSheet):
    gm_only = housekeeping = True
    ability: str = "homebrew"
    name: str = ""
    text: str = ""
    recharge: int = 0
    x: dict[str, str] = Field(default_factory=dict)

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.character(self.who)
        powers.require_room(len(person.abilities) + 1)
        known = [*powers.options(), *_for_sale()] if person.cap else _for_sale()
        options = [each for each in known if each.value not in person.abilities]
        own = Option("homebrew", "One of your own")
        asks: list[Ask] = [Choice("ability", "Ability", [own, *options], leads=True)]
        if self.ability == "homebrew":
            asks += [
                Text("name", "Name", required=True),
                Text("text", "What it does"),
                Number("recharge", "Worth of the die that recharges it", 0, 6, hint="0 for none"),
            ]
        return Offer("Give an Ability", [*asks, *powers.ask_x(view, self.ability)], verb="Give it")

    def apply(self, play: Play) -> None:
        person = play.state.character(self.who)
        if self.ability == "homebrew":
            own = Owned(x=self.name, note=self.text, stored=self.recharge or None)
            gained = {sheet_key(self.ability, self.name): own}
        else:
            gained = powers.owned([self.ability], self.x)
        person.abilities |= gained
        powers.require_room(len(person.abilities))
        titles = listed(ability_of(key).title(owned) for key, owned in gained.items())
        play.say(f"{person.name} gains {titles}.", sheet=[self.who])


class RemoveAbility(Move):
    gm_only = housekeeping = True
    who: str
    ability: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=each.id) for each in view.sheets_of(seat) if each.abilities]

    def offer(self, view: State, seat: Seat) -> Offer:
        held = view.character(self.who).abilities.items()
        options = [Option(key, ability_of(key).title(owned)) for key, owned in held]
        require(options, "They have no Abilities.")
        return Offer(
            "Take an Ability away", [Choice("ability", "Ability", options)], verb="Take it"
        )

    def apply(self, play: Play) -> None:
        person = play.state.character(self.who)
        title = ability_of(self.ability).title(person.abilities.pop(self.ability))
        play.say(f"{person.name} loses {title}.", sheet=[self.who])


MOVES = (AddNpc, GrantAbility, RemoveAbility)
