"""Ready NPCs and Monstrosities, and how one joins an Endeavor."""

from tableside.games.humanity_blessed.model.characters import Person
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.rules.play import Play
from tableside.games.kit.foes import ready_foes
from tableside.plugin import Bestiary, Payload, rekeyed


class Npcs(Bestiary[State]):
    plain = Person(id="", name="", kind="npc", usual_die=6)
    ready = ready_foes(__package__, Person)
    block = ("description", "cap", "stamina", "stats.*")

    def freshen(self, play: Play, sheet: Person) -> None:
        sheet.conditions, sheet.pool, sheet.dice_spent = [], [], 0
        sheet.items = rekeyed(play, sheet.items)
        for owned in sheet.abilities.values():
            owned.spent, owned.uses = False, 0

    def joining(self, view: State, who: str) -> tuple[str, Payload] | None:
        return ("the Endeavor", {"move": "admit", "who": who}) if view.running else None
