"""Making a character or an NPC, and the GM's changes to their Abilities."""

from collections.abc import Iterable
from typing import ClassVar, Self

from pydantic import Field

from tableside.engine import (
    Ask,
    Choice,
    Choices,
    Flag,
    Number,
    Offer,
    Option,
    Seat,
    Text,
    listed,
    require,
)
from tableside.games.humanity_blessed.ability import ABILITIES, ability_of, sheet_key
from tableside.games.humanity_blessed.catalogue import CATALOGUE, DICE, STATS, ReadyMade
from tableside.games.humanity_blessed.characters import Item, Owned, Person
from tableside.games.humanity_blessed.moves.bases import OnSheet
from tableside.games.humanity_blessed.recipes import AID_IN_SHORT
from tableside.games.humanity_blessed.state import Move, Play, State
from tableside.games.kit.ladder import die_options
from tableside.games.kit.ready_made import ReadyMadeMove

MOST_ABILITIES = 30


def _starting_stats(best: str, lifestyle: str, values: str) -> dict[str, int]:
    raised = [best, *CATALOGUE.lifestyles[lifestyle].raises[values]]
    return {stat: 4 + 2 * raised.count(stat) for stat in (*STATS, best)}


def _create(play: Play, name: str, sheet: ReadyMade) -> None:
    person = Person(
        id=play.new_id(),
        kind="player",
        name=name,
        description=sheet.description,
        stats=_starting_stats(sheet.best, sheet.lifestyle, sheet.values),
        origin=sheet.lifestyle,
        lifestyle=sheet.lifestyle,
        values=sheet.values,
        touchstones=sheet.touchstones,
        abilities={key: Owned() for key in sheet.abilities},
        items={play.new_id(): Item(name=item) for item in sheet.items},
    )
    play.state.join(person)
    play.claim(person.id)
    play.say(f"{name} joins the story.", rule="building")


def _ask_lines(
    field: str, noun: str, most: int, suggestions: list[str], step: str, hint: str = ""
) -> list[Ask]:
    """Three that are required, and then some that are not. Each has suggestions of its own."""
    return [
        Text(
            f"{field}.{place}",
            f"{noun} {place + 1}" + (" (optional)" if place >= 3 else ""),
            required=place < 3,
            suggestions=suggestions[place::most],
            step="" if place else step,
            hint="" if place else hint,
        )
        for place in range(most)
    ]


class BuildCharacter(Move):
    name: str = ""
    description: str = ""
    best: str = "head"
    lifestyle: str = "carefree"
    values: str = "virtue"
    touchstones: dict[str, str] = Field(default_factory=dict)
    abilities: list[str] = Field(default_factory=list)
    items: dict[str, str] = Field(default_factory=dict)

    def offer(self, view: State, seat: Seat) -> Offer:
        view.require_room()
        taken = {each.name for each in view.characters.values()}
        names = [name for name in CATALOGUE.names if name not in taken]
        stats = [Option(s, view.stat_name(s), view.stat_scope(s)) for s in view.raisable_stats]
        shared = view.switched("synchronized-starter")
        starters = [
            Option(key, each.name, each.text)
            for key, each in ABILITIES.items()
            if each.starter or (shared and key == "synchronized-spark")
        ]
        asks = [
            Text("name", "Name", required=True, suggestions=names, step="Who are you?"),
            Text("description", "In a few words", suggestions=CATALOGUE.descriptions),
            Choice("best", "You are best at", stats, leads=True, step="Stats"),
            *self._ask_background(view),
            *_ask_lines(
                "touchstones",
                "Touchstone",
                5,
                CATALOGUE.touchstones,
                "History",
                f"{view.backstory} {view.species}".strip(),
            ),
            Choices(
                "abilities",
                "Take two",
                starters,
                least=2,
                most=2,
                step="Abilities",
                hint=AID_IN_SHORT,
            ),
            *_ask_lines("items", "Item", 4, CATALOGUE.items, "What you always carry"),
        ]
        dice = _starting_stats(self.best, self.lifestyle, self.values).items()
        raised = listed(f"{view.stat_name(stat)} d{die}" for stat, die in dice if die > 4)
        hint = f"You will start with {raised}; the rest are d4."
        return Offer("Build a character", asks, verb="Join the story", draft=True, hint=hint)

    def _ask_background(self, view: State) -> list[Ask]:
        starters = [
            Option(k, k.title(), v.about) for k, v in CATALOGUE.lifestyles.items() if v.raises
        ]
        raises = CATALOGUE.lifestyles[self.lifestyle].raises
        values = [
            Option(key, each.name, f"{each.about}. Raises {listed(map(str.title, raises[key]))}")
            for key, each in CATALOGUE.values.items()
        ]
        return [
            Choice("lifestyle", "Lifestyle", starters, leads=True, step="Background"),
            Choice("values", "Value System", values, default=view.values, leads=True),
        ]

    def apply(self, play: Play) -> None:
        sheet = ReadyMade(
            **self.model_dump(exclude={"name", "touchstones", "items"}),
            touchstones=[each for each in self.touchstones.values() if each],
            items=[each for each in self.items.values() if each],
        )
        _create(play, self.name, sheet)


class TakeReadyMade(ReadyMadeMove[State]):
    concepts: ClassVar = {name: made.description for name, made in CATALOGUE.ready_made.items()}

    def apply(self, play: Play) -> None:
        _create(play, self.name, CATALOGUE.ready_made[self.name])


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
            Flag("hidden", "Keep as a hidden draft"),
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

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.character(self.who)
        require(
            len(person.abilities) < MOST_ABILITIES, f"A sheet holds {MOST_ABILITIES} Abilities."
        )
        options = [each for each in _for_sale() if each.value not in person.abilities]
        own = Option("homebrew", "One of your own")
        asks: list[Ask] = [Choice("ability", "Ability", [own, *options], leads=True)]
        if self.ability == "homebrew":
            asks += [
                Text("name", "Name", required=True),
                Text("text", "What it does"),
                Number("recharge", "Worth of the die that recharges it", 0, 6, hint="0 for none"),
            ]
        return Offer("Give an Ability", asks, verb="Give it")

    def apply(self, play: Play) -> None:
        person, key = play.state.character(self.who), sheet_key(self.ability, self.name)
        owned = person.abilities[key] = Owned(
            x=self.name, note=self.text, stored=self.recharge or None
        )
        play.say(f"{person.name} gains {ability_of(key).title(owned)}.", about=[self.who])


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
        play.say(f"{person.name} loses {title}.", about=[self.who])


MOVES = (BuildCharacter, TakeReadyMade, AddNpc, GrantAbility, RemoveAbility)
