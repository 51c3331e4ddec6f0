"""Bringing figures to the table, from the catalogue or by level."""

from collections.abc import Iterable
from typing import Self

from tableside.engine import Choice, Flag, Offer, Option, Seat, Text, require
from tableside.games.fast import spawning
from tableside.games.fast.catalogue import ABILITIES_OF, TABLES, Kind
from tableside.games.fast.options import titled
from tableside.games.fast.state import Move, Play, State

ASK_HIDDEN = Flag("hidden", "Keep as a hidden draft")


class Add(Move):
    """One tap on the catalogue."""

    entry: str
    hidden: bool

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
        return Offer(self.entry)

    def apply(self, play: Play) -> None:
        entry = play.state.entries[self.entry]
        figure = spawning.figure_from(play, entry)
        spawning.bring_in(play, figure, hidden=self.hidden)
        for name, level in entry.companions.items():
            beast = spawning.quick_stats(f"{figure.name}’s {name}", level, "animal")
            spawning.bring_in(play, spawning.figure_from(play, beast), hidden=self.hidden)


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
        figure.role = f"Level {self.level} {self.kind}"
        spawning.bring_in(play, figure, hidden=self.hidden)


MOVES = (Add, QuickStats)
