"""FAST's catalogue as ready foes, and how one joins a fight."""

from tableside.games.fast.model.catalogue import ENTRIES, Entry
from tableside.games.fast.model.figures import Figure
from tableside.games.fast.model.shelves import shelf_of
from tableside.games.fast.model.state import State
from tableside.games.fast.rules import spawning
from tableside.games.fast.rules.play import Play
from tableside.plugin import Bestiary, Foe, Payload


def _foe(entry: Entry) -> Foe:
    figure = spawning.figure_of(entry, str)
    return Foe(figure, "kept" if entry.group == "Homebrew" else "book", entry.about)


class Creatures(Bestiary[State]):
    plain = spawning.figure_of(spawning.quick_stats("", 2, "person", "combat"), str)
    ready = {  # noqa: RUF012
        entry.name: _foe(entry)
        for shelf in ("creatures", "craft", "characters")
        for entry in ENTRIES.values()
        if shelf_of(entry) == shelf and entry.group != "Example character"
    }
    block = ("role", "hit_points", "most_hit_points", "armor", "abilities.*")
    follows = {"most_hit_points": "hit_points"}  # noqa: RUF012
    keeps = "keep_entry"

    def listed(self, view: State) -> dict[str, Foe]:
        return {name: _foe(entry) for name, entry in view.own_entries.items()} | self.ready

    def freshen(self, play: Play, sheet: Figure) -> None:
        sheet.dead, sheet.hit_points = False, sheet.most_hit_points
        sheet.shields = sheet.most_hit_points if sheet.is_ship else 0
        sheet.effects, sheet.exposures, sheet.potions = [], [], []
        sheet.momentum = sheet.drained = sheet.corroded = sheet.adapted = 0
        for item in sheet.items:
            item.id, item.used_by, item.corroded = play.new_id(), [], 0

    def joining(self, view: State, who: str) -> tuple[str, Payload] | None:
        return ("the fight", {"move": "join_fight", "whos": [who]}) if view.fight else None
