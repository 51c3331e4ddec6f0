"""SCRIPT's ready enemies, and how one joins a fight."""

from tableside.games.kit.foes import ready_foes
from tableside.games.script.model.characters import Enemy
from tableside.games.script.model.state import State
from tableside.games.script.rules.play import Play
from tableside.plugin import Bestiary, Payload


class Enemies(Bestiary[State]):
    plain = Enemy(id="", name="", dice=[6, 6], health=6, most_health=6, damage=2)
    ready = ready_foes(__package__, lambda **sheet: Enemy(**sheet, most_health=sheet["health"]))
    block = ("concept", "health", "most_health", "risk", "damage", "dice")
    follows = {"most_health": "health"}  # noqa: RUF012

    def freshen(self, play: Play, sheet: Enemy) -> None:
        sheet.health, sheet.hindrances, sheet.killable = sheet.most_health, [], False

    def joining(self, view: State, who: str) -> tuple[str, Payload] | None:
        if not view.fight:
            return None
        fighters = [*(each.id for each in view.fighters), who]
        return "the fight", {"move": "set_fighters", "fight": view.fight.id, "fighters": fighters}
