"""The seven steps of making a character, ready-made ones, and NPCs."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from pydantic import Field

from tableside.games.kit.ready_made import ReadyMadeMove
from tableside.games.six_hs.model.catalogue import CATALOGUE, Concept
from tableside.games.six_hs.model.characters import (
    FIRST_RANK,
    LIFESTYLES,
    STAT_DICE,
    STATS,
    Item,
    Lifestyle,
    Person,
    Stat,
)
from tableside.games.six_hs.model.state import State
from tableside.games.six_hs.moves.subjects import Move, ability_options
from tableside.games.six_hs.rules.play import Play
from tableside.plugin import ASK_HIDDEN, Ask, Assign, Choice, Choices, Offer, Option, Seat, Text

_THREE = ("1", "2", "3")
_HINTS = {
    "skills": "Name all three. A roll that draws on one gains up to +2.",
    "hero": "Once a session, passing a roll by 5 or more as they would pays 3 Blessings.",
    "basic": "Blessings are tokens from the DM. Once a roll, yours or a friend’s, "
    "you may spend one to add a d4.",
    "fantastic": "Inspirations are rarer tokens: one adds a d6 to a roll, and two pay for a feat. "
    "Once a session, passing a roll by 5 or more at what inspires you pays 3.",
    "items": "Name all three. Your full sheet can make one a weapon later.",
}


def lifestyle_options(keys: Iterable[Lifestyle] = LIFESTYLES) -> list[Option]:
    return [
        Option(key, key.title(), f"+1 {' and '.join(map(str.title, LIFESTYLES[key]))}")
        for key in keys
    ]


def _ask_stats() -> Ask:
    hint = " ".join(f"{stat.title()}: {covers}." for stat, covers in STATS.items())
    hint += " A die that shows 1 bumps: you roll it again and add."
    slots: dict[str, str] = {stat: stat.title() for stat in STATS}
    return Assign("stats", "Rank the six H's, the best on the d10", slots, STAT_DICE, hint=hint)


def _ask_three(field: str, label: str, ideas: list[str], step: str) -> Iterator[Ask]:
    for place, key in enumerate(_THREE):
        yield Text(
            f"{field}.{key}",
            f"{label} {key}",
            suggestions=ideas[place::3],
            required=True,
            step="" if place else step,
            hint="" if place else _HINTS[field],
        )


def _join(play: Play, name: str, concept: Concept) -> None:
    person = Person(
        id=play.new_id(),
        name=name,
        abilities=dict.fromkeys(concept.abilities, FIRST_RANK),
        items={play.new_id(): item.model_copy(deep=True) for item in concept.items},
        **concept.model_dump(exclude={"abilities", "items"}),
    )
    person.lifestyles[concept.lifestyle] = 1
    play.state.add(person)
    play.claim(person.id)
    for scene in play.state.open_scenes[-1:]:
        scene.present.append(person.id)
    play.say(f"{name} joins the story.", rule="characters")


class BuildCharacter(Move):
    name: str = ""
    concept: str = ""
    stats: dict[Stat, int] = Field(default_factory=dict)
    lifestyle: Lifestyle = "carefree"
    skills: dict[str, str] = Field(default_factory=dict)
    backstory: str = ""
    hero: str = ""
    basic: list[str] = Field(default_factory=list)
    fantastic: str = ""
    items: dict[str, str] = Field(default_factory=dict)

    def offer(self, view: State, seat: Seat) -> Offer:
        view.require_room()
        basic, fantastic = (ability_options(view.learnable(fantastic=f)) for f in (False, True))
        asks = [
            Text("name", "Name", suggestions=CATALOGUE.names, required=True, step="Stats"),
            Text("concept", "In a few words", rare=True),
            _ask_stats(),
            Choice("lifestyle", "How you meet life", lifestyle_options(), step="Lifestyle"),
            *_ask_three("skills", "Skill", CATALOGUE.skills, "Background"),
            Text("backstory", "Backstory", long=True),
            Text(
                "hero",
                "Who you look up to",
                suggestions=CATALOGUE.heroes,
                required=True,
                hint=_HINTS["hero"],
                step="Hero",
            ),
            Choices(
                "basic",
                "Pick two",
                basic,
                least=2,
                most=2,
                browse=True,
                hint=_HINTS["basic"],
                step="Basic Abilities",
            ),
            Choice(
                "fantastic",
                "Pick one",
                fantastic,
                browse=True,
                hint=_HINTS["fantastic"],
                step="Fantastic Ability",
            ),
            *_ask_three("items", "Item", CATALOGUE.items, "Items"),
        ]
        return Offer("Build a character", asks, draft=True, verb="Join the story")

    def apply(self, play: Play) -> None:
        concept = Concept(
            skills=list(self.skills.values()),
            abilities=[*self.basic, self.fantastic],
            items=[Item(name=name) for name in self.items.values()],
            **self.model_dump(include={"concept", "stats", "lifestyle", "backstory", "hero"}),
        )
        _join(play, self.name, concept)


class TakeReadyMade(ReadyMadeMove[State]):
    concepts: ClassVar = {name: made.concept for name, made in CATALOGUE.ready_made.items()}

    def apply(self, play: Play) -> None:
        _join(play, self.name, CATALOGUE.ready_made[self.name])


class AddNpc(Move):
    gm_only = True
    name: str = ""
    concept: str = ""
    stats: dict[Stat, int] = Field(default_factory=dict)
    hidden: bool = False

    def offer(self, view: State, seat: Seat) -> Offer:
        view.require_room()
        asks = [
            Text("name", "Name", suggestions=CATALOGUE.npc_names, required=True),
            Text("concept", "In a few words"),
            _ask_stats(),
            ASK_HIDDEN,
        ]
        return Offer("Add an NPC", asks)

    def apply(self, play: Play) -> None:
        person = Person(id=play.new_id(), npc=True, **self.model_dump())
        play.state.add(person)
        for scene in play.state.open_scenes[-1:]:
            scene.present.append(person.id)
        play.say(f"{self.name} {'is drafted' if self.hidden else 'appears'}.", about=[person.id])


MOVES = (BuildCharacter, TakeReadyMade, AddNpc)
