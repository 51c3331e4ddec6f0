"""Uncool, wounds, statuses and items: the lists on a sheet."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Self

from pydantic import Field

from tableside.games.six_hs.model.characters import (
    LIST_LIMIT,
    RANGES,
    WOUND_HINTS,
    WOUNDS,
    Item,
    Range,
    Status,
    Wound,
)
from tableside.games.six_hs.model.state import State
from tableside.games.six_hs.moves.subjects import OnSheet
from tableside.games.six_hs.rules.coolness import make_uncool
from tableside.games.six_hs.rules.narration import signed
from tableside.games.six_hs.rules.play import Play
from tableside.plugin import Choice, Choices, Flag, Number, Offer, Option, Seat, Text, require


class SetUncool(OnSheet):
    gm_only = True
    on: bool

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=each.id, on=not each.uncool) for each in view.sheets_of(seat)]

    def offer(self, view: State, seat: Seat) -> Offer:
        require(view.character(self.who).uncool != self.on, "That is so already.")
        return Offer("Make Uncool" if self.on else "Clear Uncool")

    def apply(self, play: Play) -> None:
        person = play.state.character(self.who)
        if self.on:
            play.say(make_uncool(play.state, person), rule="uncool", about=[self.who])
        else:
            person.uncool = False
            self.tell(play, "is no longer Uncool", "uncool", in_sight=True)


class OnList(OnSheet):
    """Write an entry of one of a sheet's lists. An empty `key` adds one."""

    listing: ClassVar[str]
    key: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [
            cls(who=each.id, key=key)
            for each in view.sheets_of(seat)
            for key in ("", *getattr(each, cls.listing))
        ]

    def entry(self, view: State, seat: Seat, blank: Any) -> Any:
        entries: Mapping[str, Any] = getattr(view.character(self.who, seat), self.listing)
        require(self.key in ("", *entries), "That is no longer on the sheet.")
        full = not self.key and len(entries) >= LIST_LIMIT
        require(not full, f"A sheet lists at most {LIST_LIMIT} {self.listing}.")
        return entries.get(self.key, blank)

    def write(self, play: Play, entry: Any) -> None:
        getattr(play.state.character(self.who), self.listing)[self.key or play.new_id()] = entry


class WriteItem(OnList):
    listing = "items"
    name: str = ""
    ranges: list[Range] = Field(default_factory=list)
    trained: bool = False

    def offer(self, view: State, seat: Seat) -> Offer:
        item = self.entry(view, seat, Item(name=""))
        ranges = [Option(each, each.title()) for each in RANGES]
        asks = [
            Text("name", "Item", default=item.name, required=True),
            Choices("ranges", "If it is a weapon, its ranges", ranges, default=item.ranges),
            Flag("trained", "Trained with it", default=item.trained, hint="+2 at those ranges"),
        ]
        return Offer("Edit the item" if self.key else "Add an item", asks, verb="Save")

    def apply(self, play: Play) -> None:
        self.write(play, Item(name=self.name, ranges=self.ranges, trained=self.trained))
        weapon = f" ({'' if self.trained else 'un'}trained: {', '.join(self.ranges)})"
        self.tell(play, f"lists “{self.name}”{weapon if self.ranges else ''}", "items")


class WriteWound(OnList):
    gm_only = True
    listing = "wounds"
    text: str = ""
    severity: int = 0
    tended: bool = False

    def offer(self, view: State, seat: Seat) -> Offer:
        wound = self.entry(view, seat, Wound(severity=0))
        sizes = [Option(n, size.title(), WOUND_HINTS[n]) for n, size in enumerate(WOUNDS)]
        asks = [
            Text("text", "The wound", default=wound.text),
            Choice("severity", "How bad", sizes, default=wound.severity),
            Flag("tended", "Tended", default=wound.tended),
        ]
        return Offer("Edit the wound" if self.key else "Add a wound", asks, verb="Save")

    def apply(self, play: Play) -> None:
        wound = Wound(text=self.text, severity=self.severity, tended=self.tended)
        self.write(play, wound)
        self.tell(play, f"has a {wound.title}", "wounds", in_sight=True)


class WriteStatus(OnList):
    gm_only = True
    listing = "statuses"
    text: str = ""
    modifier: int = 0

    def offer(self, view: State, seat: Seat) -> Offer:
        status = self.entry(view, seat, Status(text=""))
        hint = "The book gives statuses no number. Leave it at 0 for story alone."
        asks = [
            Text("text", "Status, good or bad", default=status.text, required=True),
            Number("modifier", "On every roll", -5, 5, default=status.modifier, hint=hint),
        ]
        return Offer("Edit the status" if self.key else "Add a status", asks, verb="Save")

    def apply(self, play: Play) -> None:
        self.write(play, Status(text=self.text, modifier=self.modifier))
        effect = f" ({signed(self.modifier)})" if self.modifier else ""
        self.tell(play, f"has the status “{self.text}”{effect}", "fantastic", in_sight=True)


class Strike(OnSheet):
    """Drop an item; or, for the DM, end a wound or a status."""

    housekeeping = True
    key: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [
            cls(who=each.id, key=key)
            for each in view.sheets_of(seat)
            for key in (*each.items, *each.wounds, *each.statuses)
        ]

    def offer(self, view: State, seat: Seat) -> Offer:
        person = view.character(self.who, seat)
        if self.key in person.items:
            return Offer("Drop", confirm=True, hint=f"{person.items[self.key].name} goes.")
        require(seat.is_gm, "Only the DM ends a wound or a status.")
        return Offer("Heal" if self.key in person.wounds else "End")

    def apply(self, play: Play) -> None:
        person = play.state.character(self.who)
        if item := person.items.pop(self.key, None):
            self.tell(play, f"drops “{item.name}”")
        elif wound := person.wounds.pop(self.key, None):
            self.tell(play, f"is over a {wound.title}", in_sight=True)
        else:
            status = person.statuses.pop(self.key)
            self.tell(play, f"loses the status “{status.text}”", in_sight=True)


MOVES = (SetUncool, WriteItem, WriteWound, WriteStatus, Strike)
