"""Getting, using and wearing out gear."""

from collections.abc import Iterable
from typing import Self

from tableside.games.script.model.catalogue import CATALOGUE, HOMEBREW_LIMIT
from tableside.games.script.model.characters import Hero
from tableside.games.script.model.gear import ITEM_DICE, ITEM_LIMIT, KINDS, MOST, Item, Kind
from tableside.games.script.model.state import State
from tableside.games.script.moves.subjects import Move, OnHero
from tableside.games.script.rules.play import Play
from tableside.plugin import Ask, Choice, Flag, Number, Offer, Option, Seat, Text, require

MOST_SUPPLIES_AT_ONCE = 3


def _require_room(hero: Hero) -> None:
    require(len(hero.items) < ITEM_LIMIT, f"A character has at most {ITEM_LIMIT} items.")


def _described(item: Item) -> str:
    facts = " · ".join(filter(None, (f"d{item.die}" if item.die else "", item.summary)))
    return f"{item.name} ({facts})" if facts else item.name


def _gain(play: Play, who: str, item: Item) -> None:
    play.state.hero(who).items[play.new_id()] = item.model_copy()
    play.say(f"{play.state.name(who)} gains {_described(item)}.", rule="items")


class TakeItem(OnHero):
    item: int = 0

    @staticmethod
    def _listed(state: State) -> list[Item]:
        return [*CATALOGUE.items, *state.homebrew_items]

    def offer(self, view: State, seat: Seat) -> Offer:
        _require_room(view.hero(self.who, seat))
        options = [
            Option(at, it.name, it.summary, it.die) for at, it in enumerate(self._listed(view))
        ]
        return Offer(
            "Add a listed item", [Choice("item", "Item", options, submits=True, browse=True)]
        )

    def apply(self, play: Play) -> None:
        _gain(play, self.who, self._listed(play.state)[self.item])


class MakeItem(OnHero):
    name: str = ""
    kind: Kind = "gear"
    rating: int = 0
    base_damage: int = 0
    points: int = 0
    count: int = 0
    note: str = ""
    listed: bool = False

    def offer(self, view: State, seat: Seat) -> Offer:
        _require_room(view.hero(self.who, seat))
        kinds = [Option(kind, label) for kind, label in KINDS.items()]
        die = Choice("rating", "Die", ITEM_DICE, default=6)
        numbers: dict[Kind, list[Ask]] = {
            "weapon": [die, Number("base_damage", "Damage", 0, MOST, default=2)],
            "vehicle": [die, Number("points", "Points to push with, each roll", 0, MOST)],
            "supplies": [Number("count", "How many", 1, MOST, default=3)],
        }
        asks = [
            Text("name", "Name", required=True),
            Choice("kind", "Kind", kinds, default="gear", leads=True),
            *numbers.get(self.kind, [die]),
            Text("note", "Details"),
        ]
        if seat.is_gm and len(view.homebrew_items) < HOMEBREW_LIMIT:
            asks.append(Flag("listed", "Add it to the table's list too"))
        return Offer("Make an item", asks, verb="Add")

    def apply(self, play: Play) -> None:
        item = Item(**self.model_dump(exclude={"who", "listed"}))
        _gain(play, self.who, item)
        if self.listed:
            play.state.homebrew_items.append(item)


class _OnItem(Move):
    who: str
    item: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=hero.id, item=key) for hero in view.heroes_of(seat) for key in hero.items]

    def found(self, state: State, seat: Seat | None = None) -> Item:
        items = state.hero(self.who, seat).items
        require(self.item in items, "They no longer have that.")
        return items[self.item]

    def whose(self, state: State) -> str:
        return f"{state.name(self.who)}’s {self.found(state).name}"

    def remove(self, state: State) -> None:
        del state.hero(self.who).items[self.item]
        state.hero(self.who).habits.pop(self.item, None)


