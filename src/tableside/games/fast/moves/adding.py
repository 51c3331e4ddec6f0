"""Bringing figures to the table, from the catalogue or by level."""

from collections.abc import Iterable
from typing import Self

from tableside.games.fast.model.catalogue import ABILITIES_OF, TABLES, Entry, Kind
from tableside.games.fast.model.options import titled
from tableside.games.fast.model.shelves import shelf_of
from tableside.games.fast.model.state import State
from tableside.games.fast.moves.common import Move
from tableside.games.fast.rules import spawning
from tableside.games.fast.rules.play import Play
from tableside.plugin import ASK_HIDDEN, Choice, Offer, Option, Seat, Text, require


def _is_template(entry: Entry) -> bool:
    return shelf_of(entry) == "characters" and entry.group != "Example character"


def _add(play: Play, entry: Entry, *, hidden: bool, name: str = "") -> None:
    figure = spawning.figure_from(play, entry)
    figure.name = name or figure.name
    spawning.bring_in(play, figure, hidden=hidden)
    for companion, level in entry.companions.items():
        beast = spawning.quick_stats(f"{figure.name[:160]}’s {companion}", level, "animal")
        spawning.bring_in(play, spawning.figure_from(play, beast), hidden=hidden)


class Add(Move):
    """One tap on the catalogue."""

    entry: str
    hidden: bool
    name: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [
            cls(entry=name, hidden=hidden)
            for name, entry in view.entries.items()
            if seat.is_gm or entry.group != "Creature"
            for hidden in ((False, True) if seat.is_gm else (False,))
        ]

    def offer(self, view: State, seat: Seat) -> Offer:
        require(self.entry in view.entries, "The catalogue has no such entry.")
        view.require_room(1 + len(view.entries[self.entry].companions))
        if seat.is_gm or not _is_template(view.entries[self.entry]):
            return Offer(self.entry)
        ask = Text("name", "Name", hint=f"Left blank, it is {self.entry}.")
        return Offer(self.entry, [ask], verb="Join the story")

    def apply(self, play: Play) -> None:
        _add(play, play.state.entries[self.entry], hidden=self.hidden, name=self.name)


class QuickStats(Move):
    gm_only = True
    name: str = ""
    level: int = 2
    kind: Kind = "person"
    focus: str = ""
    hidden: bool = False

    def offer(self, view: State, seat: Seat) -> Offer:
        view.require_room()
        rows = enumerate(TABLES.levels, 1)
        levels = [Option(level, str(level), f"{dice}d6, {hp:,} hp") for level, (dice, hp) in rows]
        asks = [
            Text("name", "Name", required=True),
            Choice("level", "Level", levels, default=2, leads=True),
            Choice("kind", "Kind", titled(("person", "animal", "robot", "ghost")), leads=True),
            Choice(
                "focus", "Focus, for +2d6", titled((*ABILITIES_OF[self.kind], "")), default="combat"
            ),
            ASK_HIDDEN,
        ]
        armor = TABLES.levels[self.level - 1][1] * (self.kind == "robot")
        warning = f"Its Armor is {armor:,}: an attack needs {armor // 6 + 1}d6 to have any chance."
        return Offer("Quick stats", asks, verb="Add", warning=warning if armor >= 12 else "")

    def apply(self, play: Play) -> None:
        figure = spawning.figure_from(
            play, spawning.quick_stats(self.name, self.level, self.kind, self.focus)
        )
        figure.role = self.kind.title()
        spawning.bring_in(play, figure, hidden=self.hidden)


MOVES = (Add, QuickStats)
