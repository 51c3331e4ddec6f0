"""A table of Supernatural Sapphics."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Self

from pydantic import Field

from tableside import plugin
from tableside.games.kit.foes import dice, lines
from tableside.games.kit.rolls import find_roll
from tableside.games.sapphics.model.characters import Aspect, Person, Scenery
from tableside.games.sapphics.model.corrections import sheet_corrections, table_corrections
from tableside.games.sapphics.model.roll import Roll
from tableside.plugin import (
    GM,
    TABLE,
    Ask,
    Model,
    Name,
    Refused,
    Scene,
    Seat,
    Window,
    fact,
    listed,
    require,
)

Anyone = Annotated[Person | Scenery, Field(discriminator="kind")]


class Place(Model):
    name: Name
    by: str  # the seat that suggested it


def _named(aspects: dict[str, Aspect]) -> list[str]:
    return [f"{each.name} d{each.die}" for each in aspects.values()]


class State(plugin.State[Person | Scenery]):
    characters: dict[str, Anyone] = Field(default_factory=dict)
    world: dict[str, Name] = Field(default_factory=dict)  # tone, setting, settlement, disruption
    places: list[Place] = Field(default_factory=list)
    set_up: bool = False
    rolled_npc: Name = ""  # the Top's latest roll on the NPC table, not yet used
    top_drive: int = Field(default=0, ge=0)
    rolls: dict[str, Roll] = Field(default_factory=dict)
    last_roll: Roll | None = None
    elements: dict[str, list[Name]] = Field(default_factory=dict)  # bought with Drive, by scene
    rested: dict[str, list[str]] = Field(default_factory=dict)  # by scene

    closes_sheets = True

    def seen_by(self, seat: Seat) -> Self:
        sheets = self.sheets_for(seat)
        closed = {who for who, each in sheets.items() if each.withheld}
        return self.common_view(
            *("world", "places", "set_up", "top_drive", "elements", "rested"),
            characters=[each.public(sheets) for each in sheets.values()],
            rolls={key: roll.withholding(closed) for key, roll in self.rolls.items()},
            last_roll=self.last_roll and self.last_roll.withholding(closed),
        )

    def withhold(self, character: Person | Scenery) -> Person | Scenery:
        return character.closed()

    def sheet_lines(self, character: Person | Scenery) -> dict[str, str]:
        if isinstance(character, Scenery):
            return lines({"Dice": dice(character.dice), "Aspects": _named(character.aspects)})
        links = character.relationships.items()
        return lines(
            {
                **{stat.title(): f"d{die}" for stat, die in character.stats.items()},
                "Aspects": _named(character.aspects),
                "Negative Aspects": _named(character.negatives),
                **{
                    f"Feelings about {other.name[:150]}": f"d{link.die} “{link.statement}”"
                    for who, link in links
                    if not (other := self.character(who)).hidden
                },
            }
        )

    def unmasked(self, who: str, guise: str) -> None:
        """What people felt about them before outlasts what they felt about the disguise."""
        for each in self.characters.values():
            if isinstance(each, Person) and guise in each.relationships and each.id != who:
                each.relationships[who] = each.relationships.pop(guise)

    def windows(self) -> Iterable[Window[Any]]:
        return [roll.stage for roll in self.rolls.values()]

    def is_rolling(self, who: str) -> bool:
        return any(side.who == who for roll in self.rolls.values() for side in roll.sides)

    @fact
    def is_initiating(self, who: str) -> bool:
        return any(roll.initiator.who == who for roll in self.rolls.values())

    def expiring_with_scene(self, scene: Scene) -> Iterable[str]:
        if out := [each.name for each in self.people if scene.id in each.overwhelmed_in]:
            yield f"{listed(out)} will no longer be Overwhelmed."

    def known_places(self) -> Sequence[str]:
        return [place.name for place in self.places]

    def correctable(self, subject: str, seat: Seat) -> Sequence[Ask]:
        if subject == TABLE:
            return table_corrections(self.top_drive)
        return sheet_corrections(self.character(subject), self.characters, seat)

    def forget(self, who: str) -> None:
        super().forget(who)
        for each in self.characters.values():
            if isinstance(each, Person):
                each.relationships.pop(who, None)

    def name(self, who: str) -> str:
        return "the Top" if who == GM else super().name(who)

    @property
    @fact
    def people(self) -> list[Person]:
        """The Bottoms and Dolls in play."""
        return [each for each in self.cast if isinstance(each, Person)]

    @fact
    def people_of(self, seat: Seat) -> list[Person]:
        return [each for each in self.people if seat.speaks_for(each.id)]

    @fact
    def of_kind(self, *kinds: str) -> list[Person | Scenery]:
        """Hidden drafts too, in the order of the kinds."""
        active = [each for each in self.characters.values() if not each.retired]
        return [each for kind in kinds for each in active if each.kind == kind]

    def person(self, who: str, seat: Seat | None = None) -> Person:
        found = self.character(who, seat)
        if not isinstance(found, Person):
            raise Refused(f"{found.name} is neither a Bottom nor a Doll.")
        return found

    def as_person(self, who: str) -> Person | None:
        found = self.characters.get(who)
        return found if isinstance(found, Person) else None

    def as_scenery(self, who: str) -> Scenery | None:
        found = self.characters.get(who)
        return found if isinstance(found, Scenery) else None

    def is_beaten(self, who: str) -> bool:
        scenery = self.as_scenery(who)
        if scenery is None or scenery.kind != "obstacle":
            return False
        if scenery.progress:
            return scenery.settled
        is_rolling = any(side.who == who for roll in self.rolls.values() for side in roll.sides)
        is_back = is_rolling or self.scene_id(who) not in ("", None, scenery.beaten_in)
        return scenery.beaten_in is not None and not is_back

    def is_bottom(self, who: str) -> bool:
        return who in self.characters and self.characters[who].kind == "bottom"

    def roll(self, roll: str) -> Roll:
        return find_roll(self.rolls, roll)

    @fact
    def shared_scene(self, who: str, other: str) -> str | None:
        """Where two characters can reach each other. While no scene is open, anyone can."""
        if other == GM or not self.open_scenes:
            return self.scene_id(who)
        shared = (s.id for s in reversed(self.open_scenes) if {who, other} <= set(s.present))
        return next(shared, None)

    @fact
    def is_overwhelmed(self, who: str, scene: str | None = None) -> bool:
        person = self.as_person(who)
        where = self.scene_id(who) if scene is None else scene
        return person is not None and where in person.overwhelmed_in

    def require_able(self, who: str, scene: str | None = None) -> None:
        overwhelmed = self.is_overwhelmed(who, scene)
        require(not overwhelmed, f"{self.name(who)} is Overwhelmed until the scene ends.")

    def drive_of(self, who: str) -> int:
        """A Bottom's own Drive; for anyone else, the Top's."""
        return self.person(who).drive if self.is_bottom(who) else self.top_drive

    def can_spend(self, who: str, scene: str | None = None) -> bool:
        return self.drive_of(who) > 0 and not self.is_overwhelmed(who, scene)

    def require_drive(self, who: str, cost: int, scene: str | None = None) -> None:
        self.require_able(who, scene)
        holder, held = self.name(who if self.is_bottom(who) else GM), self.drive_of(who)
        require(held >= cost, f"That costs {cost} Drive, and {holder} has {held}.")

    def change_drive(self, who: str, by: int) -> None:
        if self.is_bottom(who):
            self.person(who).drive += by
        else:
            self.top_drive += by