class UseSupplies(_OnItem):
    """Narrative supplies turn out to be just the thing."""

    name: str = ""
    cost: int = 1
    rating: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        supplies = self.found(view, seat)
        require(supplies.count, f"There is nothing left of {supplies.name}.")
        _require_room(view.hero(self.who))
        most = min(supplies.count, MOST_SUPPLIES_AT_ONCE)
        costs = [Option(cost, str(cost)) for cost in range(1, most + 1)]
        asks = [
            Text("name", "What do you pull out?", required=True, suggestions=("Rope", "Torch")),
            Choice("cost", "Supplies it takes", costs, hint="1 if it is common; 2 or 3 if rare."),
            Choice("rating", "Its die, if the GM gives it one", ITEM_DICE),
        ]
        return Offer(f"Use {supplies.name}", asks, verb="Pull it out")

    def apply(self, play: Play) -> None:
        supplies, hero = self.found(play.state), play.state.hero(self.who)
        supplies.count -= self.cost
        hero.items[play.new_id()] = Item(**self.model_dump(include={"name", "rating"}))
        used = f"{self.cost} of {supplies.name}, leaving {supplies.count}"
        play.say(f"{hero.name} pulls out {self.name} for {used}.", rule="items")


class AddRust(_OnItem):
    gm_only = True

    def offer(self, view: State, seat: Seat) -> Offer:
        item = self.found(view)
        require(item.die or item.damage, f"Rust can do {item.name} no more harm.")
        return Offer("Add rust")

    def apply(self, play: Play) -> None:
        item = self.found(play.state)
        item.rust += 1
        play.say(f"{play.state.name(self.who)}’s gear rusts: {_described(item)}.", rule="items")


class RemoveRust(_OnItem):
    rust: int = 1
    how: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        item = self.found(view, seat)
        require(item.rust, f"{item.name} has no rust.")
        ways = ["Upkeep", "Paid cleaning", *(["The GM's say"] if seat.is_gm else [])]
        amounts = [Option(rust, str(rust)) for rust in range(min(item.rust, MOST), 0, -1)]
        asks = [
            Choice("rust", "Rust removed", amounts),
            Choice("how", "By", [Option(way, way) for way in ways], submits=True),
        ]
        return Offer("Remove rust", asks)

    def apply(self, play: Play) -> None:
        self.found(play.state).rust -= self.rust
        play.say(f"{self.how} takes {self.rust} rust off {self.whose(play.state)}.", rule="items")


class RuleOnWreck(_OnItem):
    gm_only = True
    repairable: bool

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [
            cls(who=hero.id, item=key, repairable=repairable)
            for hero in view.heroes
            for key, item in hero.items.items()
            if item.broken == "unruled"
            for repairable in (True, False)
        ]

    def offer(self, view: State, seat: Seat) -> Offer:
        require(self.found(view).broken == "unruled", "There is nothing to rule on.")
        return Offer("It can be repaired" if self.repairable else "It is destroyed")

    def apply(self, play: Play) -> None:
        fate = "can be repaired" if self.repairable else "is gone for good"
        play.say(f"{self.whose(play.state)} {fate}.", rule="items")
        self.found(play.state).broken = "repairable"
        if not self.repairable:
            self.remove(play.state)


class Repair(_OnItem):
    def offer(self, view: State, seat: Seat) -> Offer:
        ruled = self.found(view, seat).broken == "repairable"
        require(ruled, "Only a broken item that the GM has ruled repairable can be repaired.")
        return Offer("Repair")

    def apply(self, play: Play) -> None:
        self.found(play.state).broken = ""
        play.say(f"{self.whose(play.state)} is repaired.", rule="items")


class DropItem(_OnItem):
    housekeeping = True

    def offer(self, view: State, seat: Seat) -> Offer:
        item = self.found(view, seat)
        using = any(self.item in (roll.weapon, *roll.misc) for roll in view.rolls.values())
        require(not using, f"{item.name} is in an open roll.")
        return Offer("Drop", confirm=True, hint=f"{item.name} leaves the sheet.")

    def apply(self, play: Play) -> None:
        play.say(f"{self.whose(play.state)} is left behind.")
        self.remove(play.state)


MOVES = (TakeItem, MakeItem, UseSupplies, AddRust, RemoveRust, RuleOnWreck, Repair, DropItem)
