"""Ready NPCs."""

from functools import partial

from tableside.games.kit.foes import ready_foes
from tableside.games.six_hs.model.characters import STATS, Person
from tableside.games.six_hs.model.state import State
from tableside.games.six_hs.rules.play import Play
from tableside.plugin import Bestiary, rekeyed


class Npcs(Bestiary[State]):
    plain = Person(id="", name="", npc=True, stats=dict.fromkeys(STATS, 6))
    ready = ready_foes(__package__, partial(Person, npc=True))
    block = ("concept", "stats.*", "blessings")

    def freshen(self, play: Play, sheet: Person) -> None:
        sheet.dead, sheet.uncool, sheet.wounds, sheet.statuses = False, False, {}, {}
        sheet.items = rekeyed(play, sheet.items)
