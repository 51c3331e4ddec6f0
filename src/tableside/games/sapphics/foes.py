"""Ready Dolls, Extras and Obstacles."""

from typing import Any

from tableside.games.kit.foes import ready_foes
from tableside.games.sapphics.model.characters import TRACKS, Person, Scenery
from tableside.games.sapphics.model.state import State
from tableside.games.sapphics.rules.play import Play
from tableside.plugin import Bestiary


def _sheet(**fields: Any) -> Person | Scenery:
    return Person(**fields) if fields["kind"] == "doll" else Scenery(**fields)


class Npcs(Bestiary[State]):
    plain = Scenery(id="", name="", kind="extra", dice=[8])
    ready = ready_foes(__package__, _sheet)
    block = ("description", "dice", "stats.*", "aspects.*", "negatives.*", "progress.*.needed")

    def freshen(self, play: Play, sheet: Person | Scenery) -> None:
        if isinstance(sheet, Person):
            sheet.stress = dict.fromkeys(TRACKS, 4)
            return
        for track in sheet.progress:
            track.steps = 0
