"""Resting, and Drive spent or earned outside a roll."""

from collections.abc import Iterable
from typing import Self

from tableside.games.sapphics.model.catalogue import CATALOGUE
from tableside.games.sapphics.model.characters import Relationship, Track, track_options
from tableside.games.sapphics.model.state import State
from tableside.games.sapphics.moves.subjects import Move, OnPerson
from tableside.games.sapphics.rules.narration import sentence, spends
from tableside.games.sapphics.rules.play import Play
from tableside.games.sapphics.rules.roll.interruptions import call_off_overwhelmed, watching_pools
from tableside.games.sapphics.rules.stress import overwhelm, relieve
from tableside.plugin import GM, Choice, Offer, Option, Seat, Text, require


class Rest(OnPerson):
    """It goes ahead at once; a Top who disagrees rewinds it."""

    track: Track | None = None

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.person(self.who, seat)
        view.require_able(self.who)
        require(person.stressed_tracks, f"{person.name} has no stress to shed.")
        require(not view.is_rolling(self.who), f"{person.name} is in the middle of a roll.")
        rested = self.who in view.rested.get(view.scene_id(self.who), ())
        require(not (rested and view.switched("rest-once")), "One rest a scene at this table.")
        tracks = track_options(person, person.stressed_tracks)
        return Offer("Rest", [Choice("track", "Ease by one step", tracks, submits=True)])

    def apply(self, play: Play) -> None:
        assert self.track
        person = play.state.person(self.who)
        rested = play.state.rested.setdefault(play.state.scene_id(self.who), [])
        if self.who not in rested:
            rested.append(self.who)
        play.say(f"A quiet moment: {relieve(person, self.track, 1)}", rule="shedding-stress")


class EnterScene(Move):
    who: str
    scene: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=c.id, scene=s.id) for c in view.played_by(seat) for s in view.open_scenes]

    def offer(self, view: State, seat: Seat) -> Offer:
        name, scene = view.character(self.who, seat).name, view.scene(self.scene)
        require(self.who not in scene.present, f"{name} is there already.")
        view.require_drive(self.who, 1, self.scene)
        return Offer(f"Enter “{scene.title}”", cost="1 Drive")

    def apply(self, play: Play) -> None:
        state, scene = play.state, play.state.scene(self.scene)
        state.change_drive(self.who, -1)
        for other in state.open_scenes:
            if self.who in other.present and not (other.flashback or scene.flashback):
                other.present.remove(self.who)
        scene.present.append(self.who)
        deed = "enter" if state.is_bottom(self.who) else f"bring {state.name(self.who)} into"
        play.say(sentence(f"{spends(state, self.who)} to {deed} “{scene.title}”"), rule="drive")


class AddElement(Move):
    who: str  # a Bottom, or GM
    scene: str
    element: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        spenders = [GM, *(each.id for each in view.people if each.kind == "bottom")]
        own = filter(seat.speaks_for, spenders)
        return [cls(who=who, scene=scene.id) for who in own for scene in view.open_scenes]

    def offer(self, view: State, seat: Seat) -> Offer:
        require(seat.speaks_for(self.who), "That Drive is not yours to spend.")
        there = self.who == GM or self.who in view.scene(self.scene).present
        require(there, f"{view.name(self.who)} is not in that scene.")
        view.require_drive(self.who, 1, self.scene)
        ask = Text("element", "What is here, after all?", required=True)
        return Offer("Add to the scene", [ask], cost="1 Drive")

    def apply(self, play: Play) -> None:
        play.state.change_drive(self.who, -1)
        play.state.elements.setdefault(self.scene, []).append(self.element)
        told = f"{spends(play.state, self.who)} to add to the scene: {self.element}"
        play.say(sentence(told), rule="drive")


class BefriendExtra(OnPerson):
    extra: str = ""
    statement: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.person(self.who, seat)
        require(person.kind == "bottom", "Only a Bottom can make a relationship with an Extra.")
        view.require_drive(self.who, 1)
        extras = [
            Option(each.id, each.name, each.description)
            for each in view.cast
            if each.kind == "extra" and each.id not in person.relationships
        ]
        require(extras, "There is no Extra left to get to know.")
        asks = [
            Choice("extra", "With", extras),
            Text("statement", "How I feel", required=True, suggestions=CATALOGUE.statements),
        ]
        return Offer("Relationship with an Extra", asks, cost="1 Drive", verb="Begin it, at d6")

    def apply(self, play: Play) -> None:
        person, extra = play.state.person(self.who), play.state.name(self.extra)
        person.drive -= 1
        with watching_pools(play):
            person.relationships[self.extra] = Relationship(die=6, statement=self.statement)
        told = f"{person.name} spends 1 Drive on a relationship with {extra}: “{self.statement}”"
        play.say(sentence(told), rule="drive")
        play.say(f"{extra} matters now, and could become a Doll.", to=[GM], rule="npcs")


class AwardDrive(OnPerson):
    gm_only = True

    def offer(self, view: State, seat: Seat) -> Offer:
        require(view.is_bottom(self.who), "Only Bottoms earn Drive from setbacks.")
        return Offer("+1 Drive for a setback")

    def apply(self, play: Play) -> None:
        play.state.change_drive(self.who, 1)
        play.say(f"{play.state.name(self.who)} gains 1 Drive from the Top.", rule="drive")


class SetOverwhelmed(OnPerson):
    """The Top's correction of the one condition that the game has."""

    gm_only = housekeeping = True
    overwhelmed: bool

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=p.id, overwhelmed=not view.is_overwhelmed(p.id)) for p in view.people]

    def offer(self, view: State, seat: Seat) -> Offer:
        return Offer("Mark Overwhelmed" if self.overwhelmed else "No longer Overwhelmed")

    def apply(self, play: Play) -> None:
        person, scene = play.state.person(self.who), play.state.scene_id(self.who)
        if self.overwhelmed:
            overwhelm(person, scene)
        else:
            person.overwhelmed_in.remove(scene)
        now = "Overwhelmed" if self.overwhelmed else "no longer Overwhelmed"
        play.say(f"The Top rules that {person.name} is {now}.", rule="overwhelmed")
        call_off_overwhelmed(play)


MOVES = (Rest, EnterScene, AddElement, BefriendExtra, AwardDrive, SetOverwhelmed)
