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


def _ideas(view: State, holder: Person, who: str) -> list[str]:
    """Other ones for each pair of people."""
    ideas, cast = CATALOGUE.statements, [it.id for it in view.people]
    places = [cast.index(each) if each in cast else 0 for each in (who, holder.id)]
    turn = (10 * places[0] + (3 * places[1] if holder.is_npc else 0)) % len(ideas)
    return [*ideas[turn:], *ideas[:turn]]


def _ask_statement(view: State, holder: Person, who: str) -> Ask:
    """The form covers the cast list, so it says who each stranger is. A Doll's is filled in."""
    other = view.person(who)
    label = f"How {f'{holder.name} feels' if holder.is_npc else 'I feel'} about {other.name}"
    ideas = _ideas(view, holder, who)
    usual, hint = ideas[0] if holder.is_npc else "", other.description
    return Text(
        f"statements.{who}", label, default=usual, required=True, hint=hint, suggestions=ideas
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


def _in_turn(view: State, doll: Person) -> list[Person]:
    """Everyone else. Each Doll starts from another Bottom, so that all matter to someone."""
    bottoms = [each for each in view.people if each.kind == "bottom"]
    dolls = [each for each in view.of_kind("doll") if isinstance(each, Person)]
    turn = [each.id for each in dolls].index(doll.id) % max(1, len(bottoms))
    return [*bottoms[turn:], *bottoms[:turn], *(each for each in dolls if each.id != doll.id)]


class SetDollRelationships(_Relating):
    gm_only = True
    important: str = ""
    mild: list[str] = Field(default_factory=list)

    def offer(self, view: State, seat: Seat) -> Offer:
        doll = view.person(self.who)
        require(doll.kind == "doll", "A Bottom's relationships are dealt differently.")
        require(not doll.related, f"{doll.name}’s relationships are set.")
        others = [Option(each.id, each.name) for each in _in_turn(view, doll)]
        require(others, "There is nobody to have feelings about yet.")
        asks: list[Ask] = [Choice("important", "Matters most, d8", others, leads=True)]
        if rest := [each for each in others if each.value != self.important]:
            hint = "One or two. Everyone else is a d4."
            label, usual = "Matters a little, d6", [rest[0].value]
            asks.append(
                Choices("mild", label, rest, default=usual, least=1, most=2, hint=hint, leads=True)
            )
        asks += [_ask_statement(view, doll, who) for who in (self.important, *self.mild) if who]
        label = f"{doll.name}’s relationships"
        return Offer(label, asks, hint=doll.description, verb="Set them", draft=True)

    def apply(self, play: Play) -> None:
        self.relate(play, {self.important: 8} | dict.fromkeys(self.mild, 6))


class DealDollRelationships(Move):
    """For every Doll who has none yet, as their forms would start."""

    gm_only = True

    @staticmethod
    def _dolls(state: State) -> list[Person]:
        dolls = (each for each in state.of_kind("doll") if isinstance(each, Person))
        return [each for each in dolls if not each.related and _in_turn(state, each)]

    def offer(self, view: State, seat: Seat) -> Offer:
        require(self._dolls(view), "Every Doll has relationships.")
        return Offer(
            "Suggest every Doll’s relationships", hint="You can reword them on each sheet."
        )

    def apply(self, play: Play) -> None:
        for doll in self._dolls(play.state):
            important, *mild = (each.id for each in _in_turn(play.state, doll)[:2])
            said = {who: _ideas(play.state, doll, who)[0] for who in (important, *mild)}
            SetDollRelationships(
                who=doll.id, important=important, mild=mild, statements=said
            ).apply(play)


MOVES = (SetRelationships, MeetNewcomer, SetDollRelationships, DealDollRelationships)
