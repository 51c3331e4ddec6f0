"""Items: carrying, finding, buying and making them."""

from collections.abc import Iterable
from typing import Self

from tableside.games.humanity_blessed.dice import judge
from tableside.games.humanity_blessed.dice.judge import Verdict
from tableside.games.humanity_blessed.model.characters import MOST_ITEMS, Item, Person
from tableside.games.humanity_blessed.model.corrections import AID_OPTIONS
from tableside.games.humanity_blessed.model.roll import Roll
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.moves.bases import Move, OnPerson, OnSheet
from tableside.games.humanity_blessed.rules.play import Play
from tableside.games.humanity_blessed.rules.roll import fallout, start
from tableside.games.humanity_blessed.rules.roll.finish import follows
from tableside.plugin import Choice, Offer, Option, Seat, Text, require


def quality(target: int) -> tuple[str, int]:
    """What a crafting target makes, and the cap of its aid."""
    size = judge.check_size(target)
    if size >= judge.MAJOR:
        return "Powered", 2
    return ("High quality", 1) if size == judge.MEDIUM else ("Mundane", 0)


def require_room(person: Person) -> None:
    require(len(person.items) < MOST_ITEMS, f"A character carries at most {MOST_ITEMS} items.")


def acquire(play: Play, who: str, item: Item) -> None:
    person = play.state.character(who)
    person.items[play.new_id()] = item
    note = f" ({item.note})" if item.note else ""
    play.say(f"{person.name} has “{item.name}”{note}.", sheet=[who], rule="items")


class AddItem(OnSheet):
    housekeeping = True
    name: str = ""
    aid: int = 0
    note: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        require_room(view.character(self.who))
        asks = [Text("name", "Item", required=True), Text("note", "Flaw or effect", rare=True)]
        aid = [Choice("aid", "Its aid", AID_OPTIONS)] if seat.is_gm else []
        return Offer("Add an item", [*asks, *aid], verb="Add")

    def apply(self, play: Play) -> None:
        acquire(play, self.who, Item(name=self.name, aid=self.aid, note=self.note))


class PartWith(Move):
    housekeeping = True
    who: str
    item: str
    to: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=each.id, item=key) for each in view.sheets_of(seat) for key in each.items]

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.character(self.who)
        require(self.item in person.items, f"{person.name} has no such item.")
        near = view.around(self.who) if person.in_play else []
        others = [
            Option(p.id, p.name) for p in near if p is not person and len(p.items) < MOST_ITEMS
        ]
        ask = Choice("to", "To", [Option("", "Nobody: it is gone"), *others], submits=True)
        return Offer(f"Give up “{person.items[self.item].name}”", [ask])

    def apply(self, play: Play) -> None:
        person = play.state.character(self.who)
        item = person.items.pop(self.item)
        if self.to:
            play.state.character(self.to).items[play.new_id()] = item
            text = f"{person.name} gives “{item.name}” to {play.state.name(self.to)}."
            play.say(text, about=[self.who, self.to], rule="items")
        else:
            play.say(f"{person.name} gives up “{item.name}”.", sheet=[self.who])


class Seek(OnPerson):
    """Roll for an item. The GM supplies the target."""

    item: str = ""
    way: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.character(self.who)
        start.require_free(view, self.who)
        require_room(person)
        ways = [Option("shopping", "Shop for it", "Home"), Option("craft", "Make it", "Hand")]
        if not person.rummaged:
            ways.insert(0, Option("prepared", "I came prepared", "Home"))
        asks = [Text("item", "What?", required=True), Choice("way", "How", ways, submits=True)]
        return Offer("Roll for an item", asks)

    def apply(self, play: Play) -> None:
        deed = {"prepared": "has brought", "shopping": "buys", "craft": "makes"}[self.way]
        intent = f"to see if {play.state.name(self.who)} {deed} {self.item}"[:200]
        stat = "hand" if self.way == "craft" else "home"
        roll = start.check(play, [self.who], stat, intent, purpose=self.way, about=self.item)
        roll.attack.tags = ["buying", "shop"] if self.way == "shopping" else []


@follows("shopping")
@follows("prepared")
def _find(play: Play, roll: Roll, verdict: Verdict) -> None:
    who = roll.attack.lead
    if verdict.passed:
        acquire(play, who, Item(name=roll.about))
    elif roll.purpose == "prepared":
        text = f"{play.state.name(who)} did not bring it."
        if -verdict.margin >= fallout.BAD_MISS:
            text += " It went badly: something may drop, break or clatter."
        fallout.leave(play, "rummage", who, text)


@follows("craft")
def _make(play: Play, roll: Roll, verdict: Verdict) -> None:
    if verdict.passed:
        flawed = roll.flawless is not None and roll.attack.total < roll.flawless
        item = Item(
            name=roll.about, aid=quality(roll.target or 0)[1], note="flawed" if flawed else ""
        )
        acquire(play, roll.attack.lead, item)


MOVES = (AddItem, PartWith, Seek)
