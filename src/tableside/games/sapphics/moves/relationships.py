"""Starting relationships, which wait until the world and its NPCs are made."""

from collections.abc import Iterable
from typing import Self

from pydantic import Field

from tableside.games.sapphics.model.catalogue import CATALOGUE
from tableside.games.sapphics.model.characters import Person, Relationship
from tableside.games.sapphics.model.state import State
from tableside.games.sapphics.moves.subjects import Move
from tableside.games.sapphics.rules.narration import sentence
from tableside.games.sapphics.rules.play import Play
from tableside.plugin import Ask, Assign, Choice, Choices, Offer, Option, Seat, Text, require


def starting_dice(count: int) -> list[int]:
    """d10, d8, two d4s, then d6s, for as many people as there are."""
    return [10, 8, 4, 4, *[6] * count][:count]


def _ask_statement(view: State, holder: Person, who: str) -> Ask:
    """The form covers the cast list, so it says who each stranger is."""
    other = view.person(who)
    label = f"How {f'{holder.name} feels' if holder.is_npc else 'I feel'} about {other.name}"
    ideas = CATALOGUE.statements
    turn = 10 * list(view.characters).index(who) % len(ideas)  # other ideas for each person
    ideas = [*ideas[turn:], *ideas[:turn]]
    return Text(
        f"statements.{who}", label, required=True, hint=other.description, suggestions=ideas
    )


class _Relating(Move):
    who: str
    statements: dict[str, str] = Field(default_factory=dict)

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        people = view.of_kind("bottom", "doll")
        return [cls(who=each.id) for each in people if seat.speaks_for(each.id)]

    def relate(self, play: Play, dice: dict[str, int]) -> None:
        person = play.state.person(self.who)
        person.related = True
        for who, die in dice.items():
            person.relationships[who] = Relationship(die=die, statement=self.statements[who])
            told = f"{person.name} on {play.state.name(who)}, d{die}: “{self.statements[who]}”"
            play.say(sentence(told), about=[who], sheet=[self.who])


def _strangers(view: State, person: Person) -> list[Person]:
    return [each for each in view.people if each.id not in (person.id, *person.relationships)]


class SetRelationships(_Relating):
    dice: dict[str, int] = Field(default_factory=dict)

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.person(self.who, seat)
        require(person.kind == "bottom", "A Doll's relationships are dealt differently.")
        require(view.set_up, "Relationships wait until the world and its NPCs are made.")
        require(not person.related, f"{person.name}’s relationships are set.")
        others = {each.id: each.name for each in _strangers(view, person)}
        require(others, "There is nobody to have feelings about yet.")
        hint = "A big die means that they matter and you are sure of it, for good or ill."
        asks = [
            *(_ask_statement(view, person, who) for who in others),
            Assign("dice", "Who matters most?", others, starting_dice(len(others)), hint=hint),
        ]
        return Offer(f"{person.name}’s relationships", asks, verb="Set them", draft=True)

    def apply(self, play: Play) -> None:
        self.relate(play, self.dice)


class MeetNewcomer(_Relating):
    """Someone who joined after a Bottom's spread was dealt takes one of its d6s."""

    toward: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.person(self.who, seat)
        require(person.kind == "bottom" and person.related, "The starting spread comes first.")
        others = [Option(each.id, each.name) for each in _strangers(view, person)]
        require(others, f"{person.name} has feelings about everyone already.")
        asks: list[Ask] = [Choice("toward", "Someone new", others, leads=True)]
        asks += [_ask_statement(view, person, self.toward)] if self.toward else []
        return Offer("New relationship", asks, verb="Set it, at d6")

    def apply(self, play: Play) -> None:
        self.relate(play, {self.toward: 6})


class SetDollRelationships(_Relating):
    gm_only = True
    important: str = ""
    mild: list[str] = Field(default_factory=list)

    def offer(self, view: State, seat: Seat) -> Offer:
        doll = view.person(self.who)
        require(doll.kind == "doll", "A Bottom's relationships are dealt differently.")
        require(not doll.related, f"{doll.name}’s relationships are set.")
        people = view.of_kind("bottom", "doll")
        others = [Option(each.id, each.name) for each in people if each is not doll]
        require(others, "There is nobody to have feelings about yet.")
        asks: list[Ask] = [Choice("important", "Matters most, d8", others, leads=True)]
        if rest := [each for each in others if each.value != self.important]:
            hint = "One or two. Everyone else is a d4."
            asks.append(
                Choices(
                    "mild", "Matters a little, d6", rest, least=1, most=2, hint=hint, leads=True
                )
            )
        asks += [_ask_statement(view, doll, who) for who in (self.important, *self.mild) if who]
        label = f"{doll.name}’s relationships"
        return Offer(label, asks, hint=doll.description, verb="Set them", draft=True)

    def apply(self, play: Play) -> None:
        self.relate(play, {self.important: 8} | dict.fromkeys(self.mild, 6))


MOVES = (SetRelationships, MeetNewcomer, SetDollRelationships)
