"""Granting tokens, spending them away from the dice, and the DM's notes."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal, Self, get_args

from tableside import engine
from tableside.engine import Flag, Number, Offer, Seat, Text, require, scenes
from tableside.games.six_hs.abilities import CHARITY, SELF_ACCEPTANCE, VOICES
from tableside.games.six_hs.catalogue import CATALOGUE
from tableside.games.six_hs.characters import counted
from tableside.games.six_hs.moves.subjects import ByPerson, require_usable
from tableside.games.six_hs.state import Move, Play, State

Token = Literal["blessings", "inspirations", "level_ups"]
PARTY = "party"
_TOKENS = {"blessings": "a Blessing", "inspirations": "an Inspiration", "level_ups": "a Level-up"}


def grant(play: Play, who: str, token: Token) -> None:
    for person in play.state.party if who == PARTY else [play.state.character(who)]:
        setattr(person, token, getattr(person, token) + 1)
    name = "Everyone" if who == PARTY else play.state.name(who)
    rule = "level-ups" if token == "level_ups" else "tokens"
    play.say(f"{name} gains {_TOKENS[token]}.", rule=rule)


class Grant(Move):
    gm_only = True
    who: str
    token: Token

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        whos = [PARTY, *(each.id for each in view.living)]
        return [cls(who=who, token=token) for who in whos for token in get_args(Token)]

    def offer(self, view: State, seat: Seat) -> Offer:
        if self.who == PARTY:
            require(view.party, "There are no player characters yet.")
            return Offer(f"Give everyone {_TOKENS[self.token]}")
        return Offer(f"Give {view.actor(self.who).name} {_TOKENS[self.token]}")

    def apply(self, play: Play) -> None:
        grant(play, self.who, self.token)


class SetDrought(Move):
    gm_only = housekeeping = True
    on: bool

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(on=not view.drought)]

    def offer(self, view: State, seat: Seat) -> Offer:
        flowing = view.switched("fail-forward") or view.switched("lucky-number")
        require(flowing or view.drought, "No house rule is handing out Blessings.")
        return Offer("Let Blessings dry up" if self.on else "Let Blessings flow")

    def apply(self, play: Play) -> None:
        play.state.drought = self.on
        play.say("The Blessings dry up." if self.on else "Blessings flow again.", rule="tokens")


class UseAbility(Move):
    who: str
    ability: str
    about: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [
            cls(who=person.id, ability=each.key)
            for person in view.played_by(seat)
            for each in view.abilities_of(person)
            if each.used_freely
        ]

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.actor(self.who, seat)
        require(person.has(self.ability), f"{person.name} has no such Ability.")
        ability = view.ability(self.ability)
        require_usable(view, person, ability)
        require(person.uncool or ability is not SELF_ACCEPTANCE, "Only while Uncool.")
        asks = [Text("about", "What do you want to know?")] if ability is VOICES else []
        cost = counted(ability.cost, "Blessing") if ability.cost else ""
        return Offer(ability.name, asks, cost=cost, verb="Listen")

    def apply(self, play: Play) -> None:
        person, ability = play.state.character(self.who), play.state.ability(self.ability)
        play.state.use(person, ability)
        news = f"{person.name} uses {ability.name}"
        if ability is SELF_ACCEPTANCE:
            person.inspirations += 1
            news += " and gains an Inspiration"
        elif ability is VOICES:
            news += f", and the DM owes an answer{f' on “{self.about}”' if self.about else ''}"
        play.say(f"{news}.", rule="abilities")


class Donate(ByPerson):
    place: str = ""
    blessings: int = 1

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.actor(self.who, seat)
        require_usable(view, person, CHARITY)
        require(person.blessings, f"{person.name} has no Blessing to give.")
        asks = [
            Text("place", "At which sacred place?", required=True),
            Number("blessings", "Blessings", 1, person.blessings),
        ]
        return Offer("Donate", asks)

    def apply(self, play: Play) -> None:
        person = play.state.character(self.who)
        person.blessings -= self.blessings
        person.donated += self.blessings
        gift = counted(self.blessings, "Blessing")
        play.say(f"{person.name} gives {gift} at {self.place}.", rule="abilities")


class GrantBoon(ByPerson):
    gm_only = True
    boon: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.actor(self.who)
        require(person.donated, f"{person.name} has donated nothing.")
        hint = f"For {counted(person.donated, 'Blessing')} given."
        return Offer("Grant the boon", [Text("boon", "The boon", required=True)], hint=hint)

    def apply(self, play: Play) -> None:
        play.state.character(self.who).donated = 0
        play.say(f"{play.state.name(self.who)}’s charity is repaid: {self.boon}", rule="abilities")


class ShareNote(Move):
    gm_only = housekeeping = True
    note: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(note=title) for title in CATALOGUE.dm_notes]

    def offer(self, view: State, seat: Seat) -> Offer:
        require(self.note not in view.shared_notes, "The players can read that already.")
        return Offer("Show the players")

    def apply(self, play: Play) -> None:
        play.state.shared_notes.append(self.note)
        play.showed_secret = True
        play.say(f"The DM shares a note: {self.note}.")


class EndSession(scenes.EndSession):
    """The suggested Level-up is granted in the same breath."""

    level_up: bool = False

    def offer(self, view: Any, seat: Seat) -> Offer:
        offer = super().offer(view, seat)
        if view.switched("level-each-session") or not view.party:
            return offer
        return replace(offer, asks=[Flag("level_up", "Give everyone a Level-up")])

    def apply(self, play: engine.Play[Any]) -> None:
        super().apply(play)
        if self.level_up:
            grant(play, PARTY, "level_ups")


MOVES = (EndSession, Grant, SetDrought, UseAbility, Donate, GrantBoon, ShareNote)
