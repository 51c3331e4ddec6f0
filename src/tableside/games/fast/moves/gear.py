"""Taking, wearing, handing over and using equipment."""

from collections.abc import Iterable, Iterator
from typing import Self

from pydantic import Field

from tableside.games.fast.model.catalogue import GEAR_SORTS, Gear
from tableside.games.fast.model.figures import Figure, Item
from tableside.games.fast.model.measures import ADJACENT, BANDS, CLOSE, LONG, METRES
from tableside.games.fast.model.options import ladder
from tableside.games.fast.model.state import State
from tableside.games.fast.model.summaries import gear_summary
from tableside.games.fast.moves import common
from tableside.games.fast.moves.common import Move, OnSheet
from tableside.games.fast.rules import death, devices
from tableside.games.fast.rules.damage import BLAST, join
from tableside.games.fast.rules.dice import marking_real_dice
from tableside.games.fast.rules.play import Play
from tableside.plugin import Ask, Choice, Flag, Later, Offer, Option, Refused, Seat, fact, require

MOST_ITEMS = 60


def _has_room(figure: Figure) -> bool:
    return not figure.is_ship and len(figure.items) < MOST_ITEMS


@fact
def _carriers(view: State) -> tuple[str, ...]:
    return tuple(who for who, each in view.characters.items() if _has_room(each) and not each.dead)


def _give(play: Play, who: str, key: str) -> None:
    figure, gear = play.state.character(who), play.state.gear[key]
    figure.items.append(Item(id=play.new_id(), gear=key, on=gear.use != "wafer"))
    play.say(f"{figure.name} now has {gear.name}.", sheet=[who])


class Equip(Move):
    """From the catalogue."""

    gear: str
    who: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(gear=key) for key in view.gear]

    def offer(self, view: State, seat: Seat) -> Offer:
        require(self.gear in view.gear, "There is no such gear.")
        gear, carriers = view.gear[self.gear], set(_carriers(view))
        takers = [Option(it.id, it.name) for it in view.sheets_of(seat) if it.id in carriers]
        require(takers, "There is nobody to carry that.")
        ask = Choice("who", "For", takers, submits=True)
        return Offer(gear.name, [ask], hint=gear_summary(gear))

    def apply(self, play: Play) -> None:
        _give(play, self.who, self.gear)


class TakeGear(OnSheet):
    """From a sheet."""

    sort: str = ""
    gear: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        room = _has_room(view.character(self.who, seat))
        require(room, f"Only people and vehicles carry gear, to a limit of {MOST_ITEMS} items.")
        return Offer("Add gear", Later(self._asks(view)))

    def _asks(self, view: State) -> Iterator[Ask]:
        sorts = [Option("", "Everything"), *(Option(each, each) for each in GEAR_SORTS)]
        yield Choice("sort", "Show", sorts, leads=True)
        options = [
            Option(key, gear.name, gear_summary(gear))
            for sort in ([self.sort] if self.sort else GEAR_SORTS)
            for key, gear in view.gear.items()
            if gear.sort == sort
        ]
        hint = "Gear has no price: take what suits your character, if the GM agrees."
        yield Choice("gear", "Tap one to take it", options, hint=hint, submits=True, browse=True)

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
        play.say(f"{figure.name} {verb}: {gear.name}.", sheet=[self.who])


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
        play.say(f"{figure.name} {verb}: {what}.", sheet=[self.who])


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
        warning = join(common.friendly_fire(view, user, struck), death.warn_of_damage(view, struck))
        return Offer(gear.name, asks, verb=label, hint=gear.about, warning=warning, throws=True)

    def _asks(self, view: State, user: Figure, use: str) -> list[Ask]:
        match use:
            case "grenade":
                near = common.foes_first(view, user, view.around(user, METRES[CLOSE]))
                aim = common.ask_one("target", "At", near, leads=True)
                target = view.characters.get(self.target, near[0])
                near = view.around(target, BLAST.radius)
                return [aim, common.ask_caught(view, target.id, "Also caught", near, near)]
            case "emp":
                near = view.around(user, METRES[CLOSE])
                backlash = Flag("backlash", "My own gear fails too", hint="The GM decides.")
                return [common.ask_caught(view, "emp", "Who is affected", near, near), backlash]
            case "jam":
                reach = Choice(
                    "band", "Out to", ladder(BANDS, "Adjacent", "Long"), default=LONG, leads=True
                )
                near = view.around(user, METRES[self.band])
                foes = [each for each in near if not common.are_allies(view, user, each)]
                return [
                    reach,
                    common.ask_caught(view, str(self.band), "Who is affected", near, foes),
                ]
            case "medkit" | "hibernate" | "scramble":
                return [common.ask_one("target", "On", _patients(view, user, use), submits=True)]
        return []

    def apply(self, play: Play) -> None:
        user, item, gear = self.held(play.state)
        caught = [who for each in self.caught.values() for who in each]
        whos = filter(None, (self.target, *caught, self.who if self.backlash else ""))
        targets = [play.state.character(who) for who in whos]
        with marking_real_dice(play):
            if told := devices.USES[gear.use](play, user, item, targets):
                play.say(told, rule="equipment")


def _patients(view: State, user: Figure, use: str) -> list[Figure]:
    beside = view.around(user, METRES[ADJACENT])
    if use == "scramble":
        return beside
    living = [each for each in (user, *beside) if each.is_living]
    return [each for each in living if use != "medkit" or not each.under("medkit")]


MOVES = (Equip, TakeGear, Wear, HandOver, UseItem)
