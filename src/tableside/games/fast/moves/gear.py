"""Taking, wearing, handing over and using equipment."""

from collections.abc import Iterable
from typing import Self

from pydantic import Field

from tableside.engine import Ask, Choice, Choices, Flag, Offer, Option, Refused, Seat, require
from tableside.games.fast import devices
from tableside.games.fast.catalogue import Gear
from tableside.games.fast.figures import Figure, Item
from tableside.games.fast.measures import ADJACENT, BANDS, CLOSE, LONG, METRES
from tableside.games.fast.moves import common
from tableside.games.fast.moves.common import OnSheet
from tableside.games.fast.state import Move, Play, State

MOST_ITEMS = 60
BLAST_RADIUS = 10


def _has_room(figure: Figure) -> bool:
    return not figure.is_ship and len(figure.items) < MOST_ITEMS


def _give(play: Play, who: str, key: str) -> None:
    figure, gear = play.state.character(who), play.state.gear[key]
    figure.items.append(Item(id=play.new_id(), gear=key, on=gear.use != "wafer"))
    play.say(f"{figure.name} takes: {gear.name}.", about=[who])


class Equip(Move):
    """From the catalogue."""

    gear: str
    who: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(gear=key) for key in view.gear]

    def offer(self, view: State, seat: Seat) -> Offer:
        require(self.gear in view.gear, "There is no such gear.")
        takers = list(filter(_has_room, view.sheets_of(seat)))
        return Offer(
            view.gear[self.gear].name, [common.ask_one("who", "For", takers, submits=True)]
        )

    def apply(self, play: Play) -> None:
        _give(play, self.who, self.gear)


class TakeGear(OnSheet):
    """From a sheet."""

    gear: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        room = _has_room(view.character(self.who, seat))
        require(room, f"Only people and vehicles carry gear, to a limit of {MOST_ITEMS} items.")
        options = sorted((Option(k, g.name) for k, g in view.gear.items()), key=lambda o: o.label)
        return Offer("Add gear", [Choice("gear", "What", options)])

    def apply(self, play: Play) -> None:
        _give(play, self.who, self.gear)


class _OnItem(Move):
    who: str
    item: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        figures = view.sheets_of(seat)
        return [cls(who=each.id, item=item.id) for each in figures for item in each.items]

    def held(self, state: State) -> tuple[Figure, Item, Gear]:
        figure = state.character(self.who)
        for item in figure.items:
            if item.id == self.item:
                return figure, item, state.gear[item.gear]
        raise Refused(f"{figure.name} no longer has that.")


class Wear(_OnItem):
    housekeeping = True

    def offer(self, view: State, seat: Seat) -> Offer:
        _, item, gear = self.held(view)
        require(gear.is_worn or (gear.use == "wafer" and item.on), "That is not worn.")
        return Offer("Remove" if item.on else "Put on")

    def apply(self, play: Play) -> None:
        figure, item, gear = self.held(play.state)
        item.on = not item.on
        verb = "puts on" if item.on else "removes"
        play.say(f"{figure.name} {verb}: {gear.name}.", about=[self.who])


class HandOver(Move):
    """Give away, or drop, an item or a potion."""

    housekeeping = True
    who: str
    item: str
    to: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [
            cls(who=each.id, item=key)
            for each in view.sheets_of(seat)
            for key in [it.id for it in each.items] + [it.id for it in each.potions]
        ]

    def offer(self, view: State, seat: Seat) -> Offer:
        figure = view.character(self.who, seat)
        takers = common.people(filter(_has_room, view.around(figure) if figure.in_play else []))
        options = [*takers, Option("", "Nobody", "Drop it")]
        return Offer("Give or drop", [Choice("to", "To", options, submits=True)])

    def apply(self, play: Play) -> None:
        state, figure = play.state, play.state.character(self.who)
        items = [each for each in figure.items if each.id == self.item]
        potions = [each for each in figure.potions if each.id == self.item]
        figure.items = [each for each in figure.items if each not in items]
        figure.potions = [each for each in figure.potions if each not in potions]
        for item in items:
            item.on = state.gear[item.gear].use != "wafer"
        if taker := state.characters.get(self.to):
            taker.items += items
            taker.potions += potions
        verb = f"gives {taker.name}" if taker else "drops"
        what = state.gear[items[0].gear].name if items else "a potion"
        play.say(f"{figure.name} {verb}: {what}.", about=[self.who])


class UseItem(_OnItem):
    target: str = ""
    band: int = LONG
    caught: dict[str, list[str]] = Field(default_factory=dict)  # by target or band, as a reset
    backlash: bool = False

    def offer(self, view: State, seat: Seat) -> Offer:
        user, (_, item, gear) = view.actor(self.who, seat), self.held(view)
        require(gear.use, "That works by itself.")
        require(not (gear.electronic and user.under("emp")), "An EMP has disabled it.")
        if gear.use in devices.TAKE_A_TURN:
            view.require_turn(self.who)
        boosted = [each.key for each in user.effects if each.kind == "boost"]
        require(gear.use != "drug" or gear.boosts not in boosted, "That drug is at work already.")
        if gear.use == "wafer":
            slotted = any(each.slot for each in view.working_gear(user).values())
            require(slotted or "cybernetic" in user.traits, "A wafer needs a neural jack.")
            require(not item.on, "It is slotted already.")
        asks = self._asks(view, user, gear.use)
        label = {"grenade": "Throw", "wafer": "Slot in", "drug": "Take"}.get(gear.use, "Use")
        struck = [self.target, *self.caught.get(self.target, [])] if gear.use == "grenade" else []
        warning = common.friendly_fire(view, user, struck)
        return Offer(gear.name, asks, verb=label, hint=gear.about, warning=warning, throws=True)

    def _asks(self, view: State, user: Figure, use: str) -> list[Ask]:
        beside = view.around(user, METRES[ADJACENT])
        if use == "grenade":
            near = common.foes_first(view, user, view.around(user, METRES[CLOSE]))
            aim = common.ask_one("target", "At", near, leads=True)
            target = view.characters.get(self.target, near[0])
            return [aim, ask_caught(view, target.id, view.around(target, BLAST_RADIUS), True)]
        if use == "emp":
            near = view.around(user, METRES[CLOSE])
            backlash = Flag("backlash", "My own gear fails too", hint="The GM decides.")
            return [ask_caught(view, "emp", near, True), backlash]
        if use == "jam":
            bands = [Option(band, BANDS[band]) for band in range(ADJACENT, LONG + 1)]
            near = [each for each in view.around(user, METRES[self.band]) if not each.dead]
            reach = Choice("band", "Out to", bands, default=LONG, leads=True)
            return [reach, ask_caught(view, str(self.band), near, False)]
        if use in ("medkit", "hibernate"):
            patients = [each for each in (user, *beside) if each.is_living and not each.dead]
            patients = [each for each in patients if use != "medkit" or not each.under("medkit")]
            return [common.ask_one("target", "On", patients, submits=True)]
        if use == "scramble":
            return [common.ask_one("target", "On", beside, submits=True)]
        return []

    def apply(self, play: Play) -> None:
        user, item, gear = self.held(play.state)
        whos = [self.target] if self.target else []
        whos += [
            *(who for each in self.caught.values() for who in each),
            *[self.who] * self.backlash,
        ]
        targets = [play.state.character(who) for who in whos]
        if told := devices.USES[gear.use](play, user, item, targets):
            play.say(told, rule="equipment")


def ask_caught(view: State, key: str, near: list[Figure], everyone: bool) -> Ask:
    """Ticked already where the fight's ranges show who is there."""
    there = [each for each in near if view.is_fighting(each.id) and (everyone or each.npc)]
    default = [each.id for each in there]
    label = "Also caught" if key in view.characters else "Who is affected"
    return Choices(f"caught.{key}", label, common.people(near), default=default, leads=True)


MOVES = (Equip, TakeGear, Wear, HandOver, UseItem)
